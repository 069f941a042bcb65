//! The in-memory state of the store: each term's history, and the uncommitted records.

use std::collections::BTreeMap;

use lexsmith_lexicon::Term;
use lexsmith_text::to_key;

use super::record::{JournalAction, JournalRecord};
use super::term_history::TermHistory;
use super::vote::{Vote, VoteResult};

/// Terms, indexed by key.
pub(super) type TermMap = BTreeMap<String, Term>;

/// The rows of `terms.tsv` at one revision.
pub(super) struct TermsSnapshot {
    pub revision: u64,
    pub terms: TermMap,
}

/// The result of applying the committed records and then the pending records.
#[derive(Default)]
pub(super) struct StoreState {
    histories: BTreeMap<String, TermHistory>,
    committed_revision: u64,
    pending_records: Vec<JournalRecord>,
}

impl StoreState {
    /// Returns the histories, indexed by term key.
    pub fn histories(&self) -> &BTreeMap<String, TermHistory> {
        &self.histories
    }

    pub fn committed_revision(&self) -> u64 {
        self.committed_revision
    }

    /// Returns the records of the next revision.
    pub fn pending_records(&self) -> &[JournalRecord] {
        &self.pending_records
    }

    /// Returns the rows of `terms.tsv`, sorted by key.
    pub fn terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.histories.values().filter_map(TermHistory::term)
    }

    /// Returns the history of the term that has the same key as `spelling`.
    pub fn get_history(&self, spelling: &str) -> Option<&TermHistory> {
        self.histories.get(&to_key(spelling))
    }

    /// Returns the active decisions on `spelling`, except a deletion.
    pub fn list_active_votes(&self, spelling: &str) -> impl Iterator<Item = &Vote> + use<'_> {
        self.get_history(spelling)
            .into_iter()
            .flat_map(TermHistory::iter_active)
            .filter(|record| record.action != JournalAction::Delete)
            .map(|record| &record.vote)
    }

    /// Returns the active vote of `reviewer` on `spelling` with the highest `seen_revision`, since
    /// sheets can be imported in any order.
    pub fn find_latest_vote(&self, reviewer: &str, spelling: &str) -> Option<&Vote> {
        self.get_history(spelling)?
            .iter_active()
            .filter(|record| matches!(record.action, JournalAction::Vote | JournalAction::Settle))
            .map(|record| &record.vote)
            .filter(|vote| vote.reviewer == reviewer)
            .max_by_key(|vote| vote.seen_revision)
    }

    pub fn create_snapshot(&self) -> TermsSnapshot {
        let histories = self.histories.iter();
        TermsSnapshot {
            revision: self.committed_revision,
            terms: histories
                .filter_map(|(key, history)| Some((key.clone(), history.term()?.clone())))
                .collect(),
        }
    }

    /// Applies `records`, which are already committed.
    pub fn replay_records(&mut self, records: Vec<JournalRecord>) {
        for record in records {
            self.committed_revision = self.committed_revision.max(record.revision);
            self.get_or_insert_history(&record.vote.term.term)
                .apply_record(record);
        }
    }

    /// Adds a record to the next revision, and applies it.
    pub fn append_record(&mut self, action: JournalAction, vote: Vote) {
        let record = JournalRecord {
            revision: self.committed_revision + 1,
            action,
            vote,
        };
        self.pending_records.push(record.clone());
        self.get_or_insert_history(&record.vote.term.term)
            .apply_record(record);
    }

    /// Appends a record without a reviewer that is based on the current state, and is therefore
    /// newer than any review sheet.
    pub fn append_authoritative_record(&mut self, action: JournalAction, term: Term) {
        self.append_record(action, Vote::from_term(term, self.committed_revision + 1));
    }

    /// Appends `vote` with the action that the voting rules select.
    pub fn append_vote(&mut self, vote: Vote) -> VoteResult {
        let history = self.get_or_insert_history(&vote.term.term);
        let (action, result) = history.classify_vote(&vote);
        self.append_record(action, vote);
        result
    }

    /// Makes the pending records the committed revision.
    pub fn mark_committed(&mut self) {
        self.pending_records.clear();
        self.committed_revision += 1;
    }

    fn get_or_insert_history(&mut self, spelling: &str) -> &mut TermHistory {
        self.histories.entry(to_key(spelling)).or_default()
    }
}
