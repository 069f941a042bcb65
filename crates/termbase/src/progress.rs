//! Progress reports for loops over many small items.

use std::io;

use lexsmith_task::{Activity, Cancelled, TaskContext};

const ITEMS_PER_REPORT: usize = 4096;

/// Iterates over `items`, and reports the progress of `activity` before each batch. An item is
/// replaced by an error if that report finds the task cancelled.
pub(crate) fn track_progress<I: IntoIterator<IntoIter: ExactSizeIterator>>(
    items: I,
    activity: Activity,
    context: &TaskContext,
) -> impl Iterator<Item = Result<I::Item, Cancelled>> {
    let items = items.into_iter();
    let item_count = items.len();
    items.enumerate().map(move |(index, item)| {
        if index.is_multiple_of(ITEMS_PER_REPORT) {
            context.report_progress(activity, index as u64, item_count as u64)?;
        }
        Ok(item)
    })
}

/// Calls [`track_progress`] for [`Activity::Writing`], and wraps cancellation in an `io::Error`.
pub(crate) fn track_writing<I: IntoIterator<IntoIter: ExactSizeIterator>>(
    items: I,
    context: &TaskContext,
) -> impl Iterator<Item = io::Result<I::Item>> {
    track_progress(items, Activity::Writing, context).map(|item| item.map_err(io::Error::other))
}
