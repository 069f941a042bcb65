//! Lane-wise arithmetic on fixed-size arrays, which the compiler vectorizes.
//!
//! The summation order does not depend on the register width, and no multiply-add is fused, so
//! every instruction set gives bit-identical results.

use std::array;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// The number of values in a [`SimdBlock`], which is also the width of an AVX-512 register.
pub const BLOCK_LANES: usize = 16;

/// One aligned cache line of a weight row.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct SimdBlock(pub [f32; BLOCK_LANES]);

/// Applies `combine` to each pair of corresponding lanes.
#[inline(always)]
pub fn zip_lanes<const N: usize>(
    left: [f32; N],
    right: [f32; N],
    combine: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    array::from_fn(|lane| combine(left[lane], right[lane]))
}

/// Returns `sum + scale * addend`.
#[inline(always)]
pub fn add_scaled_lanes<const N: usize>(sum: [f32; N], scale: f32, addend: [f32; N]) -> [f32; N] {
    zip_lanes(sum, addend, |sum, addend| sum + scale * addend)
}

/// Sets each `row[i]` to `combine(row[i], other[i])`, up to the length of the shorter slice.
#[inline(always)]
pub fn update_row(row: &mut [SimdBlock], other: &[SimdBlock], combine: impl Fn(f32, f32) -> f32) {
    let (row, other): (&mut [f32], &[f32]) = (cast_slice_mut(row), cast_slice(other));
    for (value, &other_value) in row.iter_mut().zip(other) {
        *value = combine(*value, other_value);
    }
}
