//! Matching of one list of cue words against normalized text.

use std::cmp::Reverse;
use std::ops::Range;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::pattern::compile_pattern;

/// In a cue word, matches up to four arbitrary characters.
const WILDCARD: &str = "…";
/// In a cue word, matches the end of the clause.
const END_ANCHOR: char = '。';
/// The last alternative of each pattern. Without it, an empty list would match every text.
const NEVER_MATCHING_PATTERN: &str = "[a&&b]";

/// A compiled list of cue words.
///
/// Searches expand [`WILDCARD`] and [`END_ANCHOR`]. Prefix and suffix tests compare literally.
#[derive(Debug, Clone)]
pub struct CueMatcher {
    /// Sorted by decreasing length, so that the longest word matches first.
    words: Vec<String>,
    pattern: Regex,
    /// The first and last character of each word. Most prefix and suffix tests fail on this set,
    /// without comparing any word.
    boundary_chars: FxHashSet<char>,
}

impl CueMatcher {
    /// Compiles `words`. The limits of a cue file keep the pattern within the regex size limit.
    pub fn new(mut words: Vec<String>) -> Self {
        words.sort_by_key(|word| Reverse(word.len()));
        let alternatives: Vec<_> = words
            .iter()
            .map(|word| regex::escape(word).replace(WILDCARD, ".{0,4}?"))
            .map(|pattern| pattern.replace(END_ANCHOR, "$"))
            .chain([NEVER_MATCHING_PATTERN.to_owned()])
            .collect();
        let boundary_chars = words
            .iter()
            .flat_map(|word| [word.chars().next(), word.chars().next_back()])
            .flatten()
            .collect();
        Self {
            words,
            pattern: compile_pattern(&alternatives.join("|")),
            boundary_chars,
        }
    }

    /// Returns whether `word` is in the list.
    pub fn has_word(&self, word: &str) -> bool {
        self.words.iter().any(|cue| cue == word)
    }

    /// Returns whether a word occurs anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.pattern.is_match(text)
    }

    /// Returns the byte ranges of the non-overlapping matches in `text`.
    pub fn find_all(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.pattern.find_iter(text).map(|matched| matched.range())
    }

    pub fn find_first(&self, text: &str) -> Option<Range<usize>> {
        self.pattern.find(text).map(|matched| matched.range())
    }

    pub fn find_last(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).last()
    }

    /// Returns `text` without the longest word that it starts with.
    pub fn strip_prefix<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.boundary_chars.get(&text.chars().next()?)?;
        self.words.iter().find_map(|word| text.strip_prefix(word))
    }

    /// Returns `text` without the longest word that it ends with.
    pub fn strip_suffix<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.boundary_chars.get(&text.chars().next_back()?)?;
        self.words.iter().find_map(|word| text.strip_suffix(word))
    }

    /// Returns whether `text` starts with a word.
    pub fn is_prefix_of(&self, text: &str) -> bool {
        self.strip_prefix(text).is_some()
    }

    /// Returns whether `text` ends with a word.
    pub fn is_suffix_of(&self, text: &str) -> bool {
        self.strip_suffix(text).is_some()
    }
}

/// Repeatedly removes the longest word of any of `matchers` from the start of `text`.
pub fn trim_leading_cues<'a>(mut text: &'a str, matchers: &[&CueMatcher]) -> &'a str {
    let strip_longest_prefix = |text| {
        matchers
            .iter()
            .filter_map(|matcher| matcher.strip_prefix(text))
            .min_by_key(|rest| rest.len())
    };
    while let Some(rest) = strip_longest_prefix(text) {
        text = rest;
    }
    text
}

/// Repeatedly removes a word from the end of `text`, trying `matchers` in order.
pub fn trim_trailing_cues<'a>(mut text: &'a str, matchers: &[&CueMatcher]) -> &'a str {
    while let Some(rest) = matchers
        .iter()
        .find_map(|matcher| matcher.strip_suffix(text))
    {
        text = rest;
    }
    text
}
