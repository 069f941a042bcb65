//! The errors of sheets and of the review queue.

use std::io;
use std::path::PathBuf;

use lexsmith_lexicon::{EntityTypeError, TermAssessment, TermError};
use lexsmith_task::{Cancelled, Diagnostic, Message};
use lexsmith_termbase::TermRowError;
use rust_xlsxwriter::XlsxError;

/// A failure to export or import a sheet, or to use the review queue.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "review")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// The extension of the output path is neither `.xlsx` nor `.csv`.
    UnknownFormat { path: PathBuf },
    /// The output path is a sheet with decisions or notes that have not been imported.
    UnimportedDecisions { path: PathBuf },
    /// The output path exists and is not a review sheet.
    NotASheet { path: PathBuf },
    /// A sheet has no header row with a term column and a decision column.
    MissingHeader { path: PathBuf },
    /// Sheets have invalid rows. All are listed, so that they can be corrected in one pass.
    InvalidRows {
        #[message(items)]
        rows: Vec<InvalidSheetRow>,
    },
    /// The rows exceed a limit of the `.xlsx` format.
    Workbook {
        #[from]
        #[message(display)]
        source: XlsxError,
    },
    /// The ranking thread could not be started.
    SpawnThread { source: io::Error },
    /// A vote from the review queue is invalid. Retrying it cannot succeed.
    #[error(transparent)]
    InvalidVote(#[from] VoteError),
    /// [`ReviewProject::reopen`](crate::ReviewProject::reopen) failed.
    #[error(transparent)]
    ReopenProject(Diagnostic),
    /// A sheet could not be read or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The termbase could not be read or changed.
    #[error(transparent)]
    Termbase(#[from] lexsmith_termbase::Error),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A [`SheetRowError`] with its location.
#[derive(Debug, Message)]
#[message(code = "review-invalid-row")]
pub struct InvalidSheetRow {
    /// The sheet.
    pub path: PathBuf,
    /// The line or spreadsheet row, counted from 1.
    pub line: usize,
    /// Why the row is invalid.
    pub reason: SheetRowError,
}

/// The reason why a row of a sheet cannot be imported.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "review-row")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum SheetRowError {
    /// The decision cell is not an acceptance, a rejection or an abstention.
    UnknownDecision { text: String },
    /// A correction or a canonical form is a ditto mark or a decision.
    NotATerm { text: String },
    /// A cell contains a list of terms.
    MultipleTerms { text: String },
    /// A term has been replaced by a spreadsheet error value, such as `#NAME?`.
    ErrorValue { text: String },
    /// An earlier row of the same reviewer has an incompatible assessment of the term.
    Contradiction {
        term: String,
        assessment: Box<TermAssessment>,
        other_assessment: Box<TermAssessment>,
        other_line: usize,
        /// `None` if both rows are in one file.
        other_path: Option<PathBuf>,
    },
    /// The term or its entity type is invalid.
    #[error(transparent)]
    InvalidTerm(#[from] TermRowError),
}

/// The reason why a vote from the review queue is invalid.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "review-vote")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum VoteError {
    /// The reviewer's name is blank, too long or contains a control character.
    InvalidReviewer { max_chars: usize },
    /// The status is neither `accepted` nor `rejected`.
    InvalidStatus,
    /// A rejection has a corrected term.
    RejectedCorrection,
    /// The note is too long.
    NoteTooLong { char_count: usize, max_chars: usize },
    /// The term, its correction, its canonical form or its entity type is blank or too long.
    #[error(transparent)]
    InvalidTerm(#[from] TermError),
    /// The entity type is not one of the configured types.
    #[error(transparent)]
    UnknownEntityType(#[from] EntityTypeError),
}
