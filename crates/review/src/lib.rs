//! Review of candidates by domain experts, whose decisions become votes in a
//! [`Termbase`](lexsmith_termbase::Termbase).
//!
//! [`export_sheet`] writes the undecided terms to a sheet for Excel or WPS, and [`import_sheets`]
//! reads the completed sheets. A [`ReviewSession`] serves the same terms as an interactive queue.
//!
//! ```
//! use lexsmith_lexicon::{Candidate, EntityTypes, Status};
//! use lexsmith_review::{SheetExportOptions, SheetImportOptions, export_sheet, import_sheets};
//! use lexsmith_task::TaskContext;
//! use lexsmith_termbase::Termbase;
//!
//! let (directory, context) = (tempfile::tempdir()?, TaskContext::default());
//! let termbase = Termbase::new(directory.path(), EntityTypes::default());
//! termbase.write_candidates(&[Candidate { term: "罐耳".into(), ..Candidate::default() }])?;
//!
//! let path = directory.path().join("review.csv");
//! export_sheet(&termbase, &path, &SheetExportOptions::default(), &context)?;
//! std::fs::write(&path, std::fs::read_to_string(&path)?.replace("罐耳,,", "罐耳,接受,"))?;
//! import_sheets(&termbase, &[path], &SheetImportOptions::default(), &context)?;
//!
//! assert_eq!(termbase.read_terms()?[0].status, Status::Accepted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod queue;
mod sheet;

pub use error::{Error, InvalidSheetRow, SheetRowError, VoteError};
pub use queue::{
    ActiveVote, ContextSnippet, QueueCounts, QueueFilter, QueueListing, QueueRow, ReviewAssessment,
    ReviewProgress, ReviewProject, ReviewSession, ReviewStatus, TermDecision, TermDetails,
    TypeProgress, VoteReport, parse_reviewer_name,
};
pub use sheet::{
    ImportedChange, ReviewerAgreement, SheetExportOptions, SheetExportReport, SheetImportOptions,
    SheetImportReport, export_sheet, import_sheets,
};
