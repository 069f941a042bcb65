//! Test inputs: generated files, and the samples in `tests/samples`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use lexsmith_corpus::{Corpus, CorpusOptions, Error, ExtractionError, RecordReader};
use lexsmith_task::TaskContext;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A temporary directory whose name has Chinese characters and a space.
pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("检修 资料").unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn open_corpus(&self) -> Result<Corpus, Error> {
        self.open_corpus_with_columns(&[])
    }

    pub fn open_corpus_with_columns(&self, columns: &[&str]) -> Result<Corpus, Error> {
        self.open_corpus_with_options(&CorpusOptions {
            columns: columns.iter().map(|&column| column.to_owned()).collect(),
            ..CorpusOptions::default()
        })
    }

    pub fn open_corpus_with_options(&self, options: &CorpusOptions) -> Result<Corpus, Error> {
        Corpus::open(&[self.path().into()], options, &TaskContext::default())
    }
}

pub fn read_sample(name: &str) -> Vec<u8> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    fs::read(directory.join(name)).unwrap()
}

/// Writes `content` to a file called `name`, and returns the text of each of its records.
pub fn read_record_texts(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<String>, Error> {
    let directory = TestDirectory::new();
    let path = directory.write_file(name, content);
    let records = RecordReader::open_with_columns(Some(&path), None, &[])?;
    records.map(|record| Ok(record?.text)).collect()
}

/// Returns the extraction error of a file called `name`, and panics on any other result.
#[track_caller]
pub fn expect_extraction_error(name: &str, content: impl AsRef<[u8]>) -> ExtractionError {
    match read_record_texts(name, content) {
        Err(Error::Extraction { reason, .. }) => reason,
        result => panic!("expected an extraction error for {name}, got {result:?}"),
    }
}

pub fn read_document_texts(corpus: &Corpus) -> Vec<String> {
    let documents = corpus.documents();
    documents.map(|document| document.unwrap().text).collect()
}

pub fn create_gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn create_zip(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in parts {
        writer.start_file(name.as_ref(), options).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
