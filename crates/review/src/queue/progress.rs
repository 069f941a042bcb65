//! Statistics on the progress of a review.

use serde::Serialize;

/// The progress of a review at one store revision.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReviewProgress {
    /// The store revision.
    pub revision: u64,
    /// The number of terms with each status.
    pub counts: QueueCounts,
    /// The configured entity types, then the others in use, then the untyped terms.
    pub types: Vec<TypeProgress>,
    /// Whether entity types are configured, so that a vote cannot introduce another.
    pub has_fixed_types: bool,
    /// Whether coverage is measured on a prefix of the corpus.
    pub is_sampled: bool,
}

/// The number of terms with each [`ReviewStatus`](crate::ReviewStatus).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct QueueCounts {
    /// The number of undecided candidates and `auto` terms.
    pub pending: usize,
    /// The number of accepted terms.
    pub accepted: usize,
    /// The number of rejected terms.
    pub rejected: usize,
    /// The number of terms in conflict.
    pub conflict: usize,
}

/// Statistics on the accepted terms of one entity type.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TypeProgress {
    /// The name of the entity type, which is empty for untyped terms.
    pub name: String,
    /// The name to display.
    #[serde(rename = "display")]
    pub display_name: String,
    /// The number of accepted terms.
    #[serde(rename = "terms")]
    pub term_count: usize,
    /// The fraction of the corpus's characters that they match, or `None` without a corpus.
    pub coverage: Option<f64>,
}
