//! The parser of `terms.tsv`, which accepts the variations that editors and spreadsheets produce.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use lexsmith_corpus::{TableRow, read_table};
use lexsmith_lexicon::{EntityTypes, Status, Term};
use lexsmith_text::to_key;

use super::cell_recovery::{TermRow, restore_converted_cells};
use super::state::TermMap;
use super::warning::StoreWarning;
use crate::error::{Error, TermRowError};
use crate::file_names::TERMS_FILE_NAME;
use crate::header_mapping::{HeaderMapping, REVISION_PREFIX, TermColumn};

/// The rows of `terms.tsv`, with the header located.
pub(super) struct TermsTable<'a> {
    path: &'a Path,
    rows: Vec<TableRow>,
    header_index: Option<usize>,
    mapping: HeaderMapping,
}

/// The result of parsing a [`TermsTable`].
pub(super) struct ParsedTerms {
    pub terms: TermMap,
    pub warnings: Vec<StoreWarning>,
    /// The error for the first cell that overwriting the file would discard.
    pub overwrite_error: Option<Error>,
}

/// Parses `content` as a tab-separated `terms.tsv` that has no journal and allows any entity type.
/// Returns the terms sorted by key.
///
/// ```
/// let terms = lexsmith_termbase::parse_terms("term\ttype\n主轴\tPART\n")?;
/// assert_eq!(terms[0].label(), "PART");
/// # Ok::<(), lexsmith_termbase::Error>(())
/// ```
///
/// # Errors
///
/// If a row is invalid.
pub fn parse_terms(content: &str) -> Result<Vec<Term>, Error> {
    let table = TermsTable::new(Path::new(TERMS_FILE_NAME), split_rows(content))?;
    let parsed = table.parse_rows(&TermMap::new(), &EntityTypes::default())?;
    Ok(parsed.terms.into_values().collect())
}

/// Splits tab-separated `content` into its non-blank rows.
fn split_rows(content: &str) -> Vec<TableRow> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .has_headers(false)
        .flexible(true)
        .from_reader(content.as_bytes());
    let rows = reader.into_records().map(|record| {
        let record = record.expect("a flexible reader of a string cannot fail");
        let position = record.position().expect("the reader sets the position");
        // The position of a record is that of any empty lines before it.
        let prefix = content.bytes().skip(position.byte() as usize);
        let line_breaks = prefix.take_while(|byte| matches!(byte, b'\r' | b'\n'));
        TableRow {
            line: position.line() as usize + line_breaks.filter(|&byte| byte == b'\n').count(),
            cells: record.iter().map(str::to_owned).collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
        .collect()
}

impl<'a> TermsTable<'a> {
    /// Reads the file at `path`, or returns `None` if it is missing or blank. Such a file counts as
    /// lost, whereas a header without rows deletes all terms.
    pub fn open(path: &'a Path) -> Result<Option<Self>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let sheets = read_table(path, None)?.into_iter();
        let rows: Vec<TableRow> = sheets.flat_map(|sheet| sheet.rows).collect();
        (!rows.is_empty())
            .then(|| Self::new(path, rows))
            .transpose()
    }

    fn new(path: &'a Path, rows: Vec<TableRow>) -> Result<Self, Error> {
        let (header_index, mapping) = HeaderMapping::find(path, &rows)?.unzip();
        Ok(Self {
            path,
            rows,
            header_index,
            mapping: mapping.unwrap_or_else(HeaderMapping::from_default_order),
        })
    }

    /// Returns the revision that the header names, if any.
    pub fn parse_revision(&self) -> Option<u64> {
        let mut headings = self.rows[self.header_index?].cells.iter();
        headings.find_map(|heading| to_key(heading).strip_prefix(REVISION_PREFIX)?.parse().ok())
    }

    /// Parses the rows. `base_terms` are the terms that the file was written with.
    pub fn parse_rows(
        self,
        base_terms: &TermMap,
        entity_types: &EntityTypes,
    ) -> Result<ParsedTerms, Error> {
        let mut term_rows = Vec::new();
        let mut overwrite_error = None;
        for (index, row) in self.rows.iter().enumerate() {
            let line = row.line;
            let locate_error = |reason| Error::from_row_error(self.path, line, reason);
            let Some(term) = self.parse_row(index, entity_types).map_err(locate_error)? else {
                continue;
            };
            term_rows.push(TermRow { line, term });
            if overwrite_error.is_none()
                && let Some(cell) = self.mapping.find_unstored_cell(row)
            {
                let cell = cell.to_owned();
                overwrite_error = Some(locate_error(TermRowError::UnknownColumn { cell }));
            }
        }
        let mut warnings = restore_converted_cells(self.path, &mut term_rows, base_terms)?;
        let terms = merge_duplicate_keys(self.path, term_rows, &mut warnings)?;
        Ok(ParsedTerms {
            terms,
            warnings,
            overwrite_error,
        })
    }

    /// Parses the row at `index`, or returns `None` if it is a header, a title or a code fence.
    fn parse_row(
        &self,
        index: usize,
        entity_types: &EntityTypes,
    ) -> Result<Option<Term>, TermRowError> {
        let row = &self.rows[index];
        let status = self.mapping.parse_status(row);
        let is_fence = row.cells[0].starts_with("```");
        // Sorting can move terms above the header, so a row with a status is never a title.
        let is_title =
            (Some(index) < self.header_index || is_fence) && !matches!(status, Ok(Some(_)));
        let is_header = self
            .header_index
            .is_some_and(|header_index| self.rows[header_index].cells == row.cells);
        if is_title || is_header {
            return Ok(None);
        }
        let spelling = self.mapping.get_cell(row, TermColumn::Term);
        let status = match status? {
            Some(status) => status,
            None if contains_status_word(spelling) => {
                let cell = spelling.to_owned();
                return Err(TermRowError::MissingTabs { cell });
            }
            None => Status::Accepted,
        };
        let term = self.mapping.parse_term(row, spelling, status, entity_types);
        term.map(Some)
    }
}

/// Returns whether `cell` has a status after a space or a comma, which indicates a row that was
/// typed without tabs.
fn contains_status_word(cell: &str) -> bool {
    let mut words = cell.split([' ', ',', '，', '\u{3000}']).skip(1);
    words.any(|word| matches!(word, "accepted" | "rejected" | "接受" | "拒绝"))
}

/// Merges the compatible `rows` that have the same key. Incompatible rows are an error.
fn merge_duplicate_keys(
    path: &Path,
    rows: Vec<TermRow>,
    warnings: &mut Vec<StoreWarning>,
) -> Result<TermMap, Error> {
    let mut rows_by_key = BTreeMap::new();
    for row in rows {
        let first = match rows_by_key.entry(to_key(&row.term.term)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(row);
                continue;
            }
        };
        let TermRow { line, term } = row;
        if !first.term.is_compatible_with(&term) {
            let reason = TermRowError::ConflictingDuplicate {
                assessment: Box::new(term.to_assessment()),
                term: term.term,
                first_line: first.line,
                first_term: first.term.term.clone(),
                first_assessment: Box::new(first.term.to_assessment()),
            };
            return Err(Error::from_row_error(path, line, reason));
        }
        first.term.merge_from(&term);
        warnings.extend(StoreWarning::from_spellings(&first.term.term, &term.term));
    }
    let rows = rows_by_key.into_iter();
    Ok(rows.map(|(key, row)| (key, row.term)).collect())
}
