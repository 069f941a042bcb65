//! The mapping between normalized and original offsets.

use std::sync::OnceLock;

use crate::Span;
use crate::normalization::normalize;

/// Returns the key of `term`: the normalized form under which it is stored and looked up.
pub fn to_key(term: &str) -> String {
    let mut key = String::with_capacity(term.len());
    normalize(term, |c, _| key.push(c));
    key
}

/// An original text, its normalized form, and the alignment between the two.
///
/// The only whitespace in the normalized form is a single `' '` or `'\n'`, never at either end.
#[derive(Debug, Clone)]
pub struct NormalizedText {
    original: String,
    normalized: String,
    chars: Vec<char>,
    /// For each of `chars`, the index of its source character in `original`. Non-decreasing.
    origins: Vec<usize>,
    /// The byte offset of each original character. Lazy, because many texts are never sliced.
    byte_offsets: OnceLock<Vec<usize>>,
}

impl NormalizedText {
    /// Normalizes `original`.
    pub fn new(original: impl Into<String>) -> Self {
        let original = original.into();
        let char_count = original.chars().count();
        let mut normalized = String::with_capacity(original.len());
        let mut chars = Vec::with_capacity(char_count);
        let mut origins = Vec::with_capacity(char_count);
        normalize(&original, |c, origin| {
            normalized.push(c);
            chars.push(c);
            origins.push(origin);
        });
        Self {
            original,
            normalized,
            chars,
            origins,
            byte_offsets: OnceLock::new(),
        }
    }

    /// Returns the normalized text.
    pub fn normalized(&self) -> &str {
        &self.normalized
    }

    /// Returns the normalized text as characters.
    pub fn chars(&self) -> &[char] {
        &self.chars
    }

    /// Returns the shortest span of the original that covers the span `normalized`.
    ///
    /// Half of an expanded character (one `m` of ㎜) gives the whole character.
    pub fn to_original(&self, normalized: Span) -> Span {
        let end = normalized.end.min(self.origins.len());
        let original_end = self.origins[..end].last().map_or(0, |last| last + 1);
        let origins = self.origins.get(normalized.start..end).unwrap_or_default();
        Span::new(*origins.first().unwrap_or(&original_end), original_end)
    }

    /// Maps the span `original` to the normalized text, or to `None` if all of it was removed.
    pub fn to_normalized(&self, original: Span) -> Option<Span> {
        let map_index = |index| self.origins.partition_point(|&origin| origin < index);
        let span = Span::new(map_index(original.start), map_index(original.end));
        (!span.is_empty()).then_some(span)
    }

    /// Returns a span of the original text verbatim, clamped to its length.
    pub fn slice(&self, original: Span) -> &str {
        let offsets = self.byte_offsets.get_or_init(|| {
            self.original
                .char_indices()
                .map(|(offset, _)| offset)
                .collect()
        });
        let to_offset = |index: usize| offsets.get(index).copied().unwrap_or(self.original.len());
        self.original
            .get(to_offset(original.start)..to_offset(original.end))
            .unwrap_or_default()
    }

    /// Returns the original spans whose normalized form is `key`, except those that split a word.
    pub fn find(&self, key: &str) -> impl Iterator<Item = Span> {
        let spans = self.normalized.match_indices(key).map(|(offset, matched)| {
            let start = self.normalized[..offset].chars().count();
            Span::new(start, start + matched.chars().count())
        });
        spans
            .filter(|span| !span.is_empty())
            .filter(|span| !self.splits_word(span.start) && !self.splits_word(span.end))
            .map(|span| self.to_original(span))
    }

    /// Returns whether the normalized `index` falls inside a Latin word, a number such as 12.4,
    /// or one expanded character. No term starts or ends there.
    #[inline]
    pub fn splits_word(&self, index: usize) -> bool {
        let Some(sides) = self.chars.split_at_checked(index) else {
            return false;
        };
        match sides {
            ([.., before], ['.', after, ..]) | ([.., before, '.'], [after, ..]) => {
                before.is_ascii_digit() && after.is_ascii_digit()
            }
            ([.., before], [after, ..]) => {
                (is_word_char(*before) && is_word_char(*after))
                    || self.origins[index - 1] == self.origins[index]
            }
            _ => false,
        }
    }
}

/// Returns whether `c` is a digit, or a Latin, Greek or Cyrillic letter.
#[inline]
fn is_word_char(c: char) -> bool {
    c < '\u{530}' && c.is_alphanumeric()
}
