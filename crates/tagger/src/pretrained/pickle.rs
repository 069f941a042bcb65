//! Reading of `pytorch_model.bin` in both of PyTorch's layouts, without executing any of its code.
//!
//! candle reads the zip archive of PyTorch 1.6 and later. Many Chinese BERTs, including BERT-wwm,
//! have the legacy layout: five pickles (a magic number, a version, system information, the tensors
//! and the keys of their storages), then each storage as an element count and its bytes.

use std::fs;
use std::path::Path;

use candle_core::pickle::{Object, Stack, TensorInfo, read_all};
use candle_core::{Device, Tensor};

use crate::error::CorruptionError;
use crate::weights::TensorMap;

/// The first pickle of the legacy layout. candle cannot parse its ten-byte integer.
const LEGACY_MAGIC: &[u8] = b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.";

pub(super) fn load_pickled_tensors(path: &Path) -> Result<TensorMap, CorruptionError> {
    match fs::read(path)?.strip_prefix(LEGACY_MAGIC) {
        Some(bytes) => parse_legacy_layout(bytes),
        None => Ok(read_all(path)?.into_iter().collect()),
    }
}

fn parse_legacy_layout(mut bytes: &[u8]) -> Result<TensorMap, CorruptionError> {
    let _version = parse_pickle(&mut bytes)?;
    let _system_info = parse_pickle(&mut bytes)?;
    let (Object::Dict(entries), Object::List(storage_keys)) =
        (parse_pickle(&mut bytes)?, parse_pickle(&mut bytes)?)
    else {
        return Err(CorruptionError::NotAStateDict);
    };
    let tensor_infos: Vec<TensorInfo> = entries
        .into_iter()
        .filter_map(|(name, value)| value.into_tensor_info(name, Path::new("")).transpose())
        .collect::<Result<_, _>>()?;

    let mut tensors = TensorMap::new();
    for key in storage_keys {
        let key = key.unicode().map_err(candle_core::Error::from)?;
        let storage_path = format!("/{key}");
        let mut views = tensor_infos
            .iter()
            .filter(|info| info.path == storage_path)
            .peekable();
        let Some(first_view) = views.peek() else {
            return Err(CorruptionError::UnreferencedStorage { key });
        };
        let byte_count = first_view
            .storage_size
            .saturating_mul(first_view.dtype.size_in_bytes());
        let storage = bytes
            .split_off(..size_of::<u64>())
            .and_then(|_element_count| bytes.split_off(..byte_count))
            .ok_or(CorruptionError::TruncatedStorage { key })?;
        for info in views {
            if let Some(tensor) = extract_tensor(info, storage)? {
                tensors.insert(info.name.clone(), tensor);
            }
        }
    }
    Ok(tensors)
}

/// Parses the pickle at the start of `bytes`, and advances `bytes` past it.
fn parse_pickle(bytes: &mut &[u8]) -> candle_core::Result<Object> {
    let mut stack = Stack::empty();
    stack.read_loop(bytes)?;
    stack.finalize()
}

/// Copies a tensor from `storage`. Returns `None` unless it is within bounds and either row-major
/// or, like those converted from TensorFlow, a column-major matrix.
fn extract_tensor(info: &TensorInfo, storage: &[u8]) -> candle_core::Result<Option<Tensor>> {
    let layout = &info.layout;
    let byte_count = layout.shape().elem_count() * info.dtype.size_in_bytes();
    let Some(bytes) = storage
        .get(layout.start_offset()..)
        .and_then(|suffix| suffix.get(..byte_count))
    else {
        return Ok(None);
    };
    let create_tensor =
        |shape: &[usize]| Tensor::from_raw_buffer(bytes, info.dtype, shape, &Device::Cpu);
    match layout.dims() {
        shape if layout.is_contiguous() => create_tensor(shape).map(Some),
        &[row_count, column_count] if layout.is_fortran_contiguous() => {
            create_tensor(&[column_count, row_count])?.t().map(Some)
        }
        _ => Ok(None),
    }
}
