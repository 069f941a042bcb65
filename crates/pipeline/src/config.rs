//! The contents of `lexicon.toml`.

use std::path::{Path, PathBuf};

use lexsmith_corpus::{Encoding, find_line_number, read_text};
use lexsmith_embed::EmbedConfig;
use lexsmith_lexicon::EntityTypes;
use lexsmith_mine::MineConfig;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::config_error::ConfigError;
use crate::error::{Error, Result};

/// The settings of a lexicon directory. Relative paths are already joined to that directory.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProjectConfig {
    /// The files and directories of the corpus.
    pub corpus: Vec<PathBuf>,
    /// The table columns to read, by heading or number; if empty, all that contain text.
    pub columns: Vec<String>,
    /// The entity types; if empty, any type is allowed.
    pub types: EntityTypes,
    /// The labelled data from which `run` trains a tagger.
    pub labelled: Option<DatasetPaths>,
    /// A file of stop words that replaces the built-in list.
    pub stop_words: Option<PathBuf>,
    /// The encoding of the corpus and the labelled data, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The `[mine]` table.
    pub mine: MineConfig,
    /// The `[embed]` table.
    pub embed: EmbedConfig,
    /// The `[train]` table, unparsed so that an error in it affects only `run`.
    pub train: toml::Table,
}

/// The files of a labelled dataset.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DatasetPaths {
    /// The training set.
    pub train: PathBuf,
    /// The development set, which selects the best epoch.
    pub dev: Option<PathBuf>,
    /// The test set, which gives the final scores.
    pub test: Option<PathBuf>,
}

impl DatasetPaths {
    /// Iterates over the paths that are set, in the order train, dev, test.
    pub fn iter(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.train].into_iter().chain(&self.dev).chain(&self.test)
    }
}

impl ProjectConfig {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut config: Self = read_toml(path)?;
        config.validate().map_err(|reason| Error::InvalidConfig {
            path: path.to_owned(),
            line: None,
            reason: Box::new(reason),
        })?;
        config.resolve_paths(path.parent().unwrap_or(path));
        Ok(config)
    }

    fn validate(&self) -> Result<(), ConfigError> {
        self.mine.validate()?;
        self.embed.validate()?;
        Ok(self.types.validate()?)
    }

    /// Makes the paths independent of the working directory.
    fn resolve_paths(&mut self, directory: &Path) {
        let dataset_paths = self.labelled.iter_mut().flat_map(|dataset| {
            [&mut dataset.train]
                .into_iter()
                .chain(&mut dataset.dev)
                .chain(&mut dataset.test)
        });
        let paths = self
            .corpus
            .iter_mut()
            .chain(&mut self.stop_words)
            .chain(&mut self.embed.from);
        for path in paths.chain(dataset_paths) {
            *path = directory.join(&*path);
        }
    }
}

/// Deserializes the TOML file at `path`. An error has the line number.
pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let content = read_text(path, None)?;
    toml::from_str(&content).map_err(|error| {
        let line_number = find_line_number(&content, error.span().map_or(0, |span| span.start));
        let line = content.lines().nth(line_number - 1).unwrap_or_default();
        Error::InvalidConfig {
            path: path.to_owned(),
            line: Some(line_number),
            reason: Box::new(ConfigError::from_parser_message(error.message(), line)),
        }
    })
}
