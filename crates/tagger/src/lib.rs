//! Named entity recognition: trains a model on annotated text and a lexicon, then tags new text.
//!
//! A model is an encoder (BERT, or a BiLSTM that needs no download) with a lexicon adapter between
//! two of its layers, and a head that predicts entities from the hidden states. [`train_model`]
//! writes a model directory, and [`Tagger`] opens it. A [`LexiconOverride`] gives a model other
//! terms without retraining.
//!
//! ```
//! use lexsmith_corpus::AnnotatedText;
//! use lexsmith_tagger::{EncoderKind, InferenceOptions, Tagger, TrainConfig, TrainingJob, train_model};
//! use lexsmith_task::TaskContext;
//! use lexsmith_text::{Entity, Span};
//!
//! let entity = Entity { span: Span::new(0, 2), label: "FLN".into() };
//! let text = AnnotatedText { text: "主轴断裂".into(), entities: vec![entity.clone()] };
//! let config = TrainConfig { encoder: EncoderKind::Bilstm, epochs: Some(12), ..Default::default() };
//! let (directory, context) = (tempfile::tempdir()?, TaskContext::default());
//! let job = TrainingJob::new(config, vec![text.clone(); 2], directory.path());
//! train_model(TrainingJob { dev: Some(vec![text]), ..job }, &context)?;
//!
//! let tagger = Tagger::open(directory.path(), InferenceOptions::default())?;
//! let mentions = tagger.tag(&["主轴断裂"], &[], &context)?;
//! assert_eq!(mentions[0][0].entity, entity);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod device;
mod encoder;
mod error;
#[cfg(test)]
mod fixture;
mod heads;
mod inference;
mod model_io;
mod parameters;
mod preprocessing;
mod pretrained;
mod random;
mod training;
mod weights;

pub use config::HeadKind;
pub use device::DeviceKind;
pub use error::{
    CorruptionError, DatasetError, DownloadError, Error, ModelConfigError, TrainConfigError,
};
pub use inference::{
    ExcludedEntries, InferenceOptions, PrfCounts, Scores, Tagger, TaggerRecognizer,
};
pub use lexsmith_ops::Precision;
pub use model_io::{get_weights_path, is_model_directory};
pub use preprocessing::{LexiconOverride, find_type_index};
pub use pretrained::PretrainedEncoder;
pub use training::{
    DatasetSplit, EncoderKind, TrainConfig, TrainingJob, TrainingRecipe, TrainingReport,
    check_datasets, estimate_training_time, train_model,
};
