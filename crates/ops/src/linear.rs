//! A matrix product, a bias and an activation, fused in one operation.

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;

use crate::activation::Activation;
use crate::autograd::record_operation;
use crate::forward_context::ForwardContext;
use crate::matmul::{add_weight_gradient, multiply_matrices, view_matrix};
use crate::parameter::Parameter;
use crate::prepacked::{Precision, PrepackedLinear};
use crate::simd::{ROWS_PER_BLOCK, add_rows, add_vector};
use crate::storage::borrow_values;

/// A linear layer. As in PyTorch, its weight matrix has one row per output feature.
pub struct Linear(LinearWeights);

enum LinearWeights {
    Parameters {
        weight: Parameter,
        bias: Option<Parameter>,
    },
    Prepacked(PrepackedLinear),
}

impl Linear {
    /// Creates a layer that supports training and every backend.
    pub fn new(weight: Parameter, bias: Option<Parameter>) -> Self {
        Self(LinearWeights::Parameters { weight, bias })
    }

    /// Creates a layer for inference with [`Backend::Fused`](crate::Backend::Fused). `weight`,
    /// which has `input_size` columns, is converted to `precision` and to this CPU's GEMM layout.
    pub fn new_prepacked(
        weight: &[f32],
        input_size: usize,
        bias: Option<&[f32]>,
        precision: Precision,
    ) -> Self {
        let layer = PrepackedLinear::new(weight, input_size, bias, precision);
        Self(LinearWeights::Prepacked(layer))
    }

    /// Returns `activation(input · weightᵀ + bias)`.
    ///
    /// # Errors
    ///
    /// If the shape of `input` does not match the weight, or a prepacked layer is used in training.
    pub fn forward(
        &self,
        input: &Tensor,
        activation: Activation,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        match &self.0 {
            LinearWeights::Prepacked(_) if context.is_training() => {
                candle_core::bail!(
                    "a prepacked layer has no gradient; use `Linear::new` in training"
                )
            }
            LinearWeights::Prepacked(layer) => {
                let output = layer.compute_output(&borrow_values(input)?, activation)?;
                Tensor::from_vec(output, (input.dim(0)?, layer.output_size()), &Device::Cpu)
            }
            LinearWeights::Parameters { weight, bias } if context.is_fused() => {
                compute_fused_output(input, weight.clone(), bias.clone(), activation, context)
            }
            LinearWeights::Parameters { weight, bias } => {
                let output = input.matmul(&weight.as_operand(context).t()?)?;
                activation.apply_composed(match bias {
                    Some(bias) => output.broadcast_add(bias.as_operand(context))?,
                    None => output,
                })
            }
        }
    }
}

fn compute_fused_output(
    input: &Tensor,
    weight: Parameter,
    bias: Option<Parameter>,
    activation: Activation,
    context: &ForwardContext,
) -> Result<Tensor> {
    let (row_count, input_size) = input.dims2()?;
    let output_size = weight.value().dim(0)?;
    let mut output = multiply_matrices(
        1.0,
        view_matrix(&borrow_values(input)?, input_size),
        view_matrix(&borrow_values(weight.value())?, input_size).transposed(),
    )?;
    let bias_values = bias
        .as_ref()
        .map_or(Ok(Vec::new()), |bias| bias.value().to_vec1())?;
    let needs_derivatives = context.is_training() && activation != Activation::None;
    let activate_block = |block: &mut [f32]| {
        block
            .chunks_mut(output_size)
            .for_each(|row| add_vector(row, &bias_values));
        let mut derivatives = if needs_derivatives {
            block.to_vec()
        } else {
            Vec::new()
        };
        activation.apply_derivative(&mut derivatives);
        activation.apply(block);
        derivatives
    };
    let derivative_blocks: Vec<_> = output
        .par_chunks_mut(ROWS_PER_BLOCK * output_size)
        .map(activate_block)
        .collect();

    let saved_input = input.clone();
    let backward = move |_: &[f32], output_gradient: &[f32]| {
        let preactivation_gradient = needs_derivatives
            .then(|| backpropagate_activation(output_gradient, &derivative_blocks, output_size));
        let gradient = preactivation_gradient.as_deref().unwrap_or(output_gradient);
        if let Some(bias) = &bias {
            bias.accumulate_gradient(|sum| {
                add_rows(sum, gradient);
                Ok(())
            })?;
        }
        weight.accumulate_gradient(|sum| {
            let input = borrow_values(&saved_input)?;
            add_weight_gradient(sum, gradient, output_size, view_matrix(&input, input_size))
        })?;
        if !saved_input.track_op() {
            return Ok(Vec::new());
        }
        let input_gradient = multiply_matrices(
            1.0,
            view_matrix(gradient, output_size),
            view_matrix(&borrow_values(weight.value())?, input_size),
        )?;
        Ok(vec![input_gradient])
    };
    record_operation(
        context,
        &[input],
        output,
        (row_count, output_size),
        backward,
    )
}

/// Returns the element-wise product of `output_gradient` and the activation's derivatives.
fn backpropagate_activation(
    output_gradient: &[f32],
    derivative_blocks: &[Vec<f32>],
    width: usize,
) -> Vec<f32> {
    let mut products = vec![0.0; output_gradient.len()];
    let blocks = (
        products.par_chunks_mut(ROWS_PER_BLOCK * width),
        output_gradient.par_chunks(ROWS_PER_BLOCK * width),
        derivative_blocks,
    );
    blocks
        .into_par_iter()
        .for_each(|(products, gradient, derivatives)| {
            for ((product, gradient), derivative) in
                products.iter_mut().zip(gradient).zip(derivatives)
            {
                *product = gradient * derivative;
            }
        });
    products
}
