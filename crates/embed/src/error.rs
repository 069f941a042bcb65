//! Errors of training and evaluating vectors.

use std::io;
use std::path::PathBuf;

use lexsmith_task::{Cancelled, Message, RangeError};

/// A failure to train, evaluate or plot vectors.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "embed")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// The temporary file of token ids could not be created, written or read.
    TemporaryFile { source: io::Error },
    /// Fewer than two words occur at least `min_count` times.
    VocabularyTooSmall { min_count: u64 },
    /// The base vectors contain no word of the training vocabulary.
    NoSharedWords { path: PathBuf },
    /// A trained vector is not finite.
    Diverged,
    /// A similarity dataset contains no word pair.
    NoPairs { path: PathBuf },
    /// A row after the first word pair of a similarity dataset is not a word pair.
    InvalidPair { path: PathBuf, line: usize },
    /// A setting is out of range.
    #[error(transparent)]
    InvalidConfig(#[from] RangeError),
    /// A document or a table could not be read.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The base vectors could not be read.
    #[error(transparent)]
    Lexicon(#[from] lexsmith_lexicon::Error),
    /// The caller cancelled the task.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
