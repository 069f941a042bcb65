//! Multi-head self-attention over packed sequences.

use candle_core::{Error, Result, Tensor};
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use crate::autograd::record_operation;
use crate::dropout_mask::DropoutMask;
use crate::forward_context::ForwardContext;
use crate::matmul::{multiply_matrices, view_columns, view_matrix};
use crate::packed_batch::{check_packed_shape, split_sequences, split_sequences_mut};
use crate::softmax::{MASKED_SCORE, backpropagate_softmax, compute_composed_softmax};
use crate::storage::borrow_values;

/// Applies scaled dot-product attention with `head_count` heads within each sequence.
///
/// A row of `projections` is a token's query, key and value, concatenated. `dropout_rate` applies
/// to the attention weights.
///
/// # Errors
///
/// If `lengths` contains 0, or does not sum to the row count of `projections`.
pub fn apply_self_attention(
    projections: &Tensor,
    lengths: &[usize],
    head_count: usize,
    dropout_rate: f32,
    context: &ForwardContext,
) -> Result<Tensor> {
    let (token_count, projection_width) = check_packed_shape(projections, lengths)?;
    let width = projection_width / 3;
    let attention = SelfAttention {
        lengths: lengths.to_vec(),
        head_count,
        width,
        dropout_mask: context.sample_dropout_mask(dropout_rate),
    };
    if !context.is_fused() {
        return attention.compute_composed_output(projections);
    }
    let output = attention.map_heads(&borrow_values(projections)?, |head, _| {
        Ok([head.compute_output()?])
    })?;

    let saved_projections = projections.clone();
    let backward = move |_: &[f32], output_gradient: &[f32]| {
        let sequence_gradients = split_sequences(output_gradient, &attention.lengths, width);
        let backpropagate_head = |head: AttentionHead, sequence_index: usize| {
            let gradient = sequence_gradients[sequence_index];
            head.compute_gradients(view_columns(gradient, width, head.first_column, head.size)?)
        };
        Ok(vec![attention.map_heads(
            &borrow_values(&saved_projections)?,
            backpropagate_head,
        )?])
    };
    record_operation(
        context,
        &[projections],
        output,
        (token_count, width),
        backward,
    )
}

/// The dimensions and the dropout mask of one call to [`apply_self_attention`].
struct SelfAttention {
    lengths: Vec<usize>,
    head_count: usize,
    width: usize,
    dropout_mask: Option<DropoutMask>,
}

impl SelfAttention {
    fn derive_head_mask(&self, sequence_index: usize, head_index: usize) -> Option<DropoutMask> {
        self.dropout_mask
            .map(|mask| mask.derive_mask((sequence_index * self.head_count + head_index) as u64))
    }

    /// Calls `compute` with `(head, sequence_index)` for every head of every sequence, in parallel.
    /// Concatenates the `N` matrices of each call into one packed matrix with `N * width` columns.
    fn map_heads<const N: usize>(
        &self,
        projections: &[f32],
        compute: impl Fn(AttentionHead, usize) -> Result<[Vec<f32>; N]> + Sync,
    ) -> Result<Vec<f32>> {
        let (width, head_size) = (self.width, self.width / self.head_count);
        let mut output = vec![0.0; projections.len() / 3 * N];
        let inputs = split_sequences(projections, &self.lengths, 3 * width);
        let outputs = split_sequences_mut(&mut output, &self.lengths, N * width);
        (inputs, outputs).into_par_iter().enumerate().try_for_each(
            |(sequence_index, (input, output))| {
                let run_head = |head_index: usize| {
                    let first_column = head_index * head_size;
                    let view_projection = |index: usize| {
                        view_columns(input, 3 * width, index * width + first_column, head_size)
                    };
                    let head = AttentionHead {
                        query: view_projection(0)?,
                        key: view_projection(1)?,
                        value: view_projection(2)?,
                        token_count: self.lengths[sequence_index],
                        first_column,
                        size: head_size,
                        dropout_mask: self.derive_head_mask(sequence_index, head_index),
                    };
                    compute(head, sequence_index)
                };
                let head_outputs: Vec<_> = (0..self.head_count)
                    .into_par_iter()
                    .map(run_head)
                    .collect::<Result<_>>()?;
                for (token_index, row) in output.chunks_mut(N * width).enumerate() {
                    for (index, chunk) in row.chunks_mut(head_size).enumerate() {
                        let matrix =
                            &head_outputs[index % self.head_count][index / self.head_count];
                        chunk.copy_from_slice(&matrix[token_index * head_size..][..head_size]);
                    }
                }
                Ok::<_, Error>(())
            },
        )?;
        Ok(output)
    }

    /// Pads the sequences to equal length, because one batched product is faster on a GPU than many
    /// small ones.
    fn compute_composed_output(&self, projections: &Tensor) -> Result<Tensor> {
        let device = projections.device();
        let (sequence_count, head_size) = (self.lengths.len(), self.width / self.head_count);
        let max_length = self.lengths.iter().copied().max().unwrap_or(0);
        let (mut pad_indices, mut unpad_indices, mut additive_mask) =
            (Vec::new(), Vec::new(), Vec::new());
        for &length in &self.lengths {
            for position in 0..max_length {
                let is_token = position < length;
                pad_indices.push(if is_token {
                    unpad_indices.len() as u32
                } else {
                    0
                });
                additive_mask.push(if is_token { 0.0 } else { MASKED_SCORE });
                unpad_indices.extend(is_token.then_some(pad_indices.len() as u32 - 1));
            }
        }
        let padded = projections
            .index_select(&Tensor::new(pad_indices, device)?, 0)?
            .reshape((sequence_count, max_length, 3 * self.head_count, head_size))?
            .transpose(1, 2)?;
        let select_projection = |index: usize| {
            padded
                .narrow(1, index * self.head_count, self.head_count)?
                .contiguous()
        };
        let scores = select_projection(0)?.matmul(&select_projection(1)?.t()?)?;
        let scores = (scores / (head_size as f64).sqrt())?;
        let additive_mask =
            Tensor::from_vec(additive_mask, (sequence_count, 1, 1, max_length), device)?;
        let mut weights = compute_composed_softmax(&scores.broadcast_add(&additive_mask)?)?;
        if self.dropout_mask.is_some() {
            let factors = self.compute_padded_dropout_factors(max_length);
            weights = (&weights * Tensor::from_vec(factors, weights.shape(), device)?)?;
        }
        weights
            .matmul(&select_projection(2)?)?
            .transpose(1, 2)?
            .contiguous()?
            .reshape((sequence_count * max_length, self.width))?
            .index_select(&Tensor::new(unpad_indices, device)?, 0)
    }

    /// Returns the fused kernel's dropout factors, with each head's matrix padded to `max_length`.
    fn compute_padded_dropout_factors(&self, max_length: usize) -> Vec<f32> {
        let mut factors = vec![1.0; self.lengths.len() * self.head_count * max_length * max_length];
        factors
            .par_chunks_mut(max_length * max_length)
            .enumerate()
            .for_each(|(index, head_factors)| {
                let (sequence_index, head_index) =
                    (index / self.head_count, index % self.head_count);
                if let Some(mask) = self.derive_head_mask(sequence_index, head_index) {
                    for (token_index, row) in head_factors.chunks_mut(max_length).enumerate() {
                        mask.apply(row, token_index * self.lengths[sequence_index]);
                    }
                }
            });
        factors
    }
}

/// The inputs of one head for one sequence.
struct AttentionHead<'a> {
    query: Matrix<'a>,
    key: Matrix<'a>,
    value: Matrix<'a>,
    token_count: usize,
    /// The offset of this head's columns in the output.
    first_column: usize,
    size: usize,
    dropout_mask: Option<DropoutMask>,
}

impl AttentionHead<'_> {
    fn compute_score_scale(&self) -> f32 {
        (self.size as f32).sqrt().recip()
    }

    fn compute_weights(&self) -> Result<Vec<f32>> {
        let mut scores = multiply_matrices(
            self.compute_score_scale(),
            self.query,
            self.key.transposed(),
        )?;
        for row in scores.chunks_mut(self.token_count) {
            Softmax::new_mut(row).dispatch();
        }
        Ok(scores)
    }

    fn apply_dropout(&self, mut weights: Vec<f32>) -> Vec<f32> {
        if let Some(mask) = self.dropout_mask {
            mask.apply(&mut weights, 0);
        }
        weights
    }

    fn compute_output(&self) -> Result<Vec<f32>> {
        let weights = self.apply_dropout(self.compute_weights()?);
        multiply_matrices(1.0, view_matrix(&weights, self.token_count), self.value)
    }

    /// Returns the gradients of the query, the key and the value. The weights are recomputed, which
    /// costs under 1% of a layer's time and avoids storing them.
    fn compute_gradients(&self, output_gradient: Matrix) -> Result<[Vec<f32>; 3]> {
        let weights = self.compute_weights()?;
        let mut score_gradient = self.apply_dropout(multiply_matrices(
            1.0,
            output_gradient,
            self.value.transposed(),
        )?);
        for (row, weights) in score_gradient
            .chunks_mut(self.token_count)
            .zip(weights.chunks(self.token_count))
        {
            backpropagate_softmax(row, weights);
        }
        let score_gradient = view_matrix(&score_gradient, self.token_count);
        let (scale, weights) = (self.compute_score_scale(), self.apply_dropout(weights));
        Ok([
            multiply_matrices(scale, score_gradient, self.key)?,
            multiply_matrices(scale, score_gradient.transposed(), self.query)?,
            multiply_matrices(
                1.0,
                view_matrix(&weights, self.token_count).transposed(),
                output_gradient,
            )?,
        ])
    }
}
