//! Reading and validation of all sheets of an import, before any vote is cast.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{self, Path, PathBuf};

use lexsmith_corpus::Encoding;
use lexsmith_lexicon::{EntityTypes, Term};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::to_key;

use super::reader::ParsedSheet;
use crate::error::{Error, InvalidSheetRow, SheetRowError};

/// A parsed sheet and the name of its reviewer.
pub(super) struct ReviewerSheet<'a> {
    path: &'a Path,
    pub reviewer: String,
    pub content: ParsedSheet,
}

/// Reads all `paths`, and fails with all invalid rows if there are any. If `reviewer` is absent or
/// blank, each sheet's reviewer is named after its path.
pub(super) fn read_valid_sheets<'a>(
    paths: &'a [PathBuf],
    reviewer: Option<&str>,
    encoding: Option<Encoding>,
    entity_types: &EntityTypes,
    context: &TaskContext,
) -> Result<Vec<ReviewerSheet<'a>>, Error> {
    let reviewer = reviewer.map(str::trim).filter(|name| !name.is_empty());
    let (mut sheets, mut invalid_rows) = (Vec::new(), Vec::new());
    let file_count = paths.len() as u64;
    for (index, path) in paths.iter().enumerate() {
        context.report_progress(Activity::Reading, index as u64, file_count)?;
        let mut content = ParsedSheet::read(path, encoding, entity_types)?;
        invalid_rows.append(&mut content.invalid_rows);
        sheets.push(ReviewerSheet {
            path,
            reviewer: reviewer.map_or_else(|| derive_reviewer_name(path), str::to_owned),
            content,
        });
    }
    context.report_progress(Activity::Reading, file_count, file_count)?;
    invalid_rows.extend(find_contradictions(&sheets));
    if !invalid_rows.is_empty() {
        return Err(Error::InvalidRows { rows: invalid_rows });
    }
    Ok(sheets)
}

/// Finds the rows in which a reviewer contradicts an earlier row of the same revision. Such rows
/// have no chronological order, so neither can replace the other.
fn find_contradictions(sheets: &[ReviewerSheet]) -> Vec<InvalidSheetRow> {
    let mut first_occurrences: HashMap<_, (&Path, usize, Term)> = HashMap::new();
    let mut invalid_rows = Vec::new();
    for sheet in sheets {
        for decision in &sheet.content.decisions {
            for term in decision.list_implied_terms() {
                let key = (&sheet.reviewer, decision.seen_revision, to_key(&term.term));
                let (first_path, first_line, first_term) = match first_occurrences.entry(key) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert((sheet.path, decision.line, term));
                        continue;
                    }
                };
                if is_consistent(first_term, &term) {
                    first_term.merge_from(&term);
                    continue;
                }
                invalid_rows.push(InvalidSheetRow {
                    path: sheet.path.to_owned(),
                    line: decision.line,
                    reason: SheetRowError::Contradiction {
                        assessment: Box::new(term.to_assessment()),
                        term: term.term,
                        other_assessment: Box::new(first_term.to_assessment()),
                        other_line: *first_line,
                        other_path: (*first_path != sheet.path).then(|| first_path.to_path_buf()),
                    },
                });
            }
        }
    }
    invalid_rows
}

/// Extends [`Term::is_compatible_with`], for which two rejections always agree: their corrections
/// must also match, because a reviewer's second correction would replace the first.
fn is_consistent(first: &Term, second: &Term) -> bool {
    let canonical_forms = first.canonical.as_ref().zip(second.canonical.as_ref());
    first.is_compatible_with(second)
        && canonical_forms.is_none_or(|(first, second)| to_key(first) == to_key(second))
}

/// Returns `directory_name/file_name`. The file name alone is not unique, because reviewers often
/// return a sheet under its original name.
fn derive_reviewer_name(path: &Path) -> String {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let directory_name = path.parent().and_then(Path::file_name).unwrap_or_default();
    let file_name = path.file_name().unwrap_or_default();
    format!("{}/{}", directory_name.display(), file_name.display())
}
