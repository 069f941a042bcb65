//! Reading records from one file or from standard input.

use std::path::Path;

use crate::encoding::Encoding;
use crate::error::Error;
use crate::file_kind::{FileKind, get_extension};
use crate::line_reader::LineReader;
use crate::record::Record;
use crate::signature::is_json_object_start;
use crate::skip_warning::SkipWarning;
use crate::table::{ColumnMatches, TableSource, TextRowReader, is_table};

/// An iterator over records: lines of text, JSON Lines with a `text` field, the paragraphs of a
/// document, or the rows of a table.
///
/// A blank line is an empty record in plain text, and is skipped in JSON Lines.
pub struct RecordReader {
    source: RecordSource,
    /// Decided by the extension, or else by the first non-blank line.
    is_json: Option<bool>,
    /// `None` for a pipe or a terminal.
    file_size: Option<u64>,
    /// An error that is returned after the batch of records that precede it.
    deferred_error: Option<Error>,
}

enum RecordSource {
    Lines(Box<LineReader>),
    Table(Box<TextRowReader>),
}

impl RecordReader {
    /// Opens the text file or the document at `path`, or standard input if `path` is `None`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, is an archive, or is a document without extractable text.
    pub fn open(path: Option<&Path>, encoding: Option<Encoding>) -> Result<Self, Error> {
        let reader = LineReader::open(path, encoding)?;
        let is_json = path.and_then(|path| match FileKind::from_path(path) {
            Some(FileKind::RichText) => Some(false),
            Some(FileKind::JsonLines) => Some(true),
            _ => (get_extension(path) == "json").then_some(true),
        });
        Ok(Self {
            is_json,
            ..Self::new(RecordSource::Lines(Box::new(reader)), path)
        })
    }

    /// Like [`open`](Self::open), but also opens a table, which has one record per row.
    ///
    /// The text of a row has one line for each of `columns`, or, if `columns` is empty, for each
    /// column that contains text. Its fields are `row` and, in a workbook, `sheet`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened or parsed, or lacks one of `columns`.
    pub fn open_with_columns(
        path: Option<&Path>,
        encoding: Option<Encoding>,
        columns: &[String],
    ) -> Result<Self, Error> {
        let Some(table_path) = path.filter(|path| is_table(path)) else {
            ColumnMatches::default().check_columns(columns)?;
            return Self::open(path, encoding);
        };
        let reader = TextRowReader::new(TableSource::open(table_path, encoding)?, columns);
        reader.column_matches.check_columns(columns)?;
        Ok(Self::new(RecordSource::Table(Box::new(reader)), path))
    }

    fn new(source: RecordSource, path: Option<&Path>) -> Self {
        let metadata = path.and_then(|path| path.metadata().ok());
        Self {
            source,
            is_json: None,
            file_size: metadata.and_then(|metadata| metadata.is_file().then_some(metadata.len())),
            deferred_error: None,
        }
    }

    /// Returns the pages, sheets and columns that are not read.
    pub fn skipped(&self) -> &[SkipWarning] {
        match &self.source {
            RecordSource::Lines(reader) => reader.skipped_pages(),
            RecordSource::Table(reader) => &reader.skipped,
        }
    }

    /// Reads records until they have `max_chars` characters. An empty batch is the end of input.
    ///
    /// A batch ends early if a pipe or a terminal has no further line yet.
    ///
    /// # Errors
    ///
    /// If the first line of the batch cannot be read or parsed. An invalid later line ends the
    /// batch, and the next call returns its error.
    pub fn read_batch(&mut self, max_chars: usize) -> Result<Vec<Record>, Error> {
        let mut batch = Vec::new();
        let mut char_count = 0;
        while let Some(result) = self.next() {
            match result {
                Ok(record) => {
                    char_count += record.text.chars().count() + 1;
                    batch.push(record);
                }
                Err(error) if batch.is_empty() => return Err(error),
                Err(error) => {
                    self.deferred_error = Some(error);
                    break;
                }
            }
            if char_count >= max_chars || self.would_block() {
                break;
            }
        }
        Ok(batch)
    }

    /// Returns whether the input has been identified as JSON Lines.
    pub fn is_json(&self) -> bool {
        self.is_json == Some(true)
    }

    /// Returns `(completed, total)` in bytes, or `None` if the input is not a regular file.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.file_size.map(|total| (self.position(), total))
    }

    /// Returns the approximate number of stored bytes consumed.
    pub(crate) fn position(&self) -> u64 {
        match &self.source {
            RecordSource::Lines(reader) => LineReader::position(reader),
            RecordSource::Table(reader) => TextRowReader::position(reader),
        }
    }

    fn would_block(&self) -> bool {
        self.file_size.is_none()
            && matches!(&self.source, RecordSource::Lines(reader) if !reader.has_buffered_line())
    }

    fn read_record(&mut self) -> Result<Option<Record>, Error> {
        let reader = match &mut self.source {
            RecordSource::Lines(reader) => reader,
            RecordSource::Table(reader) => {
                return Ok(reader.next().transpose()?.map(Record::from_row));
            }
        };
        while let Some(line) = reader.next().transpose()? {
            let is_blank = line.trim().is_empty();
            if !is_blank {
                self.is_json
                    .get_or_insert_with(|| is_json_object_start(&line));
            }
            let mut record = match self.is_json {
                Some(true) if is_blank => continue,
                // Concatenated files contain the byte order mark of each.
                Some(true) => Record::from_json(line.trim_start_matches('\u{FEFF}'))
                    .map_err(|reason| reader.create_line_error(reason))?,
                _ => Record::new(line),
            };
            record.line = reader.line_number();
            return Ok(Some(record));
        }
        Ok(None)
    }
}

impl Iterator for RecordReader {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let deferred_error = self.deferred_error.take().map(Err);
        deferred_error.or_else(|| self.read_record().transpose())
    }
}
