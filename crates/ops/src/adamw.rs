//! AdamW with per-parameter options, gradient clipping and restorable state.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use candle_core::{Result, Tensor};
use multiversion::multiversion;
use rayon::prelude::*;

use crate::forward_context::Backend;
use crate::parameter::{GradientState, Parameter};
use crate::simd::compute_dot_product;
use crate::storage::{borrow_values, update_values};

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// The number of weights of a dense parameter in one parallel task.
const DENSE_CHUNK_SIZE: usize = 1 << 14;

/// The hyperparameters that can differ between parameters.
#[derive(Clone, Copy, Debug)]
pub struct ParamGroupOptions {
    /// The peak learning rate.
    pub learning_rate: f32,
    /// The decoupled weight decay.
    pub weight_decay: f32,
}

/// The AdamW optimizer, with PyTorch's default betas and epsilon.
pub struct AdamW {
    backend: Backend,
    states: Vec<ParameterState>,
    step_count: u32,
}

/// A parameter and its moment estimates.
struct ParameterState {
    parameter: Parameter,
    gradient_state: Arc<GradientState>,
    options: ParamGroupOptions,
    first_moment: Tensor,
    second_moment: Tensor,
}

/// The scalars of one step for one parameter.
#[derive(Clone, Copy)]
struct StepCoefficients {
    clip_factor: f32,
    decay_factor: f32,
    /// The learning rate, divided by the first moment's bias correction.
    step_size: f32,
    /// The inverse square root of the second moment's bias correction.
    denominator_scale: f32,
}

impl AdamW {
    /// Creates an optimizer of `parameters`, with zero moments.
    ///
    /// # Errors
    ///
    /// If one of `parameters` is frozen, or the device cannot allocate the moments.
    pub fn new(backend: Backend, parameters: Vec<(Parameter, ParamGroupOptions)>) -> Result<Self> {
        let states = parameters
            .into_iter()
            .map(|(parameter, options)| ParameterState::new(parameter, options))
            .collect::<Result<_>>()?;
        Ok(Self {
            backend,
            states,
            step_count: 0,
        })
    }

    /// Backpropagates `loss`, and adds its gradients to those that the next [`Self::step`] applies.
    ///
    /// # Errors
    ///
    /// If the backward pass of an operation fails.
    pub fn accumulate_gradients(&self, loss: &Tensor) -> Result<()> {
        // Fused operations write to the gradient buffers during this call.
        let composed_gradients = loss.backward()?;
        for state in &self.states {
            let GradientState {
                variable,
                gradient: buffer,
                ..
            } = &*state.gradient_state;
            if let Some(gradient) = composed_gradients.get(variable) {
                overwrite_tensor(buffer, &(buffer + gradient.detach())?)?;
            }
        }
        Ok(())
    }

    /// Updates the weights at `schedule_factor` times the peak learning rates, zeroes the
    /// gradients, and returns their global norm before clipping to `max_norm`.
    ///
    /// If the norm is not finite, nothing is modified.
    ///
    /// # Errors
    ///
    /// If the backend does not support the type or the device of a parameter.
    pub fn step(&mut self, schedule_factor: f32, max_norm: f32) -> Result<f32> {
        let squared_norms: Vec<f32> = self
            .states
            .iter()
            .map(|state| match self.backend {
                Backend::Fused => state.compute_fused_squared_norm(),
                Backend::Composed(_) => state.compute_composed_squared_norm(),
            })
            .collect::<Result<_>>()?;
        let norm = squared_norms.iter().sum::<f32>().sqrt();
        if !norm.is_finite() {
            return Ok(norm);
        }
        self.step_count += 1;
        let compute_bias_correction =
            |beta: f32| (1.0 - f64::from(beta).powf(self.step_count.into())) as f32;
        for state in &self.states {
            let learning_rate = schedule_factor * state.options.learning_rate;
            let coefficients = StepCoefficients {
                clip_factor: (max_norm / (norm + 1e-6)).min(1.0),
                decay_factor: 1.0 - learning_rate * state.options.weight_decay,
                step_size: learning_rate / compute_bias_correction(BETA1),
                denominator_scale: compute_bias_correction(BETA2).sqrt().recip(),
            };
            match self.backend {
                Backend::Fused => state.apply_fused_step(coefficients)?,
                Backend::Composed(_) => state.apply_composed_step(coefficients)?,
            }
        }
        Ok(norm)
    }

    /// Returns the number of steps applied so far.
    pub fn step_count(&self) -> u32 {
        self.step_count
    }

    /// Iterates over the weights, the first moment and the second moment of each parameter. With
    /// [`Self::step_count`], they are the complete training state.
    pub fn iter_state_tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.states.iter().flat_map(|state| {
            [
                state.parameter.value(),
                &state.first_moment,
                &state.second_moment,
            ]
        })
    }

    /// Restores the state after `step_count` steps. `load_tensor` returns the saved tensor for an
    /// index into [`Self::iter_state_tensors`].
    ///
    /// # Errors
    ///
    /// If `load_tensor` fails, or returns a tensor of an incompatible shape or type.
    pub fn restore_state(
        &mut self,
        step_count: u32,
        load_tensor: impl Fn(usize) -> Result<Tensor>,
    ) -> Result<()> {
        self.step_count = step_count;
        for (index, tensor) in self.iter_state_tensors().enumerate() {
            overwrite_tensor(tensor, &load_tensor(index)?.to_device(tensor.device())?)?;
        }
        self.states
            .iter()
            .try_for_each(ParameterState::restore_active_rows)
    }
}

fn overwrite_tensor(target: &Tensor, source: &Tensor) -> Result<()> {
    target.slice_set(&source.contiguous()?, 0, 0)
}

impl ParameterState {
    fn new(parameter: Parameter, options: ParamGroupOptions) -> Result<Self> {
        let Some(gradient_state) = parameter.gradient_state.clone() else {
            let shape = parameter.value().shape();
            candle_core::bail!("cannot optimize the frozen parameter of shape {shape:?}");
        };
        Ok(Self {
            first_moment: parameter.value().zeros_like()?,
            second_moment: parameter.value().zeros_like()?,
            parameter,
            gradient_state,
            options,
        })
    }

    /// Marks the rows of an embedding table whose moments are non-zero as active.
    fn restore_active_rows(&self) -> Result<()> {
        if self.gradient_state.active_rows.is_some() {
            let row_sums = (self.first_moment.abs()? + &self.second_moment)?
                .sum(1)?
                .to_vec1::<f32>()?;
            let row_indices = (0..row_sums.len()).filter(|&index| row_sums[index] != 0.0);
            self.parameter.mark_rows_active(row_indices);
        }
        Ok(())
    }

    /// Returns the number of weights in one parallel task, and a predicate for whether the chunk at
    /// an index needs an update. A chunk of an embedding table is one row.
    fn plan_chunks(&self) -> (usize, impl Fn(usize) -> bool + Sync) {
        let active_rows = self.gradient_state.active_rows.as_ref();
        let chunk_size = active_rows.map_or(DENSE_CHUNK_SIZE, |rows| {
            self.first_moment.elem_count() / rows.len()
        });
        (chunk_size, move |index| {
            active_rows.is_none_or(|rows| rows[index].load(Ordering::Relaxed))
        })
    }

    fn compute_fused_squared_norm(&self) -> Result<f32> {
        let (chunk_size, is_active) = self.plan_chunks();
        let gradient = borrow_values(&self.gradient_state.gradient)?;
        let squared_norms: Vec<f32> = gradient
            .par_chunks(chunk_size)
            .enumerate()
            .map(|(index, chunk)| {
                if is_active(index) {
                    compute_dot_product(chunk, chunk)
                } else {
                    0.0
                }
            })
            .collect();
        Ok(squared_norms.iter().sum())
    }

    fn apply_fused_step(&self, coefficients: StepCoefficients) -> Result<()> {
        let (chunk_size, is_active) = self.plan_chunks();
        let update_buffers = |buffers: [&mut [f32]; 4]| {
            let chunks: (_, _, _, _) = buffers
                .map(|buffer| buffer.par_chunks_mut(chunk_size))
                .into();
            chunks
                .into_par_iter()
                .enumerate()
                .filter(|(index, _)| is_active(*index))
                .for_each(|(_, (weights, gradient, first_moment, second_moment))| {
                    update_chunk(weights, gradient, first_moment, second_moment, coefficients);
                });
            Ok(())
        };
        update_values(self.parameter.value(), |weights| {
            update_values(&self.gradient_state.gradient, |gradient| {
                update_values(&self.first_moment, |first_moment| {
                    update_values(&self.second_moment, |second_moment| {
                        update_buffers([weights, gradient, first_moment, second_moment])
                    })
                })
            })
        })
    }

    fn compute_composed_squared_norm(&self) -> Result<f32> {
        self.gradient_state.gradient.sqr()?.sum_all()?.to_scalar()
    }

    fn apply_composed_step(&self, coefficients: StepCoefficients) -> Result<()> {
        let scale_tensor = |tensor: &Tensor, factor: f32| tensor * f64::from(factor);
        let update_average = |average, sample: &Tensor, beta: f32| {
            scale_tensor(average, beta)? + scale_tensor(sample, 1.0 - beta)?
        };
        let gradient = scale_tensor(&self.gradient_state.gradient, coefficients.clip_factor)?;
        let first_moment = update_average(&self.first_moment, &gradient, BETA1)?;
        let second_moment = update_average(&self.second_moment, &gradient.sqr()?, BETA2)?;
        let denominator = second_moment
            .sqrt()?
            .affine(coefficients.denominator_scale.into(), EPSILON.into())?;
        let delta = scale_tensor(&(&first_moment / denominator)?, coefficients.step_size)?;
        let weights = self.parameter.value();
        overwrite_tensor(
            weights,
            &(scale_tensor(weights, coefficients.decay_factor)? - delta)?,
        )?;
        overwrite_tensor(&self.first_moment, &first_moment)?;
        overwrite_tensor(&self.second_moment, &second_moment)?;
        overwrite_tensor(&self.gradient_state.gradient, &gradient.zeros_like()?)
    }
}

/// Applies one step to `weights` and the moments, and zeroes `gradient`.
#[multiversion(targets = "simd")]
fn update_chunk(
    weights: &mut [f32],
    gradient: &mut [f32],
    first_moment: &mut [f32],
    second_moment: &mut [f32],
    coefficients: StepCoefficients,
) {
    for (((weight, gradient), first_moment), second_moment) in weights
        .iter_mut()
        .zip(gradient)
        .zip(first_moment)
        .zip(second_moment)
    {
        let clipped = std::mem::take(gradient) * coefficients.clip_factor;
        *first_moment = BETA1 * *first_moment + (1.0 - BETA1) * clipped;
        *second_moment = BETA2 * *second_moment + (1.0 - BETA2) * clipped * clipped;
        let denominator = second_moment.sqrt() * coefficients.denominator_scale + EPSILON;
        *weight = *weight * coefficients.decay_factor
            - coefficients.step_size * *first_moment / denominator;
    }
}
