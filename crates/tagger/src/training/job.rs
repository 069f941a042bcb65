//! The input and the result of a training run.

use std::path::PathBuf;
use std::sync::Arc;

use lexsmith_corpus::{AnnotatedText, Corpus};
use lexsmith_lexicon::Lexicon;
use lexsmith_text::Mention;
use serde::Serialize;

use super::config::TrainConfig;
use crate::inference::Scores;

/// The data, settings and output directory of a training run.
pub struct TrainingJob {
    /// The architecture and the hyperparameters.
    pub config: TrainConfig,
    /// The training texts.
    pub train: Vec<AnnotatedText>,
    /// The texts that select the best epoch. If `None`, `train` is split 80/10/10.
    pub dev: Option<Vec<AnnotatedText>>,
    /// The texts on which the saved model is scored.
    pub test: Option<Vec<AnnotatedText>>,
    /// The adapter's lexicon. If `None`, a new model has no adapter.
    pub lexicon: Option<Arc<Lexicon>>,
    /// The source of `lexicon`. If set, a run whose lexicon changed while it was interrupted
    /// resumes with the original terms. If `None`, different terms make a different run.
    pub lexicon_path: Option<PathBuf>,
    /// The texts that `config.teacher` labels.
    pub unlabelled: Option<Corpus>,
    /// The directory that receives the model.
    pub output_directory: PathBuf,
    /// Whether the checkpoint of a different run is an error, instead of being discarded. A
    /// checkpoint of the same run is always resumed.
    pub must_resume: bool,
}

impl TrainingJob {
    /// Creates a job with none of the optional inputs.
    pub fn new(
        config: TrainConfig,
        train: Vec<AnnotatedText>,
        output_directory: impl Into<PathBuf>,
    ) -> Self {
        Self {
            config,
            train,
            dev: None,
            test: None,
            lexicon: None,
            lexicon_path: None,
            unlabelled: None,
            output_directory: output_directory.into(),
            must_resume: false,
        }
    }
}

/// The result of a completed training run.
#[derive(Clone, Debug, Serialize)]
pub struct TrainingReport {
    /// The number, from 1, of the epoch whose weights were saved.
    pub best_epoch: usize,
    /// The strict micro F1 on the dev texts after each epoch.
    pub dev_f1_scores: Vec<f64>,
    /// Whether `scores` are on the test texts. Without test texts, they are on the dev texts.
    pub is_scored_on_test: bool,
    /// The scores of the saved model, at the default precision.
    pub scores: Scores,
    /// Each scored text, with the entities that the model predicted.
    #[serde(skip)]
    pub predictions: Vec<(String, Vec<Mention>)>,
}
