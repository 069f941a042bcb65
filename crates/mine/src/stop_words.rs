//! The words that are never candidates.

use lexsmith_text::to_key;
use rustc_hash::FxHashSet;

/// The built-in stop words, one per line: function words, boilerplate from manuals, and units.
pub const DEFAULT_STOP_WORDS: &str = include_str!("stop-words.txt");

/// Words that are never candidates, compared by key. The default is [`DEFAULT_STOP_WORDS`].
///
/// A Chinese stop word can still be part of a candidate, as 最大 is of 最大涌水量.
#[derive(Debug)]
pub struct StopWords(FxHashSet<String>);

impl StopWords {
    pub(crate) fn contains(&self, key: &str) -> bool {
        self.0.contains(key)
    }
}

impl<Word: AsRef<str>> FromIterator<Word> for StopWords {
    fn from_iter<Words: IntoIterator<Item = Word>>(words: Words) -> Self {
        Self(
            words
                .into_iter()
                .map(|word| to_key(word.as_ref()))
                .collect(),
        )
    }
}

impl Default for StopWords {
    fn default() -> Self {
        DEFAULT_STOP_WORDS.lines().collect()
    }
}
