//! Streaming of a file as batches of segmented cases.

use std::collections::{BTreeSet, VecDeque};
use std::mem;
use std::path::Path;

use lexsmith_corpus::{Encoding, Record, RecordReader, TableSheet, is_table, read_table};
use rayon::prelude::*;

use crate::batch::CaseBatch;
use crate::case::SourceLocation;
use crate::cue_lists::CueLists;
use crate::error::Error;
use crate::layout::{CasebookLayout, detect_layout};
use crate::normalized_document::{DocumentForm, NormalizedDocument};
use crate::segmentation::SegmentedDocument;
use crate::table::CaseTableHeader;

const DEFAULT_BATCH_CHARS: usize = 1 << 20;
const MAX_BATCH_ROWS: usize = 4096;
const MAX_LAYOUT_SAMPLE_LINES: usize = 5000;

/// An iterator over the batches of one file: a book, one report per line, JSON Lines or a table.
pub struct CasebookReader<'a> {
    cues: &'a CueLists,
    batch_chars: usize,
    input: CasebookInput,
}

enum CasebookInput {
    Text(Box<TextBatcher>),
    Table(TableBatcher),
}

impl<'a> CasebookReader<'a> {
    /// Opens the file at `path`, or standard input if there is none.
    ///
    /// `encoding`, and the `layout` of a text file, are detected unless they are given.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, or is a table that cannot be parsed.
    pub fn open(
        path: Option<&Path>,
        encoding: Option<Encoding>,
        layout: Option<CasebookLayout>,
        cues: &'a CueLists,
    ) -> Result<Self, Error> {
        let file = path.map_or("-".into(), |path| path.display().to_string());
        let input = match path {
            Some(path) if is_table(path) => {
                CasebookInput::Table(TableBatcher::new(file, read_table(path, encoding)?, cues))
            }
            _ => {
                let records = RecordReader::open(path, encoding)?;
                CasebookInput::Text(Box::new(TextBatcher::new(file, records, layout)))
            }
        };
        Ok(Self {
            cues,
            batch_chars: DEFAULT_BATCH_CHARS,
            input,
        })
    }

    /// Sets the approximate number of characters that one batch reads from a text file. A smaller
    /// `batch_chars` uses less memory and allows more frequent progress reports.
    #[must_use]
    pub fn with_batch_chars(self, batch_chars: usize) -> Self {
        Self {
            batch_chars,
            ..self
        }
    }

    /// Returns the column headings that match no cue, in the sheets that are still to be read.
    pub fn list_unknown_columns(&self) -> BTreeSet<&str> {
        match &self.input {
            CasebookInput::Text(_) => BTreeSet::new(),
            CasebookInput::Table(table) => table
                .remaining_sheets
                .iter()
                .filter_map(|(_, header)| header.as_ref())
                .flat_map(CaseTableHeader::iter_unknown_headings)
                .collect(),
        }
    }

    /// Returns the number of bytes read from a text file; 0 for a table or a pipe.
    pub fn bytes_read(&self) -> u64 {
        match &self.input {
            CasebookInput::Text(text) => text
                .records
                .progress()
                .map_or(0, |(completed, _)| completed),
            CasebookInput::Table(_) => 0,
        }
    }
}

impl Iterator for CasebookReader<'_> {
    type Item = Result<CaseBatch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.input {
            CasebookInput::Text(text) => text.read_batch(self.batch_chars, self.cues).transpose(),
            CasebookInput::Table(table) => table.read_batch(self.cues).map(Ok),
        }
    }
}

/// Splits lines of text or of JSON into batches.
struct TextBatcher {
    records: RecordReader,
    layout: Option<CasebookLayout>,
    /// The last cases of the previous batch, which the next lines may continue.
    pending_text: String,
    /// The location of `pending_text`, or of the next line if it is empty.
    location: SourceLocation,
    is_first_batch: bool,
}

impl TextBatcher {
    fn new(file: String, records: RecordReader, layout: Option<CasebookLayout>) -> Self {
        Self {
            records,
            layout,
            pending_text: String::new(),
            location: SourceLocation {
                file,
                line: 1,
                ..SourceLocation::default()
            },
            is_first_batch: true,
        }
    }

    fn read_batch(
        &mut self,
        batch_chars: usize,
        cues: &CueLists,
    ) -> Result<Option<CaseBatch>, Error> {
        // Reading at least as much as is pending keeps the total work linear, even for one long
        // case. A Chinese character has three bytes.
        let min_chars = batch_chars.max(self.pending_text.len() / 3);
        let (mut records, mut char_count) = (Vec::new(), 0);
        while char_count < min_chars
            && let Some(record) = self.records.next().transpose()?
        {
            char_count += record.text.chars().count() + 1;
            records.push(record);
        }
        if records.is_empty() && self.pending_text.is_empty() {
            return Ok(None);
        }
        if self.records.is_json() {
            return Ok(Some(CaseBatch::from_records(
                self.segment_reports(records, cues),
            )));
        }
        let layout = self.layout.get_or_insert_with(|| {
            let sample = records.iter().take(MAX_LAYOUT_SAMPLE_LINES);
            detect_layout(sample.map(|record| record.text.as_str()), cues)
        });
        let documents = match layout {
            CasebookLayout::Lines => self.segment_reports(records, cues),
            CasebookLayout::Book => vec![self.segment_book(&records, char_count < min_chars, cues)],
        };
        Ok(Some(CaseBatch::from_text_file(
            documents,
            mem::take(&mut self.is_first_batch),
        )))
    }

    /// Segments each of `records` separately. Offsets refer to the file, or to a JSON line's text.
    fn segment_reports(&mut self, records: Vec<Record>, cues: &CueLists) -> Vec<SegmentedDocument> {
        let mut reports = Vec::with_capacity(records.len());
        for Record { text, line, .. } in records {
            let origin = SourceLocation {
                line,
                ..self.location.clone()
            };
            if !self.records.is_json() {
                self.location.start_offset += text.chars().count() + 1;
            }
            reports.push((text, origin));
        }
        reports
            .into_par_iter()
            .map(|(text, origin)| segment_report(text, origin, cues))
            .collect()
    }

    /// Segments `pending_text` followed by `lines`. Unless `is_last_batch`, the cases under the
    /// last title may be incomplete, so they become the new `pending_text`.
    fn segment_book(
        &mut self,
        lines: &[Record],
        is_last_batch: bool,
        cues: &CueLists,
    ) -> SegmentedDocument {
        let mut text = mem::take(&mut self.pending_text);
        text.extend(lines.iter().flat_map(|line| [line.text.as_str(), "\n"]));
        let next_location = SourceLocation {
            line: lines.last().map_or(0, |record| record.line + 1),
            start_offset: self.location.start_offset + text.chars().count(),
            ..self.location.clone()
        };
        let origin = mem::replace(&mut self.location, next_location);
        let document = NormalizedDocument::new(text, origin, DocumentForm::Book, cues);
        let mut segmented = SegmentedDocument::new(document, cues);
        if !is_last_batch && let Some(offset) = segmented.resume_offset {
            let (location, remainder) = segmented.document.get_remainder(offset);
            (self.location, self.pending_text) = (location, remainder.to_owned());
            segmented.truncate(offset);
        }
        segmented
    }
}

/// Splits the rows of a table into batches.
struct TableBatcher {
    file: String,
    /// The unread rows of each sheet, with its header if it has one.
    remaining_sheets: VecDeque<(TableSheet, Option<CaseTableHeader>)>,
}

impl TableBatcher {
    fn new(file: String, sheets: Vec<TableSheet>, cues: &CueLists) -> Self {
        let sheets = sheets.into_iter().map(|mut sheet| {
            let header = CaseTableHeader::from_sheet(&sheet, cues);
            if let Some(header) = &header {
                header.expand_ditto_cells(&mut sheet.rows, cues);
            }
            (sheet, header)
        });
        Self {
            file,
            remaining_sheets: sheets.collect(),
        }
    }

    fn read_batch(&mut self, cues: &CueLists) -> Option<CaseBatch> {
        let (sheet, header) = self.remaining_sheets.front_mut()?;
        let header = header.as_ref();
        let rows: Vec<_> = sheet
            .rows
            .drain(..sheet.rows.len().min(MAX_BATCH_ROWS))
            .collect();
        let documents = rows
            .into_par_iter()
            .filter(|row| !header.is_some_and(|header| header.is_header_row(row)))
            .map(|row| {
                let origin = SourceLocation {
                    file: self.file.clone(),
                    sheet: sheet.name.clone(),
                    line: row.line,
                    ..SourceLocation::default()
                };
                match header {
                    Some(header) if header.line < row.line => {
                        header.segment_row(&row, origin, cues)
                    }
                    _ => segment_report(row.cells.join("\n"), origin, cues),
                }
            })
            .collect();
        self.remaining_sheets
            .pop_front_if(|(sheet, _)| sheet.rows.is_empty());
        Some(CaseBatch::from_records(documents))
    }
}

fn segment_report(text: String, origin: SourceLocation, cues: &CueLists) -> SegmentedDocument {
    let document = NormalizedDocument::new(text, origin, DocumentForm::Report, cues);
    SegmentedDocument::new(document, cues)
}
