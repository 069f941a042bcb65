//! A linear-chain conditional random field (CRF) with constrained transitions.

mod constraints;
mod counts;
mod inference;

use std::sync::Arc;

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;

pub use self::constraints::TransitionConstraints;
pub use self::counts::ExpectedCounts;
pub use self::inference::{CrfLattice, CrfScorer, SpanMarginal};
use crate::autograd::record_operation;
use crate::forward_context::ForwardContext;
use crate::packed_batch::{check_packed_shape, split_sequences};
use crate::parameter::Parameter;
use crate::simd::{add_scaled_vector, compute_dot_product};
use crate::storage::borrow_values;

/// A trainable CRF layer.
///
/// It runs on the CPU with every backend: its recursion is token by token, for which candle's
/// backward pass takes quadratic time.
#[derive(Clone)]
pub struct Crf {
    /// The transition scores, on the CPU: one row per source tag and one column per target tag.
    pub transitions: Parameter,
    /// The legal transitions. All others have probability 0, whatever their score.
    pub constraints: Arc<TransitionConstraints>,
}

impl Crf {
    /// Creates a scorer from a copy of the current transition scores.
    ///
    /// # Errors
    ///
    /// If `transitions` is not a contiguous `f32` tensor on the CPU.
    pub fn create_scorer(&self) -> Result<CrfScorer> {
        let scores = borrow_values(self.transitions.value())?.to_vec();
        Ok(CrfScorer::new(scores, Arc::clone(&self.constraints)))
    }

    /// Returns the sum of each sequence's cross-entropy against its element of `targets`.
    ///
    /// For the counts of one path this is the negative log-likelihood. For a teacher model's
    /// posterior it is the distillation loss.
    ///
    /// # Errors
    ///
    /// If a target is empty, or `emissions` does not have one row per token of `targets`.
    pub fn compute_loss(
        &self,
        emissions: &Tensor,
        targets: &[ExpectedCounts],
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let tag_count = self.constraints.tag_count();
        let lengths: Vec<_> = targets
            .iter()
            .map(|target| target.tags.len() / tag_count)
            .collect();
        check_packed_shape(emissions, &lengths)?;
        let emissions = emissions.to_device(&Device::Cpu)?;
        let (scorer, emission_rows) = (self.create_scorer()?, borrow_values(&emissions)?);
        // The gradient of a sequence's loss is the model's expected counts minus the target's.
        let compute_sequence_loss = |(emissions, target): (&[f32], &ExpectedCounts)| {
            let (log_partition, mut gradient) = scorer.compute_posterior(emissions);
            add_scaled_vector(&mut gradient.tags, -1.0, &target.tags);
            add_scaled_vector(&mut gradient.transitions, -1.0, &target.transitions);
            let target_score = compute_dot_product(emissions, &target.tags)
                + compute_dot_product(scorer.transition_scores(), &target.transitions);
            (log_partition - f64::from(target_score), gradient)
        };
        let (losses, gradients): (Vec<f64>, Vec<ExpectedCounts>) =
            split_sequences(&emission_rows, &lengths, tag_count)
                .into_par_iter()
                .zip(targets)
                .map(compute_sequence_loss)
                .unzip();
        let loss = losses.iter().sum::<f64>() as f32;

        let transitions = self.transitions.clone();
        let backward = move |_: &[f32], loss_gradient: &[f32]| {
            let scale = loss_gradient[0];
            transitions.accumulate_gradient(|sum| {
                for gradient in &gradients {
                    add_scaled_vector(sum, scale, &gradient.transitions);
                }
                Ok(())
            })?;
            let emission_gradient = gradients.iter().flat_map(|gradient| &gradient.tags);
            Ok(vec![emission_gradient.map(|value| value * scale).collect()])
        };
        record_operation(context, &[&emissions], vec![loss], (), backward)
    }
}
