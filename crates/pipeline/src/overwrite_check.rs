//! Checks that an output path does not hold a file that must be kept.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use lexsmith_corpus::{IoResultExt, is_table, read_table};
use lexsmith_termbase::{ExportFormat, HeaderMapping, TermColumn};

use crate::error::{Error, ProtectedFile, Result};
use crate::generated_files::is_user_document;
use crate::layout::SOURCE_FILE_NAMES;
use crate::lexicon_source::LexiconSource;

/// Checks that `path` is absent, is empty, or starts with `signature` as an earlier output does.
///
/// This catches an option whose value was omitted, and which took the input's name instead.
pub(crate) fn check_signature(path: &Path, signature: &str) -> Result<()> {
    let mut prefix = Vec::new();
    if path.is_file() {
        let file = File::open(path).map_read_error(path)?;
        file.take(signature.len() as u64)
            .read_to_end(&mut prefix)
            .map_read_error(path)?;
    }
    let is_replaceable = prefix.is_empty() || prefix == signature.as_bytes();
    reject_protected_file(
        path,
        (!is_replaceable).then_some(ProtectedFile::UnrelatedFile),
    )
}

/// Checks that `path` is not a web page that someone else wrote.
pub(crate) fn check_page_path(path: &Path) -> Result<()> {
    reject_protected_file(
        path,
        is_user_document(path).then_some(ProtectedFile::Document),
    )
}

/// Checks that an export of `source` in `format` may be written to `path`.
pub(crate) fn check_export_path(
    path: &Path,
    source: &LexiconSource,
    format: ExportFormat,
) -> Result<()> {
    let existing_file = path.canonicalize().ok().filter(|path| path.is_file());
    reject_protected_file(
        path,
        existing_file.and_then(|file| classify_export_target(&file, source, format)),
    )
}

fn reject_protected_file(path: &Path, kind: Option<ProtectedFile>) -> Result<()> {
    kind.map_or(Ok(()), |kind| {
        Err(Error::ProtectedOutput {
            path: path.to_owned(),
            kind,
        })
    })
}

/// Classifies the existing file at the canonical `path`.
fn classify_export_target(
    path: &Path,
    source: &LexiconSource,
    format: ExportFormat,
) -> Option<ProtectedFile> {
    let contains_path = |ancestor: &PathBuf| {
        ancestor
            .canonicalize()
            .is_ok_and(|ancestor| path.starts_with(ancestor))
    };
    let (is_input, is_in_corpus) = match source {
        LexiconSource::Compiled(file) => (contains_path(file), false),
        LexiconSource::Project(project) => {
            let config = project.config();
            let dataset_paths = config.labelled.iter().flat_map(|dataset| dataset.iter());
            let is_input = dataset_paths.chain(&config.stop_words).any(contains_path);
            (is_input, config.corpus.iter().any(contains_path))
        }
    };
    // An earlier export in these formats cannot be distinguished from a text document.
    let is_plain_text = matches!(format, ExportFormat::Ik | ExportFormat::Projector);
    if is_input || SOURCE_FILE_NAMES.iter().any(|name| path.ends_with(name)) {
        Some(ProtectedFile::LexiconFile)
    } else if is_review_sheet(path) {
        Some(ProtectedFile::ReviewSheet)
    } else {
        ((is_in_corpus || !is_plain_text) && is_user_document(path))
            .then_some(ProtectedFile::Document)
    }
}

fn is_review_sheet(path: &Path) -> bool {
    let sheets = is_table(path)
        .then(|| read_table(path, None).ok())
        .flatten();
    let mut headers = sheets
        .iter()
        .flatten()
        .filter_map(|sheet| HeaderMapping::find(path, &sheet.rows).ok()?);
    headers.any(|(_, header)| {
        header.has_column(TermColumn::Status) && header.has_column(TermColumn::Id)
    })
}
