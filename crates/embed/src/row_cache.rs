//! A replica's private copies of the weight rows that its chunk uses.
//!
//! Loading a row from memory costs as much as training on it. The copies are kept in row order, so
//! that copying and merging both access memory sequentially, which the CPU prefetches.

use std::ops::Range;

use crate::kernel::SCRATCH_ROW_COUNT;
use crate::simd::SimdBlock;

const BITS_PER_WORD: usize = u64::BITS as usize;

/// Row indices to cache, and the number of uses that each occurrence of an index represents.
pub type RowRequest<'a> = (&'a mut [u32], u32);

/// A view of one row of a [`RowCache`].
#[derive(Clone, Copy)]
pub struct CachedRow<'a> {
    /// The index in the weight matrix.
    pub row: usize,
    /// The number of times that the chunk uses the row.
    pub use_count: u32,
    pub blocks: &'a [SimdBlock],
}

/// Copies of a subset of the weight rows, indexed by a bitmap with rank counts.
#[derive(Default)]
pub struct RowCache {
    /// The kernel's scratch rows, followed by the copies.
    pub blocks: Vec<SimdBlock>,
    /// The row index and the use count of each copy.
    entries: Vec<(u32, u32)>,
    /// One bit for each weight row, which is set if the row is cached.
    bitmap: Vec<u64>,
    /// For each word of `bitmap`, the number of set bits before it.
    word_ranks: Vec<u32>,
    blocks_per_row: usize,
}

impl RowCache {
    /// Replaces the cache's contents with the rows of `matrix` that `requests` list, and rewrites
    /// each listed index to the index of its copy in `self.blocks`.
    pub fn load_rows(
        &mut self,
        matrix: &[SimdBlock],
        blocks_per_row: usize,
        requests: &mut [RowRequest<'_>],
    ) {
        let row_count = matrix.len() / blocks_per_row;
        self.bitmap.clear();
        self.bitmap.resize(row_count.div_ceil(BITS_PER_WORD), 0);
        for &row in requests.iter().flat_map(|(rows, _)| rows.iter()) {
            self.bitmap[row as usize / BITS_PER_WORD] |= 1 << (row as usize % BITS_PER_WORD);
        }
        let mut cached_count = 0;
        self.word_ranks.clear();
        for bits in &self.bitmap {
            self.word_ranks.push(cached_count);
            cached_count += bits.count_ones();
        }

        self.entries.clear();
        self.entries.resize(cached_count as usize, (0, 0));
        for (rows, use_count) in requests {
            for row in rows.iter_mut() {
                let index = self.count_rows_before(*row as usize);
                self.entries[index] = (*row, self.entries[index].1 + *use_count);
                *row = (SCRATCH_ROW_COUNT + index) as u32;
            }
        }
        self.blocks_per_row = blocks_per_row;
        self.blocks
            .resize(SCRATCH_ROW_COUNT * blocks_per_row, SimdBlock::default());
        for &(row, _) in &self.entries {
            self.blocks
                .extend_from_slice(&matrix[row as usize * blocks_per_row..][..blocks_per_row]);
        }
    }

    /// Iterates over the indices of the cached rows in ascending order.
    pub fn iter_row_indices(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|&(row, _)| row as usize)
    }

    /// Iterates over the cached rows whose indices are in `range`, in ascending order.
    pub fn iter_rows_in(&self, range: &Range<usize>) -> impl Iterator<Item = CachedRow<'_>> {
        (self.count_rows_before(range.start)..self.count_rows_before(range.end)).map(|index| {
            let (row, use_count) = self.entries[index];
            let offset = (SCRATCH_ROW_COUNT + index) * self.blocks_per_row;
            CachedRow {
                row: row as usize,
                use_count,
                blocks: &self.blocks[offset..][..self.blocks_per_row],
            }
        })
    }

    /// Counts the cached rows whose index is less than `row`.
    fn count_rows_before(&self, row: usize) -> usize {
        let Some(bits) = self.bitmap.get(row / BITS_PER_WORD) else {
            return self.entries.len();
        };
        let lower_bits = bits & ((1 << (row % BITS_PER_WORD)) - 1);
        (self.word_ranks[row / BITS_PER_WORD] + lower_bits.count_ones()) as usize
    }
}
