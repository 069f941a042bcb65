//! Packed batches: matrices with one row per token, whose sequences are concatenated unpadded.

use candle_core::{Result, Tensor};

/// Splits `rows`, a packed matrix with `width` columns, into sequences of `lengths` rows.
pub(crate) fn split_sequences<'a>(
    mut rows: &'a [f32],
    lengths: &[usize],
    width: usize,
) -> Vec<&'a [f32]> {
    lengths
        .iter()
        .map_while(|length| rows.split_off(..length * width))
        .collect()
}

/// Splits `rows` like [`split_sequences`], into mutable slices.
pub(crate) fn split_sequences_mut<'a>(
    mut rows: &'a mut [f32],
    lengths: &[usize],
    width: usize,
) -> Vec<&'a mut [f32]> {
    lengths
        .iter()
        .map_while(|length| rows.split_off_mut(..length * width))
        .collect()
}

/// Checks that `lengths` are positive and sum to the row count of `batch`, and returns its shape.
pub(crate) fn check_packed_shape(batch: &Tensor, lengths: &[usize]) -> Result<(usize, usize)> {
    let (row_count, width) = batch.dims2()?;
    if lengths.contains(&0) {
        candle_core::bail!("sequence lengths {lengths:?} must be positive");
    }
    if row_count != lengths.iter().sum::<usize>() {
        candle_core::bail!("sequence lengths {lengths:?} do not sum to the row count {row_count}");
    }
    Ok((row_count, width))
}
