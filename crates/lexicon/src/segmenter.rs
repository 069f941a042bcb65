//! Word segmentation that never splits a term.

use std::sync::{Arc, LazyLock};

use jieba_rs::Jieba;
use lexsmith_text::{NormalizedText, Span};

use crate::lexicon::Lexicon;
use crate::matcher::Matcher;

/// jieba with its default dictionary, which is loaded once per process.
pub static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);

/// A word segmenter that matches terms first, and passes only the gaps between them to jieba.
///
/// Adding the terms to jieba's dictionary is not sufficient: jieba may still split a user word, and
/// never matches one that contains a space or a `/`.
#[derive(Clone)]
pub struct Segmenter {
    term_matcher: Option<Arc<Matcher>>,
}

impl Segmenter {
    /// Creates a segmenter that keeps the terms of `lexicon` whole. Plain words are ignored.
    pub fn new(lexicon: &Lexicon) -> Self {
        Self {
            term_matcher: Some(Arc::clone(&lexicon.term_matcher)),
        }
    }

    /// Creates a segmenter that uses only jieba.
    pub fn without_terms() -> Self {
        Self { term_matcher: None }
    }

    /// Returns the normalized spans of the words of `text` in order, omitting whitespace.
    pub fn segment(&self, text: &NormalizedText) -> Vec<Span> {
        let chars = text.chars();
        let mut words = Vec::with_capacity(chars.len() / 2);
        let (mut remainder, mut gap_start) = (text.normalized(), 0);
        let mut consume_span = |span: Span| {
            let byte_count = chars[span.range()].iter().map(|c| c.len_utf8()).sum();
            let consumed;
            (consumed, remainder) = remainder.split_at(byte_count);
            consumed
        };
        let matcher = self.term_matcher.as_ref();
        for term_match in matcher.map_or_default(|matcher| matcher.find_longest_matches(text)) {
            let gap = consume_span(Span::new(gap_start, term_match.span.start));
            segment_gap(gap, gap_start, text, &mut words);
            consume_span(term_match.span);
            words.push(term_match.span);
            gap_start = term_match.span.end;
        }
        segment_gap(remainder, gap_start, text, &mut words);
        words
    }
}

/// Appends to `words` the words of `gap`, which starts at character `offset` of `text`.
fn segment_gap(gap: &str, offset: usize, text: &NormalizedText, words: &mut Vec<Span>) {
    if gap.is_empty() {
        return;
    }
    for token in JIEBA.cut(gap, true) {
        let word = Span::new(offset + token.start, offset + token.end);
        match words.last_mut() {
            // jieba treats only ASCII as Latin letters, so it splits φ50 and café.
            Some(previous) if text.splits_word(word.start) => previous.end = word.end,
            _ if token.word.trim_start().is_empty() => {}
            _ => words.push(word),
        }
    }
}
