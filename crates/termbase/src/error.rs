//! The errors of this crate.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use lexsmith_lexicon::{EntityTypeError, TermAssessment, TermError};
use lexsmith_task::{Cancelled, Message};

/// A failure to read, change or export a termbase.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "termbase")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A committed line of the journal cannot be parsed.
    CorruptJournal { path: PathBuf, line: usize },
    /// The changes are in the journal, but `terms.tsv` could not be replaced.
    TermsNotSaved { source: lexsmith_corpus::Error },
    /// A line or spreadsheet row, counted from 1, is invalid.
    InvalidLine {
        path: PathBuf,
        line: usize,
        reason: TermRowError,
    },
    /// `candidates.tsv` cannot be parsed.
    InvalidCandidates {
        path: PathBuf,
        #[message(display)]
        source: csv::Error,
    },
    /// A file cannot be imported as a word list.
    InvalidWordList {
        path: PathBuf,
        reason: WordListError,
    },
    /// No term is in use.
    NoTermsToExport,
    /// The format requires vectors, and the lexicon has none.
    NoVectorsToExport,
    /// The export filter names an entity type that no term in use has.
    UnusedEntityType { name: String },
    /// The writer of an export failed.
    WriteExport { source: io::Error },
    /// A file cannot be read, decoded or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The vectors of a compiled lexicon cannot be read.
    #[error(transparent)]
    Lexicon(#[from] lexsmith_lexicon::Error),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn from_row_error(path: &Path, line: usize, reason: TermRowError) -> Self {
        let path = path.to_owned();
        Self::InvalidLine { path, line, reason }
    }
}

/// The reason why a line of `terms.tsv`, a review sheet or a word list is invalid.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "termbase-row")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum TermRowError {
    /// The term is empty or too long.
    #[error(transparent)]
    Term(#[from] TermError),
    /// The entity type is not listed.
    #[error(transparent)]
    EntityType(#[from] EntityTypeError),
    /// Two columns have the same heading.
    DuplicateHeading { heading: String },
    /// A quoted cell spans several rows.
    UnclosedQuote,
    /// The status cell cannot be parsed.
    InvalidStatus { cell: String },
    /// A cell is in a column that `terms.tsv` does not store.
    UnknownColumn { cell: String },
    /// The cells were separated with spaces or commas.
    MissingTabs { cell: String },
    /// A spreadsheet converted a term, and the original is unknown or ambiguous.
    UnrecoverableTerm { cell: String },
    /// An earlier row has the same key and an incompatible assessment.
    ConflictingDuplicate {
        term: String,
        assessment: Box<TermAssessment>,
        first_line: usize,
        first_term: String,
        first_assessment: Box<TermAssessment>,
    },
    /// The aliases cell holds a ditto mark.
    DittoAliases { cell: String },
    /// The table has no header, and the term column cannot be inferred.
    AmbiguousColumns,
    /// JSON follows text that is not JSON.
    UnexpectedJson,
    /// A JSON value is malformed or does not describe a term.
    InvalidJsonTerm,
    /// The XML has a syntax error.
    MalformedXml {
        #[message(display)]
        source: quick_xml::Error,
    },
    /// The XML ends inside an element.
    TruncatedXml,
}

/// The reason why a whole file cannot be imported as a word list.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "termbase-word-list")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum WordListError {
    /// The file has no accepted terms.
    NoTerms,
    /// The file is a review sheet.
    ReviewSheet,
    /// The file could be a plain list or a dictionary.
    AmbiguousFormat,
    /// The XML has no TBX language section.
    NotTbx,
    /// The TBX file has terms only in other languages.
    NoChineseTerms { languages: BTreeSet<String> },
    /// A label of the labelled data is not a listed entity type.
    #[error(transparent)]
    EntityType(#[from] EntityTypeError),
}
