//! Reading and writing of vector files, with format detection.

mod fifu;
mod word2vec;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use lexsmith_corpus::{IoResultExt, write_atomically};
use lexsmith_task::TaskContext;

use crate::binary_format;
use crate::error::{Error, VectorFileError};
use crate::lexicon::Lexicon;
use crate::vectors::Vectors;

/// The first byte of a Python pickle. No UTF-8 text starts with it.
const PICKLE_MAGIC: &[u8] = b"\x80";

impl Vectors {
    /// Reads the file at `path`: a compiled lexicon, a finalfusion file, or a word2vec text or
    /// binary file. The format is detected from the content.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, malformed or without vectors, or `context` is cancelled.
    pub fn read(path: &Path, context: &TaskContext) -> Result<Self, Error> {
        let vectors = Self::read_filtered(path, &|_| true, context)?;
        (!vectors.is_empty())
            .ok_or_else(|| Error::from_vector_file_error(path, VectorFileError::Empty))?;
        Ok(vectors)
    }

    /// Reads only the words whose surface form passes `filter`, so that a large file need not fit
    /// in memory. The result may be empty.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_filtered(
        path: &Path,
        filter: &dyn Fn(&str) -> bool,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let mut reader = BufReader::new(File::open(path).map_read_error(path)?);
        let prefix = reader.fill_buf().map_read_error(path)?;
        let vectors = if prefix.starts_with(binary_format::MAGIC_PREFIX) {
            Lexicon::open(path)?.extract_trained_vectors(filter, context)?
        } else if prefix.starts_with(fifu::MAGIC) {
            fifu::read_vectors(path, reader, filter, context)?
        } else if prefix.starts_with(PICKLE_MAGIC) {
            return Err(Error::from_vector_file_error(path, VectorFileError::Pickle));
        } else if let Some(header) = word2vec::detect_binary_header(prefix) {
            word2vec::read_binary_file(path, reader, header, filter, context)?
        } else {
            word2vec::read_text_file(path, filter, context)?
        };
        (vectors.dimension() > 0)
            .ok_or_else(|| Error::from_vector_file_error(path, VectorFileError::Empty))?;
        Ok(vectors)
    }

    /// Reads the [import source](Self::set_import_source) of the finalfusion file at `path`.
    /// Returns `None` if the file has none, or is missing or invalid.
    pub fn read_import_source(path: &Path) -> Option<String> {
        fifu::read_import_source(path)
    }

    /// Writes a finalfusion file to `path` atomically.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, |writer| self.write_finalfusion(writer))?;
        Ok(())
    }

    /// Writes the vectors to `writer` in finalfusion's format.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_finalfusion(&self, writer: &mut dyn Write) -> io::Result<()> {
        fifu::write_vectors(self, writer)
    }
}
