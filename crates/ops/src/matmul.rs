//! Matrix products on row-major slices.

use candle_core::{Error, Result};
use rayon::prelude::*;
use rten_gemm::{
    GemmExecutor, GemmInT, GemmInputA, GemmInputB, GemmOptions, GemmOutT, GemmUninitOptions,
    PackedBMatrix,
};
use rten_tensor::{Matrix, MatrixLayout};

thread_local! {
    // `GemmExecutor` is not `Send`.
    static GEMM: GemmExecutor = GemmExecutor::new();
}

/// Views `values` as a matrix with `width` columns.
pub(crate) fn view_matrix<T>(values: &[T], width: usize) -> Matrix<'_, T> {
    Matrix::from_data([values.len() / width, width], values)
}

/// Views `column_count` columns, starting at `first_column`, of a matrix with `width` columns.
pub(crate) fn view_columns(
    values: &[f32],
    width: usize,
    first_column: usize,
    column_count: usize,
) -> Result<Matrix<'_>> {
    let shape = [values.len() / width, column_count];
    Matrix::from_slice_with_strides(shape, &values[first_column..], [width, 1]).map_err(Error::wrap)
}

/// Converts `right` to the kernel's layout, for reuse as the right operand of many products.
pub(crate) fn prepack_matrix(right: Matrix) -> PackedBMatrix<f32> {
    GEMM.with(|gemm| gemm.prepack_b(right))
}

/// Returns `alpha * left * right`.
pub(crate) fn multiply_matrices(alpha: f32, left: Matrix, right: Matrix) -> Result<Vec<f32>> {
    let mut output = Vec::new();
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    GEMM.with(|gemm| append_product(gemm, &mut output, alpha, left, right))?;
    Ok(output)
}

/// Appends the rows of `alpha * left * right` to `output`, without zero-initializing them first.
#[expect(unsafe_code, reason = "the kernel writes to uninitialized capacity")]
pub(crate) fn append_product<Left: GemmInT, Right: GemmInT, Output: GemmOutT>(
    gemm: &GemmExecutor<Left, Right, Output>,
    output: &mut Vec<Output>,
    alpha: f32,
    left: GemmInputA<Left>,
    right: GemmInputB<Right>,
) -> Result<()> {
    let element_count = left.rows() * right.cols();
    output.reserve_exact(element_count);
    let options = GemmUninitOptions {
        alpha,
        ..GemmUninitOptions::default()
    };
    gemm.gemm_uninit(
        &mut output.spare_capacity_mut()[..element_count],
        left,
        right,
        options,
    )
    .map_err(Error::wrap)?;
    // SAFETY: `gemm_uninit` succeeded, so it initialized the next `element_count` elements.
    unsafe { output.set_len(output.len() + element_count) };
    Ok(())
}

/// Computes `sum += left * right`.
pub(crate) fn add_product(sum: &mut [f32], left: Matrix, right: &PackedBMatrix<f32>) -> Result<()> {
    accumulate_gemm(sum, left, GemmInputB::Packed(right))
}

/// Computes `weight_gradient += output_gradientᵀ * input`, where `output_gradient` has
/// `output_size` columns.
pub(crate) fn add_weight_gradient(
    weight_gradient: &mut [f32],
    output_gradient: &[f32],
    output_size: usize,
    input: Matrix,
) -> Result<()> {
    // The kernel would gather a transposed view again for each block of columns.
    let left = transpose_matrix(output_gradient, output_size);
    accumulate_gemm(
        weight_gradient,
        view_matrix(&left, input.rows()),
        GemmInputB::Unpacked(input),
    )
}

fn transpose_matrix(values: &[f32], width: usize) -> Vec<f32> {
    /// The number of elements in a cache line.
    const TILE_SIZE: usize = 16;
    let height = values.len() / width;
    let mut transposed = vec![0.0; values.len()];
    transposed
        .par_chunks_mut(TILE_SIZE * height)
        .enumerate()
        .for_each(|(tile_column, output_rows)| {
            for (tile_row, input_rows) in values.chunks(TILE_SIZE * width).enumerate() {
                for (column_offset, output_row) in output_rows.chunks_mut(height).enumerate() {
                    let column_index = tile_column * TILE_SIZE + column_offset;
                    let input_column = input_rows[column_index..].iter().step_by(width);
                    output_row[tile_row * TILE_SIZE..]
                        .iter_mut()
                        .zip(input_column)
                        .for_each(|(target, source)| *target = *source);
                }
            }
        });
    transposed
}

fn accumulate_gemm(sum: &mut [f32], left: Matrix, right: GemmInputB<f32>) -> Result<()> {
    let options = GemmOptions {
        beta: 1.0,
        ..GemmOptions::default()
    };
    GEMM.with(|gemm| gemm.gemm(sum, GemmInputA::Unpacked(left), right, options))
        .map_err(Error::wrap)
}
