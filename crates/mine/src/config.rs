//! The `[mine]` table of `lexicon.toml`.

use std::ops::RangeInclusive;

use lexsmith_task::{RangeError, check_range};
use serde::{Deserialize, Serialize};

/// The upper bound of `max_length`. Longer phrases are clauses, and are too numerous to count.
const MAX_PHRASE_CHARS: usize = 32;
/// The range of a count setting. Word positions are 32-bit.
const COUNT_RANGE: RangeInclusive<usize> = 1..=u32::MAX as usize;

/// The method and the thresholds of mining.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct MineConfig {
    /// The method that extracts and scores candidates.
    pub method: MiningMethod,
    /// Restricts candidates to the paragraphs that contain one of these words, unless it is empty.
    pub topic: Vec<String>,
    /// The minimum frequency of a phrase. `None` derives it from the size of the corpus.
    pub min_count: Option<usize>,
    /// The maximum length of a phrase, in characters.
    pub max_length: usize,
    /// The maximum fraction of a phrase's occurrences that start or end inside one longer word.
    pub max_nesting: f64,
    /// The maximum number of phrases in the result.
    pub max_candidates: usize,
    /// The confidence, from 0 to 1, that at least one mention of a recognized entity must reach.
    pub min_confidence: f64,
    /// For [`MiningMethod::Tfidf`]: the number of words selected from each document.
    pub top_words: usize,
    /// For [`MiningMethod::Tfidf`]: the minimum normalized term frequency, from 0 to 1.
    pub min_frequency: f64,
}

/// An algorithm that extracts and scores candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MiningMethod {
    /// Word n-grams, scored by a linear model and reranked by the review decisions.
    #[default]
    Phrases,
    /// The single words with the highest TF-IDF in each document.
    Tfidf,
}

impl Default for MineConfig {
    fn default() -> Self {
        Self {
            method: MiningMethod::default(),
            topic: Vec::new(),
            min_count: None,
            max_length: 16,
            max_nesting: 0.9,
            max_candidates: 10_000,
            min_confidence: 0.8,
            top_words: 50,
            min_frequency: 0.05,
        }
    }
}

impl MineConfig {
    /// Returns whether `top_words` or `min_frequency` is customized although `method` ignores it.
    pub fn has_unused_tfidf_settings(&self) -> bool {
        let defaults = Self::default();
        self.method != MiningMethod::Tfidf
            && (self.top_words, self.min_frequency) != (defaults.top_words, defaults.min_frequency)
    }

    /// Checks the range of every numeric setting.
    ///
    /// # Errors
    ///
    /// For the first setting that is out of range.
    pub fn validate(&self) -> Result<(), RangeError> {
        check_range("mine.min_count", self.min_count.unwrap_or(1), COUNT_RANGE)?;
        check_range("mine.max_candidates", self.max_candidates, COUNT_RANGE)?;
        check_range("mine.top_words", self.top_words, COUNT_RANGE)?;
        check_range("mine.max_length", self.max_length, 2..=MAX_PHRASE_CHARS)?;
        check_range("mine.max_nesting", self.max_nesting, 0.0..=1.0)?;
        check_range("mine.min_confidence", self.min_confidence, 0.0..=1.0)?;
        check_range("mine.min_frequency", self.min_frequency, 0.0..=1.0)
    }
}
