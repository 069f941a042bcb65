//! Arithmetic on `f32` slices.

use std::array;

/// The number of independent partial sums in a dot product. Fixing the summation order this way
/// lets the compiler vectorize the loop without changing the result.
const LANE_COUNT: usize = 8;
/// A vector whose norm is within this distance of 1 is treated as normalized.
const UNIT_NORM_TOLERANCE: f32 = 1e-5;

/// Computes the dot product of `left` and `right`, which for unit vectors is their cosine.
#[inline]
pub fn compute_dot_product(left: &[f32], right: &[f32]) -> f32 {
    let (left_chunks, left_remainder) = left.as_chunks::<LANE_COUNT>();
    let (right_chunks, right_remainder) = right.as_chunks::<LANE_COUNT>();
    let mut sums = [0.0; LANE_COUNT];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        sums = array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let remainder = left_remainder.iter().zip(right_remainder);
    sums.into_iter()
        .chain(remainder.map(|(left, right)| left * right))
        .sum()
}

/// Adds `weight * vector` to `sum`.
pub fn add_scaled_vector(sum: &mut [f32], weight: f32, vector: &[f32]) {
    for (total, value) in sum.iter_mut().zip(vector) {
        *total += weight * value;
    }
}

/// Scales `vector` to unit norm, or returns `None` if its norm is zero, subnormal or not finite.
///
/// A unit vector is returned bit for bit, so that saving and reading it again does not change it.
pub fn normalize_vector(vector: &[f32]) -> Option<impl Iterator<Item = f32>> {
    let norm = compute_dot_product(vector, vector).sqrt();
    let is_normalized = (norm - 1.0).abs() < UNIT_NORM_TOLERANCE;
    let divisor = if is_normalized { 1.0 } else { norm };
    norm.is_normal()
        .then(|| vector.iter().map(move |value| value / divisor))
}
