//! Tables in memory, and the limit on their size.

use crate::extraction_error::ExtractionError;
use crate::limits::{ByteBudget, MAX_CELLS};

/// A non-blank row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    /// The line number in a text file, or the row number in a workbook, from 1.
    pub line: usize,
    /// The cells, starting at the first column. Rows may differ in length.
    pub cells: Vec<String>,
}

impl TableRow {
    /// Creates a row, or returns `None` if all `cells` are blank.
    pub(super) fn from_cells(line: usize, cells: Vec<String>) -> Option<Self> {
        let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
        (!is_blank).then_some(Self { line, cells })
    }

    /// Returns the column index and the text of each non-blank cell.
    pub(super) fn non_blank_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(String::as_str).enumerate();
        cells.filter(|(_, cell)| !cell.trim().is_empty())
    }
}

/// One sheet of a workbook, or a whole CSV or TSV file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSheet {
    /// The name of the sheet, which is empty for CSV and TSV.
    pub name: String,
    /// The non-blank rows, including any titles and the header.
    pub rows: Vec<TableRow>,
}

/// Counts the cells and the text of one table, up to their limits.
#[derive(Default)]
pub(super) struct TableBudget {
    cell_count: usize,
    text_budget: ByteBudget,
}

impl TableBudget {
    /// Adds `cell_count` cells, which contain `byte_count` bytes of text in total.
    pub fn consume_cells(
        &mut self,
        cell_count: usize,
        byte_count: usize,
    ) -> Result<(), ExtractionError> {
        self.cell_count = self.cell_count.saturating_add(cell_count);
        (self.cell_count <= MAX_CELLS).ok_or(ExtractionError::TooManyCells {
            max_cells: MAX_CELLS,
        })?;
        self.text_budget.consume_bytes(byte_count)
    }
}
