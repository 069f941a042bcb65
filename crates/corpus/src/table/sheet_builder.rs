//! Sparse accumulation of the cells of a workbook, so that a distant cell allocates only its row.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use calamine::{Data, Dimensions};

use super::sheet::{TableBudget, TableRow};
use crate::extraction_error::ExtractionError;

/// Rows are padded to the length of the longest row that has at most this many cells.
const MAX_PADDED_COLUMNS: usize = 64;
/// The number of rows in which a two-level header can start.
const MAX_GROUP_HEADER_ROWS: usize = 4;

/// Builds the sheets of one workbook in turn, within one budget.
#[derive(Default)]
pub(super) struct SheetBuilder {
    /// The cells of the current sheet, by row index.
    rows: BTreeMap<usize, Vec<String>>,
    budget: TableBudget,
}

impl SheetBuilder {
    pub fn set_cell(
        &mut self,
        row: usize,
        column: usize,
        value: &Data,
    ) -> Result<(), ExtractionError> {
        let text = format_cell(value);
        if !text.is_empty() {
            let cells = self.rows.entry(row).or_default();
            let added_count = (column + 1).saturating_sub(cells.len());
            self.budget.consume_cells(added_count, text.len())?;
            cells.resize(cells.len() + added_count, String::new());
            cells[column] = text;
        }
        Ok(())
    }

    /// Copies the value of each of `merged_ranges` to the first column of its other non-empty
    /// rows. Ranges that start in the upper row of a two-level header are not copied.
    pub fn fill_merged_cells(
        &mut self,
        merged_ranges: &[Dimensions],
    ) -> Result<(), ExtractionError> {
        let group_header_rows: BTreeSet<_> = merged_ranges
            .iter()
            .filter(|range| self.is_group_heading(range))
            .map(|range| range.start.0)
            .collect();
        for range in merged_ranges {
            if group_header_rows.contains(&range.start.0) {
                continue;
            }
            let [top, bottom, column] =
                [range.start.0, range.end.0, range.start.1].map(|index| index as usize);
            let text = self.rows.get(&top).and_then(|cells| cells.get(column));
            let value = Data::String(text.cloned().unwrap_or_default());
            let rows_below = self.rows.range(top..).skip(1).map(|(&row, _)| row);
            for row in Vec::from_iter(rows_below.take_while(|&row| row <= bottom)) {
                // Counting each copy bounds the time that overlapping ranges take.
                self.budget.consume_cells(1, 0)?;
                self.set_cell(row, column, &value)?;
            }
        }
        Ok(())
    }

    /// Returns whether the merged `range` is near the top, and directly above several subheadings.
    fn is_group_heading(&self, range: &Dimensions) -> bool {
        let row = range.start.0 as usize;
        let columns = range.start.1 as usize..=range.end.1 as usize;
        let cells_below = self
            .rows
            .get(&(row + 1))
            .and_then(|cells| cells.get(columns));
        let subheadings = cells_below
            .into_iter()
            .flatten()
            .filter(|cell| !cell.is_empty());
        row < MAX_GROUP_HEADER_ROWS && subheadings.count() > 1
    }

    /// Returns the padded rows of the current sheet, and starts the next sheet.
    pub fn take_rows(&mut self) -> Result<Vec<TableRow>, ExtractionError> {
        let lengths = self.rows.values().map(Vec::len);
        let padded_length = lengths.filter(|&length| length <= MAX_PADDED_COLUMNS).max();
        let mut rows = Vec::new();
        for (index, mut cells) in mem::take(&mut self.rows) {
            let padding = padded_length.unwrap_or(0).saturating_sub(cells.len());
            self.budget.consume_cells(padding, 0)?;
            cells.resize(cells.len() + padding, String::new());
            rows.extend(TableRow::from_cells(index + 1, cells));
        }
        Ok(rows)
    }
}

fn format_cell(value: &Data) -> String {
    match value {
        // `Display` would print the serial number of a date.
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        _ => value.to_string(),
    }
}
