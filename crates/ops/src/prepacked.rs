//! Linear layers for inference, with `f32` or int8 weights prepacked for the GEMM kernel.

use candle_core::{Error, Result};
use multiversion::multiversion;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_vecmath::MinMax;

use crate::activation::Activation;
use crate::matmul::{add_product, append_product, prepack_matrix, view_matrix};

/// The numeric type of linear layers' weights in inference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// 8-bit integers, with one scale per output feature and one per input row.
    #[default]
    Int8,
    /// 32-bit floats, as in training.
    F32,
}

/// The maximum magnitude of a quantized weight. x86 without VNNI adds pairs of products in 16 bits,
/// which larger weights would overflow. Other CPUs use the same range so that accuracy does not
/// depend on the CPU.
const MAX_QUANTIZED_WEIGHT: f32 = 63.0;

/// The number of rows in one int8 product: small enough to stay in cache from quantization to
/// activation, and a multiple of every kernel's tile height.
const ROWS_PER_PRODUCT: usize = 96;

thread_local! {
    static INT8_GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

/// A linear layer that supports only the forward pass, on the CPU.
pub(crate) struct PrepackedLinear {
    weight: PrepackedWeight,
    bias: Vec<f32>,
    input_size: usize,
}

enum PrepackedWeight {
    F32(PackedBMatrix<f32>),
    Int8 {
        quantized: PackedBMatrix<i8>,
        scales: Vec<f32>,
    },
}

impl PrepackedLinear {
    pub(crate) fn new(
        weight: &[f32],
        input_size: usize,
        bias: Option<&[f32]>,
        precision: Precision,
    ) -> Self {
        let bias = bias.map_or_else(|| vec![0.0; weight.len() / input_size], <[f32]>::to_vec);
        let weight = match precision {
            Precision::F32 => {
                PrepackedWeight::F32(prepack_matrix(view_matrix(weight, input_size).transposed()))
            }
            Precision::Int8 => {
                let mut quantized = vec![0; weight.len()];
                let rows = weight
                    .chunks(input_size)
                    .zip(quantized.chunks_mut(input_size));
                let scales = rows
                    .map(|(row, quantized_row)| quantize_weight_row(row, quantized_row))
                    .collect();
                let quantized = view_matrix(bytemuck::cast_slice(&quantized), input_size);
                PrepackedWeight::Int8 {
                    quantized: INT8_GEMM.with(|gemm| gemm.prepack_b(quantized.transposed())),
                    scales,
                }
            }
        };
        Self {
            weight,
            bias,
            input_size,
        }
    }

    pub(crate) fn output_size(&self) -> usize {
        self.bias.len()
    }

    pub(crate) fn compute_output(&self, input: &[f32], activation: Activation) -> Result<Vec<f32>> {
        let (input_size, output_size) = (self.input_size, self.output_size());
        let row_count = input.len() / input_size;
        let (weight, weight_scales) = match &self.weight {
            PrepackedWeight::Int8 { quantized, scales } => (GemmInputB::Packed(quantized), scales),
            PrepackedWeight::F32(weight) => {
                let mut output = self.bias.repeat(row_count);
                add_product(&mut output, view_matrix(input, input_size), weight)?;
                activation.apply(&mut output);
                return Ok(output);
            }
        };
        let mut output: Vec<i32> = Vec::with_capacity(row_count * output_size);
        let mut quantized = Vec::new();
        for block in input.chunks(ROWS_PER_PRODUCT * input_size) {
            quantized.resize(block.len(), 0);
            let rows = block
                .chunks(input_size)
                .zip(quantized.chunks_mut(input_size));
            let (input_scales, zero_points): (Vec<f32>, Vec<u8>) = rows
                .map(|(row, quantized_row)| quantize_input_row(row, quantized_row))
                .unzip();
            let block_start = output.len();
            INT8_GEMM.with(|gemm| {
                let quantization = QuantParams {
                    zero_point: &zero_points,
                };
                let packed_input = gemm
                    .prepack_a_quantized(view_matrix(&quantized, input_size), quantization)
                    .map_err(Error::wrap)?;
                append_product(
                    gemm,
                    &mut output,
                    1.0,
                    GemmInputA::Packed(&packed_input),
                    weight,
                )
            })?;
            for (row, input_scale) in output[block_start..]
                .chunks_mut(output_size)
                .zip(input_scales)
            {
                let row = bytemuck::cast_slice_mut(row);
                dequantize_row(row, input_scale, weight_scales, &self.bias);
                activation.apply(row);
            }
        }
        // The elements already hold `f32` bit patterns, and `collect` reuses the allocation.
        Ok(output.into_iter().map(bytemuck::cast).collect())
    }
}

/// Quantizes `row` symmetrically into `quantized`, as `i8` bit patterns, and returns the scale.
fn quantize_weight_row(row: &[f32], quantized: &mut [u8]) -> f32 {
    let (min, max) = MinMax::new(row).dispatch();
    let scale = (max.max(-min) / MAX_QUANTIZED_WEIGHT).max(f32::MIN_POSITIVE);
    round_to_bytes(row, quantized, scale.recip(), 0);
    scale
}

/// Quantizes `row` asymmetrically into `quantized`, and returns the scale and the zero point. They
/// are per row so that the output for a text does not depend on the rest of its batch.
fn quantize_input_row(row: &[f32], quantized: &mut [u8]) -> (f32, u8) {
    let (min, max) = MinMax::new(row).dispatch();
    let (min, max) = (min.min(0.0), max.max(0.0));
    // One level is reserved, because rounding the zero point up can raise the maximum by one.
    let scale = ((max - min) / 254.0).max(f32::MIN_POSITIVE);
    let zero_point = (-min / scale).ceil() as u8;
    round_to_bytes(row, quantized, scale.recip(), zero_point);
    (scale, zero_point)
}

#[multiversion(targets = "simd")]
fn round_to_bytes(values: &[f32], bytes: &mut [u8], inverse_scale: f32, zero_point: u8) {
    // Adding 1.5 · 2²³ leaves the rounded value in the low bits. Unlike a cast, it vectorizes.
    const ROUNDING_BIAS: f32 = 12_582_912.0;
    let offset = ROUNDING_BIAS + f32::from(zero_point);
    for (byte, value) in bytes.iter_mut().zip(values) {
        *byte = (value * inverse_scale + offset).to_bits() as u8;
    }
}

/// Converts `row`, which holds the bit patterns of `i32` sums, to floats, and adds `bias`.
#[multiversion(targets = "simd")]
fn dequantize_row(row: &mut [f32], input_scale: f32, weight_scales: &[f32], bias: &[f32]) {
    for ((value, weight_scale), bias) in row.iter_mut().zip(weight_scales).zip(bias) {
        *value = value.to_bits().cast_signed() as f32 * (input_scale * weight_scale) + bias;
    }
}
