//! Votes that are implied by other votes.
//!
//! A vote can name a canonical form. If the term is accepted, it is an alias of that form; if it is
//! rejected, that form corrects its boundaries. In both cases the reviewer also accepts the form,
//! so the parent vote implies a second vote, which is withdrawn and restored together with it.

use lexsmith_lexicon::{Status, Term};

use super::record::JournalAction;
use super::state::StoreState;
use super::term_history::TermHistory;
use super::vote::{Vote, format_implied_source};

/// Casts a vote that accepts the canonical form of `parent`, if it names one.
pub(super) fn cast_implied_vote(state: &mut StoreState, parent: &Vote) {
    let Some(form) = parent.term.get_distinct_canonical() else {
        return;
    };
    let mut term = Term {
        entity_type: parent.term.entity_type.clone(),
        source: format_implied_source(&parent.term.term),
        ..Term::new(form, Status::Accepted)
    };
    let is_alias = parent.term.status != Status::Rejected;
    let existing = state.get_history(form).and_then(TermHistory::term);
    match existing.map(|existing| existing.status) {
        // The reviewer was not shown this conflict, so the vote must not settle it.
        Some(Status::Conflict) => return,
        // An alias does not change the type of an existing term. A form that has only implied
        // votes needs this vote too, because the others may be withdrawn.
        Some(Status::Accepted)
            if is_alias && state.list_active_votes(form).all(Vote::is_implied) =>
        {
            term.entity_type = None;
        }
        Some(Status::Accepted) if is_alias => return,
        _ => {}
    }
    if let Some(previous) = state.find_latest_vote(&parent.reviewer, form)
        && previous.term.status == Status::Accepted
    {
        term.merge_from(&previous.term);
    }
    state.append_vote(parent.with_term(term));
}

/// Recursively withdraws the votes that `parent` implied, and adds them to `withdrawn_votes`.
pub(super) fn withdraw_implied_votes(
    state: &mut StoreState,
    parent: &Vote,
    withdrawn_votes: &mut Vec<Vote>,
) {
    let Some(form) = parent.term.get_distinct_canonical() else {
        return;
    };
    while let Some(history) = state.get_history(form)
        && let Some(implied) = find_last_implied_vote(history, parent).cloned()
    {
        state.append_record(JournalAction::Withdraw, implied.clone());
        // The implied vote may only have copied the canonical form of the reactivated vote.
        let reactivated = state.find_latest_vote(&parent.reviewer, form);
        if reactivated.is_none_or(|vote| vote.term.canonical != implied.term.canonical) {
            withdraw_implied_votes(state, &implied, withdrawn_votes);
        }
        withdrawn_votes.push(implied);
    }
}

/// Recursively restores the votes that `parent` implied before it was replaced, except
/// `excluded_votes`. Casting them again would classify them against later decisions, so a
/// withdrawal would not restore the previous state exactly.
pub(super) fn restore_implied_votes(
    state: &mut StoreState,
    parent: &Vote,
    excluded_votes: &[Vote],
) {
    let form = parent.term.get_distinct_canonical();
    let implied_votes: Vec<Vote> = form
        .and_then(|form| state.get_history(form))
        .into_iter()
        .flat_map(TermHistory::iter_withdrawn)
        .map(|record| &record.vote)
        .filter(|vote| vote.is_implied_by(parent) && !excluded_votes.contains(vote))
        .cloned()
        .collect();
    for vote in &implied_votes {
        state.append_record(JournalAction::Restore, vote.clone());
    }
    if let Some(first) = implied_votes.first()
        && let Some(latest) = state.find_latest_vote(&parent.reviewer, &first.term.term)
        && let Some(restored) = implied_votes.iter().find(|vote| *vote == latest)
    {
        restore_implied_votes(state, restored, excluded_votes);
    }
}

fn find_last_implied_vote<'a>(history: &'a TermHistory, parent: &Vote) -> Option<&'a Vote> {
    let mut votes = history.iter_retained().map(|record| &record.vote);
    votes.rfind(|vote| vote.is_implied_by(parent))
}
