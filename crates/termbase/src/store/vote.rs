//! A reviewer's vote, and the result of casting it.

use lexsmith_lexicon::{Status, Term, sanitize_cell};
use lexsmith_text::to_key;
use serde::Serialize;

/// The prefix of an implied vote's source. It is stored, so it is never translated.
const IMPLIED_SOURCE_PREFIX: &str = "review of ";

/// A reviewer's decision about a term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Vote {
    /// The reviewer's name; empty for a manual edit or a word list.
    pub reviewer: String,
    /// The [revision](crate::TermStore::revision) that the reviewer was shown. A vote that equals
    /// an earlier one, including this field, is a duplicate and changes nothing.
    pub seen_revision: u64,
    /// The term as the reviewer decided it. Its text must pass [`Term::validate_text`].
    pub term: Term,
}

/// The result of casting a vote or adding a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum VoteResult {
    /// The decision is active, although it may conflict with another vote.
    Recorded,
    /// The vote replaced an incompatible vote of the same reviewer.
    Replaced,
    /// The store already had the decision.
    Unchanged,
    /// The decision has no effect, because it contradicts one that takes precedence.
    Overruled,
}

impl Vote {
    /// Returns the votes that replace the term `original` with this vote's term. If both have the
    /// same key, that is this vote alone.
    pub fn expand_correction(&self, original: &str) -> Vec<Self> {
        let original_key = to_key(original);
        if original_key == to_key(&self.term.term) {
            return vec![self.clone()];
        }
        let mut votes = vec![self.with_term(Term {
            term: original.to_owned(),
            status: Status::Rejected,
            canonical: Some(self.term.term.clone()),
            ..self.term.clone()
        })];
        // The rejection uses its `canonical` field for the corrected term, so that term's own
        // canonical form needs a second vote. The rejected term cannot be that form.
        let canonical = self.term.canonical.as_deref();
        if canonical.is_some_and(|form| to_key(form) != original_key) {
            votes.push(self.with_term(Term {
                source: format_implied_source(original),
                ..self.term.clone()
            }));
        }
        votes
    }

    /// Creates a decision that has no reviewer.
    pub(super) fn from_term(term: Term, seen_revision: u64) -> Self {
        Self {
            reviewer: String::new(),
            seen_revision,
            term,
        }
    }

    /// Returns a vote on `term` with the same reviewer and revision.
    pub(super) fn with_term(&self, term: Term) -> Self {
        Self {
            reviewer: self.reviewer.clone(),
            seen_revision: self.seen_revision,
            term,
        }
    }

    pub(super) fn is_implied(&self) -> bool {
        self.term.source.starts_with(IMPLIED_SOURCE_PREFIX)
    }

    pub(super) fn is_implied_by(&self, parent: &Self) -> bool {
        self.reviewer == parent.reviewer
            && self.seen_revision == parent.seen_revision
            && self.term.source == format_implied_source(&parent.term.term)
    }
}

/// Returns the source of a vote that is implied by a vote on `parent_term`. It shows users the
/// origin, and links the two votes.
pub(super) fn format_implied_source(parent_term: &str) -> String {
    format!("{IMPLIED_SOURCE_PREFIX}{}", sanitize_cell(parent_term))
}
