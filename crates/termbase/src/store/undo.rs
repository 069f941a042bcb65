//! Reverting a whole revision, such as a sheet that was imported under the wrong reviewer name.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::record::{JournalAction, JournalRecord};
use super::term_store::TermStore;
use super::vote::Vote;

/// The changes of one command, or of one decision on the review page.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct RevisionSummary {
    /// The number of terms that have a record in the revision.
    pub term_count: usize,
    /// The reviewers, the sources of the added terms, or `undo N` for an undo of revision N.
    pub origins: BTreeSet<String>,
}

impl TermStore {
    /// Returns the revisions that can be undone, indexed by number.
    pub fn list_undoable_revisions(&self) -> BTreeMap<u64, RevisionSummary> {
        let mut summaries = BTreeMap::<_, RevisionSummary>::new();
        for history in self.state.histories().values() {
            let mut previous_revision = None;
            for record in history.iter_undoable() {
                let summary = summaries.entry(record.revision).or_default();
                if previous_revision.replace(record.revision) != Some(record.revision) {
                    summary.term_count += 1;
                }
                summary.origins.insert(format_origin(record));
            }
        }
        summaries
    }

    /// Reverts `revision`, except its manual edits, and keeps later decisions. Returns the number
    /// of affected terms, which is 0 if `revision` cannot be undone.
    pub fn undo_revision(&mut self, revision: u64) -> usize {
        let records = self.state.histories().values().filter_map(|history| {
            let mut records = history.iter_undoable();
            records.find(|record| record.revision == revision)
        });
        let terms: Vec<_> = records.map(|record| record.vote.term.clone()).collect();
        let term_count = terms.len();
        for term in terms {
            self.state
                .append_record(JournalAction::Undo, Vote::from_term(term, revision));
        }
        term_count
    }
}

fn format_origin(JournalRecord { action, vote, .. }: &JournalRecord) -> String {
    match action {
        JournalAction::Undo => format!("{} {}", action.name(), vote.seen_revision),
        _ if vote.reviewer.is_empty() => vote.term.source.clone(),
        _ => vote.reviewer.clone(),
    }
}
