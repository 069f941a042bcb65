//! The streaming text decoder that every reader uses.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use lexsmith_task::Message;

use crate::byte_reader::{ByteReader, read_to_end_with_limit};
use crate::encoding::Encoding;
use crate::error::Error;
use crate::signature::{COMPOUND_FILE_MAGIC, PDF_MAGIC, ZIP_MAGIC};

const CHUNK_BYTES: usize = 256 << 10;
/// The length of the prefix in which a NUL indicates a binary file.
const NUL_SEARCH_BYTES: usize = 2 << 10;

/// Reads the whole text file at `path`, in `encoding` or else in the detected encoding.
///
/// # Errors
///
/// If the file cannot be read, is not valid text in that encoding, or exceeds 512 MiB.
pub fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<String, Error> {
    let bytes = read_to_end_with_limit(path, TextDecoder::open(path, encoding)?)?;
    Ok(String::from_utf8(bytes).expect("decoded text is UTF-8"))
}

/// The reason why the input is not text. Its diagnostic is the payload of an `io::Error`.
#[derive(Message)]
#[message(prefix = "corpus-decode")]
enum DecodeError {
    /// The line is not valid in the encoding.
    InvalidText { line: usize, encoding: &'static str },
    /// The input starts with the signature of a zip archive or a compound file.
    OfficeFile,
    /// The input starts with the signature of a PDF.
    PdfFile,
}

enum DecoderState {
    Reading,
    Finished,
    /// The error is returned after the text that precedes it has been consumed.
    Failed(DecodeError),
}

/// Decodes a byte stream to UTF-8 with `\n` line endings.
pub(crate) struct TextDecoder {
    source: BufReader<ByteReader>,
    /// `None` while all input has been ASCII, from which no encoding can be detected.
    decoder: Option<Decoder>,
    chunk: String,
    /// The number of bytes of `chunk` that have been consumed.
    chunk_offset: usize,
    /// The offset in the source of the bytes that `chunk` was decoded from.
    chunk_source_start: u64,
    chunk_source_length: u64,
    is_after_carriage_return: bool,
    decoded_line_count: usize,
    state: DecoderState,
}

impl TextDecoder {
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, Error> {
        Ok(Self::new(ByteReader::open(path)?, encoding))
    }

    pub fn from_reader(reader: impl Read + Send + 'static, encoding: Option<Encoding>) -> Self {
        Self::new(ByteReader::Plain(Box::new(reader)), encoding)
    }

    fn new(source: ByteReader, encoding: Option<Encoding>) -> Self {
        Self {
            source: BufReader::with_capacity(CHUNK_BYTES, source),
            decoder: encoding.map(Encoding::create_decoder),
            chunk: String::new(),
            chunk_offset: 0,
            chunk_source_start: 0,
            chunk_source_length: 0,
            is_after_carriage_return: false,
            decoded_line_count: 0,
            state: DecoderState::Reading,
        }
    }

    /// Returns the approximate number of stored bytes consumed. It is exact at the end of input.
    pub fn position(&self) -> u64 {
        if let Some(position) = self.source.get_ref().compressed_position() {
            return position;
        }
        let source_offset = (self.chunk_source_length * self.chunk_offset as u64)
            .checked_div(self.chunk.len() as u64);
        self.chunk_source_start + source_offset.unwrap_or(self.chunk_source_length)
    }

    /// Returns the decoded bytes that can be read without blocking.
    pub fn buffer(&self) -> &[u8] {
        &self.chunk.as_bytes()[self.chunk_offset..]
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let bytes = self.source.fill_buf()?;
        let is_last = bytes.is_empty();
        if self.chunk_source_length == 0
            && let Some(error) = detect_binary_format(bytes)
        {
            self.state = DecoderState::Failed(error);
            return Ok(());
        }
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.decoder = Some(Encoding::detect_from_prefix(bytes).create_decoder());
        }
        let mut ascii_decoder = UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii_decoder);
        self.chunk.clear();
        // The margin is for a character that began in the previous chunk. If the output is still
        // too small, the next call decodes the remaining input.
        self.chunk.reserve(2 * bytes.len() + 16);
        let (result, bytes_read) =
            decoder.decode_to_string_without_replacement(bytes, &mut self.chunk, is_last);
        let encoding = decoder.encoding();
        self.source.consume(bytes_read);
        self.chunk_offset = 0;
        self.chunk_source_start += self.chunk_source_length;
        self.chunk_source_length = bytes_read as u64;

        let nul_offset = self.find_binary_nul(encoding == UTF_8);
        self.chunk.truncate(nul_offset.unwrap_or(self.chunk.len()));
        self.normalize_line_endings();
        self.decoded_line_count += self.chunk.bytes().filter(|&byte| byte == b'\n').count();
        if nul_offset.is_some() || matches!(result, DecoderResult::Malformed(..)) {
            self.state = DecoderState::Failed(DecodeError::InvalidText {
                line: self.decoded_line_count + 1,
                encoding: encoding.name(),
            });
        } else if is_last {
            self.state = DecoderState::Finished;
        }
        Ok(())
    }

    /// Returns the offset in `chunk` of a NUL that shows that the input is not text.
    ///
    /// Binary files, and UTF-16 without a byte order mark, have a NUL near the start. A later NUL,
    /// or one after non-ASCII text in UTF-8, is a conversion artefact or the padding of an export.
    fn find_binary_nul(&self, is_utf8: bool) -> Option<usize> {
        if self.chunk_source_start > 0 {
            return None;
        }
        let mut prefix = self.chunk.bytes().take(NUL_SEARCH_BYTES);
        let offset = prefix.position(|byte| byte == 0)?;
        (!is_utf8 || self.chunk[..offset].is_ascii()).then_some(offset)
    }

    fn normalize_line_endings(&mut self) {
        if self.chunk.is_empty() {
            return;
        }
        if self.is_after_carriage_return && self.chunk.starts_with('\n') {
            self.chunk.remove(0);
        }
        self.is_after_carriage_return = self.chunk.ends_with('\r');
        if self.chunk.contains('\r') {
            self.chunk = self.chunk.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
}

/// Detects the binary formats for which advice about encodings would be misleading.
fn detect_binary_format(prefix: &[u8]) -> Option<DecodeError> {
    if prefix.starts_with(ZIP_MAGIC) || prefix.starts_with(COMPOUND_FILE_MAGIC) {
        Some(DecodeError::OfficeFile)
    } else {
        prefix
            .starts_with(PDF_MAGIC)
            .then_some(DecodeError::PdfFile)
    }
}

impl BufRead for TextDecoder {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffer().is_empty() {
            match &self.state {
                DecoderState::Reading => self.decode_chunk()?,
                DecoderState::Finished => break,
                DecoderState::Failed(error) => {
                    let payload = error.to_diagnostic();
                    return Err(io::Error::new(io::ErrorKind::InvalidData, payload));
                }
            }
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, byte_count: usize) {
        self.chunk_offset += byte_count;
    }
}

impl Read for TextDecoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.fill_buf()?.read(buffer)?;
        self.consume(byte_count);
        Ok(byte_count)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_decoder_accepts_any_chunk_boundary(
            text in "[主𠮷a\r\n]{0,12}",
            split_offset in 0..40usize,
        ) {
            let mut head = encoding_rs::GB18030.encode(&text).0.into_owned();
            let tail = head.split_off(split_offset.min(head.len()));
            let pipe = Cursor::new(head).chain(Cursor::new(tail));
            let decoded = io::read_to_string(TextDecoder::from_reader(pipe, "gbk".parse().ok()))?;
            prop_assert_eq!(decoded, text.replace("\r\n", "\n").replace('\r', "\n"));
        }
    }
}
