//! Vector arithmetic, compiled for each instruction set and dispatched at run time.

use multiversion::multiversion;
use rayon::prelude::*;

/// The number of rows in one parallel task. It is constant, not derived from the thread count, so
/// that the order of floating-point sums is the same on any number of threads.
pub(crate) const ROWS_PER_BLOCK: usize = 32;

const LANE_COUNT: usize = 32;

#[multiversion(targets = "simd")]
pub(crate) fn compute_dot_product(left: &[f32], right: &[f32]) -> f32 {
    let (left_chunks, left_remainder) = left.as_chunks::<LANE_COUNT>();
    let (right_chunks, right_remainder) = right.as_chunks::<LANE_COUNT>();
    let mut lane_sums = [0.0; LANE_COUNT];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..LANE_COUNT {
            lane_sums[lane] += left[lane] * right[lane];
        }
    }
    let remainder_products = left_remainder
        .iter()
        .zip(right_remainder)
        .map(|(left, right)| left * right);
    lane_sums.into_iter().chain(remainder_products).sum()
}

/// Computes `sum += scale * addend`.
#[multiversion(targets = "simd")]
pub(crate) fn add_scaled_vector(sum: &mut [f32], scale: f32, addend: &[f32]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += scale * addend;
    }
}

/// Computes `sum += addend`.
pub(crate) fn add_vector(sum: &mut [f32], addend: &[f32]) {
    add_scaled_vector(sum, 1.0, addend);
}

/// Adds each row of `rows`, a matrix with `sum.len()` columns, to `sum`.
pub(crate) fn add_rows(sum: &mut [f32], rows: &[f32]) {
    let width = sum.len();
    let sum_block = |block: &[f32]| {
        let mut block_sum = vec![0.0; width];
        block
            .chunks(width)
            .for_each(|row| add_vector(&mut block_sum, row));
        block_sum
    };
    let block_sums: Vec<_> = rows
        .par_chunks(ROWS_PER_BLOCK * width)
        .map(sum_block)
        .collect();
    block_sums
        .iter()
        .for_each(|block_sum| add_vector(sum, block_sum));
}
