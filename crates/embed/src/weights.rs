//! The shared weight matrix, and the merging of the replicas' updates into it.

use std::mem;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::row_cache::{CachedRow, RowCache, RowRequest};
use crate::simd::{BLOCK_LANES, SimdBlock, add_scaled_lanes, zip_lanes};

/// An estimate of the largest curvature of the loss for one use of a row. Multiplied by the
/// learning rate, it is the fraction of the distance to the optimum that one use covers.
const LOSS_CURVATURE: f32 = 1.0;
/// Each merge task spans this many of the first replica's cached rows, which balances the load.
const ROWS_PER_MERGE_TASK: usize = 32;

/// Returns the row of a word's input vector, which is the result of training.
pub fn to_input_row(word_index: u32) -> u32 {
    2 * word_index
}

/// Returns the row of a word's output vector. It is adjacent to the input row, because a chunk
/// uses both rows of most of its words.
pub fn to_output_row(word_index: u32) -> u32 {
    2 * word_index + 1
}

/// The input and output vectors of each vocabulary word, as interleaved rows.
pub struct WeightMatrix {
    pub blocks_per_row: usize,
    blocks: Vec<SimdBlock>,
    /// The multiplier of each row's updates, as in gensim's `lockf`.
    lock_factors: Vec<f32>,
}

impl WeightMatrix {
    /// Creates a zero matrix. A column that is zero in every row, such as padding, remains zero.
    pub fn new(word_count: usize, column_count: usize) -> Self {
        let blocks_per_row = column_count.div_ceil(BLOCK_LANES);
        Self {
            blocks_per_row,
            blocks: vec![SimdBlock::default(); 2 * word_count * blocks_per_row],
            lock_factors: vec![1.0; 2 * word_count],
        }
    }

    /// Returns a word's input vector, including its zero padding.
    pub fn get_input_vector(&self, word_index: u32) -> &[f32] {
        let offset = to_input_row(word_index) as usize * self.blocks_per_row;
        bytemuck::cast_slice(&self.blocks[offset..][..self.blocks_per_row])
    }

    /// Sets a word's input vector, and the multiplier of its updates.
    pub fn set_input_vector(&mut self, word_index: u32, vector: &[f32], lock_factor: f32) {
        let row = to_input_row(word_index) as usize;
        let blocks = &mut self.blocks[row * self.blocks_per_row..];
        bytemuck::cast_slice_mut::<_, f32>(blocks)[..vector.len()].copy_from_slice(vector);
        self.lock_factors[row] = lock_factor;
    }

    /// Copies the requested rows into `cache`; see [`RowCache::load_rows`].
    pub fn fill_cache(&self, cache: &mut RowCache, requests: &mut [RowRequest<'_>]) {
        cache.load_rows(&self.blocks, self.blocks_per_row, requests);
    }

    /// Applies the updates in `caches`, which were trained at `learning_rate`. Each row receives
    /// its updates in the order of `caches`, regardless of the thread that processes it.
    pub fn merge_updates(&mut self, caches: &[&RowCache], learning_rate: f32) {
        let blocks_per_row = self.blocks_per_row;
        let task_ends = caches[0]
            .iter_row_indices()
            .step_by(ROWS_PER_MERGE_TASK)
            .chain([self.lock_factors.len()]);
        let (mut remainder, mut start) = (self.blocks.as_mut_slice(), 0);
        let tasks: Vec<_> = task_ends
            .map(|end| {
                let rows = mem::replace(&mut start, end)..end;
                let blocks = remainder.split_off_mut(..rows.len() * blocks_per_row);
                (rows, blocks.unwrap_or_default())
            })
            .collect();

        tasks
            .into_par_iter()
            .for_each_init(Vec::new, |cached_rows, (rows, blocks)| {
                cached_rows.clear();
                for cache in caches {
                    cached_rows.extend(cache.iter_rows_in(&rows));
                }
                cached_rows.sort_by_key(|copy: &CachedRow<'_>| copy.row);
                for copies in cached_rows.chunk_by(|left, right| left.row == right.row) {
                    let row = copies[0].row;
                    let damping = compute_damping(copies, LOSS_CURVATURE * learning_rate);
                    let offset = (row - rows.start) * blocks_per_row;
                    let row_blocks = &mut blocks[offset..][..blocks_per_row];
                    apply_deltas(row_blocks, copies, self.lock_factors[row] * damping);
                }
            });
    }
}

/// Estimates the fraction of the summed deltas of `copies` that sequential training would produce.
///
/// The deltas of a rarely used row are small and linear, so they add up. A frequently used row
/// converges within each replica, so its deltas must be averaged to avoid overshooting.
fn compute_damping(copies: &[CachedRow<'_>], convergence_per_use: f32) -> f32 {
    let estimate_displacement =
        |use_count: u32| use_count as f32 / (1.0 + convergence_per_use * use_count as f32);
    let use_counts = copies.iter().map(|copy| copy.use_count);
    let sequential_displacement = estimate_displacement(use_counts.clone().sum());
    sequential_displacement / use_counts.map(estimate_displacement).sum::<f32>()
}

/// Adds `scale * (copy - row)` to `row` for each of `copies`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn apply_deltas(row: &mut [SimdBlock], copies: &[CachedRow<'_>], scale: f32) {
    for (index, SimdBlock(values)) in row.iter_mut().enumerate() {
        let mut merged = *values;
        for copy in copies {
            let delta = zip_lanes(copy.blocks[index].0, *values, |new, old| new - old);
            merged = add_scaled_lanes(merged, scale, delta);
        }
        *values = merged;
    }
}
