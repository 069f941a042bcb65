//! Selection of entities by probability, including the evidence of lexicon overrides.

use lexsmith_text::{Span, remove_overlaps_by_order};

use crate::preprocessing::{EncodedText, LexiconStack};

/// Reporting an entity increases the expected F1 if its probability exceeds half of that F1.
/// On dev data, 0.3 and 0.5 were no better.
pub(super) const MIN_CONFIDENCE: f64 = 0.4;
/// The threshold when overrides lack all of the model's own terms. A model learns to assign lower
/// probabilities to spans that match no term, and is then underconfident.
const MIN_CONFIDENCE_WITHOUT_TERMS: f64 = 0.27;
/// The factor on the odds of an entity that an override lists under the same type, and the base
/// lexicon does not. A model learns to discount lexicon matches, because a lexicon often
/// derives from the labels, but a term that was added later is independent evidence.
/// On dev data, larger factors gained little with correct terms and lost F1 with wrong ones.
const NEW_TERM_ODDS_FACTOR: f64 = 10.0;

/// A possible entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpanCandidate {
    pub token_span: Span,
    pub type_index: usize,
    pub probability: f64,
}

impl SpanCandidate {
    /// Returns whether an override in `lexicons` adds this span of `text` as a term of this type.
    pub(super) fn is_new_term(&self, text: &EncodedText, lexicons: LexiconStack<'_>) -> bool {
        lexicons.has_overrides()
            && text
                .to_trimmed_char_span(self.token_span)
                .and_then(|span| lexicons.find_new_term_label(&text.get_key(span)))
                == Some(self.type_index)
    }
}

/// Selects the candidates to report.
#[derive(Clone, Copy)]
pub(super) struct CandidateSelector {
    min_confidence: f64,
}

impl CandidateSelector {
    /// `missing_term_ratio` is the fraction of the model's own terms that the overrides lack.
    pub(super) fn new(missing_term_ratio: f64) -> Self {
        let adjustment = missing_term_ratio * (MIN_CONFIDENCE_WITHOUT_TERMS - MIN_CONFIDENCE);
        Self {
            min_confidence: MIN_CONFIDENCE + adjustment,
        }
    }

    /// Returns the probability below which a head need not generate a candidate.
    pub(super) fn get_pruning_threshold(self) -> f64 {
        self.min_confidence / NEW_TERM_ODDS_FACTOR
    }

    /// Returns the confident `candidates` in text order. Of two that overlap, the more probable is
    /// kept.
    pub(super) fn select_candidates(
        self,
        mut candidates: Vec<SpanCandidate>,
        token_count: usize,
        is_new_term: impl Fn(&SpanCandidate) -> bool,
    ) -> Vec<SpanCandidate> {
        boost_new_terms(&mut candidates, token_count, is_new_term);
        candidates.retain(|candidate| candidate.probability >= self.min_confidence);
        candidates.sort_by(|left, right| right.probability.total_cmp(&left.probability));
        remove_overlaps_by_order(candidates, |candidate| candidate.token_span)
    }
}

/// Applies Bayes' rule: multiplies the probability of each new term by [`NEW_TERM_ODDS_FACTOR`],
/// then renormalizes all `candidates` that share a token with one.
fn boost_new_terms(
    candidates: &mut [SpanCandidate],
    token_count: usize,
    is_new_term: impl Fn(&SpanCandidate) -> bool,
) {
    let mut normalizers = vec![1.0; token_count];
    for candidate in candidates.iter_mut() {
        if is_new_term(candidate) {
            let increase = (NEW_TERM_ODDS_FACTOR - 1.0) * candidate.probability;
            candidate.probability += increase;
            for normalizer in &mut normalizers[candidate.token_span.range()] {
                *normalizer += increase;
            }
        }
    }
    for candidate in candidates {
        let span_normalizers = normalizers[candidate.token_span.range()].iter().copied();
        candidate.probability /= span_normalizers.fold(1.0, f64::max);
    }
}
