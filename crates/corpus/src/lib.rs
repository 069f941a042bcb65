//! Readers and writers of documents, tables and annotated text.
//!
//! | Input | Reader | Output |
//! |---|---|---|
//! | directories of text, Word, PDF, HTML, tables, JSON Lines | [`Corpus`] | [`Document`]s |
//! | one such file, or standard input | [`RecordReader`] | [`Record`]s |
//! | BIO, doccano, Label Studio | [`read_annotations`] | [`AnnotatedText`]s |
//! | CSV, TSV, workbooks | [`read_table`] | [`TableSheet`]s |
//!
//! Every reader detects the [`Encoding`] unless one is given, decompresses `.gz`, and converts line
//! endings to `\n`. A corpus has a [`SkipWarning`] for each file that it does not read.
//! [`RecordFormat`] writes records with their entities, and [`write_atomically`] replaces a file.
//!
//! ```
//! use lexsmith_corpus::{Corpus, CorpusOptions, write_atomically};
//! use lexsmith_task::TaskContext;
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("log.csv");
//! write_atomically(&path, |writer| write!(writer, "序号,故障描述\n1,主轴断裂\n"))?;
//!
//! let corpus = Corpus::open(&[path], &CorpusOptions::default(), &TaskContext::default())?;
//! let documents = corpus.documents().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!((documents[0].text.as_str(), documents[0].line), ("主轴断裂", 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotations;
mod atomic_write;
mod byte_reader;
mod corpus;
mod decoder;
mod discovery;
mod encoding;
mod error;
mod extract;
mod extraction_error;
mod file_kind;
mod input_path;
mod limits;
mod line_error;
mod line_reader;
mod office_archive;
mod options;
mod output;
mod panic_guard;
mod probe;
mod record;
mod record_reader;
mod signature;
mod skip_warning;
mod table;
mod text_cache;

pub use annotations::{AnnotatedText, read_annotations};
pub use atomic_write::write_atomically;
pub use corpus::{Corpus, Document};
pub use decoder::read_text;
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{Error, IoResultExt};
pub use extraction_error::{CorruptionDetail, ExtractionError, FileFormat};
pub use input_path::InputPath;
pub use line_error::{AnnotationError, InputLineError};
pub use line_reader::{LineReader, find_line_number};
pub use options::{CorpusOptions, ExclusionFilter, FilePreview};
pub use output::{RecordFormat, RecordWriter, build_labelling_config};
pub use panic_guard::is_in_guarded_parser;
pub use record::Record;
pub use record_reader::RecordReader;
pub use signature::is_json;
pub use skip_warning::{SkipWarning, emit_skip_warnings};
pub use table::{TableRow, TableSheet, is_table, read_table};
