//! The errors of training, opening and running a model.

mod config;
mod dataset;
mod file;

use std::path::{Path, PathBuf};

use lexsmith_task::{Cancelled, Message};

pub use self::config::{ModelConfigError, TrainConfigError};
pub use self::dataset::DatasetError;
pub use self::file::{CorruptionError, DownloadError};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The error of training, opening or running a model.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "tagger")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A file of a model is missing or invalid.
    CorruptFile {
        path: PathBuf,
        reason: CorruptionError,
    },
    /// A later release wrote the model, in a newer format.
    UnsupportedFormat {
        path: PathBuf,
        version: u32,
        max_version: u32,
    },
    /// A later release wrote the model, with newer text normalization.
    UnsupportedNormalization {
        path: PathBuf,
        version: u32,
        max_version: u32,
    },
    /// The directory has no `model.json`.
    NotAModel { directory: PathBuf },
    /// The directory is not a model, but its subdirectory `model` is.
    ModelInSubdirectory {
        directory: PathBuf,
        subdirectory: PathBuf,
    },
    /// The directory has a checkpoint but no model.
    UnfinishedModel { directory: PathBuf },
    /// The directory of a pretrained model has none of `file_names`.
    MissingPretrainedFile {
        directory: PathBuf,
        file_names: Vec<String>,
    },
    /// A pretrained model's `config.json` cannot be parsed as that of a BERT.
    InvalidBertConfig {
        path: PathBuf,
        #[message(display)]
        source: serde_json::Error,
    },
    /// A pretrained model's `config.json` selects an unsupported variant of BERT.
    UnsupportedBertVariant {
        path: PathBuf,
        key: &'static str,
        actual: String,
        expected: &'static str,
    },
    /// The sizes of the model to be trained, mostly from `config.json`, are inconsistent.
    InvalidModelSizes { reason: ModelConfigError },
    /// The Hugging Face cache cannot be located.
    UnknownHomeDirectory,
    /// A file of a pretrained model could not be downloaded under any of its names.
    Download {
        model: String,
        #[message(items)]
        failures: Vec<DownloadError>,
    },
    /// The GPU is absent, or the build lacks its feature.
    DeviceUnavailable {
        device: &'static str,
        #[message(display)]
        source: candle_core::Error,
    },
    /// A lexicon was given to a model that has no lexicon adapter.
    NoAdapter,
    /// A lexicon override was prepared by a different tagger.
    ForeignLexiconOverride,
    /// The teacher was not trained on an entity type of the labels.
    TypeUnknownToTeacher { entity_type: String },
    /// The teacher has a softmax head.
    SoftmaxTeacher,
    /// The teacher is a BiLSTM and the student a BERT.
    BilstmTeacher,
    /// The output directory is the base model or the teacher.
    OutputIsSourceModel { directory: PathBuf },
    /// The output directory is not a model, but has files with the names of a model's.
    OutputHasConflictingFiles { directory: PathBuf },
    /// Another run holds the lock of the output directory.
    OutputLocked { directory: PathBuf },
    /// The training state in a checkpoint cannot be read.
    CorruptCheckpoint { path: PathBuf },
    /// The job must resume, but the checkpoint has different data or settings.
    CheckpointMismatch { directory: PathBuf },
    /// The loss or its gradient is not finite.
    Diverged { step: usize },
    /// Training was cancelled, and saved a checkpoint after `step`.
    Interrupted { step: usize, step_count: usize },
    /// A tensor operation failed.
    Tensor {
        #[from]
        #[message(display)]
        source: candle_core::Error,
    },
    /// The training settings are invalid.
    #[error(transparent)]
    Config(#[from] TrainConfigError),
    /// The labelled data cannot be trained on.
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    /// A lexicon could not be read or written.
    #[error(transparent)]
    Lexicon(#[from] lexsmith_lexicon::Error),
    /// A file could not be read or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The task was cancelled, and saved no checkpoint.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    /// Returns whether the error results from cancellation, with or without a checkpoint.
    pub fn is_cancelled(&self) -> bool {
        matches!(
            self,
            Self::Cancelled(_)
                | Self::Interrupted { .. }
                | Self::Lexicon(lexsmith_lexicon::Error::Cancelled(_))
                | Self::Corpus(lexsmith_corpus::Error::Cancelled(_))
        )
    }

    pub(crate) fn from_corruption(path: &Path, reason: impl Into<CorruptionError>) -> Self {
        Self::CorruptFile {
            path: path.to_owned(),
            reason: reason.into(),
        }
    }
}
