//! Reading, writing and replacing the files of a model directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::{IoResultExt, write_atomically};
use lexsmith_lexicon::Lexicon;

use crate::config::{AdapterConfig, ModelConfig};
use crate::error::{CorruptionError, Error, Result};
use crate::preprocessing::{Preprocessor, TokenVocabulary};

pub(crate) const WEIGHTS_FILE: &str = "model.safetensors";
pub(crate) const VOCABULARY_FILE: &str = "vocab.txt";
const LEXICON_FILE: &str = "lexicon.lex";
const CONFIG_FILE: &str = "model.json";
/// The files in write order. `CONFIG_FILE` is last, because its presence marks a complete model.
pub(crate) const MODEL_FILES: [&str; 4] =
    [WEIGHTS_FILE, VOCABULARY_FILE, LEXICON_FILE, CONFIG_FILE];
/// The subdirectory of a model in which its replacement is trained.
pub(crate) const CHECKPOINT_DIRECTORY: &str = "checkpoint";

/// Returns whether `directory` contains a complete model.
pub fn is_model_directory(directory: &Path) -> bool {
    directory.join(CONFIG_FILE).is_file()
}

/// Returns the path of the weights of the model in `directory`.
pub fn get_weights_path(directory: &Path) -> PathBuf {
    directory.join(WEIGHTS_FILE)
}

/// Reads every file of the model in `directory` except the weights.
pub(crate) fn read_preprocessor(directory: &Path) -> Result<Preprocessor> {
    finish_interrupted_promotion(directory)?;
    check_model_directory(directory)?;
    let config = ModelConfig::from_file(&directory.join(CONFIG_FILE))?;
    let lexicon = config
        .adapter
        .map(|adapter| open_lexicon(&directory.join(LEXICON_FILE), adapter))
        .transpose()?;
    Ok(Preprocessor {
        config,
        vocabulary: TokenVocabulary::from_file(&directory.join(VOCABULARY_FILE))?,
        lexicon: lexicon.map(Arc::new),
    })
}

fn check_model_directory(directory: &Path) -> Result<()> {
    if is_model_directory(directory) {
        return Ok(());
    }
    let (directory, subdirectory) = (directory.to_owned(), directory.join("model"));
    Err(if directory.join(CHECKPOINT_DIRECTORY).is_dir() {
        Error::UnfinishedModel { directory }
    } else if is_model_directory(&subdirectory) {
        Error::ModelInSubdirectory {
            directory,
            subdirectory,
        }
    } else {
        Error::NotAModel { directory }
    })
}

fn open_lexicon(path: &Path, adapter: AdapterConfig) -> Result<Lexicon> {
    let lexicon = Lexicon::open(path)?;
    if lexicon.dimension() != adapter.vector_dimension
        || lexicon.entity_types().len() != adapter.type_count
    {
        return Err(Error::from_corruption(
            path,
            CorruptionError::LexiconMismatch,
        ));
    }
    Ok(lexicon)
}

/// Writes every file of a model except the weights.
pub(crate) fn write_preprocessor(directory: &Path, preprocessor: &Preprocessor) -> Result<()> {
    write_atomically(&directory.join(VOCABULARY_FILE), |writer| {
        let mut tokens = preprocessor.vocabulary.tokens().iter();
        tokens.try_for_each(|token| writeln!(writer, "{token}"))
    })?;
    if let Some(lexicon) = &preprocessor.lexicon {
        lexicon.save(directory.join(LEXICON_FILE))?;
    }
    write_atomically(&directory.join(CONFIG_FILE), |writer| {
        serde_json::to_writer_pretty(&mut *writer, &preprocessor.config)?;
        writeln!(writer)
    })?;
    Ok(())
}

/// Replaces the model in `directory` with the one in its checkpoint directory.
///
/// `CONFIG_FILE` is removed first and moved last, so a crash never leaves a mixture of two models
/// that opens. [`finish_interrupted_promotion`] moves the remaining files.
pub(crate) fn promote_checkpoint(directory: &Path) -> Result<()> {
    let checkpoint_directory = directory.join(CHECKPOINT_DIRECTORY);
    if is_model_directory(directory) {
        fs::remove_file(directory.join(CONFIG_FILE)).map_write_error(directory)?;
    }
    let config = ModelConfig::from_file(&checkpoint_directory.join(CONFIG_FILE))?;
    if config.adapter.is_none() && directory.join(LEXICON_FILE).exists() {
        fs::remove_file(directory.join(LEXICON_FILE)).map_write_error(directory)?;
    }
    for file_name in MODEL_FILES {
        let source_path = checkpoint_directory.join(file_name);
        if source_path.exists() {
            fs::rename(source_path, directory.join(file_name)).map_write_error(directory)?;
        }
    }
    Ok(())
}

pub(crate) fn finish_interrupted_promotion(directory: &Path) -> Result<()> {
    if !is_model_directory(directory) && is_model_directory(&directory.join(CHECKPOINT_DIRECTORY)) {
        promote_checkpoint(directory)?;
    }
    Ok(())
}
