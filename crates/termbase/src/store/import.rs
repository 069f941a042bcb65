//! Adding terms without a review: from word lists, and from the top candidates.

use lexsmith_lexicon::{Status, Term, sanitize_cell};
use lexsmith_text::to_key;

use super::record::JournalAction;
use super::state::TermMap;
use super::term_history::TermHistory;
use super::term_store::TermStore;
use super::vote::{Vote, VoteResult};

/// The stored source of an `auto` term.
const AUTO_SOURCE: &str = "mine";

impl TermStore {
    /// Adds `term` from a word list. It can fill the empty fields of an existing term, but never
    /// overrides a decision.
    pub fn add_term(&mut self, term: &Term) -> VoteResult {
        let term = term.to_sanitized();
        self.warn_on_duplicate_key(&term.term);
        if let Some(existing) = self.get_term(&term.term)
            && existing.status != Status::Auto
        {
            if !existing.is_compatible_with(&term) {
                return VoteResult::Overruled;
            }
            let mut merged = existing.clone();
            merged.merge_from(&term);
            if merged == *existing {
                self.record_additional_source(term);
                return VoteResult::Unchanged;
            }
        }
        self.state
            .append_authoritative_record(JournalAction::Add, term);
        VoteResult::Recorded
    }

    /// Records `term` if all its active records come from other word lists, so that it remains when
    /// those are undone. It inherits their `seen_revision`, so it overrules no additional sheet.
    fn record_additional_source(&mut self, term: Term) {
        let seen_revision = self.state.get_history(&term.term).and_then(|history| {
            history.iter_active().try_fold(0, |max_revision, record| {
                let is_from_other_list =
                    record.action == JournalAction::Add && record.vote.term.source != term.source;
                is_from_other_list.then_some(record.vote.seen_revision.max(max_revision))
            })
        });
        if let Some(seen_revision) = seen_revision {
            self.state
                .append_record(JournalAction::Add, Vote::from_term(term, seen_revision));
        }
    }

    /// Replaces the `auto` terms with `spellings`. Terms that a user has decided, annotated or
    /// deleted do not change.
    pub(crate) fn replace_auto_terms<'a>(&mut self, spellings: impl Iterator<Item = &'a str>) {
        let auto_terms: TermMap = spellings
            .filter(|spelling| Term::validate_text(spelling).is_ok())
            .map(|spelling| (to_key(spelling), create_auto_term(spelling)))
            .collect();
        let state = &mut self.state;
        let expired_terms: Vec<Term> = state
            .histories()
            .iter()
            .filter(|(key, _)| !auto_terms.contains_key(*key))
            .filter_map(|(_, history)| history.term())
            .filter(|term| term.status == Status::Auto && !is_annotated(term))
            .cloned()
            .collect();
        for term in expired_terms {
            state.append_authoritative_record(JournalAction::Expire, term);
        }
        let is_undecided = |history: &TermHistory| history.iter_active().next().is_none();
        let new_terms: Vec<Term> = auto_terms
            .into_iter()
            .filter(|(key, _)| state.histories().get(key).is_none_or(is_undecided))
            .map(|(_, term)| term)
            .collect();
        for term in new_terms {
            state.append_authoritative_record(JournalAction::Auto, term);
        }
    }
}

fn create_auto_term(spelling: &str) -> Term {
    Term {
        source: AUTO_SOURCE.to_owned(),
        ..Term::new(sanitize_cell(spelling), Status::Auto)
    }
}

fn is_annotated(term: &Term) -> bool {
    term.entity_type.is_some() || term.canonical.is_some() || !term.note.is_empty()
}
