//! The word2vec text and binary formats, in which pretrained vectors are published.
//!
//! finalfusion's readers for them panic on a duplicate word, and report no line numbers.

use std::io::BufRead;
use std::path::Path;

use lexsmith_corpus::{IoResultExt, RecordReader};
use lexsmith_task::{Activity, Cancelled, TaskContext};

use crate::error::{Error, VectorFileError, VectorRowError};
use crate::vectors::{MAX_DIMENSION, Vectors, VectorsBuilder, WordFilter};

/// The number of bytes after the first word that [`detect_binary_header`] inspects.
const MAX_PROBE_BYTES: usize = 4096;
/// The length to which an error message truncates an invalid field.
const MAX_QUOTED_CHARS: usize = 20;
const PROGRESS_INTERVAL_ROWS: usize = 1 << 14;

/// The first line of a binary file, and the optional first line of a text file.
#[derive(Clone, Copy)]
pub struct Word2VecHeader {
    row_count: usize,
    dimension: usize,
}

impl Word2VecHeader {
    fn parse(line: &str) -> Option<Self> {
        let (row_count, dimension) = line.trim().split_once([' ', '\t'])?;
        let header = Self {
            row_count: row_count.parse().ok()?,
            dimension: dimension.trim().parse().ok()?,
        };
        (1..=MAX_DIMENSION)
            .contains(&header.dimension)
            .then_some(header)
    }

    fn create_truncation_error(self, path: &Path, actual_row_count: usize) -> Error {
        let reason = VectorFileError::Truncated {
            expected: self.row_count,
            actual: actual_row_count,
        };
        Error::from_vector_file_error(path, reason)
    }
}

/// Returns the header of a file that starts with `prefix`, if the file is binary: that is, if a
/// control byte follows the first word.
pub fn detect_binary_header(prefix: &[u8]) -> Option<Word2VecHeader> {
    let (first_line, body) = prefix.split_at(prefix.iter().position(|&byte| byte == b'\n')?);
    let header = Word2VecHeader::parse(str::from_utf8(first_line).ok()?)?;
    body.iter()
        .skip_while(|&&byte| byte != b' ')
        .take(MAX_PROBE_BYTES)
        .any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
        .then_some(header)
}

pub fn read_binary_file(
    path: &Path,
    mut reader: impl BufRead,
    header: Word2VecHeader,
    filter: WordFilter<'_>,
    context: &TaskContext,
) -> Result<Vectors, Error> {
    reader.skip_until(b'\n').map_read_error(path)?;
    let mut builder = VectorsBuilder::new(header.dimension);
    let (mut word, mut vector) = (Vec::new(), vec![0.0_f32; header.dimension]);
    for row in 0..header.row_count {
        word.clear();
        reader.read_until(b' ', &mut word).map_read_error(path)?;
        reader
            .read_exact(bytemuck::cast_slice_mut(&mut vector))
            .map_err(|_| header.create_truncation_error(path, row))?;
        // word2vec truncates a long word, even inside a character. Such a word matches no text.
        if let Ok(word) = str::from_utf8(word.trim_ascii())
            && filter(word)
        {
            builder.push(word, &vector);
        }
        report_row_progress(row + 1, Some(header), context)?;
    }
    Ok(builder.build())
}

pub fn read_text_file(
    path: &Path,
    filter: WordFilter<'_>,
    context: &TaskContext,
) -> Result<Vectors, Error> {
    let (mut header, mut builder, mut row_count) = (None, None, 0);
    let mut vector = Vec::new();
    for (record, line_number) in RecordReader::open(Some(path), None)?.zip(1..) {
        let line = record?.text;
        if line.trim_ascii().is_empty() {
            continue;
        }
        if builder.is_none()
            && let Some(parsed_header) = Word2VecHeader::parse(&line)
        {
            header = Some(parsed_header);
            builder = Some(VectorsBuilder::new(parsed_header.dimension));
            continue;
        }
        let builder =
            builder.get_or_insert_with(|| VectorsBuilder::new(count_trailing_numbers(&line)));
        let to_row_error = |reason| Error::InvalidVectorRow {
            path: path.to_owned(),
            line: line_number,
            reason,
        };
        if header.is_none() && builder.dimension == 1 {
            return Err(to_row_error(VectorRowError::SingleValue));
        }
        row_count += 1;
        report_row_progress(row_count, header, context)?;
        if peek_word(&line).is_some_and(|word| !filter(word)) {
            continue;
        }
        let word = parse_row(&line, builder.dimension, &mut vector).map_err(to_row_error)?;
        if filter(word) {
            builder.push(word, &vector);
        }
    }
    match header {
        Some(header) if row_count < header.row_count => {
            Err(header.create_truncation_error(path, row_count))
        }
        _ => Ok(builder.unwrap_or_else(|| VectorsBuilder::new(0)).build()),
    }
}

/// Checks for cancellation, and periodically reports `row_count` if `header` gives the total.
fn report_row_progress(
    row_count: usize,
    header: Option<Word2VecHeader>,
    context: &TaskContext,
) -> Result<(), Cancelled> {
    match header {
        Some(header) if row_count.is_multiple_of(PROGRESS_INTERVAL_ROWS) => {
            let total = header.row_count.max(row_count);
            context.report_progress(Activity::Reading, row_count as u64, total as u64)
        }
        _ => context.check_cancelled(),
    }
}

/// Returns the word of `line` without parsing its values. That is possible only if the second field
/// is a decimal fraction, and so cannot be part of the word.
fn peek_word(line: &str) -> Option<&str> {
    let mut fields = line.split_ascii_whitespace();
    let word = fields.next()?;
    is_decimal_fraction(fields.next()?).then_some(word)
}

fn is_decimal_fraction(field: &str) -> bool {
    field.contains("0.") && field.parse::<f32>().is_ok()
}

/// Counts the numeric fields at the end of `line`, excluding the first field, which is the word.
fn count_trailing_numbers(line: &str) -> usize {
    let mut fields = line.split_ascii_whitespace();
    fields.next();
    fields
        .rev()
        .take_while(|field| field.parse::<f32>().is_ok())
        .count()
}

/// Parses the last `dimension` fields of `line` into `vector`, and returns the rest as the word.
/// Parsing proceeds from the right because the word may contain spaces.
fn parse_row<'a>(
    line: &'a str,
    dimension: usize,
    vector: &mut Vec<f32>,
) -> Result<&'a str, VectorRowError> {
    if !(1..=MAX_DIMENSION).contains(&dimension) {
        return Err(VectorRowError::InvalidDimension {
            max_dimension: MAX_DIMENSION,
        });
    }
    vector.clear();
    let mut remainder = line;
    while vector.len() < dimension {
        let field;
        (remainder, field) = split_last_field(remainder).ok_or(VectorRowError::TooFewValues {
            expected: dimension,
            actual: vector.len(),
        })?;
        let value = field.parse().ok().filter(|value: &f32| value.is_finite());
        vector.push(value.ok_or_else(|| VectorRowError::InvalidValue {
            expected: dimension,
            field: field.chars().take(MAX_QUOTED_CHARS).collect(),
        })?);
    }
    // `SIEMENS 802` is a valid word, but a trailing decimal fraction is an extra value.
    if split_last_field(remainder).is_some_and(|(_, field)| is_decimal_fraction(field)) {
        return Err(VectorRowError::TooManyValues {
            expected: dimension,
        });
    }
    vector.reverse();
    Ok(remainder.trim_ascii())
}

fn split_last_field(text: &str) -> Option<(&str, &str)> {
    text.trim_ascii_end().rsplit_once([' ', '\t'])
}
