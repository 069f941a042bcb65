//! The filter and the results of queries on the review queue.

use serde::{Deserialize, Serialize};

use super::assessment::{ActiveVote, ReviewAssessment, ReviewStatus};
use super::progress::ReviewProgress;
use super::snippet::ContextSnippet;

/// The criteria for listing terms. An absent criterion matches every term.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct QueueFilter {
    /// The required status.
    pub status: Option<ReviewStatus>,
    /// The required entity type or, for a pending term, suggested type. `""` matches untyped terms.
    #[serde(rename = "type")]
    pub entity_type: Option<String>,
    /// A substring of the term, compared after normalization.
    #[serde(default)]
    pub search: String,
    /// The maximum number of rows to return.
    pub limit: usize,
}

/// The terms that match a [`QueueFilter`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueListing {
    /// An exact match of the search, then the decided terms by key, then the pending terms by rank.
    pub rows: Vec<QueueRow>,
    /// The number of matching terms, regardless of the limit.
    #[serde(rename = "total")]
    pub match_count: usize,
    /// The progress of the whole review.
    pub progress: ReviewProgress,
    /// Whether the order, the suggested types and the coverage predate the latest change.
    pub is_ranking: bool,
}

/// A term and its state at one store revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueRow {
    /// The text of the term.
    pub term: String,
    /// The store revision, which a vote on this row passes as its `seen_revision`.
    #[serde(rename = "seen")]
    pub revision: u64,
    /// The combined result of the votes.
    #[serde(flatten)]
    pub assessment: ReviewAssessment,
    /// The votes in effect.
    pub votes: Vec<ActiveVote>,
    /// The number of occurrences in the corpus, if the term is a candidate.
    pub frequency: Option<u64>,
    /// The number of documents that contain the term, if it is a candidate.
    #[serde(rename = "documents")]
    pub document_count: Option<u64>,
    /// The predicted entity type.
    pub suggested_type: Option<String>,
}

/// The information that a reviewer needs to decide on one term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TermDetails {
    /// The term and its state.
    pub row: QueueRow,
    /// The candidate's own contexts, then others from the corpus.
    pub contexts: Vec<ContextSnippet>,
    /// The candidates that contain the term.
    #[serde(rename = "longer")]
    pub longer_terms: Vec<String>,
    /// The candidates that the term contains.
    #[serde(rename = "shorter")]
    pub shorter_terms: Vec<String>,
    /// Other spellings of the term.
    pub variants: Vec<String>,
    /// The pending terms with the same suffix, then the accepted ones.
    #[serde(rename = "similar")]
    pub similar_rows: Vec<QueueRow>,
}
