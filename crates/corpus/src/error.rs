//! The error type of the crate.

use std::io;
use std::path::{Path, PathBuf};

use lexsmith_task::{Cancelled, Message};

use crate::extraction_error::ExtractionError;
use crate::input_path::InputPath;
use crate::line_error::InputLineError;
use crate::skip_warning::SkipWarning;

/// A failure to read, parse or write a file.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "corpus")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// The input is missing or inaccessible, or its bytes cannot be decoded.
    Read { path: InputPath, source: io::Error },
    /// The file cannot be written.
    Write { path: PathBuf, source: io::Error },
    /// The file is accessible, but no text can be extracted from it.
    Extraction {
        path: PathBuf,
        reason: ExtractionError,
    },
    /// A line, numbered from 1, is invalid in the format of its file.
    InvalidLine {
        path: InputPath,
        line: usize,
        reason: InputLineError,
    },
    /// A corpus has no readable file.
    NoDocuments {
        paths: Vec<PathBuf>,
        #[message(items)]
        skipped: Vec<SkipWarning>,
    },
    /// No table has a requested column.
    ColumnNotFound {
        column: String,
        headings: Vec<String>,
    },
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn from_extraction(path: &Path, reason: ExtractionError) -> Self {
        let path = path.to_owned();
        Self::Extraction { path, reason }
    }

    pub(crate) fn from_line(
        path: impl Into<InputPath>,
        line: usize,
        reason: InputLineError,
    ) -> Self {
        let path = path.into();
        Self::InvalidLine { path, line, reason }
    }
}

/// Attaches a path to the error of an I/O operation.
///
/// An `io::Error` whose payload is [`Cancelled`] becomes [`Error::Cancelled`].
pub trait IoResultExt<T> {
    /// Converts the error to [`Error::Read`] for `path`.
    ///
    /// # Errors
    ///
    /// If `self` is an error.
    fn map_read_error(self, path: &Path) -> Result<T, Error>;

    /// Converts the error to [`Error::Write`] for `path`.
    ///
    /// # Errors
    ///
    /// If `self` is an error.
    fn map_write_error(self, path: &Path) -> Result<T, Error>;
}

impl<T> IoResultExt<T> for io::Result<T> {
    fn map_read_error(self, path: &Path) -> Result<T, Error> {
        self.map_err(|error| match error.downcast() {
            Ok(cancelled) => Error::Cancelled(cancelled),
            Err(source) => Error::Read {
                path: path.into(),
                source,
            },
        })
    }

    fn map_write_error(self, path: &Path) -> Result<T, Error> {
        self.map_err(|error| match error.downcast() {
            Ok(cancelled) => Error::Cancelled(cancelled),
            Err(source) => Error::Write {
                path: path.into(),
                source,
            },
        })
    }
}
