//! The options of a corpus, and the filter through which a caller excludes files.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use lexsmith_task::Diagnostic;

use crate::encoding::Encoding;
use crate::table::TableRow;

/// The number of lines or rows in a [`FilePreview`]. Titles and notes may precede a header.
pub(crate) const MAX_PREVIEW_LINES: usize = 20;

/// The options of [`Corpus::open`](crate::Corpus::open).
#[derive(Clone, Debug, Default)]
pub struct CorpusOptions {
    /// The encoding of text files, or `None` to detect it.
    pub encoding: Option<Encoding>,
    /// The table columns to read, each a heading or a number from 1. If it is empty, the columns
    /// that contain text are read.
    pub columns: Vec<String>,
    /// The filter for files that are not documents, such as the caller's own output.
    pub exclusion: Option<Arc<dyn ExclusionFilter>>,
}

/// Excludes files from a corpus, by path or by content.
pub trait ExclusionFilter: Debug + Send + Sync {
    /// Returns whether to skip the file or directory at `path` without a warning.
    ///
    /// It is called only for entries below the paths of the corpus. Hidden files and Office lock
    /// files are always ignored.
    fn is_ignored(&self, path: &Path) -> bool;

    /// Returns the reason to skip the file that `preview` is from, or `None` to read it.
    ///
    /// The reason is reported in a [`SkipWarning::Excluded`](crate::SkipWarning::Excluded).
    fn find_exclusion_reason(&self, preview: FilePreview<'_>) -> Option<Diagnostic>;
}

/// The part of a file that identifies the program that wrote it.
#[derive(Clone, Copy, Debug)]
pub enum FilePreview<'a> {
    /// The first 20 lines of a text or JSON Lines file.
    Lines(&'a [String]),
    /// The first 20 non-blank rows of a sheet. A workbook has one preview per sheet.
    Rows(&'a [TableRow]),
    /// The content of a `<meta name="generator">` tag. A web page has one preview per tag.
    HtmlGenerator(&'a str),
}
