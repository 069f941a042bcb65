//! The `[embed]` table of `lexicon.toml`.

use std::path::PathBuf;
use std::str::FromStr;

use lexsmith_lexicon::MAX_DIMENSION;
use lexsmith_task::{Message, RangeError, check_range};
use serde::{Deserialize, Serialize};

/// The hyperparameters of word2vec. gensim's parameter names are accepted as aliases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EmbedConfig {
    /// The model architecture.
    #[serde(alias = "sg")]
    pub model: EmbedModel,
    /// The dimension of the vectors. Ignored if `from` is set.
    #[serde(alias = "vector_size")]
    pub dimension: usize,
    /// The maximum number of context words on each side of the target.
    pub window: usize,
    /// The number of negative samples for each prediction.
    #[serde(alias = "negative")]
    pub negatives: usize,
    /// The exponent applied to word counts in the negative sampling distribution.
    pub ns_exponent: f64,
    /// The relative frequency above which a word is subsampled; 0 disables subsampling.
    pub sample: f64,
    /// The initial learning rate; `None` selects the model's default.
    pub alpha: Option<f32>,
    /// The final learning rate.
    pub min_alpha: f32,
    /// The number of passes over the corpus; `None` derives it from the corpus size.
    pub epochs: Option<usize>,
    /// The minimum count of a word that is not a term; `None` derives it from the corpus size.
    pub min_count: Option<u64>,
    /// The seed of the random number generator.
    pub seed: u64,
    /// A compiled lexicon or a vector file with base vectors, whose space the result stays in.
    pub from: Option<PathBuf>,
    /// The update multiplier for words that have a base vector, from 0 (frozen) to 1.
    pub lockf: f32,
}

impl Default for EmbedConfig {
    fn default() -> Self {
        Self {
            model: EmbedModel::SkipGram,
            dimension: 200,
            window: 5,
            negatives: 5,
            ns_exponent: 0.75,
            sample: 1e-3,
            alpha: None,
            min_alpha: 1e-4,
            epochs: None,
            min_count: None,
            seed: 1,
            from: None,
            lockf: 0.1,
        }
    }
}

impl EmbedConfig {
    /// Checks the range of each setting.
    ///
    /// # Errors
    ///
    /// For the first setting that is out of range.
    pub fn validate(&self) -> Result<(), RangeError> {
        check_range("embed.dimension", self.dimension, 1..=MAX_DIMENSION)?;
        check_range("embed.window", self.window, 1..=100)?;
        check_range("embed.negatives", self.negatives, 1..=100)?;
        check_range("embed.ns_exponent", self.ns_exponent, -1.0..=1.0)?;
        check_range("embed.sample", self.sample, 0.0..=1.0)?;
        check_range("embed.alpha", self.alpha.unwrap_or(1.0), 1e-4..=1.0)?;
        check_range("embed.min_alpha", self.min_alpha, 0.0..=1.0)?;
        check_range("embed.epochs", self.epochs.unwrap_or(1), 1..=100_000)?;
        check_range("embed.lockf", self.lockf, 0.0..=1.0)
    }
}

/// A word2vec architecture, parsed from its name or from the value of gensim's `sg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", try_from = "toml::Value")]
pub enum EmbedModel {
    /// Each context word predicts the target word. More accurate for rare words.
    SkipGram,
    /// The mean of the context words predicts the target word. Faster.
    Cbow,
}

/// The error of parsing an [`EmbedModel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(code = "embed-unknown-model")]
pub struct UnknownEmbedModel {
    name: String,
}

impl FromStr for EmbedModel {
    type Err = UnknownEmbedModel;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "skip-gram" | "skipgram" | "1" => Ok(Self::SkipGram),
            "cbow" | "0" => Ok(Self::Cbow),
            _ => Err(UnknownEmbedModel {
                name: name.to_owned(),
            }),
        }
    }
}

impl TryFrom<toml::Value> for EmbedModel {
    type Error = UnknownEmbedModel;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(name) => name.parse(),
            value => value.to_string().parse(),
        }
    }
}
