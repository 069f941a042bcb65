//! A sentence of the corpus, and the contexts that are extracted from it.

use lexsmith_corpus::{Corpus, Document};
use lexsmith_lexicon::CandidateContext;
use lexsmith_text::{NormalizedText, Span};

/// The maximum number of characters on each side of the term in a context.
const MAX_CONTEXT_RADIUS: usize = 30;

/// The location of a sentence, which is stable across passes over the corpus. Fields start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SentenceIndex {
    /// The index of the document in the corpus.
    pub document: u32,
    /// The index of the line in the document.
    pub line: u32,
    /// The index of the sentence in the line.
    pub sentence: u32,
}

/// A tokenized sentence. All spans are normalized offsets in `line`.
pub(crate) struct Sentence<'a> {
    pub document: &'a Document,
    pub line: &'a NormalizedText,
    pub span: Span,
    pub words: &'a [Span],
    pub index: SentenceIndex,
    /// Whether its paragraph or row contains a topic word. Always true if the topic is empty.
    pub is_on_topic: bool,
}

impl<'a> Sentence<'a> {
    /// Returns the original text of the normalized `span`.
    pub fn get_original_text(&self, span: Span) -> &'a str {
        self.line.slice(self.line.to_original(span))
    }

    /// Extends `span` by [`MAX_CONTEXT_RADIUS`] on each side, within the sentence.
    pub fn get_context_span(&self, span: Span) -> Span {
        Span::new(
            self.span
                .start
                .max(span.start.saturating_sub(MAX_CONTEXT_RADIUS)),
            self.span.end.min(span.end + MAX_CONTEXT_RADIUS),
        )
    }

    /// Returns the text around `span`, with its file name and line number in `corpus`.
    pub fn extract_context(&self, span: Span, corpus: &Corpus) -> CandidateContext {
        let text = self.get_original_text(self.get_context_span(span));
        let line_offset = if self.document.is_record {
            0
        } else {
            self.index.line
        };
        CandidateContext {
            text: text.trim().replace(char::is_control, " "),
            file: corpus.display_name(self.document.file_index).to_owned(),
            line: self.document.line + line_offset as usize,
        }
    }

    /// Returns the span of each occurrence of `key_chars` in the normalized sentence.
    pub fn find_occurrences(&self, key_chars: &[char]) -> impl Iterator<Item = Span> {
        let windows = self.line.chars()[self.span.range()].windows(key_chars.len().max(1));
        (self.span.start..)
            .zip(windows)
            .filter(move |(_, window)| *window == key_chars)
            .map(|(start, window)| Span::new(start, start + window.len()))
    }
}
