//! Detection of manual edits, by a three-way merge of `terms.tsv` with the journal.
//!
//! An editor can keep the file open while reviewers vote. The copy that it then saves lacks their
//! decisions, which must not be reverted. So the file is compared with its base revision.

use std::collections::BTreeSet;

use lexsmith_lexicon::Term;

use super::record::{JournalAction, JournalRecord};
use super::state::{StoreState, TermMap, TermsSnapshot};
use super::term_history::TermHistory;
use super::vote::Vote;
use super::warning::StoreWarning;
use crate::file_names::TERMS_FILE_NAME;

/// Appends a record to `state` for each row in which `edited_terms` differs from `base`.
/// `is_stale` is whether the store has replaced `terms.tsv` since `base`.
pub(super) fn record_manual_edits(
    state: &mut StoreState,
    mut base: TermsSnapshot,
    edited_terms: &TermMap,
    is_stale: bool,
) {
    // If the file was not replaced, for example because Excel locks it, the later manual edits came
    // from this file. For a stale copy, they may have come from another user's copy.
    if !is_stale {
        apply_later_edits(state, &mut base);
    }
    let keys = base.terms.keys().chain(edited_terms.keys());
    let changed_keys: BTreeSet<_> = keys
        .filter(|key| base.terms.get(*key) != edited_terms.get(*key))
        .collect();
    for key in changed_keys {
        let history = state.histories().get(key);
        let has_concurrent_change = history.is_some_and(|history| {
            iter_later_decisions(history, base.revision).any(|record| match record.action {
                JournalAction::Vote | JournalAction::Settle | JournalAction::Add => true,
                JournalAction::Edit | JournalAction::Delete => is_stale,
                _ => false,
            })
        });
        let current_term = history.and_then(TermHistory::term);
        // An editor that stays open saves the same edit repeatedly.
        let last_edited_term = history
            .and_then(|history| find_last_edit(history, base.revision))
            .and_then(get_edited_term);
        match (current_term, edited_terms.get(key)) {
            (_, Some(row)) if current_term == Some(row) || last_edited_term == Some(row) => {}
            // A settlement replaces the records up to `base`, and is merged with the later ones.
            (_, Some(row)) if has_concurrent_change => {
                let vote = Vote {
                    reviewer: TERMS_FILE_NAME.to_owned(),
                    seen_revision: base.revision,
                    term: row.clone(),
                };
                state.append_record(JournalAction::Settle, vote);
            }
            (_, Some(row)) => state.append_authoritative_record(JournalAction::Edit, row.clone()),
            (Some(term), None) if !has_concurrent_change => {
                state.append_authoritative_record(JournalAction::Delete, term.clone());
            }
            (_, None) => {}
        }
    }
}

/// Returns a warning for each term that differs between `state` and `edited_terms`.
pub(super) fn find_stale_rows(
    state: &StoreState,
    edited_terms: &TermMap,
) -> impl Iterator<Item = StoreWarning> {
    state.histories().iter().filter_map(|(key, history)| {
        let (current_term, row) = (history.term(), edited_terms.get(key));
        let term = current_term.or(row).filter(|_| current_term != row)?;
        Some(StoreWarning::StaleRow {
            term: term.term.clone(),
            assessment: current_term.map(Term::to_assessment),
        })
    })
}

/// Applies to `base` the manual edits that `state` has recorded after its revision.
fn apply_later_edits(state: &StoreState, base: &mut TermsSnapshot) {
    for (key, history) in state.histories() {
        match find_last_edit(history, base.revision).map(get_edited_term) {
            Some(Some(term)) => _ = base.terms.insert(key.clone(), term.clone()),
            Some(None) => _ = base.terms.remove(key),
            None => {}
        }
    }
}

fn find_last_edit(history: &TermHistory, base_revision: u64) -> Option<&JournalRecord> {
    iter_later_decisions(history, base_revision).rfind(|record| record.is_manual_edit())
}

fn iter_later_decisions(
    history: &TermHistory,
    base_revision: u64,
) -> impl DoubleEndedIterator<Item = &JournalRecord> {
    let decisions = history.iter_decisions();
    decisions.filter(move |record| record.revision > base_revision)
}

/// Returns the row that results from `edit`, or `None` for a deletion.
fn get_edited_term(edit: &JournalRecord) -> Option<&Term> {
    (edit.action != JournalAction::Delete).then_some(&edit.vote.term)
}
