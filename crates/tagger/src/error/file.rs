//! Failures to read or to download one file of a model.

use std::io;

use lexsmith_task::Message;

use super::config::ModelConfigError;

/// The reason why a file of a model cannot be read.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "tagger-corruption")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum CorruptionError {
    /// The file is missing or unreadable.
    Io {
        #[from]
        source: io::Error,
    },
    /// The JSON is malformed or lacks a key.
    InvalidJson {
        #[from]
        #[message(display)]
        source: serde_json::Error,
    },
    /// The safetensors or pickle data is malformed.
    InvalidTensorData {
        #[from]
        #[message(display)]
        source: candle_core::Error,
    },
    /// The weights lack a tensor.
    MissingTensor { name: String },
    /// A tensor's shape differs from the one that the model's sizes imply.
    ShapeMismatch {
        name: String,
        actual: Vec<usize>,
        expected: Vec<usize>,
    },
    /// The vocabulary lacks a special token.
    MissingSpecialToken { token: &'static str },
    /// The lexicon's vector dimension or type count differs from the adapter's.
    LexiconMismatch,
    /// The pickle is not a dictionary of tensors.
    NotAStateDict,
    /// The pickle has a storage that no tensor refers to.
    UnreferencedStorage { key: String },
    /// The pickle ends inside a storage.
    TruncatedStorage { key: String },
    /// The sizes in `model.json` are inconsistent.
    #[error(transparent)]
    InvalidSizes(#[from] ModelConfigError),
}

/// A failed request for one file of a pretrained model.
#[derive(Debug, thiserror::Error, Message)]
#[message(code = "tagger-download-failure")]
pub struct DownloadError {
    pub(crate) file_name: String,
    pub(crate) source: io::Error,
}
