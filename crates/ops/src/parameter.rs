//! A weight tensor and its accumulated gradient.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use candle_core::{Result, Tensor, Var};

use crate::forward_context::ForwardContext;
use crate::storage::update_values;

/// A weight tensor. Clones share its storage, so the optimizer's updates are visible to layers.
#[derive(Clone)]
pub struct Parameter {
    value: Tensor,
    /// `None` if the parameter is frozen.
    pub(crate) gradient_state: Option<Arc<GradientState>>,
}

/// The autograd variable and the gradient buffer of a trainable [`Parameter`].
pub(crate) struct GradientState {
    pub(crate) variable: Var,
    pub(crate) gradient: Tensor,
    /// For an embedding table, whether each row has ever received a gradient.
    pub(crate) active_rows: Option<Vec<AtomicBool>>,
}

impl Parameter {
    /// Creates a parameter that training does not update.
    pub fn new_frozen(value: Tensor) -> Self {
        Self {
            value,
            gradient_state: None,
        }
    }

    /// Creates a trainable parameter, initialized with a copy of `value`.
    ///
    /// # Errors
    ///
    /// If the device cannot allocate the copy or the gradient.
    pub fn new_trainable(value: &Tensor) -> Result<Self> {
        Self::with_gradient_state(value, None)
    }

    /// Creates a trainable embedding table, initialized with a copy of `value`.
    ///
    /// The optimizer skips rows that were never looked up. This equals a dense update as long as
    /// the table has no weight decay.
    ///
    /// # Errors
    ///
    /// If `value` is a scalar, or the device cannot allocate the copy or the gradient.
    pub fn new_trainable_embedding(value: &Tensor) -> Result<Self> {
        let active_rows = Vec::from_fn(value.dim(0)?, |_| AtomicBool::new(false));
        Self::with_gradient_state(value, Some(active_rows))
    }

    fn with_gradient_state(value: &Tensor, active_rows: Option<Vec<AtomicBool>>) -> Result<Self> {
        let variable = Var::from_tensor(value)?;
        let value = variable.as_detached_tensor();
        let gradient_state = GradientState {
            variable,
            gradient: value.zeros_like()?,
            active_rows,
        };
        Ok(Self {
            value,
            gradient_state: Some(Arc::new(gradient_state)),
        })
    }

    /// Returns the current weights.
    pub fn value(&self) -> &Tensor {
        &self.value
    }

    /// Returns the gradient accumulated since the last optimizer step, or `None` if frozen.
    pub fn gradient(&self) -> Option<&Tensor> {
        self.gradient_state.as_ref().map(|state| &state.gradient)
    }

    /// Returns the weights as an operand of candle's operations, tracked if `context` is training.
    pub(crate) fn as_operand(&self, context: &ForwardContext) -> &Tensor {
        match &self.gradient_state {
            Some(state) if context.is_training() => state.variable.as_tensor(),
            _ => &self.value,
        }
    }

    /// Calls `accumulate` on the gradient buffer, unless the parameter is frozen.
    pub(crate) fn accumulate_gradient(
        &self,
        accumulate: impl FnOnce(&mut [f32]) -> Result<()>,
    ) -> Result<()> {
        self.gradient()
            .map_or(Ok(()), |gradient| update_values(gradient, accumulate))
    }

    /// Includes `row_indices` of an embedding table in all later optimizer steps.
    pub(crate) fn mark_rows_active(&self, row_indices: impl IntoIterator<Item = usize>) {
        if let Some(state) = &self.gradient_state
            && let Some(active_rows) = &state.active_rows
        {
            for row_index in row_indices {
                active_rows[row_index].store(true, Ordering::Relaxed);
            }
        }
    }
}
