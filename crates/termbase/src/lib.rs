//! The decision store of a lexicon, with import, export and diff.
//!
//! A [`Termbase`] is a handle to `terms.tsv`, `votes.tsv` and `build/candidates.tsv` in a lexicon
//! directory. Its terms change through a locked [`TermStore`], which takes [`Vote`]s and the terms
//! of a [`WordList`]. An [`Exporter`] writes terms in the format of another tool, and a
//! [`TermDiff`] compares two sets of terms.
//!
//! ```
//! use lexsmith_lexicon::{EntityTypes, Status, Term};
//! use lexsmith_task::TaskContext;
//! use lexsmith_termbase::{ExportFilter, ExportFormat, Exporter, Termbase};
//!
//! let directory = tempfile::tempdir()?;
//! let termbase = Termbase::new(directory.path(), EntityTypes::default());
//! let mut store = termbase.lock()?;
//! store.add_term(&Term::new("减速器", Status::Accepted));
//! store.commit()?;
//!
//! let (terms, entity_types) = (termbase.read_terms()?, termbase.entity_types());
//! let filter = ExportFilter::default();
//! let exporter = Exporter::new(ExportFormat::Hanlp, terms, None, entity_types, &filter)?;
//! let mut output = Vec::new();
//! exporter.write(&mut output, &TaskContext::default())?;
//! assert_eq!(str::from_utf8(&output)?, "减速器 nz 1000\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cached_store;
mod candidates_file;
mod diff;
mod error;
mod export;
mod file_names;
mod header_mapping;
mod progress;
pub mod spreadsheet;
mod store;
mod termbase;
mod word_list;

pub use cached_store::CachedStore;
pub use diff::{TermChange, TermDiff};
pub use error::{Error, TermRowError, WordListError};
pub use export::{ExportFilter, ExportFormat, ExportReport, ExportWarning, Exporter};
pub use file_names::{
    BUILD_DIRECTORY_NAME, CANDIDATES_FILE_NAME, JOURNAL_FILE_NAME, TERMS_FILE_NAME,
};
pub use header_mapping::{HeaderMapping, TermColumn};
pub use store::{
    RevisionSummary, StoreWarning, TermStore, Vote, VoteResult, parse_terms, report_store_warnings,
};
pub use termbase::Termbase;
pub use word_list::{WordList, WordListFormat, WordListOptions};
