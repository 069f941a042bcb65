//! Extraction of the text around an occurrence of a term.

use lexsmith_text::{NormalizedText, Span};
use serde::Serialize;

/// The maximum number of characters on each side of the term.
const MAX_MARGIN_CHARS: usize = 60;

/// An occurrence of a term in its sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ContextSnippet {
    /// The sentence, truncated around the term.
    pub text: String,
    /// The span of the term in `text`.
    #[serde(flatten)]
    pub span: Span,
    /// The name of the source file.
    pub file: String,
    /// The line in that file, counted from 1, or 0 if unknown.
    pub line: usize,
}

impl ContextSnippet {
    /// Extracts the snippet around the first occurrence in `sentence` of any spelling of `key`.
    pub(super) fn extract(
        key: &str,
        sentence: &NormalizedText,
        file: &str,
        line: usize,
    ) -> Option<Self> {
        // This test is much faster than `find`, and excludes nearly every sentence.
        if !sentence.normalized().contains(key) {
            return None;
        }
        let Span { start, end } = sentence.find(key).next()?;
        let offset = start.saturating_sub(MAX_MARGIN_CHARS);
        let window = Span::new(offset, end + MAX_MARGIN_CHARS);
        Some(Self {
            text: sentence.slice(window).to_owned(),
            span: Span::new(start - offset, end - offset),
            file: file.to_owned(),
            line,
        })
    }

    /// Returns whether one text contains the other, as when a candidate's context is a truncated
    /// copy of a sentence in the corpus.
    pub(super) fn is_duplicate_of(&self, other: &Self) -> bool {
        let [text, other_text] = [self, other].map(|snippet| snippet.text.trim_matches('…'));
        text.contains(other_text) || other_text.contains(text)
    }
}

#[cfg(test)]
mod tests {
    use lexsmith_text::to_key;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn extract_span_text(sentence: &str, term: &str) -> Option<String> {
        let ContextSnippet { text, span, .. } =
            ContextSnippet::extract(&to_key(term), &NormalizedText::new(sentence), "", 0)?;
        Some(text.chars().take(span.end).skip(span.start).collect())
    }

    #[test]
    fn extract_finds_original_spelling_at_word_boundaries() {
        assert_eq!(
            extract_span_text("𠮷減 速器漏油", "减速器").unwrap(),
            "減 速器"
        );
        assert_eq!(extract_span_text("PLCSIM和plc报错", "PLC").unwrap(), "plc");
        assert_eq!(extract_span_text("PLCSIM报错", "PLC"), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), ..Config::default() })]

        #[test]
        fn extract_spans_term_in_any_context(
            prefix in "[𠮷㎜ａ减 \u{200b}，]{0,90}",
            term in "[主軸][轴承 \u{200b}]{0,4}轴",
            suffix in "[𠮷㎜ａ减 \u{200b}，]{0,90}",
        ) {
            let sentence = format!("{prefix}{term}{suffix}");
            prop_assert_eq!(extract_span_text(&sentence, &term), Some(term));
        }
    }
}
