//! The result of preprocessing one text.

use lexsmith_text::{NormalizedText, Span};

use super::lexicon_stack::WordMatch;
use super::tokens::{EncodedToken, to_char_span};
use super::windows::TokenWindow;

/// The tokens of one window, and the lexicon matches that overlap them.
#[derive(Clone)]
pub(crate) struct WindowInput {
    pub tokens: Vec<EncodedToken>,
    pub words: Vec<WordMatch>,
}

/// A tokenized text, split into windows.
pub(crate) struct EncodedText {
    pub text: NormalizedText,
    pub tokens: Vec<EncodedToken>,
    pub windows: Vec<TokenWindow>,
    /// The input of each of `windows`.
    pub inputs: Vec<WindowInput>,
}

impl EncodedText {
    /// Returns the normalized characters of `token_span` without leading and trailing whitespace,
    /// or `None` if they are all whitespace.
    pub(crate) fn to_trimmed_char_span(&self, token_span: Span) -> Option<Span> {
        let mut indices = to_char_span(&self.tokens[token_span.range()])
            .range()
            .filter(|&index| !self.text.chars()[index].is_whitespace());
        let first = indices.next()?;
        Some(Span::new(first, indices.next_back().unwrap_or(first) + 1))
    }

    /// Returns the normalized text of `char_span`, which is its lexicon key.
    pub(crate) fn get_key(&self, char_span: Span) -> String {
        String::from_iter(&self.text.chars()[char_span.range()])
    }
}
