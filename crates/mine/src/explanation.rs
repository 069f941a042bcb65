//! The explanation of a term's rank, or of its exclusion from the candidates.

use std::collections::BTreeMap;

use lexsmith_lexicon::Candidate;
use lexsmith_task::{Language, Message};
use lexsmith_text::to_key;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::exclusion::ExclusionReason;
use crate::phrases::{FeatureContribution, FeatureGroup, compute_contributions};

/// The outcome of mining for one term.
///
/// It serializes as the [`RankExplanation`], or as `{"term", "rank": null, "absent"}`, where
/// `absent` is the reason in English.
#[derive(Debug)]
pub enum TermExplanation {
    /// The term is a candidate.
    Ranked(Box<RankExplanation>),
    /// The term is not a candidate.
    Excluded {
        /// The term, as the caller wrote it.
        term: String,
        /// The first reason that applies.
        reason: ExclusionReason,
    },
}

/// A candidate's rank, and the decomposition of its score.
#[derive(Debug)]
pub struct RankExplanation {
    /// The rank, starting at 1.
    pub rank: usize,
    /// The total number of candidates.
    pub candidate_count: usize,
    /// The candidate.
    pub candidate: Candidate,
    /// The contribution of each feature to the score. It is empty for the TF-IDF method.
    pub contributions: Vec<FeatureContribution>,
}

impl RankExplanation {
    /// Explains the element of `candidates` whose key is `key`, if there is one.
    pub(crate) fn from_key(key: &str, candidates: &[Candidate]) -> Option<Self> {
        let index = candidates
            .iter()
            .position(|candidate| to_key(&candidate.term) == key)?;
        Some(Self {
            rank: index + 1,
            candidate_count: candidates.len(),
            candidate: candidates[index].clone(),
            contributions: compute_contributions(&candidates[index], candidates),
        })
    }

    /// Returns the total points of each feature group, in descending order.
    pub fn sum_points_by_group(&self) -> Vec<(FeatureGroup, f32)> {
        let mut totals = BTreeMap::<_, f32>::new();
        for contribution in &self.contributions {
            *totals.entry(contribution.group).or_default() += contribution.points;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by(|(_, left), (_, right)| right.total_cmp(left));
        totals
    }
}

impl Serialize for TermExplanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Ranked(explanation) => explanation.serialize(serializer),
            Self::Excluded { term, reason } => {
                let mut object = serializer.serialize_struct("TermExplanation", 3)?;
                object.serialize_field("term", term)?;
                object.serialize_field("rank", &None::<usize>)?;
                object.serialize_field("absent", &reason.render(Language::English))?;
                object.end()
            }
        }
    }
}

impl Serialize for RankExplanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("RankExplanation", 7)?;
        object.serialize_field("term", &self.candidate.term)?;
        object.serialize_field("rank", &self.rank)?;
        object.serialize_field("out_of", &self.candidate_count)?;
        object.serialize_field("score", &self.candidate.score)?;
        object.serialize_field("frequency", &self.candidate.frequency)?;
        object.serialize_field("documents", &self.candidate.document_count)?;
        object.serialize_field("reasons", &self.contributions)?;
        object.end()
    }
}
