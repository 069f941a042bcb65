//! Named tensors, and the safetensors files that store them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device, Tensor};
use lexsmith_corpus::IoResultExt;

use crate::error::{CorruptionError, Error, Result};

pub(crate) type TensorMap = HashMap<String, Tensor>;

/// Tensors by name, either memory-mapped or in memory. The default store is empty.
#[derive(Default)]
pub(crate) struct TensorStore {
    /// The file that errors name.
    path: PathBuf,
    mapped_file: Option<MmapedSafetensors>,
    tensors: TensorMap,
}

impl TensorStore {
    /// Memory-maps the safetensors file at `path`. Tensors are read on demand.
    #[expect(unsafe_code, reason = "memory map")]
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // SAFETY: the file must not change while it is mapped. Both this crate and the Hugging Face
        // client replace such files by renaming, which leaves the mapped file intact.
        let mapped_file = unsafe { MmapedSafetensors::new(path) }
            .map_err(|source| Error::from_corruption(path, source))?;
        Ok(Self {
            path: path.to_owned(),
            mapped_file: Some(mapped_file),
            tensors: TensorMap::new(),
        })
    }

    /// Wraps `tensors` that were derived from the file at `path`.
    pub(crate) fn from_tensors(path: &Path, tensors: TensorMap) -> Self {
        Self {
            path: path.to_owned(),
            mapped_file: None,
            tensors,
        }
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        match &self.mapped_file {
            Some(file) => file.get(name).is_ok(),
            None => self.tensors.contains_key(name),
        }
    }

    /// Returns the tensor `name` on the CPU, in its stored data type.
    pub(crate) fn get_tensor(&self, name: &str) -> Result<Tensor> {
        let tensor = match &self.mapped_file {
            Some(file) => file.load(name, &Device::Cpu).ok(),
            None => self.tensors.get(name).cloned(),
        };
        tensor.ok_or_else(|| {
            let name = name.to_owned();
            Error::from_corruption(&self.path, CorruptionError::MissingTensor { name })
        })
    }

    /// Returns the elements of the tensor `name`, which must have `shape`. They are borrowed from
    /// the mapped file if they are aligned `f32`.
    pub(crate) fn get_values(&self, name: &str, shape: &[usize]) -> Result<Cow<'_, [f32]>> {
        if let Some(file) = &self.mapped_file
            && let Ok(view) = file.get(name)
            && view.shape() == shape
            && matches!(DType::try_from(view.dtype()), Ok(DType::F32))
            && let Ok(values) = bytemuck::try_cast_slice(view.data())
        {
            return Ok(Cow::Borrowed(values));
        }
        let tensor = self.get_tensor(name)?;
        if tensor.dims() != shape {
            let reason = CorruptionError::ShapeMismatch {
                name: name.to_owned(),
                actual: tensor.dims().to_vec(),
                expected: shape.to_vec(),
            };
            return Err(Error::from_corruption(&self.path, reason));
        }
        Ok(Cow::Owned(
            tensor.to_dtype(DType::F32)?.flatten_all()?.to_vec1()?,
        ))
    }
}

/// Reads all tensors of the safetensors file at `path` into memory.
pub(crate) fn load_tensors(path: &Path) -> Result<TensorMap> {
    candle_core::safetensors::load(path, &Device::Cpu)
        .map_err(|source| Error::from_corruption(path, source))
}

/// Writes `tensors` to the safetensors file at `path`, atomically.
pub(crate) fn save_tensors(path: &Path, tensors: &TensorMap) -> Result<()> {
    // `write_atomically` provides a writer, but candle writes only to a path.
    let temporary_path = path.with_extension("partial");
    write_and_sync(&temporary_path, tensors).map_write_error(&temporary_path)?;
    Ok(fs::rename(&temporary_path, path).map_write_error(path)?)
}

fn write_and_sync(path: &Path, tensors: &TensorMap) -> io::Result<()> {
    let default_permissions = File::create(path)?.metadata()?.permissions();
    candle_core::safetensors::save(tensors, path).map_err(io::Error::other)?;
    let file = File::options().write(true).open(path)?;
    // candle recreates the file with owner-only permissions, but models are shared between users.
    file.set_permissions(default_permissions)?;
    file.sync_all()
}

/// Replaces the tensor `name`, if present, with its slices at `indices` along `axis`. An index of
/// `None` gives a slice of zeros.
pub(crate) fn reindex_tensor(
    tensors: &mut TensorMap,
    name: &str,
    axis: usize,
    indices: &[Option<usize>],
) -> Result<()> {
    if let Some(tensor) = tensors.get_mut(name) {
        let (padded, padding_index) = (tensor.pad_with_zeros(axis, 0, 1)?, tensor.dim(axis)?);
        let indices = indices
            .iter()
            .map(|index| index.unwrap_or(padding_index) as u32);
        *tensor = padded.index_select(&Tensor::from_iter(indices, padded.device())?, axis)?;
    }
    Ok(())
}
