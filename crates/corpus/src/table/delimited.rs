//! Streaming the rows of a CSV or TSV file.

use std::io::{self, BufRead, Chain, Read, Take};
use std::path::{Path, PathBuf};

use csv_nose::Sniffer;

use super::sheet::TableRow;
use crate::decoder::TextDecoder;
use crate::encoding::Encoding;
use crate::error::{Error, IoResultExt};
use crate::file_kind::get_extension;
use crate::limits::{MAX_COLUMNS, MAX_LINE_BYTES, MAX_LINE_MIB};
use crate::line_error::InputLineError;

const DELIMITERS: [u8; 4] = *b",\t;|";
const SNIFF_SAMPLE_BYTES: usize = 32 << 10;
const MAX_ROW_BYTES: u64 = MAX_LINE_BYTES as u64;

/// A row that is appended to the input, and that no real table contains. If it is parsed as part
/// of a cell, a quote is unclosed, which the `csv` crate does not report.
const SENTINEL_ROW: &str = "\n\u{FFFF}\0\n";

/// An iterator over non-blank rows. It ends after the first error.
pub(super) struct DelimitedReader {
    path: PathBuf,
    reader: csv::Reader<Chain<Take<TextDecoder>, &'static [u8]>>,
    has_failed: bool,
}

impl DelimitedReader {
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, Error> {
        let mut decoder = TextDecoder::open(path, encoding)?;
        let prefix = decoder.fill_buf().map_read_error(path)?;
        let reader = csv::ReaderBuilder::new()
            .delimiter(detect_delimiter(path, prefix))
            .has_headers(false)
            .flexible(true)
            .from_reader(decoder.take(MAX_ROW_BYTES).chain(SENTINEL_ROW.as_bytes()));
        Ok(Self {
            path: path.to_owned(),
            reader,
            has_failed: false,
        })
    }

    /// Returns the approximate number of stored bytes consumed.
    pub fn position(&self) -> u64 {
        let (input, _) = self.reader.get_ref().get_ref();
        input.get_ref().position()
    }

    fn read_row(&mut self) -> Result<Option<TableRow>, Error> {
        while let Some(record) = self.reader.records().next() {
            let path = self.path.as_path();
            let record = record.map_err(to_io_error).map_read_error(path)?;
            let content = record.as_slice();
            // Count back from the reader's line: `record.position()` is that of the first of any
            // blank lines before the record. `line` also counts the record's own terminator, which
            // is absent only if a quote is unclosed.
            let line = self.reader.position().line() as usize - content.matches('\n').count();
            let (input, _) = self.reader.get_mut().get_mut();
            if let Err(reason) = check_row_size(input.limit(), record.len()) {
                let line = record
                    .position()
                    .map_or(line, |start| start.line() as usize);
                return Err(Error::from_line(path, line, reason));
            }
            input.set_limit(MAX_ROW_BYTES);
            if content == SENTINEL_ROW.trim() && input.get_ref().buffer().is_empty() {
                break;
            }
            if content.ends_with(SENTINEL_ROW) {
                return Err(Error::from_line(path, line, InputLineError::UnclosedQuote));
            }
            let cells = record.iter().map(str::to_owned).collect();
            if let Some(row) = TableRow::from_cells(line - 1, cells) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl Iterator for DelimitedReader {
    type Item = Result<TableRow, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let result = self.read_row();
        self.has_failed = result.is_err();
        result.transpose()
    }
}

fn check_row_size(remaining_bytes: u64, cell_count: usize) -> Result<(), InputLineError> {
    (remaining_bytes > 0).ok_or(InputLineError::RowTooLong {
        max_mib: MAX_LINE_MIB,
    })?;
    (cell_count <= MAX_COLUMNS).ok_or(InputLineError::TooManyColumns {
        max_columns: MAX_COLUMNS,
    })
}

/// Unwraps an I/O error. `From` would wrap it again, which hides the diagnostic in its payload.
fn to_io_error(error: csv::Error) -> io::Error {
    if !error.is_io_error() {
        return error.into();
    }
    match error.into_kind() {
        csv::ErrorKind::Io(source) => source,
        _ => unreachable!("`is_io_error` guarantees the kind"),
    }
}

/// Detects the delimiter of the file at `path`, whose decoded content starts with `prefix`.
fn detect_delimiter(path: &Path, prefix: &[u8]) -> u8 {
    let sample = &prefix[..prefix.len().min(SNIFF_SAMPLE_BYTES)];
    let is_tsv = get_extension(path) == "tsv";
    let default_delimiter = if is_tsv { b'\t' } else { b',' };
    let has_alternative = DELIMITERS
        .iter()
        .any(|delimiter| *delimiter != default_delimiter && sample.contains(delimiter));
    if !has_alternative || (is_tsv && sample.contains(&default_delimiter)) {
        return default_delimiter;
    }
    // Restricting the sniffer's quote character to `"` makes it split some single-column files.
    let metadata = Sniffer::new().sniff_bytes(sample);
    // The sniffer also tries spaces and slashes, which would split terms such as I/O模块.
    metadata
        .ok()
        .map(|metadata| metadata.dialect.delimiter)
        .filter(|delimiter| DELIMITERS.contains(delimiter))
        .unwrap_or(default_delimiter)
}
