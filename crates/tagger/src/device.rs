//! Selection of the processor that runs a model.

use candle_core::Device;
use lexsmith_ops::Backend;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The processor that runs a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    /// The CPU.
    #[default]
    Cpu,
    /// The first NVIDIA GPU. Requires the feature `cuda`.
    Cuda,
    /// An Apple GPU. Requires the feature `metal`.
    Metal,
}

impl DeviceKind {
    pub(crate) fn create_backend(self) -> Result<Backend> {
        let (name, device) = match self {
            Self::Cpu => return Ok(Backend::Fused),
            Self::Cuda => ("cuda", Device::new_cuda(0)),
            Self::Metal => ("metal", Device::new_metal(0)),
        };
        let device = device.map_err(|source| Error::DeviceUnavailable {
            device: name,
            source,
        })?;
        Ok(Backend::Composed(device))
    }
}
