//! Embedding lookup with a sparse gradient.

use candle_core::{Error, Result, Tensor};

use crate::autograd::record_operation;
use crate::forward_context::ForwardContext;
use crate::parameter::Parameter;
use crate::simd::add_vector;
use crate::storage::borrow_values;

/// Returns the sum of each token's embeddings. Each of `lookups` is a table and one id per token.
///
/// # Errors
///
/// If `lookups` is empty, or an id is out of range for its table.
pub fn sum_embeddings(
    lookups: &[(&Parameter, &[u32])],
    context: &ForwardContext,
) -> Result<Tensor> {
    let [(first_table, first_ids), ..] = lookups else {
        candle_core::bail!("`lookups` must contain at least one embedding table");
    };
    let (token_count, width) = (first_ids.len(), first_table.value().dim(1)?);
    let shape = (token_count, width);
    if !context.is_fused() {
        let zeros = Tensor::zeros(shape, first_table.value().dtype(), context.device())?;
        return lookups.iter().try_fold(zeros, |sum, (table, ids)| {
            sum + table
                .as_operand(context)
                .index_select(&Tensor::new(*ids, context.device())?, 0)?
        });
    }
    let get_row_range = move |id: u32| id as usize * width..(id as usize + 1) * width;
    let mut output = vec![0.0; token_count * width];
    for (table, ids) in lookups {
        let table = borrow_values(table.value())?;
        for (row, &id) in output.chunks_mut(width).zip(*ids) {
            let embedding = table.get(get_row_range(id)).ok_or_else(|| {
                let row_count = table.len() / width;
                Error::msg(format!(
                    "id {id} is out of range for a table of {row_count} embeddings"
                ))
            })?;
            add_vector(row, embedding);
        }
    }

    let saved_lookups: Vec<_> = lookups
        .iter()
        .map(|&(table, ids)| (table.clone(), ids.to_vec()))
        .collect();
    let backward = move |_: &[f32], output_gradient: &[f32]| {
        for (table, ids) in &saved_lookups {
            table.mark_rows_active(ids.iter().map(|&id| id as usize));
            table.accumulate_gradient(|sum| {
                for (row, &id) in output_gradient.chunks(width).zip(ids) {
                    add_vector(&mut sum[get_row_range(id)], row);
                }
                Ok(())
            })?;
        }
        Ok(Vec::new())
    };
    record_operation(context, &[], output, shape, backward)
}
