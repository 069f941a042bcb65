//! Access to a tensor's storage as a slice, which is what kernels operate on.

use std::cell::Cell;
use std::ops::{Deref, Range};

use candle_core::{CpuStorage, Error, InplaceOp1, Layout, Result, Storage, Tensor};

/// Borrows the elements of `tensor`, which must be a contiguous `f32` tensor on the CPU.
pub(crate) fn borrow_values(tensor: &Tensor) -> Result<impl Deref<Target = [f32]>> {
    let (storage, layout) = tensor.storage_and_layout();
    if !matches!(*storage, Storage::Cpu(CpuStorage::F32(_))) {
        candle_core::bail!(
            "a fused operation requires an f32 tensor on the CPU, not {:?} on {:?}",
            tensor.dtype(),
            tensor.device()
        );
    }
    Ok(StorageGuard {
        storage,
        range: get_contiguous_range(layout)?,
    })
}

/// Calls `update` on the elements of `tensor`, which must be a contiguous `f32` tensor on the CPU.
pub(crate) fn update_values(
    tensor: &Tensor,
    update: impl FnOnce(&mut [f32]) -> Result<()>,
) -> Result<()> {
    tensor.inplace_op1(&InplaceUpdate(Cell::new(Some(update))))
}

fn get_contiguous_range(layout: &Layout) -> Result<Range<usize>> {
    let (start, end) = layout
        .contiguous_offsets()
        .ok_or(Error::RequiresContiguous {
            op: "fused operation",
        })?;
    Ok(start..end)
}

/// Holds the read lock on a tensor's storage, and dereferences to the tensor's elements.
struct StorageGuard<S> {
    storage: S,
    range: Range<usize>,
}

impl<S: Deref<Target = Storage>> Deref for StorageGuard<S> {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        match &*self.storage {
            Storage::Cpu(CpuStorage::F32(buffer)) => &buffer[self.range.clone()],
            _ => unreachable!("`borrow_values` checked the storage type"),
        }
    }
}

/// Adapts an `FnOnce` to [`InplaceOp1`], whose methods take `&self`.
struct InplaceUpdate<F>(Cell<Option<F>>);

impl<F: FnOnce(&mut [f32]) -> Result<()>> InplaceOp1 for InplaceUpdate<F> {
    fn name(&self) -> &'static str {
        "in-place update"
    }

    fn cpu_fwd(&self, storage: &mut CpuStorage, layout: &Layout) -> Result<()> {
        match (storage, self.0.take()) {
            (CpuStorage::F32(buffer), Some(update)) => {
                update(&mut buffer[get_contiguous_range(layout)?])
            }
            _ => candle_core::bail!("an in-place update requires an f32 tensor"),
        }
    }
}
