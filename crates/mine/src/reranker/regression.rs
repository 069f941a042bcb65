//! Logistic regression with the mined scores as offsets, fitted by dual coordinate ascent.
//!
//! The dual has one variable per sample and needs no learning rate. The cost of an epoch depends on
//! the number of samples, not of candidates.

use super::feature_matrix::FeatureMatrix;

const MAX_EPOCHS: usize = 25;
/// Reduces the number of epochs when there are many samples, to bound the latency of a review.
const MAX_UPDATES: usize = 100_000;
/// The prior variance of the intercept, which lets the acceptance rate differ from one half.
const INTERCEPT_VARIANCE: f32 = 1.0;

/// A labelled row of the [`FeatureMatrix`].
pub(super) struct TrainingSample {
    pub row_index: usize,
    pub is_term: bool,
    /// The weight in the loss, which is 1 for a reviewer's decision.
    pub weight: f32,
}

/// Fits the model to `samples`, and returns the correction to add to each of `scores`. A sample's
/// correction excludes the contribution of its own label.
pub(super) fn fit_corrections(
    features: &FeatureMatrix,
    scores: &[f32],
    mut samples: Vec<TrainingSample>,
) -> Vec<f32> {
    // Similar consecutive samples would make the weights oscillate, so a hash shuffles them.
    samples.sort_unstable_by_key(|sample| (sample.row_index as u32).wrapping_mul(0x9E37_79B9));
    let total_weight: f32 = samples.iter().map(|sample| sample.weight).sum();
    let weighted_scores = samples
        .iter()
        .map(|sample| sample.weight * scores[sample.row_index]);
    let mean_score = weighted_scores.sum::<f32>() / total_weight;
    let squared_norms: Vec<_> = samples
        .iter()
        .map(|sample| features.compute_squared_norm(sample.row_index))
        .collect();

    let (mut weights, mut intercept) = (vec![0.0; features.column_count()], 0.0);
    let mut duals = vec![0.0; samples.len()];
    let epoch_count = (MAX_UPDATES / samples.len().max(1)).clamp(2, MAX_EPOCHS);
    for _ in 0..epoch_count {
        for ((sample, dual), squared_norm) in samples.iter().zip(&mut duals).zip(&squared_norms) {
            let correction = features.compute_dot_product(sample.row_index, &weights);
            let logit = scores[sample.row_index] - mean_score + intercept + correction;
            let residual = f32::from(sample.is_term) - (1.0 + (-logit).exp()).recip();
            // The derivative of the logistic function is at most 1/4, so the step cannot overshoot.
            let curvature = 1.0 + sample.weight * (squared_norm + INTERCEPT_VARIANCE) / 4.0;
            let step = (sample.weight * residual - *dual) / curvature;
            *dual += step;
            intercept += step * INTERCEPT_VARIANCE;
            features.add_scaled_row(sample.row_index, step, &mut weights);
        }
    }
    let mut corrections = Vec::from_fn(scores.len(), |row_index| {
        features.compute_dot_product(row_index, &weights)
    });
    for ((sample, dual), squared_norm) in samples.iter().zip(duals).zip(squared_norms) {
        corrections[sample.row_index] -= dual * squared_norm;
    }
    corrections
}
