//! Reading rows from CSV files, TSV files and workbooks.

mod columns;
mod delimited;
mod header;
mod sheet;
mod sheet_builder;
mod text_rows;
mod workbook;

use std::path::Path;

pub(crate) use self::columns::ColumnMatches;
use self::delimited::DelimitedReader;
pub(crate) use self::header::to_heading_key;
use self::sheet::TableBudget;
pub use self::sheet::{TableRow, TableSheet};
pub(crate) use self::text_rows::{SheetSchema, TableSource, TextRow, TextRowReader};
use self::workbook::read_workbook;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::file_kind::FileKind;

/// Returns whether `path` has the extension of a workbook, a CSV file or a TSV file.
pub fn is_table(path: &Path) -> bool {
    matches!(
        FileKind::from_path(path),
        Some(FileKind::Delimited | FileKind::Workbook)
    )
}

/// Reads every sheet of a workbook, including hidden ones. Any other file is read as one sheet of
/// delimited text.
///
/// # Errors
///
/// If the file cannot be read or parsed, or has more than 20 million cells or 512 MiB of text.
pub fn read_table(path: &Path, encoding: Option<Encoding>) -> Result<Vec<TableSheet>, Error> {
    if FileKind::from_path(path) == Some(FileKind::Workbook) {
        return read_workbook(path);
    }
    let mut budget = TableBudget::default();
    let mut rows = Vec::new();
    for row in DelimitedReader::open(path, encoding)? {
        let row = row?;
        budget
            .consume_cells(row.cells.len(), row.cells.iter().map(String::len).sum())
            .map_err(|reason| Error::from_extraction(path, reason))?;
        rows.push(row);
    }
    let name = String::new();
    Ok(vec![TableSheet { name, rows }])
}
