//! A lexicon directory: its settings, its paths and its inputs.

use std::path::{Path, PathBuf};

use lexsmith_corpus::{Corpus, read_text};
use lexsmith_lexicon::{Lexicon, Vectors};
use lexsmith_task::TaskContext;
use lexsmith_termbase::Termbase;

use crate::config::ProjectConfig;
use crate::error::{Error, Result};
use crate::generated_files::open_corpus;
use crate::layout::{
    BUILD_DIRECTORY_NAME, COMPILED_FILE_NAME, CONFIG_FILE_NAME, MODEL_DIRECTORY_NAME,
    SOURCE_FILE_NAMES, VECTORS_FILE_NAME,
};

/// A lexicon directory. Each stage that reads or changes one is a method.
#[derive(Clone, Debug)]
pub struct Project {
    config: ProjectConfig,
    termbase: Termbase,
}

impl Project {
    /// Opens a directory that has any of `lexicon.toml`, `terms.tsv` and `votes.tsv`.
    ///
    /// # Errors
    ///
    /// If it has none of them, or `lexicon.toml` is invalid.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self> {
        let directory = directory.as_ref();
        if !SOURCE_FILE_NAMES
            .iter()
            .any(|name| directory.join(name).exists())
        {
            return Err(diagnose_invalid_directory(directory.to_owned()));
        }
        let config_path = directory.join(CONFIG_FILE_NAME);
        let config = config_path
            .exists()
            .then(|| ProjectConfig::read(&config_path));
        let config = config.transpose()?.unwrap_or_default();
        Ok(Self {
            termbase: Termbase::new(directory, config.types.clone()),
            config,
        })
    }

    /// Overrides the table columns that are read from the corpus, unless `columns` is empty.
    #[must_use]
    pub fn with_columns(mut self, columns: &[String]) -> Self {
        if !columns.is_empty() {
            self.config.columns = columns.to_vec();
        }
        self
    }

    /// Returns the path of the directory, as it was given.
    pub fn directory(&self) -> &Path {
        self.termbase.directory()
    }

    /// Returns the settings in `lexicon.toml`, or the defaults.
    pub fn config(&self) -> &ProjectConfig {
        &self.config
    }

    /// Returns the store of terms, votes and candidates.
    pub fn termbase(&self) -> &Termbase {
        &self.termbase
    }

    /// Returns the path of `lexicon.toml`.
    pub fn config_path(&self) -> PathBuf {
        self.directory().join(CONFIG_FILE_NAME)
    }

    /// Returns the path of `build/`, which holds only files that can be regenerated.
    pub fn build_path(&self) -> PathBuf {
        self.directory().join(BUILD_DIRECTORY_NAME)
    }

    /// Returns the path of `build/vectors.fifu`.
    pub fn vectors_path(&self) -> PathBuf {
        self.build_path().join(VECTORS_FILE_NAME)
    }

    /// Returns the path of `build/lexicon.lex`.
    pub fn compiled_path(&self) -> PathBuf {
        self.build_path().join(COMPILED_FILE_NAME)
    }

    /// Returns the path of `model/`.
    pub fn model_path(&self) -> PathBuf {
        self.directory().join(MODEL_DIRECTORY_NAME)
    }

    /// Returns whether `lexicon.toml` lists a corpus.
    pub fn has_corpus(&self) -> bool {
        !self.config.corpus.is_empty()
    }

    /// Opens the corpus, and warns of the files that it skips.
    ///
    /// # Errors
    ///
    /// If no corpus is listed, a path does not exist, or there is no document.
    pub fn open_corpus(&self, context: &TaskContext) -> Result<Corpus> {
        let (config, config_path) = (&self.config, self.config_path());
        if !self.has_corpus() {
            return Err(Error::NoCorpus { config_path });
        }
        if let Some(path) = config.corpus.iter().find(|path| !path.exists()) {
            return Err(Error::CorpusNotFound {
                config_path,
                path: path.clone(),
            });
        }
        open_corpus(&config.corpus, config.encoding, &config.columns, context)
    }

    /// Compiles the current terms and vectors in memory, so the result is never stale.
    ///
    /// # Errors
    ///
    /// If the terms or the vectors cannot be read.
    pub fn load_lexicon(&self, context: &TaskContext) -> Result<Lexicon> {
        let path = self.vectors_path();
        let vectors = path
            .exists()
            .then(|| Vectors::read(&path, context))
            .transpose()?;
        Ok(Lexicon::compile(
            &self.termbase.read_terms()?,
            vectors.as_ref(),
            context,
        )?)
    }

    /// Returns the path of the vectors, which must exist.
    pub(crate) fn locate_vectors(&self) -> Result<PathBuf> {
        let path = Some(self.vectors_path()).filter(|path| path.exists());
        path.ok_or_else(|| Error::NoVectors {
            path: self.directory().to_owned(),
        })
    }

    /// Reads the user's stop words, or returns `None` if the built-in list applies.
    pub(crate) fn read_stop_words(&self) -> Result<Option<Vec<String>>> {
        let Some(path) = &self.config.stop_words else {
            return Ok(None);
        };
        let content = read_text(path, None)?;
        let lines = content.split(['\n', '\r']).map(str::trim);
        let words = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        Ok(Some(words.map(str::to_owned).collect()))
    }
}

/// Returns `path` if it is a file, or the vectors of the lexicon directory at `path`.
pub(crate) fn resolve_vectors_path(path: &Path) -> Result<PathBuf> {
    if path.is_dir() {
        Project::open(path)?.locate_vectors()
    } else {
        Ok(path.to_owned())
    }
}

fn diagnose_invalid_directory(path: PathBuf) -> Error {
    if path.is_file() {
        Error::ExpectedLexiconDirectory { path }
    } else if path.join(COMPILED_FILE_NAME).is_file() {
        Error::ExpectedCompiledLexiconPath { path }
    } else {
        Error::NotALexiconDirectory { path }
    }
}
