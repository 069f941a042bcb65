//! Validation, casting and withdrawal of votes from the review queue.
//!
//! A client that receives no response repeats its request, so both operations are idempotent.

use lexsmith_lexicon::{EntityTypes, Status, Term, TermError};
use lexsmith_termbase::{TermStore, Vote, VoteResult};
use serde::Deserialize;

use super::assessment::{ActiveVote, ReviewAssessment, ReviewStatus};
use crate::error::VoteError;

const MAX_REVIEWER_CHARS: usize = 40;
const MAX_NOTE_CHARS: usize = 1000;

/// A reviewer's decision on one term.
#[derive(Clone, Debug, Deserialize)]
pub struct TermDecision {
    /// The term as it was displayed.
    pub term: String,
    /// The store revision that the reviewer saw.
    #[serde(rename = "seen")]
    pub seen_revision: u64,
    /// The assessment of `correction` if there is one, and otherwise of `term`.
    #[serde(rename = "verdict")]
    pub assessment: ReviewAssessment,
    /// The term that replaces `term`, which is then rejected.
    #[serde(rename = "corrected")]
    pub correction: Option<String>,
}

/// A [`TermDecision`] that has passed validation.
pub(super) struct ValidatedVote<'a> {
    /// The term as it was displayed. It differs from the vote's term for a correction.
    original: &'a str,
    vote: Vote,
}

/// The effect of an operation on the store.
#[derive(Default)]
pub(super) struct VoteEffects {
    /// The terms that may have changed.
    pub affected_terms: Vec<String>,
    pub undo_votes: Vec<ActiveVote>,
    pub overruled_terms: Vec<String>,
}

/// Returns `name` without surrounding whitespace.
///
/// # Errors
///
/// If the result is empty, has more than 40 characters or contains a control character.
pub fn parse_reviewer_name(name: &str) -> Result<&str, VoteError> {
    let name = name.trim();
    let has_valid_length = (1..=MAX_REVIEWER_CHARS).contains(&name.chars().count());
    if !has_valid_length || name.contains(char::is_control) {
        let max_chars = MAX_REVIEWER_CHARS;
        return Err(VoteError::InvalidReviewer { max_chars });
    }
    Ok(name)
}

pub(super) fn validate_decisions<'a>(
    reviewer: &str,
    decisions: &'a [TermDecision],
    entity_types: &EntityTypes,
) -> Result<Vec<ValidatedVote<'a>>, VoteError> {
    let reviewer = parse_reviewer_name(reviewer)?;
    let validate_decision = |decision: &'a TermDecision| {
        let vote = Vote {
            reviewer: reviewer.to_owned(),
            seen_revision: decision.seen_revision,
            term: build_voted_term(decision, entity_types)?,
        };
        let original = validate_term_text(&decision.term)?;
        Ok(ValidatedVote { original, vote })
    };
    decisions.iter().map(validate_decision).collect()
}

fn build_voted_term(
    decision: &TermDecision,
    entity_types: &EntityTypes,
) -> Result<Term, VoteError> {
    let (assessment, correction) = (&decision.assessment, decision.correction.as_deref());
    let status = match assessment.status {
        ReviewStatus::Accepted => Status::Accepted,
        ReviewStatus::Rejected if correction.is_none() => Status::Rejected,
        ReviewStatus::Rejected => return Err(VoteError::RejectedCorrection),
        ReviewStatus::Pending | ReviewStatus::Conflict => return Err(VoteError::InvalidStatus),
    };
    let char_count = assessment.note.chars().count();
    (char_count <= MAX_NOTE_CHARS).ok_or(VoteError::NoteTooLong {
        char_count,
        max_chars: MAX_NOTE_CHARS,
    })?;
    // A rejection has no entity type and no canonical form.
    let parse_field = |field: &Option<String>| {
        field
            .as_deref()
            .filter(|text| status == Status::Accepted && !text.trim().is_empty())
            .map(|text| validate_term_text(text).map(str::to_owned))
            .transpose()
    };
    Ok(Term {
        term: validate_term_text(correction.unwrap_or(&decision.term))?.to_owned(),
        status,
        entity_type: entity_types
            .resolve_name(&parse_field(&assessment.entity_type)?.unwrap_or_default())?,
        canonical: parse_field(&assessment.canonical)?,
        source: "review".to_owned(),
        note: assessment.note.clone(),
    })
}

/// Validates `text` as the store will save it, with control characters replaced by spaces.
fn validate_term_text(text: &str) -> Result<&str, TermError> {
    Term::validate_text(&text.replace(char::is_control, " ")).map(|()| text)
}

pub(super) fn cast_votes(store: &mut TermStore, votes: &[ValidatedVote]) -> VoteEffects {
    let mut effects = VoteEffects::default();
    for &ValidatedVote { original, ref vote } in votes {
        if store.correct_term(original, vote) == VoteResult::Overruled {
            effects.overruled_terms.push(original.to_owned());
        } else {
            let active_vote = find_last_vote(store, &vote.reviewer, original);
            effects.undo_votes.extend(active_vote);
        }
        effects.affected_terms.push(original.to_owned());
        effects.affected_terms.push(vote.term.term.clone());
        effects.affected_terms.extend(vote.term.canonical.clone());
    }
    effects.affected_terms.dedup();
    effects.undo_votes.reverse();
    effects
}

/// Withdraws each of `votes` that is still its reviewer's last. Without that condition, a repeated
/// request would also withdraw the preceding vote.
pub(super) fn withdraw_votes(store: &mut TermStore, votes: &[ActiveVote]) -> VoteEffects {
    let mut effects = VoteEffects::default();
    for vote in votes {
        let is_last = find_last_vote(store, &vote.reviewer, &vote.term).as_ref() == Some(vote);
        if !(is_last && store.withdraw_vote(&vote.reviewer, &vote.term)) {
            effects.overruled_terms.push(vote.term.clone());
        }
        effects.affected_terms.push(vote.term.clone());
        effects
            .affected_terms
            .extend(vote.assessment.canonical.clone());
    }
    effects
}

fn find_last_vote(store: &TermStore, reviewer: &str, term: &str) -> Option<ActiveVote> {
    store
        .list_active_votes(term)
        .filter(|vote| vote.reviewer == reviewer)
        .last()
        .map(ActiveVote::from)
}
