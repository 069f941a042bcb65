//! Reranks candidates by the review decisions, without reading the corpus again.
//!
//! The scores of a candidate list already include the decisions made before it was mined, and the
//! list excludes those terms. A [`Reranker`] therefore trains only on decisions about the list's
//! own candidates, so that no decision is counted twice.

mod char_features;
mod feature_matrix;
mod regression;
mod type_classifier;

use std::sync::Arc;

use lexsmith_lexicon::{Candidate, Status, Term};
use lexsmith_text::to_key;
use rustc_hash::{FxHashMap, FxHashSet};

use self::feature_matrix::FeatureMatrix;
use self::regression::{TrainingSample, fit_corrections};
pub(crate) use self::type_classifier::TypeClassifier;
use crate::rounding::round_score;

/// Above this ratio of accepted to rejected terms, as after a glossary import, undecided candidates
/// are added as pseudo-negative samples.
const MAX_ACCEPTED_PER_REJECTED: f32 = 3.0;
const MAX_PSEUDO_NEGATIVES: usize = 2000;
/// Lower than the weight of a rejection, because many undecided candidates are terms.
const MAX_PSEUDO_NEGATIVE_WEIGHT: f32 = 0.25;
/// The maximum number of training samples from decided terms that were not mined. It prevents a
/// large glossary of another domain from outweighing the corpus.
const MAX_UNMINED_SAMPLES: usize = 300;

/// Ranks one list of candidates under any set of decisions.
#[derive(Debug)]
pub struct Reranker {
    keys: Vec<String>,
    /// The log-odds of each candidate, up to an additive constant.
    base_scores: Vec<f32>,
    features: FeatureMatrix,
    /// The types that an entity recognizer predicted, by key.
    recognized_types: Arc<FxHashMap<String, String>>,
}

/// The order and the suggested types of the undecided candidates.
#[derive(Debug)]
pub struct CandidateRanking {
    candidate_indices: Vec<usize>,
    type_classifier: TypeClassifier,
    recognized_types: Arc<FxHashMap<String, String>>,
}

impl Reranker {
    /// Extracts the features of `candidates`, which must be sorted by descending score.
    pub fn new(candidates: &[Candidate]) -> Self {
        let keys: Vec<_> = candidates
            .iter()
            .map(|candidate| to_key(&candidate.term))
            .collect();
        // Only scores computed from features are log-odds. For other scores, only the rank is used.
        let has_log_odds = candidates
            .iter()
            .any(|candidate| !candidate.features.is_empty());
        let base_scores = Vec::from_fn(candidates.len(), |rank| {
            if has_log_odds {
                candidates[rank].score as f32
            } else {
                -(rank as f32 + 50.0).ln()
            }
        });
        let recognized_types = keys
            .iter()
            .zip(candidates)
            .filter(|(_, candidate)| candidate.confidence.is_some())
            .filter_map(|(key, candidate)| Some((key.clone(), candidate.suggested_type.clone()?)))
            .collect();
        Self {
            base_scores,
            features: FeatureMatrix::new(candidates, &keys),
            recognized_types: Arc::new(recognized_types),
            keys,
        }
    }

    /// Trains on the accepted and rejected `terms`, and ranks the undecided candidates.
    ///
    /// `auto` terms count as undecided. Conflicts are neither training samples nor ranked.
    pub fn rank_candidates(&self, terms: &[Term]) -> CandidateRanking {
        let statuses = self.look_up_statuses(terms);
        let scores = self.compute_scores(&statuses).into_iter().enumerate();
        let mut undecided: Vec<_> = scores
            .filter(|&(index, _)| is_undecided(statuses[index]))
            .collect();
        undecided.sort_by(|(_, left), (_, right)| right.total_cmp(left));
        CandidateRanking {
            candidate_indices: undecided.into_iter().map(|(index, _)| index).collect(),
            type_classifier: TypeClassifier::new(terms),
            recognized_types: Arc::clone(&self.recognized_types),
        }
    }

    /// Returns the status of each candidate in `terms`.
    fn look_up_statuses(&self, terms: &[Term]) -> Vec<Option<Status>> {
        let status_by_key: FxHashMap<_, _> = terms
            .iter()
            .map(|term| (to_key(&term.term), term.status))
            .collect();
        self.keys
            .iter()
            .map(|key| status_by_key.get(key).copied())
            .collect()
    }

    /// Returns each candidate's base score, corrected by a model fitted to `statuses`.
    fn compute_scores(&self, statuses: &[Option<Status>]) -> Vec<f32> {
        let corrections =
            fit_corrections(&self.features, &self.base_scores, build_samples(statuses));
        self.base_scores
            .iter()
            .zip(corrections)
            .map(|(score, correction)| score + correction)
            .collect()
    }
}

impl CandidateRanking {
    /// Returns the indices of the undecided candidates, by descending score.
    pub fn candidate_indices(&self) -> &[usize] {
        &self.candidate_indices
    }

    /// Returns the type that an entity recognizer predicted for `term`, or else the type of the
    /// accepted terms with a similar prefix or suffix, if they mostly agree.
    pub fn suggest_type(&self, term: &str) -> Option<&str> {
        let key = to_key(term);
        let recognized_type = self.recognized_types.get(&key).map(String::as_str);
        recognized_type.or_else(|| self.type_classifier.predict_type(&key))
    }
}

/// Returns a sample for each decided candidate, plus pseudo-negatives if rejections are scarce.
fn build_samples(statuses: &[Option<Status>]) -> Vec<TrainingSample> {
    let mut samples: Vec<_> = (0..statuses.len())
        .filter(|&row_index| statuses[row_index].is_some_and(is_decided))
        .map(|row_index| TrainingSample {
            row_index,
            is_term: statuses[row_index] == Some(Status::Accepted),
            weight: 1.0,
        })
        .collect();
    let accepted_count = samples.iter().filter(|sample| sample.is_term).count() as f32;
    let rejected_count = samples.len() as f32 - accepted_count;
    let excess_count = accepted_count - MAX_ACCEPTED_PER_REJECTED * rejected_count;
    if excess_count > 0.0 {
        let row_indices: Vec<_> = (0..statuses.len())
            .filter(|&row_index| is_undecided(statuses[row_index]))
            .step_by(statuses.len().div_ceil(MAX_PSEUDO_NEGATIVES))
            .collect();
        let weight = (excess_count / row_indices.len() as f32).min(MAX_PSEUDO_NEGATIVE_WEIGHT);
        samples.extend(row_indices.into_iter().map(|row_index| TrainingSample {
            row_index,
            is_term: false,
            weight,
        }));
    }
    samples
}

/// Rescores newly mined `candidates` by the decisions in `terms`, removes the decided candidates,
/// and rounds the scores.
pub(crate) fn apply_decisions(mut candidates: Vec<Candidate>, terms: &[Term]) -> Vec<Candidate> {
    if terms.iter().any(|term| is_decided(term.status)) {
        append_unmined_terms(&mut candidates, terms);
        let reranker = Reranker::new(&candidates);
        let statuses = reranker.look_up_statuses(terms);
        let mut outcomes = reranker.compute_scores(&statuses).into_iter().zip(statuses);
        candidates.retain_mut(|candidate| {
            outcomes.next().is_some_and(|(score, status)| {
                candidate.score = score.into();
                !status.is_some_and(is_decided)
            })
        });
        candidates.sort_by(|left, right| right.score.total_cmp(&left.score));
    }
    for candidate in &mut candidates {
        candidate.score = round_score(candidate.score);
    }
    candidates
}

/// Appends a sample of the decided `terms` that are not in `candidates`, as training data.
fn append_unmined_terms(candidates: &mut Vec<Candidate>, terms: &[Term]) {
    let mined_keys: FxHashSet<_> = candidates
        .iter()
        .map(|candidate| to_key(&candidate.term))
        .collect();
    let unmined_terms: Vec<_> = terms
        .iter()
        .filter(|term| is_decided(term.status) && !mined_keys.contains(&to_key(&term.term)))
        .collect();
    // They have no score, so they take that of a rank that a reviewer would have reached.
    let score = candidates
        .iter()
        .take(MAX_UNMINED_SAMPLES)
        .next_back()
        .map_or(0.0, |candidate| candidate.score);
    let stride = unmined_terms.len().div_ceil(MAX_UNMINED_SAMPLES).max(1);
    candidates.extend(unmined_terms.iter().step_by(stride).map(|term| Candidate {
        term: term.term.clone(),
        score,
        ..Candidate::default()
    }));
}

fn is_decided(status: Status) -> bool {
    matches!(status, Status::Accepted | Status::Rejected)
}

fn is_undecided(status: Option<Status>) -> bool {
    matches!(status, None | Some(Status::Auto))
}
