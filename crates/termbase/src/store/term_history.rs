//! The records of one term, and the voting rules that classify a new vote.

use std::mem;

use lexsmith_lexicon::{Status, Term};

use super::record::{JournalAction, JournalRecord};
use super::vote::{Vote, VoteResult};

/// The name under which a conflict note lists a decision without a reviewer. It is stored, so it
/// is never translated.
const ANONYMOUS_REVIEWER: &str = "earlier";

/// The journal records that have the same term key.
#[derive(Default)]
pub(super) struct TermHistory {
    /// The records that have not been undone, oldest first.
    records: Vec<JournalRecord>,
    /// The undone records, and the `undo` records.
    undone_records: Vec<JournalRecord>,
    /// The indices in `records` of the withdrawn votes.
    withdrawn_indices: Vec<usize>,
    /// The indices in `records` of the decisions that determine `term`.
    active_indices: Vec<usize>,
    term: Option<Term>,
}

impl TermHistory {
    /// Returns the row of `terms.tsv` that results from merging the active records.
    pub fn term(&self) -> Option<&Term> {
        self.term.as_ref()
    }

    /// Returns the decisions that are not undone, oldest first. They may be withdrawn or replaced.
    pub fn iter_decisions(&self) -> impl DoubleEndedIterator<Item = &JournalRecord> {
        self.records.iter().filter(|record| record.is_decision())
    }

    /// Returns the decisions that are neither undone nor withdrawn, oldest first.
    pub fn iter_retained(&self) -> impl DoubleEndedIterator<Item = &JournalRecord> {
        self.iter_retained_indices()
            .map(|index| &self.records[index])
    }

    /// Returns the withdrawn votes, in order of withdrawal.
    pub fn iter_withdrawn(&self) -> impl Iterator<Item = &JournalRecord> {
        let indices = self.withdrawn_indices.iter();
        indices.map(|&index| &self.records[index])
    }

    /// Returns the decisions that determine [`term`](Self::term), oldest first.
    pub fn iter_active(&self) -> impl Iterator<Item = &JournalRecord> + Clone {
        let indices = self.active_indices.iter();
        indices.map(|&index| &self.records[index])
    }

    /// Returns the records that an `undo` can revert, including earlier `undo` records.
    pub fn iter_undoable(&self) -> impl Iterator<Item = &JournalRecord> {
        let undone_revisions = find_undone_revisions(&self.undone_records);
        let effective_undos = self.undone_records.iter().filter(move |record| {
            record.action == JournalAction::Undo && !undone_revisions.contains(&record.revision)
        });
        let records = self.records.iter();
        records
            .filter(|record| !record.is_manual_edit())
            .chain(effective_undos)
    }

    /// Appends `record`, and updates the active records and the term.
    pub fn apply_record(&mut self, record: JournalRecord) {
        let is_target = |&index: &usize| self.records[index].vote == record.vote;
        match record.action {
            JournalAction::Undo => return self.apply_undo(record),
            JournalAction::Withdraw => {
                let target_index = self.iter_retained_indices().rfind(is_target);
                self.withdrawn_indices.extend(target_index);
            }
            JournalAction::Restore => {
                let target_index = self.withdrawn_indices.iter().copied().rfind(is_target);
                self.withdrawn_indices
                    .retain(|&index| Some(index) != target_index);
            }
            _ => {}
        }
        // Most terms have one record, and `push` would allocate capacity for four.
        self.records.reserve_exact(1);
        if self.records.push_mut(record).is_decision() {
            self.activate_record(self.records.len() - 1);
        } else {
            self.rebuild_active_indices();
        }
        self.term = merge_records(self.iter_active());
    }

    /// Rebuilds the history by replaying the records that are not undone.
    fn apply_undo(&mut self, undo_record: JournalRecord) {
        let Self {
            mut records,
            undone_records,
            ..
        } = mem::take(self);
        records.extend(undone_records.into_iter().chain([undo_record]));
        records.sort_by_key(|record| record.revision);
        let undone_revisions = find_undone_revisions(&records);
        for record in records {
            let is_undone = undone_revisions.contains(&record.revision) && !record.is_manual_edit();
            if is_undone || record.action == JournalAction::Undo {
                self.undone_records.push(record);
            } else {
                self.apply_record(record);
            }
        }
    }

    fn iter_retained_indices(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.records.len()).filter(|&index| {
            self.records[index].is_decision() && !self.withdrawn_indices.contains(&index)
        })
    }

    /// Recomputes `active_indices`, which reactivates the records that a withdrawn vote replaced.
    fn rebuild_active_indices(&mut self) {
        self.active_indices.clear();
        for index in Vec::from_iter(self.iter_retained_indices()) {
            self.activate_record(index);
        }
    }

    fn activate_record(&mut self, index: usize) {
        let record = &self.records[index];
        self.active_indices
            .retain(|&old_index| !is_replaced_by(&self.records[old_index], record));
        if !matches!(record.action, JournalAction::Late | JournalAction::Expire) {
            self.active_indices.push(index);
        }
    }

    /// Returns the result for `vote` if it duplicates an earlier decision.
    pub fn classify_duplicate(&self, vote: &Vote) -> Option<VoteResult> {
        let is_duplicate = |record: &JournalRecord| record.vote == *vote;
        self.iter_decisions().any(is_duplicate).then(|| {
            let is_compatible = |term: &Term| term.is_compatible_with(&vote.term);
            if self.term().is_some_and(is_compatible) || self.iter_active().any(is_duplicate) {
                VoteResult::Unchanged
            } else {
                VoteResult::Overruled
            }
        })
    }

    /// Returns the action to record for the new `vote`, and the result to report.
    pub fn classify_vote(&self, vote: &Vote) -> (JournalAction, VoteResult) {
        let contradicts_vote = |old: &JournalRecord| {
            old.action == JournalAction::Delete || !old.vote.term.is_compatible_with(&vote.term)
        };
        let has_same_reviewer = |old: &JournalRecord| old.vote.reviewer == vote.reviewer;
        // Plain votes of different reviewers have equal precedence, regardless of their order.
        let has_precedence = |old: &JournalRecord| {
            let is_authoritative =
                old.action != JournalAction::Vote && old.vote.term.status != Status::Auto;
            old.vote.seen_revision > vote.seen_revision
                && (is_authoritative || has_same_reviewer(old))
        };
        let overrules_vote = |old: &JournalRecord| has_precedence(old) && contradicts_vote(old);
        if self.iter_active().any(overrules_vote) {
            return (JournalAction::Late, VoteResult::Overruled);
        }
        let is_seen = |old: &&JournalRecord| old.revision <= vote.seen_revision;
        let seen_term = merge_records(self.iter_active().filter(is_seen));
        let has_seen_conflict = seen_term.is_some_and(|term| term.status == Status::Conflict);
        let iter_own_records = || self.iter_active().filter(|old| has_same_reviewer(old));
        let has_settled = iter_own_records().any(|old| old.action == JournalAction::Settle);
        if has_seen_conflict || has_settled {
            (JournalAction::Settle, VoteResult::Recorded)
        } else if iter_own_records().any(contradicts_vote) {
            (JournalAction::Vote, VoteResult::Replaced)
        } else {
            (JournalAction::Vote, VoteResult::Recorded)
        }
    }
}

/// Returns whether the active record `old` is deactivated by the later record `new`.
fn is_replaced_by(old: &JournalRecord, new: &JournalRecord) -> bool {
    use JournalAction::*;
    match new.action {
        Late | Withdraw | Restore | Undo => false,
        Edit | Delete | Auto | Expire => true,
        _ if old.action == Delete || old.vote.term.status == Status::Auto => true,
        Settle if old.revision <= new.vote.seen_revision => true,
        Vote | Settle => {
            old.vote.reviewer == new.vote.reviewer
                && old.vote.seen_revision <= new.vote.seen_revision
        }
        Add => false,
    }
}

/// Returns the revisions that `records`, sorted oldest first, undo. An `undo` can itself be undone.
fn find_undone_revisions(records: &[JournalRecord]) -> Vec<u64> {
    let mut undone_revisions = Vec::new();
    for record in records.iter().rev() {
        if record.action == JournalAction::Undo && !undone_revisions.contains(&record.revision) {
            undone_revisions.push(record.vote.seen_revision);
        }
    }
    undone_revisions
}

/// Merges `records` into one term. If they are incompatible, the result is a conflict whose note
/// lists them all.
fn merge_records<'a>(records: impl Iterator<Item = &'a JournalRecord> + Clone) -> Option<Term> {
    let votes = records
        .filter(|record| record.action != JournalAction::Delete)
        .map(|record| &record.vote);
    let mut terms = votes.clone().map(|vote| &vote.term);
    let mut merged = terms.next()?.clone();
    for term in terms {
        if !merged.is_compatible_with(term) {
            return Some(Term {
                source: merged.source,
                note: Vec::from_iter(votes.map(format_conflict_entry)).join("; "),
                ..Term::new(merged.term, Status::Conflict)
            });
        }
        merged.merge_from(term);
    }
    Some(merged)
}

fn format_conflict_entry(Vote { reviewer, term, .. }: &Vote) -> String {
    let reviewer = match reviewer.as_str() {
        "" => ANONYMOUS_REVIEWER,
        name => name,
    };
    let assessment = term.format_stored_assessment();
    match term.note.as_str() {
        "" => format!("{reviewer}: {assessment}"),
        note => format!("{reviewer}: {assessment} ({note})"),
    }
}
