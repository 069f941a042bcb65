//! The components of a model that have no weights.

use std::sync::Arc;

use lexsmith_lexicon::Lexicon;
use lexsmith_text::{NormalizedText, Span};

use super::batch::{PackedBatch, SPECIAL_TOKENS_PER_WINDOW};
use super::input::{EncodedText, WindowInput};
use super::lexicon_features::LexiconFeatures;
use super::lexicon_override::LexiconOverride;
use super::lexicon_stack::{LexiconStack, WordMatch};
use super::tokens::to_char_span;
use super::vocabulary::TokenVocabulary;
use super::windows::{TokenWindow, split_windows};
use crate::config::ModelConfig;
use crate::error::Result;

/// The maximum number of characters by which a word may start before a window that includes it.
const MAX_WORD_LOOKBEHIND: usize = 64;

/// Converts text to batches. In each method, empty `overrides` select the model's own terms.
pub(crate) struct Preprocessor {
    pub config: ModelConfig,
    pub vocabulary: TokenVocabulary,
    /// The lexicon that the model was trained with, if it has an adapter.
    pub lexicon: Option<Arc<Lexicon>>,
}

impl Preprocessor {
    pub(crate) fn stack_lexicons<'a>(
        &'a self,
        overrides: &'a [Arc<LexiconOverride>],
    ) -> Option<LexiconStack<'a>> {
        Some(LexiconStack::new(self.lexicon.as_ref()?, overrides))
    }

    pub(crate) fn encode_text(
        &self,
        text: &str,
        overrides: &[Arc<LexiconOverride>],
    ) -> EncodedText {
        let text = NormalizedText::new(text);
        let tokens = self
            .vocabulary
            .tokenize(text.chars(), self.config.uses_word_pieces);
        let words = self
            .stack_lexicons(overrides)
            .map_or_default(|lexicons| lexicons.match_words(&text));
        let max_tokens = self.config.window_size - SPECIAL_TOKENS_PER_WINDOW;
        let windows = split_windows(text.chars(), &tokens, max_tokens);
        let create_input = |window: &TokenWindow| {
            let tokens = tokens[window.span.range()].to_vec();
            let words = select_overlapping_words(&words, to_char_span(&tokens));
            WindowInput { tokens, words }
        };
        let inputs = windows.iter().map(create_input).collect();
        EncodedText {
            text,
            tokens,
            windows,
            inputs,
        }
    }

    /// Packs `inputs`, which must have been encoded with the same `overrides`.
    pub(crate) fn create_batch(
        &self,
        inputs: &[&WindowInput],
        overrides: &[Arc<LexiconOverride>],
    ) -> Result<PackedBatch> {
        let features = match (self.config.adapter, self.stack_lexicons(overrides)) {
            (Some(adapter), Some(lexicons)) => LexiconFeatures::new(inputs, adapter, lexicons)?,
            _ => LexiconFeatures::default(),
        };
        Ok(PackedBatch::new(inputs, &self.vocabulary, features))
    }
}

/// Returns the `words` that overlap `char_span`. `words` must be sorted by start.
fn select_overlapping_words(words: &[WordMatch], char_span: Span) -> Vec<WordMatch> {
    let first_index =
        words.partition_point(|word| word.span.start + MAX_WORD_LOOKBEHIND < char_span.start);
    words[first_index..]
        .iter()
        .take_while(|word| word.span.start < char_span.end)
        .filter(|word| word.span.overlaps(char_span))
        .copied()
        .collect()
}
