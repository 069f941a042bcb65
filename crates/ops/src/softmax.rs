//! The softmax and its gradient, for the attention operations.

use candle_core::{D, Result, Tensor};

use crate::simd::compute_dot_product;

/// The score of a masked position, whose softmax weight is 0.
pub(crate) const MASKED_SCORE: f32 = -1e30;

/// Computes the softmax over the last dimension. candle's `softmax_last_dim` has no gradient.
pub(crate) fn compute_composed_softmax(scores: &Tensor) -> Result<Tensor> {
    let exponentials = scores
        .broadcast_sub(&scores.detach().max_keepdim(D::Minus1)?)?
        .exp()?;
    exponentials.broadcast_div(&exponentials.sum_keepdim(D::Minus1)?)
}

/// Replaces `gradient`, that of the softmax output `weights`, with the gradient of the input.
pub(crate) fn backpropagate_softmax(gradient: &mut [f32], weights: &[f32]) {
    let weighted_mean = compute_dot_product(gradient, weights);
    for (gradient, weight) in gradient.iter_mut().zip(weights) {
        *gradient = (*gradient - weighted_mean) * weight;
    }
}
