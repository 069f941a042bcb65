//! Creation of a lexicon directory.

use std::fs;
use std::path::{Component, Path, PathBuf};

use lexsmith_corpus::{IoResultExt, write_atomically};
use lexsmith_lexicon::EntityTypes;
use lexsmith_mine::DEFAULT_STOP_WORDS;
use lexsmith_termbase::Termbase;

use crate::error::{Error, Result};
use crate::layout::{CONFIG_FILE_NAME, STOP_WORDS_FILE_NAME};
use crate::project::Project;

/// The initial settings of a new lexicon directory.
#[derive(Clone, Debug, Default)]
pub struct InitOptions {
    /// The files and directories of the corpus.
    pub corpus: Vec<PathBuf>,
    /// The table columns to read; if empty, all that contain text.
    pub columns: Vec<String>,
}

impl Project {
    /// Creates a lexicon in `directory`, keeping any terms and other files that are there.
    ///
    /// # Errors
    ///
    /// If `directory` has a `lexicon.toml`, a corpus path does not exist, or writing fails.
    pub fn create(directory: impl AsRef<Path>, options: &InitOptions) -> Result<Self> {
        let directory = directory.as_ref();
        let config_path = directory.join(CONFIG_FILE_NAME);
        if config_path.exists() {
            return Err(Error::ConfigExists { path: config_path });
        }
        let corpus = options
            .corpus
            .iter()
            .map(|path| path.canonicalize().map_read_error(path));
        let corpus = corpus.collect::<Result<Vec<_>, _>>()?;
        fs::create_dir_all(directory).map_write_error(directory)?;
        let base = directory.canonicalize().map_read_error(directory)?;
        let corpus: Vec<_> = corpus
            .iter()
            .map(|path| format_relative_path(path, &base))
            .collect();

        Termbase::new(directory, EntityTypes::default()).initialize()?;
        let stop_words =
            format!("# Stop words, one per line. 停用词，每行一个。\n{DEFAULT_STOP_WORDS}");
        let config = include_str!("lexicon-template.toml")
            .replacen(
                "COLUMNS",
                &toml::Value::from(options.columns.clone()).to_string(),
                1,
            )
            .replacen("CORPUS", &toml::Value::from(corpus).to_string(), 1);
        for (name, content) in [
            (STOP_WORDS_FILE_NAME, &*stop_words),
            (".gitignore", "/build/\n/model/\n"),
            (CONFIG_FILE_NAME, &config),
        ] {
            let path = directory.join(name);
            if !path.exists() {
                write_atomically(&path, |writer| writer.write_all(content.as_bytes()))?;
            }
        }
        Self::open(directory)
    }
}

/// Formats `path` relative to `base`, so that the two can be moved together. If they share only
/// the root, `path` stays absolute.
fn format_relative_path(path: &Path, base: &Path) -> String {
    let common_prefix: Vec<_> = path
        .components()
        .zip(base.components())
        .take_while(|(left, right)| left == right)
        .collect();
    if !common_prefix
        .iter()
        .any(|(component, _)| matches!(component, Component::Normal(_)))
    {
        return path.display().to_string();
    }
    let parents = base
        .components()
        .skip(common_prefix.len())
        .map(|_| Component::ParentDir);
    let components = parents.chain(path.components().skip(common_prefix.len()));
    let components: Vec<_> = components
        .map(|component| component.as_os_str().to_string_lossy())
        .collect();
    if components.is_empty() {
        ".".to_owned()
    } else {
        components.join("/")
    }
}
