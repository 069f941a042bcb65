//! Statuses, assessments and votes, in the form that reviewers see.

use lexsmith_lexicon::{Status, Term};
use lexsmith_termbase::Vote;
use serde::{Deserialize, Serialize};

/// The status of a term in the review queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReviewStatus {
    /// The term has no decision, although it may be in use as an `auto` term.
    #[default]
    Pending,
    /// The term is accepted.
    Accepted,
    /// The term is rejected.
    Rejected,
    /// The votes on the term are incompatible.
    Conflict,
}

impl From<Status> for ReviewStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Auto => Self::Pending,
            Status::Accepted => Self::Accepted,
            Status::Rejected => Self::Rejected,
            Status::Conflict => Self::Conflict,
        }
    }
}

/// The fields of a term that a reviewer decides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct ReviewAssessment {
    /// The status.
    pub status: ReviewStatus,
    /// The name of the entity type.
    #[serde(rename = "type")]
    pub entity_type: Option<String>,
    /// The canonical form or, for a rejected term, its correction.
    pub canonical: Option<String>,
    /// Free text.
    #[serde(default)]
    pub note: String,
}

impl From<&Term> for ReviewAssessment {
    fn from(term: &Term) -> Self {
        Self {
            status: term.status.into(),
            // The entity type of a rejected term belongs to its correction.
            entity_type: term
                .entity_type
                .clone()
                .filter(|_| term.status != Status::Rejected),
            canonical: term.canonical.clone(),
            note: term.note.clone(),
        }
    }
}

/// A vote that is in effect in the store.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ActiveVote {
    /// The reviewer's name, which is empty for a word list or a manual edit.
    pub reviewer: String,
    /// The text of the term.
    pub term: String,
    /// The store revision that the reviewer saw.
    #[serde(rename = "seen")]
    pub seen_revision: u64,
    /// The reviewer's assessment.
    #[serde(flatten)]
    pub assessment: ReviewAssessment,
}

impl From<&Vote> for ActiveVote {
    fn from(vote: &Vote) -> Self {
        Self {
            reviewer: vote.reviewer.clone(),
            term: vote.term.term.clone(),
            seen_revision: vote.seen_revision,
            assessment: ReviewAssessment::from(&vote.term),
        }
    }
}
