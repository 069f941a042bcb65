//! Random corruption of lexicon matches, so that they are as unreliable in training as on new text.
//!
//! A lexicon is often built from the training labels. Without dropout, a model then learns that
//! every entity is a term, and predicts no entity that the lexicon lacks.

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::{EntryId, Lexicon};
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entity_keys::{collect_entity_keys, measure_term_coverage};
use crate::preprocessing::{VectorSource, WindowInput, WordKind, WordMatch, to_char_span};

/// The probability of dropping a term from the only text that annotates it, if the lexicon was
/// built from the labels.
const MAX_SINGLETON_DROP_RATE: f64 = 0.85;
/// The probability of dropping any other term.
const TERM_DROP_RATE: f64 = 0.1;
/// The probability that a window's terms lose their vectors, as with an unaligned override.
const VECTOR_DROP_RATE: f64 = 0.25;
/// The probability that a window gains a false match.
const FALSE_MATCH_RATE: f64 = 0.1;

pub(super) struct LexiconDropout {
    /// The terms that exactly one training text annotates.
    singleton_terms: FxHashSet<EntryId>,
    singleton_drop_rate: f64,
    type_count: usize,
}

impl LexiconDropout {
    pub(super) fn new(lexicon: &Lexicon, train: &[AnnotatedText]) -> Self {
        let mut text_counts = FxHashMap::default();
        for key in train.iter().flat_map(collect_entity_keys) {
            *text_counts.entry(key).or_insert(0) += 1;
        }
        let singleton_keys = text_counts
            .iter()
            .filter_map(|(key, &text_count)| (text_count == 1).then_some(key));
        let (singleton_terms, coverage) = measure_term_coverage(lexicon, singleton_keys);
        Self {
            singleton_terms,
            // A glossary that is independent of the labels covers few of their rare entities, and
            // so gets a low rate.
            singleton_drop_rate: (MAX_SINGLETON_DROP_RATE * coverage).max(TERM_DROP_RATE),
            type_count: lexicon.entity_types().len(),
        }
    }

    /// Returns the terms that `text` annotates and exactly one training text does, sorted.
    pub(super) fn find_singleton_terms(
        &self,
        lexicon: &Lexicon,
        text: &AnnotatedText,
    ) -> Vec<EntryId> {
        let mut ids: Vec<_> = collect_entity_keys(text)
            .iter()
            .filter_map(|key| lexicon.find_entry(key))
            .filter(|id| self.singleton_terms.contains(id))
            .collect();
        ids.sort_unstable();
        ids
    }

    /// Returns a copy of `input` with random matches removed and added. `singleton_terms` are those
    /// of the window's text.
    pub(super) fn perturb_input(
        &self,
        input: &WindowInput,
        singleton_terms: &[EntryId],
        rng: &mut impl RngExt,
    ) -> WindowInput {
        let drops_vectors = rng.random_bool(VECTOR_DROP_RATE);
        let mut is_dropped_by_id = FxHashMap::default();
        let mut input = input.clone();
        input.words.retain_mut(|word| {
            let (Some(VectorSource::Base(id)), WordKind::Untyped | WordKind::Typed(_)) =
                (word.vector_source, word.kind)
            else {
                return true;
            };
            if drops_vectors {
                word.vector_source = None;
            }
            let drop_rate = if singleton_terms.contains(&id) {
                self.singleton_drop_rate
            } else {
                TERM_DROP_RATE
            };
            !*is_dropped_by_id
                .entry(id)
                .or_insert_with(|| rng.random_bool(drop_rate))
        });
        if rng.random_bool(FALSE_MATCH_RATE) {
            input.words.push(self.sample_false_match(&input, rng));
        }
        input
    }

    fn sample_false_match(&self, input: &WindowInput, rng: &mut impl RngExt) -> WordMatch {
        let start = rng.random_range(0..input.tokens.len());
        let end = input.tokens.len().min(start + rng.random_range(2..=5));
        let type_index = rng.random_range(0..=self.type_count).checked_sub(1);
        WordMatch {
            span: to_char_span(&input.tokens[start..end]),
            kind: type_index.map_or(WordKind::Untyped, WordKind::Typed),
            vector_source: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use lexsmith_text::Span;

    use super::*;
    use crate::fixture::{annotate_text, build_lexicon, create_tiny_model};
    use crate::random::create_rng;

    #[test]
    fn perturb_input_drops_singleton_term_more_often_than_other_terms() {
        let lexicon = build_lexicon(&["主轴", "齿轮", "罐耳"].map(|term| (term, "FLN")));
        let train = ["主轴碰齿轮", "齿轮磨损", "齿轮断齿"]
            .map(|text| annotate_text(text, &[(0, 2, "FLN")]));
        let dropout = LexiconDropout::new(&lexicon, &train);
        let singleton_terms = dropout.find_singleton_terms(&lexicon, &train[0]);
        let (preprocessor, _) = create_tiny_model(lexicon, false);
        let input = &preprocessor.encode_text("主轴碰齿轮", &[]).inputs[0];
        let mut rng = create_rng(0, "test");
        let words: Vec<_> = (0..1000)
            .flat_map(|_| {
                dropout
                    .perturb_input(input, &singleton_terms, &mut rng)
                    .words
            })
            .collect();
        let count_matches = |span| words.iter().filter(|word| word.span == span).count();
        assert!((100..250).contains(&count_matches(Span::new(0, 2))));
        assert!((850..990).contains(&count_matches(Span::new(3, 5))));
    }
}
