//! Reading the bytes of a file, with transparent gzip decompression.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use lexsmith_task::Message;

use crate::error::{Error, IoResultExt};
use crate::extraction_error::{ExtractionError, FileFormat};
use crate::file_kind::has_gzip_extension;
use crate::limits::{GZIP_EXEMPT_BYTES, MAX_FILE_BYTES, MAX_FILE_MIB, MAX_GZIP_RATIO};
use crate::signature::GZIP_MAGIC;

/// A directory was given as a file.
#[derive(Message)]
#[message(code = "corpus-unexpected-directory")]
struct UnexpectedDirectory;

/// A stream of uncompressed bytes.
pub(crate) enum ByteReader {
    Plain(Box<dyn Read + Send>),
    Gzip(Box<GzipReader>),
}

impl ByteReader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            let error = io::Error::other(UnexpectedDirectory.to_diagnostic());
            return Err(error).map_read_error(path);
        }
        let mut file = BufReader::new(File::open(path).map_read_error(path)?);
        // Browsers decompress some downloads without removing the extension.
        let is_gzip = has_gzip_extension(path)
            && file
                .fill_buf()
                .map_read_error(path)?
                .starts_with(GZIP_MAGIC);
        Ok(if is_gzip {
            Self::Gzip(Box::new(GzipReader::new(file)))
        } else {
            Self::Plain(Box::new(file))
        })
    }

    /// Returns the number of compressed bytes read, or `None` if the input is not compressed.
    pub fn compressed_position(&self) -> Option<u64> {
        match self {
            Self::Plain(_) => None,
            Self::Gzip(reader) => Some(reader.compressed_position()),
        }
    }
}

impl Read for ByteReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            Self::Gzip(reader) => reader.read(buffer),
        }
    }
}

/// A gzip decoder that enforces [`MAX_GZIP_RATIO`].
pub(crate) struct GzipReader {
    decoder: MultiGzDecoder<CountingReader>,
    decompressed_bytes: u64,
}

impl GzipReader {
    fn new(file: BufReader<File>) -> Self {
        Self {
            decoder: MultiGzDecoder::new(CountingReader { file, position: 0 }),
            decompressed_bytes: 0,
        }
    }

    fn compressed_position(&self) -> u64 {
        self.decoder.get_ref().position
    }

    fn decompress_into(&mut self, buffer: &mut [u8]) -> Result<usize, ExtractionError> {
        let byte_count = self
            .decoder
            .read(buffer)
            .map_err(|error| ExtractionError::from_parser_error(FileFormat::Gzip, error))?;
        self.decompressed_bytes += byte_count as u64;
        let max_bytes = GZIP_EXEMPT_BYTES + MAX_GZIP_RATIO * self.compressed_position();
        if self.decompressed_bytes > max_bytes {
            let max_ratio = MAX_GZIP_RATIO;
            return Err(ExtractionError::CompressionRatioTooHigh { max_ratio });
        }
        Ok(byte_count)
    }
}

impl Read for GzipReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decompress_into(buffer)
            .map_err(|error| io::Error::other(error.to_diagnostic()))
    }
}

struct CountingReader {
    file: BufReader<File>,
    position: u64,
}

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.file.read(buffer)?;
        self.position += byte_count as u64;
        Ok(byte_count)
    }
}

/// Returns the stored size of the file at `path`, in bytes.
pub(crate) fn read_file_size(path: &Path) -> Result<u64, Error> {
    Ok(path.metadata().map_read_error(path)?.len())
}

/// Reads and decompresses the whole file at `path`.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    read_to_end_with_limit(path, ByteReader::open(path)?)
}

/// Reads all of `reader`, which streams the file at `path`, up to [`MAX_FILE_BYTES`].
pub(crate) fn read_to_end_with_limit(path: &Path, reader: impl Read) -> Result<Vec<u8>, Error> {
    let max_mib = MAX_FILE_MIB;
    if read_file_size(path)? > MAX_FILE_BYTES as u64 {
        let reason = ExtractionError::TooLarge { max_mib };
        return Err(Error::from_extraction(path, reason));
    }
    let mut reader = reader.take(MAX_FILE_BYTES as u64);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_read_error(path)?;
    if reader.limit() == 0 {
        let reason = ExtractionError::DecompressedTooLarge { max_mib };
        return Err(Error::from_extraction(path, reason));
    }
    Ok(bytes)
}
