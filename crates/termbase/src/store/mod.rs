//! The decision store: the journal `votes.tsv`, and `terms.tsv`, which is derived from it.
//!
//! A commit appends to the journal and then replaces `terms.tsv`, under the journal's file lock.
//! `terms.tsv` names its revision, and a manual edit is a row that differs from the journal's state
//! at that revision. Therefore neither a crash nor a stale copy in an editor reverts later
//! decisions.

mod cell_recovery;
mod implied_votes;
mod import;
mod journal;
mod loader;
mod manual_edits;
mod record;
mod state;
mod term_history;
mod term_store;
mod terms_parser;
mod terms_writer;
mod undo;
mod vote;
mod voting;
mod warning;

pub use term_store::TermStore;
pub(crate) use term_store::{StoreCache, read_terms};
pub use terms_parser::parse_terms;
pub(crate) use terms_writer::write_terms_file;
pub use undo::RevisionSummary;
pub use vote::{Vote, VoteResult};
pub use warning::{StoreWarning, report_store_warnings};
