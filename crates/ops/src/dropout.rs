//! Dropout as a standalone operation.

use candle_core::{Result, Tensor};

use crate::autograd::record_operation;
use crate::forward_context::ForwardContext;
use crate::storage::borrow_values;

/// Zeroes each element of `input` with probability `rate`, and scales the others by
/// `1 / (1 - rate)`. In inference, returns `input` unchanged.
///
/// # Errors
///
/// If the backend does not support the type, layout or device of `input`.
pub fn apply_dropout(input: &Tensor, rate: f32, context: &ForwardContext) -> Result<Tensor> {
    let Some(mask) = context.sample_dropout_mask(rate) else {
        return Ok(input.clone());
    };
    if !context.is_fused() {
        let factors = mask.compute_factors(input.elem_count());
        return input * Tensor::from_vec(factors, input.shape(), input.device())?;
    }
    let apply_mask = move |values: &[f32]| {
        let mut values = values.to_vec();
        mask.apply(&mut values, 0);
        values
    };
    let output = apply_mask(&borrow_values(input)?);
    let backward = move |_: &[f32], output_gradient: &[f32]| Ok(vec![apply_mask(output_gradient)]);
    record_operation(context, &[input], output, input.shape(), backward)
}
