//! Limits on the memory and time that one input file can consume. The manual states each of them.

use crate::extraction_error::ExtractionError;

/// The maximum size of a line of text, a CSV row or a decompressed PDF stream.
pub(crate) const MAX_LINE_MIB: usize = 64;
pub(crate) const MAX_LINE_BYTES: usize = MAX_LINE_MIB << 20;
/// The maximum size of a file that is loaded into memory, both as stored and decompressed.
pub(crate) const MAX_FILE_MIB: usize = 512;
pub(crate) const MAX_FILE_BYTES: usize = MAX_FILE_MIB << 20;
/// The maximum number of cells in a table that is loaded into memory, including the empty cells to
/// the left of a non-empty one.
pub(crate) const MAX_CELLS: usize = 20_000_000;
/// The maximum number of cells in a CSV row, which is also Excel's limit.
pub(crate) const MAX_COLUMNS: usize = 16_384;
/// The maximum compression ratio of a `.gz` file. Text seldom exceeds 20, and logs 100.
pub(crate) const MAX_GZIP_RATIO: u64 = 200;
/// The number of decompressed bytes that are exempt from [`MAX_GZIP_RATIO`].
pub(crate) const GZIP_EXEMPT_BYTES: u64 = 16 << 20;

/// Counts the bytes that are decompressed from one file, up to [`MAX_FILE_BYTES`].
#[derive(Default)]
pub(crate) struct ByteBudget {
    used_bytes: usize,
}

impl ByteBudget {
    pub fn consume_bytes(&mut self, byte_count: usize) -> Result<(), ExtractionError> {
        self.used_bytes = self.used_bytes.saturating_add(byte_count);
        (self.used_bytes <= MAX_FILE_BYTES).ok_or(ExtractionError::DecompressedTooLarge {
            max_mib: MAX_FILE_MIB,
        })
    }
}
