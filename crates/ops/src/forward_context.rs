//! The backend, the mode and the dropout seed of one forward pass.

use std::cell::Cell;

use candle_core::{DType, Device, Result, Tensor, Var};

use crate::dropout_mask::DropoutMask;

/// The implementation of the operations.
#[derive(Clone, Debug)]
pub enum Backend {
    /// This crate's fused kernels, on the CPU.
    Fused,
    /// Compositions of candle's operations, on any of its devices. They are also the reference
    /// that the fused kernels are tested against.
    Composed(Device),
}

impl Backend {
    /// Returns the device on which tensors are allocated.
    pub fn device(&self) -> &Device {
        match self {
            Self::Fused => &Device::Cpu,
            Self::Composed(device) => device,
        }
    }
}

/// The state of one forward pass.
pub struct ForwardContext {
    backend: Backend,
    /// `None` in inference.
    training: Option<TrainingPassState>,
}

struct TrainingPassState {
    /// candle records an operation only if one of its inputs depends on a variable. Fused
    /// operations keep their parameters out of the graph, so each takes this variable instead.
    placeholder_variable: Tensor,
    seed: u64,
    mask_count: Cell<u64>,
}

impl ForwardContext {
    /// Creates a context that disables dropout and saves nothing for a backward pass.
    pub fn new_inference(backend: Backend) -> Self {
        Self {
            backend,
            training: None,
        }
    }

    /// Creates a context whose outputs are differentiable. `seed` determines every dropout mask.
    ///
    /// # Errors
    ///
    /// If candle cannot allocate a scalar variable.
    pub fn new_training(backend: Backend, seed: u64) -> Result<Self> {
        let training = Some(TrainingPassState {
            placeholder_variable: Var::zeros((), DType::F32, &Device::Cpu)?.into_inner(),
            seed,
            mask_count: Cell::new(0),
        });
        Ok(Self { backend, training })
    }

    /// Returns the device of the backend.
    pub fn device(&self) -> &Device {
        self.backend.device()
    }

    pub(crate) fn is_fused(&self) -> bool {
        matches!(self.backend, Backend::Fused)
    }

    pub(crate) fn is_training(&self) -> bool {
        self.training.is_some()
    }

    pub(crate) fn placeholder_variable(&self) -> Option<&Tensor> {
        Some(&self.training.as_ref()?.placeholder_variable)
    }

    /// Returns a new mask with probability `rate`, or `None` in inference or if `rate` is 0.
    pub(crate) fn sample_dropout_mask(&self, rate: f32) -> Option<DropoutMask> {
        let training = self.training.as_ref().filter(|_| rate > 0.0)?;
        let mask_index = training.mask_count.replace(training.mask_count.get() + 1);
        Some(DropoutMask::new(training.seed, rate).derive_mask(mask_index))
    }
}
