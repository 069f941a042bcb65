//! Alignment of the vector spaces of two lexicons.
//!
//! Two training runs produce unrelated coordinates. A rotation compensates for a different seed but
//! not for a different domain, and cosine similarity is high in both cases, as it is for an
//! undertrained space. A rotation is therefore validated by retrieving held-out words.

use std::borrow::Cow;

use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::vector_math::compute_dot_product;

/// The maximum number of shared words to sample. More take longer without improving accuracy.
const MAX_SAMPLE_SIZE: usize = 5000;
/// One in this many sampled words is held out.
const HOLDOUT_STRIDE: usize = 5;
/// The minimum number of held-out words. With fewer, retrieval could succeed by chance.
const MIN_HOLDOUT_SIZE: usize = 20;
const MIN_RETRIEVAL_ACCURACY: f32 = 0.8;
const MAX_SVD_ITERATIONS: usize = 100_000;

/// The mapping from the vector space of a source lexicon to that of a target lexicon.
#[derive(Debug, Clone, PartialEq)]
pub enum VectorAlignment {
    /// The shared words have identical vectors, so no transformation is needed.
    Identical,
    /// A rotation maps the source space to the target space.
    Rotated {
        /// A square column-major matrix, by which a source row vector is multiplied.
        rotation: Vec<f32>,
        /// The fraction of held-out words whose rotated vector is nearest to their target vector.
        retrieval_accuracy: f32,
    },
    /// No rotation passed validation, so the source vectors are unusable.
    Unrelated,
}

impl VectorAlignment {
    /// Maps the source `vector` to the target space, or returns `None` if the spaces are unrelated.
    pub fn transform_vector<'a>(&self, vector: &'a [f32]) -> Option<Cow<'a, [f32]>> {
        match self {
            Self::Identical => Some(vector.into()),
            Self::Rotated { rotation, .. } => Some(rotate_vector(vector, rotation).into()),
            Self::Unrelated => None,
        }
    }
}

/// The vectors of one word in the two lexicons.
#[derive(Clone, Copy)]
struct VectorPair<'a> {
    target: &'a [f32],
    source: &'a [f32],
}

/// Aligns the vectors of `source` to those of `target`, using the words that are trained in both.
///
/// # Errors
///
/// If a block of vectors in either lexicon is corrupted.
pub fn align_vectors(target: &Lexicon, source: &Lexicon) -> Result<VectorAlignment, Error> {
    let pairs = collect_vector_pairs(target, source)?;
    if pairs.is_empty() || target.dimension() != source.dimension() {
        return Ok(VectorAlignment::Unrelated);
    }
    if pairs.iter().all(|pair| pair.target == pair.source) {
        return Ok(VectorAlignment::Identical);
    }
    let stride = pairs.len().div_ceil(MAX_SAMPLE_SIZE);
    let sample: Vec<_> = pairs.into_iter().step_by(stride).collect();
    Ok(fit_rotation(&sample, target.dimension()).unwrap_or(VectorAlignment::Unrelated))
}

fn collect_vector_pairs<'a>(
    target: &'a Lexicon,
    source: &'a Lexicon,
) -> Result<Vec<VectorPair<'a>>, Error> {
    let mut pairs = Vec::new();
    for (target_id, entry) in target.entries() {
        if let Some(source_id) = source.find_entry(entry.key)
            && !entry.is_composed
            && !source.get_entry(source_id).is_composed
            && let (Some(target), Some(source)) =
                (target.get_vector(target_id)?, source.get_vector(source_id)?)
        {
            pairs.push(VectorPair { target, source });
        }
    }
    Ok(pairs)
}

/// Solves the orthogonal Procrustes problem for part of `pairs`, and validates it on the rest.
fn fit_rotation(pairs: &[VectorPair<'_>], dimension: usize) -> Option<VectorAlignment> {
    let (holdout_indices, anchor_indices): (Vec<usize>, _) =
        (0..pairs.len()).partition(|index| index % HOLDOUT_STRIDE == 0);
    if holdout_indices.len() < MIN_HOLDOUT_SIZE {
        return None;
    }
    let target_matrix = DMatrix::from_fn(dimension, anchor_indices.len(), |row, column| {
        pairs[anchor_indices[column]].target[row]
    });
    let source_matrix = DMatrix::from_fn(dimension, anchor_indices.len(), |row, column| {
        pairs[anchor_indices[column]].source[row]
    });
    let covariance = source_matrix * target_matrix.transpose();
    let svd = covariance.try_svd(true, true, f32::EPSILON, MAX_SVD_ITERATIONS)?;
    // nalgebra matrices are column-major.
    let rotation = (svd.u? * svd.v_t?).as_slice().to_vec();

    let is_retrieved = |&&index: &&usize| {
        let query = rotate_vector(pairs[index].source, &rotation);
        let compute_score = |pair: &VectorPair<'_>| compute_dot_product(&query, pair.target);
        let true_score = compute_score(&pairs[index]);
        pairs.iter().all(|pair| compute_score(pair) <= true_score)
    };
    let retrieved_count = holdout_indices.par_iter().filter(is_retrieved).count();
    let retrieval_accuracy = retrieved_count as f32 / holdout_indices.len() as f32;
    (retrieval_accuracy >= MIN_RETRIEVAL_ACCURACY).then_some(VectorAlignment::Rotated {
        rotation,
        retrieval_accuracy,
    })
}

fn rotate_vector(vector: &[f32], rotation: &[f32]) -> Vec<f32> {
    rotation
        .chunks(vector.len())
        .map(|column| compute_dot_product(vector, column))
        .collect()
}
