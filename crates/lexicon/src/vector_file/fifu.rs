//! The finalfusion (`.fifu`) format.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use finalfusion::embeddings::Embeddings;
use finalfusion::io::{MmapEmbeddings, ReadMetadata, WriteEmbeddings};
use finalfusion::metadata::Metadata;
use finalfusion::storage::{MmapArray, Storage};
use finalfusion::vocab::{SimpleVocab, Vocab};
use lexsmith_task::TaskContext;
use rustc_hash::FxHashSet;

use crate::error::{Error, VectorFileError};
use crate::vectors::{
    COMPOSED_WORDS_KEY, IMPORT_SOURCE_KEY, MAX_DIMENSION, Vectors, VectorsBuilder, WordFilter,
};

pub const MAGIC: &[u8] = b"FiFu";

// The chunk identifiers of a file without subwords or quantization.
const VOCABULARY_CHUNK: u32 = 1;
const MATRIX_CHUNK: u32 = 2;
const METADATA_CHUNK: u32 = 5;
const NORMS_CHUNK: u32 = 6;

/// A failure of [`validate_file`].
enum ChunkError {
    Io(io::Error),
    Invalid(VectorFileError),
}

impl From<io::Error> for ChunkError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Invalid(VectorFileError::Corrupted),
            _ => Self::Io(error),
        }
    }
}

pub fn read_vectors(
    path: &Path,
    mut reader: BufReader<File>,
    filter: WordFilter<'_>,
    context: &TaskContext,
) -> Result<Vectors, Error> {
    validate_file(&mut reader).map_err(|error| match error {
        ChunkError::Io(source) => {
            let path = path.into();
            lexsmith_corpus::Error::Read { path, source }.into()
        }
        ChunkError::Invalid(reason) => Error::from_vector_file_error(path, reason),
    })?;
    let embeddings = Embeddings::<SimpleVocab, MmapArray>::mmap_embeddings(&mut reader);
    let embeddings = embeddings.map_err(|error| {
        let source = error.into();
        Error::from_vector_file_error(path, VectorFileError::Malformed { source })
    })?;
    let composed_words: FxHashSet<_> = embeddings
        .metadata()
        .and_then(|metadata| metadata.get(COMPOSED_WORDS_KEY)?.as_array())
        .into_iter()
        .flatten()
        .filter_map(|word| word.as_str())
        .collect();

    let mut builder = VectorsBuilder::new(embeddings.dims());
    for (row, word) in embeddings.vocab().words().iter().enumerate() {
        context.check_cancelled()?;
        if filter(word) {
            let vector = embeddings.storage().embedding(row).to_vec();
            builder.push_row(word, &vector, composed_words.contains(word.as_str()));
        }
    }
    Ok(builder.build())
}

pub fn read_import_source(path: &Path) -> Option<String> {
    let mut reader = BufReader::new(File::open(path).ok()?);
    validate_file(&mut reader).ok()?;
    let metadata = Option::<Metadata>::read_metadata(&mut reader).ok()??;
    Some(metadata.get(IMPORT_SOURCE_KEY)?.as_str()?.to_owned())
}

pub fn write_vectors(vectors: &Vectors, writer: &mut dyn Write) -> io::Result<()> {
    let mut writer = CountingWriter {
        inner: writer,
        position: 0,
    };
    let result = vectors.embeddings.write_embeddings(&mut writer);
    result.map_err(io::Error::other)
}

/// Validates the sizes that the file declares, then rewinds `reader`. finalfusion allocates any
/// declared size without checking it, and panics on a duplicate word.
fn validate_file(reader: &mut BufReader<File>) -> Result<(), ChunkError> {
    let file_size = reader.get_ref().metadata()?.len();
    let [_magic, _version, chunk_count] = read_value::<[u32; 3]>(reader)?;
    reader.seek_relative(4 * i64::from(chunk_count))?;
    let mut words = FxHashSet::default();
    for _ in 0..chunk_count {
        let (chunk_id, chunk_length) = (read_value::<u32>(reader)?, read_value::<u64>(reader)?);
        let chunk_end = reader.stream_position()?.saturating_add(chunk_length);
        ensure_consistent(chunk_end <= file_size)?;
        match chunk_id {
            METADATA_CHUNK => {}
            VOCABULARY_CHUNK => {
                read_vocabulary(reader, chunk_length, &mut words)?;
                ensure_consistent(reader.stream_position()? == chunk_end)?;
            }
            MATRIX_CHUNK => validate_matrix_shape(reader, chunk_length, words.len())?,
            NORMS_CHUNK => ensure_consistent(read_value::<u64>(reader)? == words.len() as u64)?,
            _ => return Err(ChunkError::Invalid(VectorFileError::UnsupportedChunk)),
        }
        reader.seek(SeekFrom::Start(chunk_end))?;
    }
    ensure_consistent(reader.stream_position()? == file_size)?;
    Ok(reader.rewind()?)
}

/// Inserts the words of a vocabulary chunk into `words`, and fails on a duplicate.
fn read_vocabulary(
    reader: &mut impl Read,
    chunk_length: u64,
    words: &mut FxHashSet<Vec<u8>>,
) -> Result<(), ChunkError> {
    for _ in 0..read_value::<u64>(reader)? {
        let word_length = read_value::<u32>(reader)?;
        ensure_consistent(u64::from(word_length) < chunk_length)?;
        let mut word = vec![0; word_length as usize];
        reader.read_exact(&mut word)?;
        if let Some(duplicate) = words.replace(word) {
            let word = String::from_utf8_lossy(&duplicate).into_owned();
            return Err(ChunkError::Invalid(VectorFileError::DuplicateWord { word }));
        }
    }
    Ok(())
}

fn validate_matrix_shape(
    reader: &mut impl Read,
    chunk_length: u64,
    word_count: usize,
) -> Result<(), ChunkError> {
    let row_count = read_value::<u64>(reader)?;
    let column_count = u64::from(read_value::<u32>(reader)?);
    ensure_consistent(row_count == word_count as u64)?;
    ensure_consistent((1..=MAX_DIMENSION as u64).contains(&column_count))?;
    // The values follow 16 bytes of shape and data type, and 1 to 4 bytes of padding.
    let header_length = chunk_length.wrapping_sub(4 * row_count * column_count);
    ensure_consistent((17..=20).contains(&header_length))
}

fn ensure_consistent(condition: bool) -> Result<(), ChunkError> {
    condition.ok_or(ChunkError::Invalid(VectorFileError::Corrupted))
}

fn read_value<T: bytemuck::Pod>(reader: &mut impl Read) -> io::Result<T> {
    let mut value = T::zeroed();
    reader.read_exact(bytemuck::bytes_of_mut(&mut value))?;
    Ok(value)
}

/// A writer whose `Seek` only reports the position, which finalfusion needs to compute padding.
struct CountingWriter<'a> {
    inner: &'a mut dyn Write,
    position: u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let byte_count = self.inner.write(bytes)?;
        self.position += byte_count as u64;
        Ok(byte_count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

impl Seek for CountingWriter<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        (target == SeekFrom::Current(0)).ok_or(io::ErrorKind::NotSeekable)?;
        Ok(self.position)
    }
}
