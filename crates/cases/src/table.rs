//! Segmentation of a table's rows into cases, by the headings of its columns.

use lexsmith_corpus::{TableRow, TableSheet};
use lexsmith_text::{Span, to_key};

use crate::case::{SectionKind, SourceLocation};
use crate::case_sections::{CaseSections, SectionRange};
use crate::cue_lists::CueLists;
use crate::normalized_document::{DocumentForm, NormalizedDocument};
use crate::segmentation::SegmentedDocument;

/// The number of rows that are searched for the header, which titles and notes may precede.
const MAX_HEADER_SEARCH_ROWS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
enum CaseColumn {
    Number,
    Section(SectionKind),
    Unknown,
}

/// The header row of a table that has a symptom column.
pub struct CaseTableHeader {
    pub line: usize,
    cells: Vec<String>,
    columns: Vec<CaseColumn>,
}

impl CaseTableHeader {
    /// Returns the first row of `sheet` that has a symptom heading.
    pub fn from_sheet(sheet: &TableSheet, cues: &CueLists) -> Option<Self> {
        let mut candidates = sheet
            .rows
            .iter()
            .take(MAX_HEADER_SEARCH_ROWS)
            .map(|row| Self {
                line: row.line,
                cells: row.cells.clone(),
                columns: row
                    .cells
                    .iter()
                    .map(|cell| classify_column(cell, cues))
                    .collect(),
            });
        candidates.find(|header| {
            header
                .columns
                .contains(&CaseColumn::Section(SectionKind::Symptom))
        })
    }

    /// Returns the headings that are not blank and match no cue.
    pub fn iter_unknown_headings(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .zip(&self.columns)
            .filter(|&(_, &column)| column == CaseColumn::Unknown)
            .map(|(cell, _)| cell.trim())
            .filter(|heading| !heading.is_empty())
    }

    /// Replaces each 同上 below the header with the cell above it.
    pub fn expand_ditto_cells(&self, rows: &mut [TableRow], cues: &CueLists) {
        let mut data_rows = rows
            .iter_mut()
            .filter(|row| row.line > self.line && !self.is_header_row(row));
        let Some(mut previous_row) = data_rows.next() else {
            return;
        };
        for row in data_rows {
            for (cell, cell_above) in row.cells.iter_mut().zip(&previous_row.cells) {
                if cues.same_device.has_word(&to_key(cell)) {
                    cell.clone_from(cell_above);
                }
            }
            previous_row = row;
        }
    }

    /// Returns whether `row` is this header or a repetition of it.
    pub fn is_header_row(&self, row: &TableRow) -> bool {
        row.cells == self.cells
    }

    /// Segments `row` as one case. The cells of unknown columns, such as a date, are unassigned.
    pub fn segment_row(
        &self,
        row: &TableRow,
        origin: SourceLocation,
        cues: &CueLists,
    ) -> SegmentedDocument {
        let document =
            NormalizedDocument::new(row.cells.join("\n"), origin, DocumentForm::Report, cues);
        let mut case = CaseSections {
            range: 0..document.text.len(),
            ..CaseSections::default()
        };
        let mut unassigned_ranges = Vec::new();
        let mut cell_start = 0;
        for (index, cell) in row.cells.iter().enumerate() {
            let span = Span::new(cell_start, cell_start + cell.chars().count());
            cell_start = span.end + 1;
            let range = match document.to_byte_range(span) {
                Some(range) if document.has_words(range.clone()) => document.trim_whitespace(range),
                _ => continue,
            };
            match self.columns.get(index) {
                Some(CaseColumn::Number) => case.number = document.extract_clean_text(range),
                Some(&CaseColumn::Section(kind))
                    if !cues.blank_cell.has_word(&document.text[range.clone()]) =>
                {
                    case.sections.push(SectionRange::new(kind, range));
                }
                _ => unassigned_ranges.push(range),
            }
        }
        case.split_off_analysis(&document, cues);
        if !case.has_section(SectionKind::Symptom) && !case.has_diagnosis() {
            return SegmentedDocument::from_unassigned(document);
        }
        SegmentedDocument {
            document,
            cases: vec![case],
            unassigned_ranges,
            resume_offset: None,
        }
    }
}

fn classify_column(heading: &str, cues: &CueLists) -> CaseColumn {
    let key = to_key(heading);
    // Removes annotations such as those of 故障现象(必填): and *故障现象.
    let name = key
        .split('(')
        .next()
        .unwrap_or_default()
        .replace(['*', ':', '\n', ' '], "");
    if cues.number_heading.has_word(&name) {
        CaseColumn::Number
    } else {
        cues.get_section_kind(&name)
            .map_or(CaseColumn::Unknown, CaseColumn::Section)
    }
}
