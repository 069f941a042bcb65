//! The cached text of files that are slow to parse, so that each is parsed once, in parallel.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The capacity of the cache of one corpus. Files beyond it are parsed again on each pass.
const MAX_CACHE_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub(crate) enum CachedText {
    /// The text of a Word, PDF or HTML document, as UTF-8 with one paragraph per line.
    Paragraphs(Arc<[u8]>),
    /// The number and the text of each row of a workbook.
    Rows(Arc<[(usize, String)]>),
}

/// Counts the bytes that all threads have requested for the cache of one corpus.
#[derive(Default)]
pub(crate) struct CacheBudget {
    requested_bytes: AtomicUsize,
}

impl CacheBudget {
    /// Reserves space for `text`, and returns whether it fits.
    pub fn try_reserve(&self, text: &CachedText) -> bool {
        let byte_count = match text {
            CachedText::Paragraphs(bytes) => bytes.len(),
            CachedText::Rows(rows) => {
                size_of_val(&**rows) + rows.iter().map(|(_, text)| text.len()).sum::<usize>()
            }
        };
        let previous = self
            .requested_bytes
            .fetch_add(byte_count, Ordering::Relaxed);
        previous + byte_count <= MAX_CACHE_BYTES
    }
}
