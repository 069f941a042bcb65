//! Streaming the text of the selected columns, row by row.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec;

use super::columns::{ColumnMatches, ColumnSelection};
use super::delimited::DelimitedReader;
use super::sheet::{TableRow, TableSheet};
use super::workbook::read_workbook;
use crate::byte_reader::read_file_size;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::file_kind::FileKind;
use crate::skip_warning::SkipWarning;

/// The number of rows from which the columns of a sheet are classified.
const MAX_SAMPLE_ROWS: usize = 200;

/// An open table: a whole workbook, or the first rows of a text file and a reader of the rest.
pub(crate) struct TableSource {
    path: PathBuf,
    file_size: u64,
    sheets: Vec<TableSheet>,
    remaining_rows: Option<DelimitedReader>,
}

impl TableSource {
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, Error> {
        let (sheets, remaining_rows) = if FileKind::from_path(path) == Some(FileKind::Workbook) {
            (read_workbook(path)?, None)
        } else {
            let mut reader = DelimitedReader::open(path, encoding)?;
            let sample = reader.by_ref().take(MAX_SAMPLE_ROWS);
            let sheet = TableSheet {
                name: String::new(),
                rows: sample.collect::<Result<_, _>>()?,
            };
            (vec![sheet], Some(reader))
        };
        Ok(Self {
            path: path.to_owned(),
            file_size: read_file_size(path)?,
            sheets,
            remaining_rows,
        })
    }

    /// Returns the rows that have been loaded so far.
    pub fn sheets(&self) -> &[TableSheet] {
        &self.sheets
    }
}

/// The name of a sheet and the keys of its headings.
#[derive(Debug)]
pub(crate) struct SheetSchema {
    pub name: String,
    pub heading_keys: Vec<String>,
}

pub(crate) struct TextRow {
    pub schema: Arc<SheetSchema>,
    pub row: TableRow,
    /// The selected cells, one per line.
    pub text: String,
}

struct SheetCursor {
    schema: Arc<SheetSchema>,
    selection: ColumnSelection,
    rows: vec::IntoIter<TableRow>,
}

/// An iterator over the rows that have text in a selected column.
pub(crate) struct TextRowReader {
    cursors: VecDeque<SheetCursor>,
    /// The rows of a CSV or TSV file after the sample.
    remaining_rows: Option<DelimitedReader>,
    file_size: u64,
    pub column_matches: ColumnMatches,
    pub skipped: Vec<SkipWarning>,
}

impl TextRowReader {
    /// Selects `columns` in each sheet, or, if `columns` is empty, the columns that contain text.
    pub fn new(source: TableSource, columns: &[String]) -> Self {
        let mut reader = Self {
            cursors: VecDeque::new(),
            remaining_rows: source.remaining_rows,
            file_size: source.file_size,
            column_matches: ColumnMatches::default(),
            skipped: Vec::new(),
        };
        let mut excluded_columns = Vec::new();
        for TableSheet { name, rows } in source.sheets {
            let sample = &rows[..rows.len().min(MAX_SAMPLE_ROWS)];
            let selection = match columns {
                [] => Some(ColumnSelection::detect_text_columns(sample)),
                _ => ColumnSelection::find_columns(sample, columns, &mut reader.column_matches),
            };
            if let Some(selection) = selection {
                let mut column_names = selection.list_excluded_columns();
                column_names.retain(|column_name| !excluded_columns.contains(column_name));
                excluded_columns.extend(column_names);
                let heading_keys = selection.list_heading_keys();
                reader.cursors.push_back(SheetCursor {
                    schema: Arc::new(SheetSchema { name, heading_keys }),
                    selection,
                    rows: rows.into_iter(),
                });
            } else if !rows.is_empty() {
                reader.skipped.push(SkipWarning::Sheet {
                    path: source.path.clone(),
                    name: (!name.is_empty()).then_some(name),
                });
            }
        }
        if !excluded_columns.is_empty() {
            reader.skipped.push(SkipWarning::Columns {
                path: source.path,
                columns: excluded_columns,
            });
        }
        reader
    }

    /// Returns whether any sheet that has not been read yet has a selected column.
    pub fn has_selected_columns(&self) -> bool {
        !self.cursors.is_empty()
    }

    /// Returns the approximate number of stored bytes consumed.
    pub fn position(&self) -> u64 {
        self.remaining_rows
            .as_ref()
            .map_or(self.file_size, DelimitedReader::position)
    }
}

impl Iterator for TextRowReader {
    type Item = Result<TextRow, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let cursor = self.cursors.front_mut()?;
            let loaded_row = cursor.rows.next().map(Ok);
            match loaded_row.or_else(|| self.remaining_rows.as_mut()?.next()) {
                Some(Ok(row)) => {
                    if let Some(text) = cursor.selection.join_cells(&row) {
                        let schema = Arc::clone(&cursor.schema);
                        return Some(Ok(TextRow { schema, row, text }));
                    }
                }
                Some(Err(error)) => return Some(Err(error)),
                None => drop(self.cursors.pop_front()),
            }
        }
    }
}
