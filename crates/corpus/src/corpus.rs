//! A corpus as a stream of documents.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use lexsmith_task::TaskContext;

use crate::byte_reader::read_file_size;
use crate::discovery::discover_files;
use crate::error::Error;
use crate::file_kind::FileKind;
use crate::line_reader::LineReader;
use crate::options::CorpusOptions;
use crate::probe::probe_files;
use crate::record_reader::RecordReader;
use crate::skip_warning::{SkipWarning, summarize_warnings};
use crate::table::{ColumnMatches, TableSource, TextRowReader};
use crate::text_cache::CachedText;

/// The size at which a text file is split, at the next line ending, to bound memory use.
const MAX_DOCUMENT_BYTES: usize = 8 << 20;

/// A text file, a table row or a JSON line. In a corpus of one text file, it is a paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The original text, which is never blank. A table row has one cell per line.
    pub text: String,
    /// The number of bytes read so far, out of [`Corpus::byte_count`].
    pub bytes_read: u64,
    /// The index of its file in [`Corpus::files`].
    pub file_index: usize,
    /// The number, from 1, of the line, paragraph or row at which it starts.
    pub line: usize,
    /// Whether it is a row or a JSON line. If so, all of `text` is on `line`, even if it contains
    /// line breaks.
    pub is_record: bool,
}

impl Document {
    fn from_record(text: String, line: usize, bytes_read: u64) -> Self {
        Self {
            text,
            bytes_read,
            file_index: 0,
            line,
            is_record: true,
        }
    }
}

/// The documents in a set of files and directories.
#[derive(Debug)]
pub struct Corpus {
    paths: Vec<PathBuf>,
    /// One entry for each of `paths`.
    entries: Vec<CorpusEntry>,
    skipped: Vec<SkipWarning>,
    options: CorpusOptions,
}

#[derive(Debug)]
struct CorpusEntry {
    display_name: String,
    byte_count: u64,
    cached_text: Option<CachedText>,
}

/// The documents of one file, with `file_index` 0 and `bytes_read` relative to that file.
type DocumentStream = Box<dyn Iterator<Item = Result<Document, Error>> + Send>;

impl Corpus {
    /// Searches `paths` recursively and opens every file, reporting progress in files.
    ///
    /// Unreadable files are listed in [`skipped`](Self::skipped), which the caller can pass to
    /// [`emit_skip_warnings`](crate::emit_skip_warnings).
    ///
    /// # Errors
    ///
    /// If a path is inaccessible, a text file cannot be decoded, no table has one of
    /// `options.columns`, no file is readable, or `context` is cancelled.
    pub fn open(
        paths: &[PathBuf],
        options: &CorpusOptions,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let files = discover_files(paths, options.exclusion.as_deref(), context)?;
        let probes = probe_files(&files, options, context)?;
        let mut corpus = Self {
            paths: Vec::new(),
            entries: Vec::new(),
            skipped: Vec::new(),
            options: options.clone(),
        };
        let mut column_matches = ColumnMatches::default();
        for (file, probe) in files.into_iter().zip(probes) {
            if probe.is_included {
                corpus.entries.push(CorpusEntry {
                    display_name: file.display_name,
                    byte_count: read_file_size(&file.path)?,
                    cached_text: probe.cached_text,
                });
                corpus.paths.push(file.path);
            }
            corpus.skipped.extend(probe.skipped);
            column_matches.merge(probe.column_matches);
        }
        // If no file could be opened, `NoDocuments` is more useful than `ColumnNotFound`.
        if !corpus.paths.is_empty() || column_matches.has_headings() {
            column_matches.check_columns(&options.columns)?;
        }
        if corpus.paths.is_empty() {
            return Err(Error::NoDocuments {
                paths: paths.to_vec(),
                skipped: summarize_warnings(&corpus.skipped),
            });
        }
        Ok(corpus)
    }

    /// Returns the paths of the files that are read, in reading order.
    pub fn files(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Returns the path of a file relative to the directory in which it was found.
    ///
    /// # Panics
    ///
    /// If `file_index` is not an index of [`files`](Self::files).
    pub fn display_name(&self, file_index: usize) -> &str {
        &self.entries[file_index].display_name
    }

    /// Returns the files, and the parts of files, that are not read.
    pub fn skipped(&self) -> &[SkipWarning] {
        &self.skipped
    }

    /// Returns the total stored size of [`files`](Self::files).
    pub fn byte_count(&self) -> u64 {
        self.entries.iter().map(|entry| entry.byte_count).sum()
    }

    /// Returns an iterator over all documents, which has one file open at a time.
    pub fn documents(&self) -> impl Iterator<Item = Result<Document, Error>> + Send {
        let mut next_file_offset = 0;
        let entries = self.entries.iter().enumerate();
        let documents = entries.flat_map(move |(file_index, entry)| {
            let file_offset = next_file_offset;
            next_file_offset += entry.byte_count;
            let stream = self.open_file(file_index);
            let stream = stream.unwrap_or_else(|error| Box::new(iter::once(Err(error))));
            stream.map(move |result| {
                result.map(|document| Document {
                    bytes_read: file_offset + document.bytes_read,
                    file_index,
                    ..document
                })
            })
        });
        documents
            .filter(|result| !matches!(result, Ok(document) if document.text.trim().is_empty()))
    }

    fn open_file(&self, file_index: usize) -> Result<DocumentStream, Error> {
        let (path, entry) = (&*self.paths[file_index], &self.entries[file_index]);
        let encoding = self.options.encoding;
        let min_document_bytes = match self.paths.len() {
            1 => 0,
            _ => MAX_DOCUMENT_BYTES,
        };
        Ok(match (&entry.cached_text, FileKind::from_path(path)) {
            (Some(CachedText::Paragraphs(text)), _) => {
                let reader = LineReader::from_extracted_text(path, Arc::clone(text))?;
                stream_lines(reader, min_document_bytes)
            }
            (Some(CachedText::Rows(rows)), _) => {
                stream_cached_rows(Arc::clone(rows), entry.byte_count)
            }
            (None, Some(FileKind::JsonLines)) => {
                stream_records(RecordReader::open(Some(path), encoding)?)
            }
            (None, Some(FileKind::Delimited | FileKind::Workbook)) => {
                let source = TableSource::open(path, encoding)?;
                stream_rows(TextRowReader::new(source, &self.options.columns))
            }
            (None, _) => stream_lines(LineReader::open(Some(path), encoding)?, min_document_bytes),
        })
    }
}

/// Joins consecutive lines until a document has `min_document_bytes`. With 0, each line is one.
fn stream_lines(mut reader: LineReader, min_document_bytes: usize) -> DocumentStream {
    Box::new(iter::from_fn(move || {
        Some(reader.next()?.and_then(|mut text| {
            let first_line = reader.line_number();
            while text.len() < min_document_bytes
                && let Some(line) = reader.next()
            {
                text.push('\n');
                text.push_str(&line?);
            }
            Ok(Document {
                text,
                bytes_read: LineReader::position(&reader),
                file_index: 0,
                line: first_line,
                is_record: false,
            })
        }))
    }))
}

fn stream_records(mut reader: RecordReader) -> DocumentStream {
    Box::new(iter::from_fn(move || {
        let result = reader.next()?;
        let bytes_read = RecordReader::position(&reader);
        Some(result.map(|record| Document::from_record(record.text, record.line, bytes_read)))
    }))
}

fn stream_rows(mut reader: TextRowReader) -> DocumentStream {
    Box::new(iter::from_fn(move || {
        let result = reader.next()?;
        let bytes_read = TextRowReader::position(&reader);
        Some(result.map(|entry| Document::from_record(entry.text, entry.row.line, bytes_read)))
    }))
}

/// Streams the `rows` of a workbook, dividing `file_size` evenly among them.
fn stream_cached_rows(rows: Arc<[(usize, String)]>, file_size: u64) -> DocumentStream {
    Box::new((0..rows.len()).map(move |index| {
        let (line, text) = rows[index].clone();
        let bytes_read = file_size * (index as u64 + 1) / rows.len() as u64;
        Ok(Document::from_record(text, line, bytes_read))
    }))
}
