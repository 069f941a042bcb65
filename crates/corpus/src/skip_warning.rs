//! Warnings about files, pages, sheets and columns that are not read.

use std::path::{Path, PathBuf};

use lexsmith_task::{Diagnostic, Message, TaskContext};

use crate::extraction_error::ExtractionError;

/// The number of routine warnings that a summary lists before it only counts the rest.
const MAX_ROUTINE_WARNINGS: usize = 5;

/// A file, or a part of one, that is not read.
#[derive(Clone, Debug, PartialEq, Message)]
#[message(prefix = "corpus-skipped")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum SkipWarning {
    /// The extension is not that of a supported format.
    UnknownFormat { path: PathBuf },
    /// The [`ExclusionFilter`](crate::ExclusionFilter) returned `reason` for the file.
    Excluded { path: PathBuf, reason: Diagnostic },
    /// No text can be extracted from the file.
    Unreadable {
        path: PathBuf,
        reason: ExtractionError,
    },
    /// No text can be extracted from some pages of a PDF, such as `["1", "4-6"]`.
    Pages {
        path: PathBuf,
        page_ranges: Vec<String>,
        page_count: usize,
        reason: ExtractionError,
    },
    /// A sheet has none of the requested columns. The sheet of a CSV file has no name.
    Sheet { path: PathBuf, name: Option<String> },
    /// No columns were requested, and these contain numbers, dates, codes or personal names.
    Columns { path: PathBuf, columns: Vec<String> },
    /// The number of routine warnings that a summary omits.
    More { count: usize },
}

impl SkipWarning {
    /// Creates the warning for `page_numbers`, which are in ascending order.
    pub(crate) fn from_pages(path: &Path, page_numbers: &[usize], reason: ExtractionError) -> Self {
        let runs = page_numbers.chunk_by(|previous, next| previous + 1 == *next);
        let page_ranges = runs.map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        Self::Pages {
            path: path.to_owned(),
            page_ranges: page_ranges.collect(),
            page_count: page_numbers.len(),
            reason,
        }
    }

    /// Returns whether this is [`Columns`](Self::Columns), which does not apply to a caller that
    /// selects columns itself.
    pub fn is_about_columns(&self) -> bool {
        matches!(self, Self::Columns { .. })
    }

    /// Returns whether the skipped input is probably not text that the user meant to include.
    fn is_routine(&self) -> bool {
        !matches!(
            self,
            Self::Unreadable { .. } | Self::Pages { .. } | Self::Sheet { .. }
        )
    }
}

/// Emits a summary of `skipped` as warnings to `context`.
///
/// The summary lists every unreadable file, page and sheet. Routine warnings, such as those about
/// images, follow: the first five are listed, and the rest are counted.
pub fn emit_skip_warnings<'a>(
    skipped: impl IntoIterator<Item = &'a SkipWarning>,
    context: &TaskContext,
) {
    for warning in summarize_warnings(skipped) {
        context.warn(warning);
    }
}

/// Returns the warnings that [`emit_skip_warnings`] emits.
pub(crate) fn summarize_warnings<'a>(
    skipped: impl IntoIterator<Item = &'a SkipWarning>,
) -> Vec<SkipWarning> {
    let (routine, important): (Vec<_>, Vec<_>) = skipped
        .into_iter()
        .partition(|warning| warning.is_routine());
    let (listed, omitted) = routine.split_at(routine.len().min(MAX_ROUTINE_WARNINGS));
    let omission = (!omitted.is_empty()).then_some(SkipWarning::More {
        count: omitted.len(),
    });
    let listed = important.iter().chain(listed).copied().cloned();
    listed.chain(omission).collect()
}
