//! Intrinsic quality metrics of vectors, which need no labelled data.

use lexsmith_lexicon::{Term, Vectors, compute_dot_product};
use lexsmith_text::to_key;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::nearest_neighbours::find_nearest_neighbours;

/// The number of nearest neighbours that a metric inspects for each word.
const NEIGHBOUR_COUNT: usize = 10;
/// The maximum number of words over which a metric is averaged.
const MAX_SAMPLE_SIZE: usize = 500;
/// The maximum number of words among which neighbours are searched.
const MAX_POOL_SIZE: usize = 5000;
/// Below this effective dimension, vectors encode little more than word frequency.
const MIN_EFFECTIVE_DIMENSION: f32 = 8.0;

/// The key of a word, and its trained vector.
type KeyedVector<'a> = (&'a str, &'a [f32]);

/// Quality metrics of a lexicon's vectors. All except `coverage` use only trained vectors.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct EmbeddingDiagnostics {
    /// The number of terms with each kind of vector.
    pub coverage: VectorCoverage,
    /// The spread of the vectors over their dimensions.
    #[serde(rename = "spread")]
    pub isotropy: Isotropy,
    /// The agreement of neighbours' entity types, if the terms have at least two types.
    #[serde(rename = "types")]
    pub neighbour_purity: Option<NeighbourPurity>,
    /// The change from the previous vectors, if they share at least two words with these.
    #[serde(rename = "movement")]
    pub drift: Option<VectorDrift>,
}

/// The origin of the vectors of the terms in use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct VectorCoverage {
    /// The number of terms with a trained vector.
    #[serde(rename = "trained")]
    pub trained_count: usize,
    /// The number of terms with a composed vector.
    #[serde(rename = "composed")]
    pub composed_count: usize,
    /// The terms with no trained subword or character, whose vectors are hashes of their text.
    #[serde(rename = "strangers")]
    pub uncomposable_terms: Vec<String>,
}

/// How uniformly the vectors are distributed over their dimensions.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Isotropy {
    /// The dimension of the vectors.
    pub dimension: usize,
    /// The reciprocal of the mean squared cosine similarity of two words.
    #[serde(rename = "directions")]
    pub effective_dimension: f32,
    /// Whether `effective_dimension` is too low to distinguish words.
    #[serde(rename = "collapsed")]
    pub is_collapsed: bool,
}

/// The fraction of a typed term's nearest typed terms that have the same entity type.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NeighbourPurity {
    /// The mean fraction for the actual neighbours.
    #[serde(rename = "shared")]
    pub observed: f32,
    /// The expected fraction for randomly chosen neighbours.
    #[serde(rename = "by_chance")]
    pub baseline: f32,
}

/// The change in the vectors of the words that two training runs share.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct VectorDrift {
    /// The mean fraction of a word's neighbours that both runs share. Invariant under rotation.
    #[serde(rename = "neighbours_kept")]
    pub neighbour_overlap: f32,
    /// The mean cosine similarity of a word's two vectors, if the dimensions are equal.
    #[serde(rename = "cosine")]
    pub mean_cosine: Option<f32>,
}

impl EmbeddingDiagnostics {
    /// Computes the metrics of `vectors` for the `terms` in use, and the drift from
    /// `previous_vectors` if they are given.
    pub fn new(vectors: &Vectors, terms: &[Term], previous_vectors: Option<&Vectors>) -> Self {
        let keyed_terms: Vec<_> = terms
            .iter()
            .filter(|term| term.status.is_used())
            .map(|term| (to_key(&term.term), term))
            .collect();
        let term_by_key: FxHashMap<_, _> = keyed_terms
            .iter()
            .map(|(key, term)| (key.as_str(), *term))
            .collect();
        let mut words: Vec<KeyedVector<'_>> = vectors
            .iter_trained()
            .map(|(key, _, vector)| (key, vector))
            .collect();
        // The pool is a prefix of `words`, so put terms first. The stable sort keeps the frequency
        // order within each group.
        words.sort_by_cached_key(|(key, _)| !term_by_key.contains_key(key));

        let trained_count = words.partition_point(|(key, _)| term_by_key.contains_key(key));
        let uncomposable_terms = vectors
            .find_uncomposable_keys(keyed_terms.iter().map(|(key, _)| key.as_str()))
            .into_iter()
            .map(|key| term_by_key[key].term.clone());
        let typed_vectors = words[..trained_count]
            .iter()
            .filter_map(|&(key, vector)| Some((term_by_key[key].entity_type.as_deref()?, vector)));
        Self {
            coverage: VectorCoverage {
                trained_count,
                composed_count: term_by_key.len() - trained_count,
                uncomposable_terms: uncomposable_terms.collect(),
            },
            isotropy: measure_isotropy(&words, vectors.dimension()),
            neighbour_purity: measure_neighbour_purity(typed_vectors),
            drift: previous_vectors.and_then(|previous| measure_drift(&words, previous)),
        }
    }
}

fn measure_isotropy(words: &[KeyedVector<'_>], dimension: usize) -> Isotropy {
    let indices = sample_indices(words.len().min(MAX_POOL_SIZE));
    let sample: Vec<_> = indices.map(|index| words[index].1).collect();
    let mean_square_sum = average_over_sample(sample.len(), |index| {
        let square_cosine = |other: &&[f32]| compute_dot_product(sample[index], other).powi(2);
        sample.iter().map(square_cosine).sum()
    });
    let effective_dimension = sample.len() as f32 / mean_square_sum;
    // The effective dimension cannot exceed the rank, so a small matrix gets a lower threshold.
    let max_rank = dimension.min(sample.len()) as f32;
    Isotropy {
        dimension,
        effective_dimension,
        is_collapsed: effective_dimension < MIN_EFFECTIVE_DIMENSION.min(max_rank / 4.0),
    }
}

/// Measures the purity of `typed_vectors`, which are pairs of an entity type and a vector.
fn measure_neighbour_purity<'a>(
    typed_vectors: impl Iterator<Item = (&'a str, &'a [f32])>,
) -> Option<NeighbourPurity> {
    let (labels, vectors): (Vec<_>, Vec<_>) = typed_vectors.take(MAX_POOL_SIZE).unzip();
    if labels.iter().all(|&label| label == labels[0]) {
        return None;
    }
    let observed = average_over_sample(labels.len(), |index| {
        let neighbours = find_nearest_neighbours(&vectors, index, NEIGHBOUR_COUNT);
        compute_fraction(&neighbours, |&(other, _)| labels[other] == labels[index])
    });
    let baseline = average_over_sample(labels.len(), |index| {
        let same_labels = labels.iter().filter(|&&label| label == labels[index]);
        (same_labels.count() - 1) as f32 / (labels.len() - 1) as f32
    });
    Some(NeighbourPurity { observed, baseline })
}

fn measure_drift(words: &[KeyedVector<'_>], previous_vectors: &Vectors) -> Option<VectorDrift> {
    let (current, previous): (Vec<_>, Vec<_>) = words
        .iter()
        .filter_map(|&(key, vector)| Some((vector, previous_vectors.get_trained_vector(key)?)))
        .take(MAX_POOL_SIZE)
        .unzip();
    if current.len() < 2 {
        return None;
    }
    let compute_overlap = |index| {
        let [current_neighbours, previous_neighbours] = [&current, &previous]
            .map(|vectors| find_nearest_neighbours(vectors, index, NEIGHBOUR_COUNT));
        compute_fraction(&current_neighbours, |(neighbour, _)| {
            previous_neighbours
                .iter()
                .any(|(other, _)| other == neighbour)
        })
    };
    let compute_cosine = |index: usize| compute_dot_product(current[index], previous[index]);
    let has_same_dimension = current[0].len() == previous[0].len();
    Some(VectorDrift {
        neighbour_overlap: average_over_sample(current.len(), compute_overlap),
        mean_cosine: has_same_dimension.then(|| average_over_sample(current.len(), compute_cosine)),
    })
}

/// Returns at most [`MAX_SAMPLE_SIZE`] evenly spaced indices below `word_count`.
fn sample_indices(word_count: usize) -> impl Iterator<Item = usize> {
    (0..word_count).step_by(word_count.div_ceil(MAX_SAMPLE_SIZE).max(1))
}

/// Averages `metric` over [`sample_indices`]. The sum is sequential, so the result does not depend
/// on the number of threads.
fn average_over_sample(word_count: usize, metric: impl Fn(usize) -> f32 + Send + Sync) -> f32 {
    let indices: Vec<_> = sample_indices(word_count).collect();
    let values: Vec<_> = indices.into_par_iter().map(metric).collect();
    values.iter().sum::<f32>() / values.len() as f32
}

/// Returns the fraction of `items` that satisfy `predicate`.
fn compute_fraction<T>(items: &[T], predicate: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| predicate(item)).count() as f32 / items.len() as f32
}
