//! Errors of reading casebooks and cue files.

use std::path::PathBuf;

use lexsmith_task::{Cancelled, Diagnostic, Message};

/// An error of case extraction.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "cases")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A casebook or a cue file cannot be read.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// A line of a cue file is invalid.
    InvalidCueFile {
        path: PathBuf,
        line: usize,
        reason: CueSyntaxError,
    },
    /// The entity recognizer failed.
    #[error(transparent)]
    Recognizer(Diagnostic),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The reason that a line of a cue file is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "cases-cue")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum CueSyntaxError {
    /// A list name has no closing bracket.
    UnclosedListName,
    /// The default cue file has no list with this name.
    UnknownList {
        name: String,
        known_names: Vec<String>,
    },
    /// A word precedes the first list name.
    WordOutsideList { word: String },
    /// A word exceeds the length limit.
    WordTooLong { char_count: usize, max_chars: usize },
    /// A list exceeds the size limit.
    TooManyWords { max_words: usize },
}
