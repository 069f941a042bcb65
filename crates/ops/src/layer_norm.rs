//! Dropout, the residual connection and layer normalization, fused in one operation.

use candle_core::{Result, Tensor};
use multiversion::multiversion;
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use crate::autograd::{InputGradients, record_operation};
use crate::dropout::apply_dropout;
use crate::dropout_mask::DropoutMask;
use crate::forward_context::ForwardContext;
use crate::parameter::Parameter;
use crate::simd::{ROWS_PER_BLOCK, add_rows, add_vector, compute_dot_product};
use crate::storage::borrow_values;

/// Layer normalization. candle's `layer_norm` has no gradient.
#[derive(Clone)]
pub struct LayerNorm {
    /// The scale of each column.
    pub weight: Parameter,
    /// The offset of each column.
    pub bias: Parameter,
    /// The constant that is added to the variance.
    pub epsilon: f32,
}

/// The values of one block of rows that are saved for the backward pass.
#[derive(Default)]
struct NormalizedBlock {
    /// The rows at zero mean and unit variance, before `weight` and `bias`.
    rows: Vec<f32>,
    /// The inverse standard deviation of each row.
    inverse_deviations: Vec<f32>,
}

impl LayerNorm {
    /// Returns `layer_norm(dropout(input, dropout_rate) + residual)`.
    ///
    /// # Errors
    ///
    /// If `input` is not a matrix, or the backend does not support the type or device of a tensor.
    pub fn forward(
        &self,
        input: &Tensor,
        dropout_rate: f32,
        residual: Option<&Tensor>,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        if !context.is_fused() {
            let input = apply_dropout(input, dropout_rate, context)?;
            return self.compute_composed_output(input, residual, context);
        }
        let mask = context.sample_dropout_mask(dropout_rate);
        let (output, saved_blocks) =
            self.compute_fused_output(input, mask, residual, context.is_training())?;
        let inputs: Vec<_> = [input].into_iter().chain(residual).collect();
        let (layer, has_residual) = (self.clone(), residual.is_some());
        let backward = move |_: &[f32], output_gradient: &[f32]| {
            layer.compute_gradients(output_gradient, &saved_blocks, mask, has_residual)
        };
        record_operation(context, &inputs, output, input.shape(), backward)
    }

    fn compute_composed_output(
        &self,
        mut input: Tensor,
        residual: Option<&Tensor>,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        if let Some(residual) = residual {
            input = (input + residual)?;
        }
        let centred = input.broadcast_sub(&input.mean_keepdim(1)?)?;
        let deviation = (centred.sqr()?.mean_keepdim(1)? + f64::from(self.epsilon))?.sqrt()?;
        centred
            .broadcast_div(&deviation)?
            .broadcast_mul(self.weight.as_operand(context))?
            .broadcast_add(self.bias.as_operand(context))
    }

    /// Returns the output and the saved blocks, which are empty unless `is_training`.
    fn compute_fused_output(
        &self,
        input: &Tensor,
        mask: Option<DropoutMask>,
        residual: Option<&Tensor>,
        is_training: bool,
    ) -> Result<(Vec<f32>, Vec<NormalizedBlock>)> {
        let (_, width) = input.dims2()?;
        let (weight, bias) = (
            &*borrow_values(self.weight.value())?,
            &*borrow_values(self.bias.value())?,
        );
        let residual = residual.map(borrow_values).transpose()?;
        let residual = residual.as_deref();
        let mut output = borrow_values(input)?.to_vec();
        let normalize_block = |(block_index, block): (usize, &mut [f32])| {
            let offset = block_index * ROWS_PER_BLOCK * width;
            if let Some(mask) = mask {
                mask.apply(block, offset);
            }
            if let Some(residual) = residual {
                add_vector(block, &residual[offset..]);
            }
            let mut saved = NormalizedBlock::default();
            if is_training {
                saved.rows.reserve_exact(block.len());
            }
            for row in block.chunks_mut(width) {
                let mean = Sum::new(row).dispatch() / width as f32;
                let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
                let scale = (variance + self.epsilon).sqrt().recip();
                if is_training {
                    saved
                        .rows
                        .extend(row.iter().map(|value| (value - mean) * scale));
                    saved.inverse_deviations.push(scale);
                }
                let options = NormalizeOptions {
                    pre_scale_bias: mean,
                    scale,
                    element_scale: Some(weight),
                    bias: 0.0,
                    element_bias: Some(bias),
                };
                Normalize::new_mut(row, options).dispatch();
            }
            saved
        };
        let saved_blocks = output
            .par_chunks_mut(ROWS_PER_BLOCK * width)
            .enumerate()
            .map(normalize_block)
            .collect();
        Ok((output, saved_blocks))
    }

    /// Accumulates the gradients of `weight` and `bias`, and returns those of the input and the
    /// residual.
    fn compute_gradients(
        &self,
        output_gradient: &[f32],
        saved_blocks: &[NormalizedBlock],
        mask: Option<DropoutMask>,
        has_residual: bool,
    ) -> Result<InputGradients> {
        let weight = &*borrow_values(self.weight.value())?;
        let width = weight.len();
        let block_size = ROWS_PER_BLOCK * width;
        let backpropagate_block = |(block, saved): (&mut [f32], &NormalizedBlock)| {
            let mut weight_gradient = vec![0.0; width];
            let rows = block.chunks_mut(width).zip(saved.rows.chunks(width));
            for ((gradient, normalized), &inverse_deviation) in rows.zip(&saved.inverse_deviations)
            {
                backpropagate_row(
                    gradient,
                    normalized,
                    inverse_deviation,
                    weight,
                    &mut weight_gradient,
                );
            }
            weight_gradient
        };
        let mut input_gradient = output_gradient.to_vec();
        let blocks = input_gradient.par_chunks_mut(block_size).zip(saved_blocks);
        let weight_gradients: Vec<_> = blocks.map(backpropagate_block).collect();
        for (parameter, rows) in [
            (&self.weight, &*weight_gradients.concat()),
            (&self.bias, output_gradient),
        ] {
            parameter.accumulate_gradient(|sum| {
                add_rows(sum, rows);
                Ok(())
            })?;
        }
        let residual_gradient = has_residual.then(|| input_gradient.clone());
        if let Some(mask) = mask {
            let blocks = input_gradient.par_chunks_mut(block_size).enumerate();
            blocks.for_each(|(block_index, block)| mask.apply(block, block_index * block_size));
        }
        Ok([input_gradient]
            .into_iter()
            .chain(residual_gradient)
            .collect())
    }
}

/// Replaces `gradient`, that of one output row, with the gradient of the input row, and adds the
/// row's contribution to `weight_gradient`.
#[multiversion(targets = "simd")]
fn backpropagate_row(
    gradient: &mut [f32],
    normalized: &[f32],
    inverse_deviation: f32,
    weight: &[f32],
    weight_gradient: &mut [f32],
) {
    for (((gradient, normalized), weight), weight_gradient) in gradient
        .iter_mut()
        .zip(normalized)
        .zip(weight)
        .zip(weight_gradient)
    {
        *weight_gradient += *gradient * normalized;
        *gradient *= weight;
    }
    let mean = Sum::new(gradient).dispatch() / gradient.len() as f32;
    let projection = compute_dot_product(gradient, normalized) / gradient.len() as f32;
    for (gradient, normalized) in gradient.iter_mut().zip(normalized) {
        *gradient = (*gradient - mean - normalized * projection) * inverse_deviation;
    }
}
