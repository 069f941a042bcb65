//! The output of the frozen layers, computed once and cached on disk because it can exceed memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use candle_core::Tensor;
use lexsmith_corpus::IoResultExt;
use lexsmith_ops::ForwardContext;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::inference::Tagger;
use crate::preprocessing::PackedBatch;

pub(super) struct ActivationCache {
    frozen_layer_count: usize,
    /// The directory of the anonymous `file`, for errors.
    directory: PathBuf,
    file: File,
    /// The byte offset in `file` of each cached example, by example index.
    offsets: FxHashMap<usize, u64>,
}

impl ActivationCache {
    pub(super) fn new(frozen_layer_count: usize, directory: &Path) -> Result<Self> {
        Ok(Self {
            frozen_layer_count,
            directory: directory.to_owned(),
            file: tempfile::tempfile_in(directory).map_write_error(directory)?,
            offsets: FxHashMap::default(),
        })
    }

    /// Returns the output of the frozen layers for `batch`, whose windows are `example_indices`.
    ///
    /// A window's output does not depend on the rest of its batch, so cached values are exact.
    pub(super) fn get_or_compute_states(
        &mut self,
        example_indices: &[usize],
        batch: &PackedBatch,
        tagger: &Tagger,
    ) -> Result<Tensor> {
        let hidden_size = tagger.preprocessor.config.encoder.hidden_size;
        let window_lengths = batch.window_lengths.iter();
        let value_counts = window_lengths.map(|length| length * hidden_size);
        let windows: Vec<_> = example_indices.iter().copied().zip(value_counts).collect();

        if example_indices
            .iter()
            .all(|index| self.offsets.contains_key(index))
        {
            let values = self
                .read_windows(&windows)
                .map_read_error(&self.directory)?;
            let shape = (batch.token_ids.len(), hidden_size);
            return Ok(Tensor::from_vec(values, shape, tagger.backend.device())?);
        }
        let context = ForwardContext::new_inference(tagger.backend.clone());
        let hidden_states =
            tagger
                .encoder
                .forward_to_depth(self.frozen_layer_count, batch, &context)?;
        let values = hidden_states.flatten_all()?.to_vec1()?;
        self.append_windows(&windows, &values)
            .map_write_error(&self.directory)?;
        Ok(hidden_states)
    }

    /// Reads and concatenates `windows`, each of which is an example index and a value count.
    fn read_windows(&mut self, windows: &[(usize, usize)]) -> io::Result<Vec<f32>> {
        let mut values = vec![0.0; windows.iter().map(|(_, value_count)| value_count).sum()];
        let mut start = 0;
        for (index, value_count) in windows {
            self.file.seek(SeekFrom::Start(self.offsets[index]))?;
            let output = &mut values[start..][..*value_count];
            self.file.read_exact(bytemuck::cast_slice_mut(output))?;
            start += value_count;
        }
        Ok(values)
    }

    fn append_windows(&mut self, windows: &[(usize, usize)], values: &[f32]) -> io::Result<()> {
        let mut offset = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(bytemuck::cast_slice(values))?;
        for &(index, value_count) in windows {
            self.offsets.insert(index, offset);
            offset += (value_count * size_of::<f32>()) as u64;
        }
        Ok(())
    }
}
