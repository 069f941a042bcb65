//! Reading numbered lines from a file or from standard input.

use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use crate::byte_reader::read_file_size;
use crate::decoder::TextDecoder;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::extract::extract_text;
use crate::extraction_error::ExtractionError;
use crate::file_kind::FileKind;
use crate::input_path::InputPath;
use crate::limits::{MAX_LINE_BYTES, MAX_LINE_MIB};
use crate::line_error::InputLineError;
use crate::skip_warning::SkipWarning;

/// An iterator over lines, without their line endings. It ends after the first error.
///
/// The lines of a Word, PDF or HTML document are its paragraphs.
pub struct LineReader {
    path: InputPath,
    decoder: TextDecoder,
    line_number: usize,
    has_failed: bool,
    /// For extracted text, the size of the file and the size of the text, in bytes.
    extraction_sizes: Option<(u64, u64)>,
    skipped_pages: Vec<SkipWarning>,
}

impl LineReader {
    /// Opens the file at `path`, or standard input if `path` is `None`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, is an archive, or is a document without extractable text.
    pub fn open(path: Option<&Path>, encoding: Option<Encoding>) -> Result<Self, Error> {
        let Some(path) = path else {
            let decoder = TextDecoder::from_reader(io::stdin(), encoding);
            return Ok(Self::new(InputPath::StandardInput, decoder));
        };
        match FileKind::from_path(path) {
            Some(FileKind::RichText) => {
                let (text, skipped_pages) = extract_text(path, encoding)?.into_text(path)?;
                Ok(Self {
                    skipped_pages,
                    ..Self::from_extracted_text(path, text)?
                })
            }
            Some(FileKind::Archive) => Err(Error::from_extraction(path, ExtractionError::Archive)),
            _ => Ok(Self::new(path.into(), TextDecoder::open(path, encoding)?)),
        }
    }

    /// Creates a reader of the UTF-8 `text` that was extracted from the file at `path`.
    pub(crate) fn from_extracted_text(path: &Path, text: Arc<[u8]>) -> Result<Self, Error> {
        let extraction_sizes = Some((read_file_size(path)?, text.len() as u64));
        let decoder = TextDecoder::from_reader(Cursor::new(text), Some(Encoding::UTF_8));
        Ok(Self {
            extraction_sizes,
            ..Self::new(path.into(), decoder)
        })
    }

    fn new(path: InputPath, decoder: TextDecoder) -> Self {
        Self {
            path,
            decoder,
            line_number: 0,
            has_failed: false,
            extraction_sizes: None,
            skipped_pages: Vec::new(),
        }
    }

    /// Returns the path of the input, for messages.
    pub fn path(&self) -> &InputPath {
        &self.path
    }

    /// Returns the number, from 1, of the line that was read last.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    pub(crate) fn skipped_pages(&self) -> &[SkipWarning] {
        &self.skipped_pages
    }

    /// Returns the approximate number of stored bytes consumed.
    pub(crate) fn position(&self) -> u64 {
        let position = self.decoder.position();
        match self.extraction_sizes {
            Some((file_size, text_size)) => position * file_size / text_size.max(1),
            None => position,
        }
    }

    /// Returns whether a non-blank line can be read without blocking.
    pub(crate) fn has_buffered_line(&self) -> bool {
        self.decoder.buffer().trim_ascii_start().contains(&b'\n')
    }

    /// Creates an error for the line that was read last.
    pub(crate) fn create_line_error(&self, reason: InputLineError) -> Error {
        Error::from_line(self.path.clone(), self.line_number, reason)
    }

    fn read_line(&mut self) -> Result<Option<String>, Error> {
        let mut line = Vec::new();
        let byte_count = (&mut self.decoder)
            .take(MAX_LINE_BYTES as u64)
            .read_until(b'\n', &mut line)
            .map_err(|source| Error::Read {
                path: self.path.clone(),
                source,
            })?;
        self.line_number += 1;
        if byte_count == MAX_LINE_BYTES {
            let max_mib = MAX_LINE_MIB;
            return Err(self.create_line_error(InputLineError::TooLong { max_mib }));
        }
        line.pop_if(|byte| *byte == b'\n');
        let line = String::from_utf8(line).expect("decoded text is UTF-8");
        Ok((byte_count > 0).then_some(line))
    }
}

impl Iterator for LineReader {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let result = self.read_line();
        self.has_failed = result.is_err();
        result.transpose()
    }
}

/// Returns the number, from 1, of the line of `content` that contains `byte_offset`.
pub fn find_line_number(content: &str, byte_offset: usize) -> usize {
    let prefix = content.bytes().take(byte_offset);
    prefix.filter(|&byte| byte == b'\n').count() + 1
}
