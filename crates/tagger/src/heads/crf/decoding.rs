//! Decoding of entities from tag probabilities.
//!
//! Entities are selected by their marginal probability, not by the Viterbi path. That gives each a
//! confidence, which the terms of a lexicon override can then adjust.

use std::iter::{once, successors};

use lexsmith_ops::CrfLattice;
use lexsmith_text::Span;

use super::bioes::{count_tags, encode_tag};
use crate::heads::candidate::{CandidateSelector, SpanCandidate};
use crate::preprocessing::BiesTag;

/// [`decode_by_argmax`] ignores entities with a lower probability.
const MIN_ARGMAX_PROBABILITY: f64 = 1e-4;

/// Returns the probable entities, in text order and without overlaps. `missing_term_ratio` is the
/// fraction of the model's own terms that the lexicon overrides lack.
pub(super) fn decode_by_marginals(
    lattice: &CrfLattice,
    type_count: usize,
    missing_term_ratio: f64,
    is_new_term: impl Fn(&SpanCandidate) -> bool,
) -> Vec<SpanCandidate> {
    let selector = CandidateSelector::new(missing_term_ratio);
    let candidates = enumerate_candidates(lattice, type_count, selector.get_pruning_threshold());
    selector.select_candidates(candidates, lattice.token_count(), is_new_term)
}

/// Returns the entities that the most probable tag of each token forms, as is usual for a softmax.
/// Its tokens are independent, so the probability of a long entity is too low to threshold.
pub(super) fn decode_by_argmax(lattice: &CrfLattice, type_count: usize) -> Vec<SpanCandidate> {
    let find_best_tag = |index| {
        let get_probability = |&tag: &usize| lattice.start_span(index, tag).probability;
        (0..count_tags(type_count))
            .max_by(|left, right| get_probability(left).total_cmp(&get_probability(right)))
    };
    let best_tags: Vec<_> = (0..lattice.token_count())
        .filter_map(find_best_tag)
        .collect();
    let mut candidates = enumerate_candidates(lattice, type_count, MIN_ARGMAX_PROBABILITY);
    candidates.retain(|candidate| {
        candidate.token_span.range().all(|index| {
            let position = BiesTag::from_index(index, candidate.token_span);
            best_tags[index] == encode_tag(candidate.type_index, position)
        })
    });
    candidates
}

/// Returns every entity whose probability is at least `min_probability`.
fn enumerate_candidates(
    lattice: &CrfLattice,
    type_count: usize,
    min_probability: f64,
) -> Vec<SpanCandidate> {
    let mut candidates = Vec::new();
    for start in 0..lattice.token_count() {
        for type_index in 0..type_count {
            let [begin_tag, inside_tag, end_tag, single_tag] =
                BiesTag::ALL.map(|position| encode_tag(type_index, position));
            let prefixes = successors(Some(lattice.start_span(start, begin_tag)), |&prefix| {
                lattice.extend_span(prefix, inside_tag)
            });
            let multi_token_spans = prefixes
                .take_while(|prefix| prefix.probability >= min_probability)
                .filter_map(|prefix| lattice.extend_span(prefix, end_tag));
            let marginals = once(lattice.start_span(start, single_tag))
                .chain(multi_token_spans)
                .filter(|marginal| marginal.probability >= min_probability);
            candidates.extend(marginals.map(|marginal| SpanCandidate {
                token_span: Span::new(start, marginal.end),
                type_index,
                probability: marginal.probability,
            }));
        }
    }
    candidates
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use candle_core::{Device, Tensor};
    use lexsmith_ops::{Crf, CrfScorer, Parameter, TransitionConstraints};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::create_proptest_config;
    use crate::heads::candidate::MIN_CONFIDENCE;
    use crate::heads::crf::bioes::{OUTSIDE_TAG, create_constraints, create_empty_constraints};

    const TYPE_COUNT: usize = 2;
    const TAG_COUNT: usize = 9;
    const ZERO_TRANSITIONS: &[f32] = &[0.0; TAG_COUNT * TAG_COUNT];

    fn create_scorer(transitions: &[f32], constraints: TransitionConstraints) -> CrfScorer {
        let transitions = Tensor::from_slice(transitions, (TAG_COUNT, TAG_COUNT), &Device::Cpu);
        let crf = Crf {
            transitions: Parameter::new_frozen(transitions.unwrap()),
            constraints: Arc::new(constraints),
        };
        crf.create_scorer().unwrap()
    }

    /// Returns emissions that are zero except for one `(tag, score)` of each token.
    fn create_emissions(tag_scores: &[(usize, f32)]) -> Vec<f32> {
        let mut emissions = vec![0.0; TAG_COUNT * tag_scores.len()];
        for (index, &(tag, score)) in tag_scores.iter().enumerate() {
            emissions[index * TAG_COUNT + tag] = score;
        }
        emissions
    }

    /// Decodes `emissions`, with the span `new_term` as a new term of type 0.
    fn decode_emissions(
        emissions: &[f32],
        transitions: &[f32],
        new_term: Option<Span>,
    ) -> Vec<SpanCandidate> {
        let scorer = create_scorer(transitions, create_constraints(TYPE_COUNT));
        let lattice = scorer.build_lattice(emissions);
        decode_by_marginals(&lattice, TYPE_COUNT, 0.0, |candidate| {
            Some(candidate.token_span) == new_term && candidate.type_index == 0
        })
    }

    fn decode_spans(tag_scores: &[(usize, f32)], new_term: Option<Span>) -> Vec<(Span, usize)> {
        decode_emissions(&create_emissions(tag_scores), ZERO_TRANSITIONS, new_term)
            .iter()
            .map(|candidate| (candidate.token_span, candidate.type_index))
            .collect()
    }

    #[test]
    fn decode_by_marginals_forbids_inside_after_outside() {
        let tag_scores = [
            (OUTSIDE_TAG, 9.0),
            (encode_tag(1, BiesTag::Inside), 1e6),
            (encode_tag(1, BiesTag::End), 1e6),
        ];
        assert_eq!(decode_spans(&tag_scores, None), [(Span::new(0, 3), 1)]);
    }

    #[test]
    fn decode_by_marginals_reports_new_term_only_if_model_is_uncertain() {
        let term = Span::new(0, 2);
        let [uncertain, certain] = [0.0, 9.0].map(|score| [(OUTSIDE_TAG, score); 2]);
        assert_eq!(decode_spans(&uncertain, None), []);
        assert_eq!(decode_spans(&uncertain, Some(term)), [(term, 0)]);
        assert_eq!(decode_spans(&certain, Some(term)), []);
    }

    #[test]
    fn decode_by_marginals_lowers_threshold_when_terms_are_missing() {
        // One token is outside, or a single-token entity of either type: 1/3 each.
        let scorer = create_scorer(ZERO_TRANSITIONS, create_constraints(TYPE_COUNT));
        let lattice = scorer.build_lattice(&[0.0; TAG_COUNT]);
        let entity_counts = [0.0, 1.0].map(|missing_term_ratio| {
            decode_by_marginals(&lattice, TYPE_COUNT, missing_term_ratio, |_| false).len()
        });
        assert_eq!(entity_counts, [0, 1]);
    }

    #[test]
    fn decode_by_argmax_reports_entity_below_min_confidence() {
        let tag_scores = [BiesTag::Begin, BiesTag::End, BiesTag::End]
            .map(|position| (encode_tag(1, position), 1.0));
        let scorer = create_scorer(ZERO_TRANSITIONS, create_empty_constraints(TYPE_COUNT));
        let lattice = scorer.build_lattice(&create_emissions(&tag_scores));
        let candidates = decode_by_argmax(&lattice, TYPE_COUNT);
        assert_eq!(candidates.len(), 1);
        assert_eq!(candidates[0].token_span, Span::new(0, 2));
        assert!(candidates[0].probability < MIN_CONFIDENCE);
    }

    proptest! {
        #![proptest_config(create_proptest_config())]

        #[test]
        fn decode_by_marginals_returns_sorted_disjoint_spans_with_valid_probabilities(
            rows in vec(vec(-9f32..9.0, TAG_COUNT), 0..12),
            transitions in vec(-9f32..9.0, TAG_COUNT * TAG_COUNT),
        ) {
            let candidates = decode_emissions(&rows.concat(), &transitions, Some(Span::new(1, 3)));
            prop_assert!(
                candidates.is_sorted_by(|left, right| left.token_span.end <= right.token_span.start)
            );
            for candidate in candidates {
                prop_assert!(candidate.token_span.end <= rows.len());
                prop_assert!(candidate.probability < 1.0 + 1e-9);
            }
        }
    }
}
