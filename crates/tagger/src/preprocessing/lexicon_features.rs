//! The adapter's input: a feature vector for each pair of a token and a word that covers it.
//!
//! A feature vector is the word's vector followed by one-hot encodings of the token's position in
//! the word, the word's length, and the word's kind crossed with the position. The paper variant
//! omits the last two.

use std::cmp::Reverse;

use lexsmith_ops::{MAX_WORDS_PER_TOKEN, WordSlots};
use rustc_hash::FxHashMap;

use super::bies::BiesTag;
use super::input::WindowInput;
use super::lexicon_stack::{LexiconStack, VectorSource, WordKind, WordMatch};
use super::tokens::to_token_span;
use crate::config::AdapterConfig;
use crate::error::Result;

/// Longer words have the length feature of this many characters.
const MAX_LENGTH_FEATURE: usize = 6;

/// The deduplicated feature vectors of a batch.
#[derive(Default)]
pub(crate) struct LexiconFeatures {
    /// A row-major matrix with [`count_features`] columns.
    pub matrix: Vec<f32>,
    /// For each row of the batch, the rows of `matrix` that it attends to.
    pub word_slots: Vec<WordSlots>,
}

/// The features of one word for one token.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WordFeature {
    vector_source: Option<VectorSource>,
    kind: WordKind,
    position: BiesTag,
    length: usize,
}

impl LexiconFeatures {
    pub(super) fn new(
        inputs: &[&WindowInput],
        adapter: AdapterConfig,
        lexicons: LexiconStack<'_>,
    ) -> Result<Self> {
        const SPECIAL_TOKEN_SLOTS: WordSlots = [None; MAX_WORDS_PER_TOKEN];
        let (mut rows, mut word_slots) = (FxHashMap::default(), Vec::new());
        for input in inputs {
            word_slots.push(SPECIAL_TOKEN_SLOTS);
            for features in assign_words_to_tokens(input, adapter.is_paper_variant) {
                word_slots.push(features.map(|feature| {
                    let next_row = rows.len() as u32;
                    Some(*rows.entry(feature?).or_insert(next_row))
                }));
            }
            word_slots.push(SPECIAL_TOKEN_SLOTS);
        }
        let column_count = count_features(adapter);
        // Some devices do not support a tensor with no rows.
        let mut matrix = vec![0.0; rows.len().max(1) * column_count];
        for (feature, row) in rows {
            let output = &mut matrix[row as usize * column_count..][..column_count];
            feature.write_row(output, adapter, lexicons)?;
        }
        Ok(Self { matrix, word_slots })
    }
}

impl WordFeature {
    /// Writes the feature vector to `row`, which must be zeroed.
    fn write_row(
        self,
        row: &mut [f32],
        adapter: AdapterConfig,
        lexicons: LexiconStack<'_>,
    ) -> Result<()> {
        let (vector, flags) = row.split_at_mut(adapter.vector_dimension);
        if let Some(source) = self.vector_source {
            lexicons.copy_vector(source, vector)?;
        }
        let (position_flags, flags) = flags.split_at_mut(BiesTag::COUNT);
        position_flags[self.position as usize] = 1.0;
        if !adapter.is_paper_variant {
            let (length_flags, kind_flags) = flags.split_at_mut(MAX_LENGTH_FEATURE);
            length_flags[self.length - 1] = 1.0;
            kind_flags[self.kind.to_index() * BiesTag::COUNT + self.position as usize] = 1.0;
        }
        Ok(())
    }
}

/// Selects the words that each token of `input` attends to.
///
/// By default typed terms precede untyped terms and plain words, and longer words precede shorter
/// ones. With `is_shortest_first`, as in the papers, the substrings of a long term can fill all the
/// slots before the term itself.
fn assign_words_to_tokens(
    input: &WindowInput,
    is_shortest_first: bool,
) -> Vec<[Option<WordFeature>; MAX_WORDS_PER_TOKEN]> {
    let mut words: Vec<&WordMatch> = input.words.iter().collect();
    if is_shortest_first {
        words.sort_by_key(|word| word.span.len());
    } else {
        words.sort_by_key(|word| {
            let is_typed = matches!(word.kind, WordKind::Typed(_));
            Reverse((is_typed, word.kind != WordKind::Plain, word.span.len()))
        });
    }
    let mut slots = vec![[None; MAX_WORDS_PER_TOKEN]; input.tokens.len()];
    for word in words {
        for index in to_token_span(&input.tokens, word.span).range() {
            if let Some(empty_slot) = slots[index].iter_mut().find(|slot| slot.is_none()) {
                let token = input.tokens[index].span;
                *empty_slot = Some(WordFeature {
                    vector_source: word.vector_source,
                    kind: word.kind,
                    position: BiesTag::new(
                        token.start <= word.span.start,
                        token.end >= word.span.end,
                    ),
                    length: word.span.len().min(MAX_LENGTH_FEATURE),
                });
            }
        }
    }
    slots
}

/// Returns the length of a feature vector.
pub(crate) fn count_features(adapter: AdapterConfig) -> usize {
    let paper_feature_count = adapter.vector_dimension + BiesTag::COUNT;
    if adapter.is_paper_variant {
        return paper_feature_count;
    }
    let kind_count = WordKind::Typed(adapter.type_count).to_index();
    paper_feature_count + MAX_LENGTH_FEATURE + kind_count * BiesTag::COUNT
}

/// Returns, for each feature under a new list of lexicon types, its index under `old_adapter`.
///
/// `old_type_indices` has the old index of each type. A new type maps to the untyped features.
pub(crate) fn map_feature_indices(
    old_adapter: AdapterConfig,
    old_type_indices: impl Iterator<Item = Option<usize>>,
) -> Vec<usize> {
    let typed_offset = count_features(AdapterConfig {
        type_count: 0,
        ..old_adapter
    });
    let mut indices: Vec<_> = (0..typed_offset).collect();
    if !old_adapter.is_paper_variant {
        for old_type_index in old_type_indices {
            let start = match old_type_index {
                Some(index) => typed_offset + index * BiesTag::COUNT,
                None => typed_offset - BiesTag::COUNT,
            };
            indices.extend(start..start + BiesTag::COUNT);
        }
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{build_lexicon, create_tiny_model};

    #[test]
    fn assign_words_to_tokens_prefers_long_terms_unless_shortest_first() {
        let terms = [
            "齿轮",
            "啮",
            "啮合",
            "轮啮",
            "不当",
            "啮合不当",
            "齿轮啮合不当",
        ];
        let lexicon = build_lexicon(&terms.map(|term| (term, "FCE")));
        let (preprocessor, _) = create_tiny_model(lexicon, false);
        let encoded_text = preprocessor.encode_text("齿轮啮合不当", &[]);
        let get_third_token_features = |is_shortest_first| {
            assign_words_to_tokens(&encoded_text.inputs[0], is_shortest_first)[2]
                .map(Option::unwrap)
                .map(|feature| (feature.length, feature.position))
        };
        assert_eq!(
            get_third_token_features(false)[..2],
            [(6, BiesTag::Inside), (4, BiesTag::Begin)]
        );
        assert_eq!(
            get_third_token_features(true).map(|(length, _)| length),
            [1, 2, 2]
        );
    }
}
