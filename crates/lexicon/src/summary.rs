//! Counts of the terms and vectors of a lexicon.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::status::Status;
use crate::term::Term;

/// Counts of a lexicon's terms by status and label, and of its vectors by origin.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct LexiconSummary {
    /// The number of terms whose status [is used](Status::is_used).
    #[serde(rename = "terms")]
    pub term_count: usize,
    /// The number of those terms that have a canonical form.
    #[serde(rename = "variants")]
    pub alias_count: usize,
    /// The number of terms with each status.
    #[serde(rename = "statuses")]
    pub status_counts: StatusCounts,
    /// The number of terms with each label and status.
    #[serde(rename = "types")]
    pub status_counts_by_label: BTreeMap<String, StatusCounts>,
    /// The vector counts, or `None` if the lexicon has no vectors.
    #[serde(rename = "vectors")]
    pub vector_counts: Option<VectorCounts>,
}

/// The number of terms with each [`Status`].
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct StatusCounts {
    /// The count for [`Status::Accepted`].
    pub accepted: usize,
    /// The count for [`Status::Auto`].
    pub auto: usize,
    /// The count for [`Status::Conflict`].
    pub conflict: usize,
    /// The count for [`Status::Rejected`].
    pub rejected: usize,
}

/// The number of entries with each kind of vector.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct VectorCounts {
    /// The dimension of the vectors.
    pub dimension: usize,
    /// The number of terms with a trained vector.
    pub trained: usize,
    /// The number of terms with a composed vector.
    pub composed: usize,
    /// The number of terms without a vector.
    pub missing: usize,
    /// The number of entries that are not terms.
    pub plain_words: usize,
}

impl LexiconSummary {
    /// Counts `terms` of every status, and the vectors of the `lexicon` compiled from them.
    ///
    /// # Errors
    ///
    /// If a block of vectors is corrupted.
    pub fn new(terms: &[Term], lexicon: &Lexicon) -> Result<Self, Error> {
        let mut summary = Self::default();
        for term in terms {
            let label = term.label().to_owned();
            let label_counts = summary.status_counts_by_label.entry(label).or_default();
            label_counts.increment_count(term.status);
            summary.status_counts.increment_count(term.status);
            if term.status.is_used() {
                summary.term_count += 1;
                summary.alias_count += usize::from(term.canonical.is_some());
            }
        }
        if lexicon.dimension() > 0 {
            summary.vector_counts = Some(count_vectors(lexicon)?);
        }
        Ok(summary)
    }
}

impl StatusCounts {
    fn increment_count(&mut self, status: Status) {
        match status {
            Status::Accepted => self.accepted += 1,
            Status::Auto => self.auto += 1,
            Status::Conflict => self.conflict += 1,
            Status::Rejected => self.rejected += 1,
        }
    }
}

fn count_vectors(lexicon: &Lexicon) -> Result<VectorCounts, Error> {
    let mut counts = VectorCounts {
        dimension: lexicon.dimension(),
        ..VectorCounts::default()
    };
    for (id, entry) in lexicon.entries() {
        match (entry.is_term, entry.is_composed) {
            (false, _) => counts.plain_words += 1,
            (true, true) => counts.composed += 1,
            (true, false) if lexicon.get_vector(id)?.is_some() => counts.trained += 1,
            (true, false) => counts.missing += 1,
        }
    }
    Ok(counts)
}
