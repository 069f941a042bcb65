//! The first pass over the files of a corpus, which finds unreadable files before any work starts.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use lexsmith_task::{Activity, TaskContext};
use rayon::prelude::*;

use crate::discovery::DiscoveredFile;
use crate::error::Error;
use crate::extract::extract_text;
use crate::file_kind::{FileKind, get_extension, has_gzip_extension};
use crate::line_reader::LineReader;
use crate::options::{CorpusOptions, FilePreview, MAX_PREVIEW_LINES};
use crate::skip_warning::SkipWarning;
use crate::table::{ColumnMatches, TableSource, TextRowReader};
use crate::text_cache::{CacheBudget, CachedText};

/// The maximum number of progress events after the initial one, however many files there are.
const MAX_PROGRESS_EVENTS: u64 = 200;

/// The result of opening one file.
#[derive(Default)]
pub(crate) struct FileProbe {
    /// Whether the file is part of the corpus.
    pub is_included: bool,
    pub skipped: Vec<SkipWarning>,
    pub column_matches: ColumnMatches,
    pub cached_text: Option<CachedText>,
}

impl FileProbe {
    fn from_skip_warning(warning: SkipWarning) -> Self {
        Self {
            skipped: vec![warning],
            ..Self::default()
        }
    }
}

/// Probes `files` in parallel. Of several errors, it returns that of the first file.
pub(crate) fn probe_files(
    files: &[DiscoveredFile],
    options: &CorpusOptions,
    context: &TaskContext,
) -> Result<Vec<FileProbe>, Error> {
    let total = files.len() as u64;
    let progress_interval = total.div_ceil(MAX_PROGRESS_EVENTS);
    // A mutex, not an atomic, so that events are emitted in ascending order.
    let completed = Mutex::new(0_u64);
    let budget = CacheBudget::default();
    context.report_progress(Activity::Reading, 0, total)?;
    let results = files.par_iter().map(|file| {
        context.check_cancelled()?;
        let mut probe = probe_or_skip_file(&file.path, options)?;
        probe.cached_text = probe.cached_text.filter(|text| budget.try_reserve(text));

        let mut completed = completed.lock().unwrap_or_else(PoisonError::into_inner);
        *completed += 1;
        if completed.is_multiple_of(progress_interval) || *completed == total {
            context.report_progress(Activity::Reading, *completed, total)?;
        }
        Ok(probe)
    });
    // Collecting directly into a `Result` would return whichever error occurs first in time.
    results.collect::<Vec<_>>().into_iter().collect()
}

/// Probes the file at `path`, and converts the errors that a corpus tolerates to warnings.
fn probe_or_skip_file(path: &Path, options: &CorpusOptions) -> Result<FileProbe, Error> {
    // A log or a compressed file can be binary. In any other text file a decoding error is fatal,
    // because the user can fix it by specifying the encoding, and would overlook a warning.
    let may_be_binary = has_gzip_extension(path) || get_extension(path) == "log";
    let reason = match probe_file(path, options) {
        Err(Error::Extraction { reason, .. }) => reason,
        Err(Error::Read { source, .. }) if may_be_binary => source.into(),
        result => return result,
    };
    let path = path.to_owned();
    let warning = SkipWarning::Unreadable { path, reason };
    Ok(FileProbe::from_skip_warning(warning))
}

fn probe_file(path: &Path, options: &CorpusOptions) -> Result<FileProbe, Error> {
    match FileKind::from_path(path) {
        Some(FileKind::PlainText | FileKind::JsonLines | FileKind::Archive) => {
            probe_lines(path, options)
        }
        Some(FileKind::RichText) => probe_rich_text(path, options),
        Some(kind @ (FileKind::Delimited | FileKind::Workbook)) => probe_table(path, kind, options),
        None => Ok(FileProbe::from_skip_warning(SkipWarning::UnknownFormat {
            path: path.to_owned(),
        })),
    }
}

fn probe_lines(path: &Path, options: &CorpusOptions) -> Result<FileProbe, Error> {
    let lines = LineReader::open(Some(path), options.encoding)?.take(MAX_PREVIEW_LINES);
    let lines = lines.collect::<Result<Vec<_>, _>>()?;
    if let Some(warning) = find_exclusion(path, [FilePreview::Lines(&lines)], options) {
        return Ok(FileProbe::from_skip_warning(warning));
    }
    Ok(FileProbe {
        is_included: true,
        ..FileProbe::default()
    })
}

fn probe_rich_text(path: &Path, options: &CorpusOptions) -> Result<FileProbe, Error> {
    let extracted = extract_text(path, options.encoding)?;
    let generators = extracted.html_generators.iter();
    let previews = generators.map(|generator| FilePreview::HtmlGenerator(generator));
    if let Some(warning) = find_exclusion(path, previews, options) {
        return Ok(FileProbe::from_skip_warning(warning));
    }
    let (text, skipped) = extracted.into_text(path)?;
    Ok(FileProbe {
        is_included: true,
        skipped,
        cached_text: Some(CachedText::Paragraphs(text)),
        ..FileProbe::default()
    })
}

fn probe_table(path: &Path, kind: FileKind, options: &CorpusOptions) -> Result<FileProbe, Error> {
    let source = TableSource::open(path, options.encoding)?;
    let previews = source.sheets().iter().map(|sheet| {
        let row_count = sheet.rows.len().min(MAX_PREVIEW_LINES);
        FilePreview::Rows(&sheet.rows[..row_count])
    });
    if let Some(warning) = find_exclusion(path, previews, options) {
        return Ok(FileProbe::from_skip_warning(warning));
    }
    let mut reader = TextRowReader::new(source, &options.columns);
    let is_included = reader.has_selected_columns();
    let cached_text = if kind == FileKind::Workbook {
        let rows = reader
            .by_ref()
            .map(|result| result.map(|text_row| (text_row.row.line, text_row.text)));
        Some(CachedText::Rows(rows.collect::<Result<_, _>>()?))
    } else {
        None
    };
    Ok(FileProbe {
        is_included,
        skipped: reader.skipped,
        column_matches: reader.column_matches,
        cached_text,
    })
}

/// Returns a warning if the exclusion filter rejects one of the `previews` of the file at `path`.
fn find_exclusion<'a>(
    path: &Path,
    previews: impl IntoIterator<Item = FilePreview<'a>>,
    options: &CorpusOptions,
) -> Option<SkipWarning> {
    let filter = options.exclusion.as_ref()?;
    let mut previews = previews.into_iter();
    let reason = previews.find_map(|preview| filter.find_exclusion_reason(preview))?;
    let path = path.to_owned();
    Some(SkipWarning::Excluded { path, reason })
}
