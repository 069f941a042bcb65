//! Selection of the columns to read, by detection or by request.

use std::collections::BTreeSet;

use super::header::{
    MAX_HEADER_SEARCH_ROWS, find_first_non_title_row, find_header_row, find_metadata_columns,
    is_possible_heading, to_heading_key,
};
use super::sheet::TableRow;
use crate::error::Error;

/// The number of headings that [`Error::ColumnNotFound`] lists.
const MAX_LISTED_HEADINGS: usize = 40;

/// The rows and columns to read from one sheet.
pub(super) struct ColumnSelection {
    /// The header. It is not read, nor are the titles above it or its repetitions below.
    header: Option<TableRow>,
    filter: ColumnFilter,
}

enum ColumnFilter {
    Include(BTreeSet<usize>),
    /// Detection excludes columns, because one that is empty in the sample may have text below it.
    Exclude(BTreeSet<usize>),
}

impl ColumnSelection {
    /// Selects the columns that contain text in `sample`, the first rows of a sheet.
    pub fn detect_text_columns(sample: &[TableRow]) -> Self {
        let header_index = find_header_row(sample);
        Self {
            header: header_index.map(|index| sample[index].clone()),
            filter: ColumnFilter::Exclude(find_metadata_columns(sample, header_index)),
        }
    }

    /// Selects the `requested` columns, each a heading or a number from 1, and records them in
    /// `matches`. Returns `None` if `sample` has none of them.
    pub fn find_columns(
        sample: &[TableRow],
        requested: &[String],
        matches: &mut ColumnMatches,
    ) -> Option<Self> {
        if let Some(index) = find_first_non_title_row(sample) {
            let cells = sample[index].non_blank_cells().map(|(_, cell)| cell.trim());
            matches.add_headings(cells.filter(|cell| is_possible_heading(cell)));
        }
        let header = find_row_with_heading(sample, requested)
            .or_else(|| Some(&sample[find_header_row(sample)?]));
        let column_count = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut columns = BTreeSet::new();
        for name in requested {
            let indices = resolve_column(name, header, column_count);
            if !indices.is_empty() {
                matches.matched_names.insert(name.clone());
            }
            columns.extend(indices);
        }
        (!columns.is_empty()).then(|| Self {
            header: header.cloned(),
            filter: ColumnFilter::Include(columns),
        })
    }

    /// Joins the selected cells of `row` with `\n`. Returns `None` for a title, a header, or a row
    /// whose selected cells are blank.
    pub fn join_cells(&self, row: &TableRow) -> Option<String> {
        if let Some(header) = &self.header
            && (row.line <= header.line || row.non_blank_cells().eq(header.non_blank_cells()))
        {
            return None;
        }
        let is_selected = |column| match &self.filter {
            ColumnFilter::Include(columns) => columns.contains(&column),
            ColumnFilter::Exclude(columns) => !columns.contains(&column),
        };
        let cells: Vec<_> = row
            .non_blank_cells()
            .filter(|&(column, _)| is_selected(column))
            .map(|(_, cell)| cell.trim_end_matches('\0').trim())
            .collect();
        (!cells.is_empty()).then(|| cells.join("\n"))
    }

    pub fn list_heading_keys(&self) -> Vec<String> {
        let headings = self.header.iter().flat_map(|header| &header.cells);
        headings.map(|heading| to_heading_key(heading)).collect()
    }

    /// Returns the heading, or else the number, of each column that detection excluded.
    pub fn list_excluded_columns(&self) -> Vec<String> {
        let ColumnFilter::Exclude(columns) = &self.filter else {
            return Vec::new();
        };
        let headings = self.header.as_ref().map_or_default(|row| &row.cells[..]);
        let to_name = |&column: &usize| match headings.get(column).map_or("", |cell| cell.trim()) {
            "" => (column + 1).to_string(),
            heading => heading.replace('\n', ""),
        };
        columns.iter().map(to_name).collect()
    }
}

/// Returns the row of `sample` that contains one of the `requested` headings.
fn find_row_with_heading<'a>(sample: &'a [TableRow], requested: &[String]) -> Option<&'a TableRow> {
    // A data cell can contain a requested column number.
    if requested.iter().all(|name| name.parse::<usize>().is_ok()) {
        return None;
    }
    let keys = Vec::from_iter(requested.iter().map(|name| to_heading_key(name)));
    // The first non-title row takes precedence, because a title can repeat a heading.
    let preferred_row = find_first_non_title_row(sample).map(|index| &sample[index]);
    let mut rows = preferred_row
        .into_iter()
        .chain(sample.iter().take(MAX_HEADER_SEARCH_ROWS));
    rows.find(|row| {
        let mut cells = row.non_blank_cells();
        cells.any(|(_, cell)| keys.contains(&to_heading_key(cell)))
    })
}

/// Returns the indices of the columns whose heading is `name`, or else of column number `name`.
fn resolve_column(name: &str, header: Option<&TableRow>, column_count: usize) -> Vec<usize> {
    let key = to_heading_key(name);
    let mut indices: Vec<_> = header
        .into_iter()
        .flat_map(TableRow::non_blank_cells)
        .filter_map(|(column, heading)| (to_heading_key(heading) == key).then_some(column))
        .collect();
    if indices.is_empty()
        && let Ok(number) = name.parse()
        && (1..=column_count).contains(&number)
    {
        indices.push(number - 1);
    }
    indices
}

/// The headings of one or more tables, and the requested columns that were found in them.
#[derive(Default)]
pub(crate) struct ColumnMatches {
    headings: Vec<String>,
    matched_names: BTreeSet<String>,
}

impl ColumnMatches {
    pub fn has_headings(&self) -> bool {
        !self.headings.is_empty()
    }

    pub fn merge(&mut self, other: Self) {
        self.add_headings(other.headings.iter().map(String::as_str));
        self.matched_names.extend(other.matched_names);
    }

    /// Fails if one of the `requested` columns is in no table, which usually indicates a typo.
    pub fn check_columns(&self, requested: &[String]) -> Result<(), Error> {
        let is_missing = |name: &&String| !self.matched_names.contains(*name);
        match requested.iter().find(is_missing) {
            Some(column) => Err(Error::ColumnNotFound {
                column: column.clone(),
                headings: self.headings.clone(),
            }),
            None => Ok(()),
        }
    }

    fn add_headings<'a>(&mut self, headings: impl Iterator<Item = &'a str>) {
        for heading in headings {
            if self.headings.len() < MAX_LISTED_HEADINGS
                && !self.headings.iter().any(|existing| existing == heading)
            {
                self.headings.push(heading.to_owned());
            }
        }
    }
}
