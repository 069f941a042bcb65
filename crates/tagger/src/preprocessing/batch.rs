//! Windows concatenated into a batch, without padding.

use std::ops::Range;

use super::input::WindowInput;
use super::lexicon_features::LexiconFeatures;
use super::vocabulary::TokenVocabulary;

/// Each window is enclosed in `[CLS]` and `[SEP]`.
pub(super) const SPECIAL_TOKENS_PER_WINDOW: usize = 2;

/// The encoder's input. It has one row for each token, including `[CLS]` and `[SEP]`.
#[derive(Default)]
pub(crate) struct PackedBatch {
    /// The number of rows of each window.
    pub window_lengths: Vec<usize>,
    pub token_ids: Vec<u32>,
    pub position_ids: Vec<u32>,
    /// Empty if the model has no adapter.
    pub lexicon_features: LexiconFeatures,
}

impl PackedBatch {
    pub(super) fn new(
        inputs: &[&WindowInput],
        vocabulary: &TokenVocabulary,
        lexicon_features: LexiconFeatures,
    ) -> Self {
        let mut batch = Self {
            lexicon_features,
            ..Self::default()
        };
        for WindowInput { tokens, .. } in inputs {
            let length = tokens.len() + SPECIAL_TOKENS_PER_WINDOW;
            batch.window_lengths.push(length);
            batch.position_ids.extend(0..length as u32);
            batch.token_ids.push(vocabulary.cls_id);
            batch.token_ids.extend(tokens.iter().map(|token| token.id));
            batch.token_ids.push(vocabulary.sep_id);
        }
        batch
    }

    /// Returns the indices of all rows except those of `[CLS]` and `[SEP]`.
    pub(crate) fn iter_text_rows(&self) -> impl Iterator<Item = u32> {
        let positions = &self.position_ids;
        (0..positions.len())
            .filter(|&row| positions[row] > 0 && positions.get(row + 1) > Some(&0))
            .map(|row| row as u32)
    }
}

/// Partitions `inputs` into the fewest ranges of similar size that have approximately `max_tokens`
/// tokens or fewer.
pub(crate) fn partition_windows(inputs: &[&WindowInput], max_tokens: usize) -> Vec<Range<usize>> {
    let total_tokens: usize = inputs.iter().map(|input| input.tokens.len()).sum();
    let range_count = total_tokens.div_ceil(max_tokens);
    let (mut ranges, mut start, mut cumulative_tokens) = (Vec::new(), 0, 0);
    for (index, input) in inputs.iter().enumerate() {
        cumulative_tokens += input.tokens.len();
        if cumulative_tokens * range_count >= (ranges.len() + 1) * total_tokens {
            ranges.push(start..index + 1);
            start = index + 1;
        }
    }
    ranges
}
