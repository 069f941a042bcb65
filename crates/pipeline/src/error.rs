//! The error of every stage.

use std::io;
use std::path::PathBuf;

use lexsmith_lexicon::EntityTypeError;
use lexsmith_task::{Cancelled, Message, RangeError};

use crate::config_error::ConfigError;

/// The result of a stage.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason that a stage failed.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "pipeline")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// The directory has none of a lexicon's files.
    NotALexiconDirectory { path: PathBuf },
    /// A file was given where a lexicon directory is required.
    ExpectedLexiconDirectory { path: PathBuf },
    /// The directory has a compiled lexicon, but is not a lexicon directory.
    ExpectedCompiledLexiconPath { path: PathBuf },
    /// `lexicon.toml` is invalid.
    InvalidConfig {
        path: PathBuf,
        line: Option<usize>,
        reason: Box<ConfigError>,
    },
    /// `lexicon.toml` already exists.
    ConfigExists { path: PathBuf },
    /// The directory for an example is not empty.
    DirectoryNotEmpty { path: PathBuf },
    /// `lexicon.toml` lists no corpus.
    NoCorpus { config_path: PathBuf },
    /// A corpus path in `lexicon.toml` does not exist.
    CorpusNotFound { config_path: PathBuf, path: PathBuf },
    /// The input file of a streaming stage does not exist.
    InputNotFound { path: PathBuf },
    /// An output would replace a file that lexsmith did not write.
    ProtectedOutput { path: PathBuf, kind: ProtectedFile },
    /// The caller's writer failed.
    WriteOutput {
        #[from]
        source: io::Error,
    },
    /// The journal has no such revision that can be undone.
    RevisionNotFound { revision: u64, directory: PathBuf },
    /// An option is out of range.
    #[error(transparent)]
    InvalidOption(#[from] RangeError),
    /// The lexicon has no vectors.
    NoVectors { path: PathBuf },
    /// The imported vectors have no term and no Chinese word.
    UnrelatedVectors { path: PathBuf },
    /// The word is not in the lexicon.
    WordNotFound { word: String, path: PathBuf },
    /// The word is in the lexicon, but has no vector.
    WordHasNoVector { word: String, path: PathBuf },
    /// Two lexicons in a routing directory have the same name.
    AmbiguousLexiconName {
        line: usize,
        name: String,
        paths: [PathBuf; 2],
    },
    /// A record selects no lexicon, and there is no fallback.
    UnroutedRecord {
        line: usize,
        reason: Box<RoutingError>,
        directory: PathBuf,
        names: Vec<String>,
    },
    /// The input has no fault case.
    NoCases,
    /// The context was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// An entity type is not in `lexicon.toml`.
    #[error(transparent)]
    EntityType(#[from] EntityTypeError),
    /// Case extraction failed.
    #[error(transparent)]
    Cases(#[from] lexsmith_cases::Error),
    /// A model comparison failed.
    #[error(transparent)]
    Compare(#[from] lexsmith_compare::Error),
    /// A file could not be read or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// Vector training failed.
    #[error(transparent)]
    Embed(#[from] lexsmith_embed::Error),
    /// A graph could not be built or loaded.
    #[error(transparent)]
    Graph(#[from] lexsmith_graph::Error),
    /// A compiled lexicon or a vector file is invalid.
    #[error(transparent)]
    Lexicon(#[from] lexsmith_lexicon::Error),
    /// Mining failed.
    #[error(transparent)]
    Mine(#[from] lexsmith_mine::Error),
    /// A review sheet could not be written or imported.
    #[error(transparent)]
    Review(Box<lexsmith_review::Error>),
    /// Training or tagging failed.
    #[error(transparent)]
    Tagger(Box<lexsmith_tagger::Error>),
    /// The decision store, an import or an export failed.
    #[error(transparent)]
    Termbase(#[from] lexsmith_termbase::Error),
}

/// The kind of existing file that an output must not replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Message)]
#[message(prefix = "pipeline-protected")]
pub enum ProtectedFile {
    /// A file that a lexicon stores or reads.
    LexiconFile,
    /// A review sheet, which may have decisions in it.
    ReviewSheet,
    /// A file that a corpus would read as a document.
    Document,
    /// A file that is not an earlier output of the same kind.
    UnrelatedFile,
}

/// The reason that a record selects no lexicon.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Message)]
#[message(prefix = "pipeline-routing")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum RoutingError {
    /// The record lacks the routing field.
    MissingField { field: String, fields: Vec<String> },
    /// No lexicon has the name in the routing field.
    UnknownName { field: String, name: String },
}

// These two are boxed to keep `Result` small.
impl From<lexsmith_review::Error> for Error {
    fn from(error: lexsmith_review::Error) -> Self {
        Self::Review(Box::new(error))
    }
}

impl From<lexsmith_tagger::Error> for Error {
    fn from(error: lexsmith_tagger::Error) -> Self {
        Self::Tagger(Box::new(error))
    }
}

impl Error {
    /// Returns whether the stage stopped because its context was cancelled.
    pub fn is_cancelled(&self) -> bool {
        match self {
            Self::Tagger(error) => error.is_cancelled(),
            Self::Compare(error) => error.is_cancelled(),
            // Every other crate wraps `Cancelled` transparently.
            _ => self.code() == Cancelled.code(),
        }
    }

    /// Returns whether the reader of the caller's writer has closed it.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self,
            Self::WriteOutput { source } | Self::Termbase(lexsmith_termbase::Error::WriteExport { source })
                if source.kind() == io::ErrorKind::BrokenPipe)
    }
}
