//! Errors of compiling a lexicon, and of reading lexicon and vector files.

use std::io;
use std::path::{Path, PathBuf};

use lexsmith_task::{Cancelled, Message};

/// A failure to compile, read or write a lexicon or its vectors.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "lexicon")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A file is not a usable compiled lexicon.
    InvalidLexicon { path: PathBuf, reason: FormatError },
    /// A file is not a usable vector file.
    InvalidVectors {
        path: PathBuf,
        reason: VectorFileError,
    },
    /// A line of a word2vec text file is malformed. `line` starts at 1.
    InvalidVectorRow {
        path: PathBuf,
        line: usize,
        reason: VectorRowError,
    },
    /// Allocating the compiled lexicon or building its index failed.
    Compile { source: io::Error },
    /// The entries' strings exceed the 32-bit offsets of the binary format.
    StringsTooLarge,
    /// A file could not be read or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The caller cancelled the task.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn from_format_error(path: &Path, reason: FormatError) -> Self {
        let path = path.to_owned();
        Self::InvalidLexicon { path, reason }
    }

    pub(crate) fn from_vector_file_error(path: &Path, reason: VectorFileError) -> Self {
        let path = path.to_owned();
        Self::InvalidVectors { path, reason }
    }
}

/// The reason why a file is not a usable compiled lexicon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "lexicon-format")]
pub enum FormatError {
    /// The file does not start with the magic number.
    InvalidMagic,
    /// The format version is unknown to this release.
    UnsupportedVersion,
    /// A length or a checksum is wrong.
    Corrupted,
}

/// The reason why a vector file is not usable.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "lexicon-vectors")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum VectorFileError {
    /// The file contains no vector.
    Empty,
    /// The file is a Python pickle, such as a gensim model.
    Pickle,
    /// A word2vec file has fewer rows than its header declares.
    Truncated { expected: usize, actual: usize },
    /// The sizes that a finalfusion file declares are inconsistent.
    Corrupted,
    /// A finalfusion vocabulary contains a word twice.
    DuplicateWord { word: String },
    /// A finalfusion file contains subwords or quantized vectors.
    UnsupportedChunk,
    /// finalfusion's reader rejected the file.
    Malformed {
        #[message(display)]
        source: Box<dyn std::error::Error + Send + Sync>,
    },
}

/// The reason why a line of a word2vec text file is malformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "lexicon-vector-row")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum VectorRowError {
    /// The first line has one value, as in a frequency list.
    SingleValue,
    /// The first line has no value, or more than `max_dimension`.
    InvalidDimension { max_dimension: usize },
    /// The line has fewer values than the dimension.
    TooFewValues { expected: usize, actual: usize },
    /// The line has more values than the dimension.
    TooManyValues { expected: usize },
    /// One of the last `expected` fields is not a finite number.
    InvalidValue { expected: usize, field: String },
}
