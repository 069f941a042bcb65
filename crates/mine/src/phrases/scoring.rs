//! The linear model that scores a phrase, and the decomposition of a score by feature.
//!
//! The model is linear so that the contributions in an explanation sum to the score.

use std::sync::LazyLock;

use lexsmith_lexicon::Candidate;
use rayon::prelude::*;
use serde::Serialize;

use super::counter::CountedPhrase;
use super::encoded_corpus::EncodedCorpus;
use super::features::{FEATURES, FeatureGroup};
use super::statistics::{CorpusStats, PhraseStats};
use crate::filter_chain::KeyedItem;
use crate::rounding::round_feature;

/// The number of leading features of a candidate that are scored. Only the reranker uses the rest.
pub(crate) const SCORED_FEATURE_COUNT: usize = FEATURES.len();

/// The weight of each feature. `fit_mining.py` generates `weights.tsv`.
static WEIGHTS: LazyLock<[f32; SCORED_FEATURE_COUNT]> = LazyLock::new(|| {
    let mut rows = include_str!("weights.tsv").lines();
    FEATURES.map(|(name, ..)| {
        let weight = rows
            .next()
            .and_then(|row| row.strip_prefix(name)?.trim().parse().ok());
        weight.expect("weights.tsv lists the features in the order of `FEATURES`")
    })
});

/// The contribution of one feature to a candidate's score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FeatureContribution {
    /// The name of the feature.
    #[serde(rename = "signal")]
    pub feature: &'static str,
    /// The group of the feature.
    #[serde(rename = "aspect")]
    pub group: FeatureGroup,
    /// The candidate's value of the feature.
    pub value: f32,
    /// The feature's weight, times the difference between `value` and its mean over all candidates.
    pub points: f32,
}

/// A phrase with its key and its score.
#[derive(Clone)]
pub(super) struct ScoredPhrase<'a> {
    pub counts: &'a CountedPhrase<'a>,
    pub key: String,
    pub score: f32,
}

impl KeyedItem for ScoredPhrase<'_> {
    fn key(&self) -> &str {
        &self.key
    }
}

/// Returns the `phrases` that have at least two characters, by descending score.
pub(super) fn rank_phrases<'a>(
    phrases: &'a [CountedPhrase<'a>],
    stats: &CorpusStats<'a>,
    corpus: &EncodedCorpus<'_>,
) -> Vec<ScoredPhrase<'a>> {
    let mut scored_phrases: Vec<_> = phrases
        .par_iter()
        .filter(|phrase| phrase.char_count > 1)
        .map(|phrase| ScoredPhrase {
            counts: phrase,
            key: phrase
                .word_ids
                .iter()
                .map(|&word_id| &*corpus.get_word(word_id).key)
                .collect(),
            score: compute_score(&compute_features(&stats.collect_phrase_stats(phrase))),
        })
        .collect();
    scored_phrases.par_sort_by(|left, right| right.score.total_cmp(&left.score));
    scored_phrases
}

pub(super) fn compute_features(phrase: &PhraseStats<'_>) -> [f32; SCORED_FEATURE_COUNT] {
    FEATURES.map(|(.., compute_value)| round_feature(compute_value(phrase)))
}

/// Returns the log-odds of being a term, up to an additive constant that depends on the corpus.
fn compute_score(features: &[f32]) -> f32 {
    WEIGHTS
        .iter()
        .zip(features)
        .map(|(weight, value)| weight * value)
        .sum()
}

/// Decomposes the difference between the score of `candidate` and the mean of `all_candidates`.
/// The result is empty if `candidate` has no features.
pub(crate) fn compute_contributions(
    candidate: &Candidate,
    all_candidates: &[Candidate],
) -> Vec<FeatureContribution> {
    if candidate.features.is_empty() {
        return Vec::new();
    }
    let compute_contribution =
        |feature, group, weight: f32, get_value: &dyn Fn(&Candidate) -> f32| {
            let mean =
                all_candidates.iter().map(get_value).sum::<f32>() / all_candidates.len() as f32;
            FeatureContribution {
                feature,
                group,
                value: round_feature(get_value(candidate)),
                points: round_feature(weight * (get_value(candidate) - mean)),
            }
        };
    let compute_reranker_correction =
        |candidate: &Candidate| candidate.score as f32 - compute_score(&candidate.features);
    let review_contribution = compute_contribution(
        "decisions",
        FeatureGroup::Review,
        1.0,
        &compute_reranker_correction,
    );
    FEATURES
        .iter()
        .enumerate()
        .map(|(index, &(name, group, _))| {
            compute_contribution(name, group, WEIGHTS[index], &|candidate| {
                candidate.features[index]
            })
        })
        .chain([review_contribution])
        .collect()
}
