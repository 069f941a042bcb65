//! Predicts a term's entity type by naive Bayes over character features.

use std::collections::BTreeMap;

use lexsmith_lexicon::{Status, Term};
use lexsmith_text::to_key;
use rustc_hash::FxHashMap;

use super::char_features::{CharFeature, visit_char_features};

/// The minimum posterior of a prediction. A wrong suggestion costs a reviewer more time than none.
const MIN_PROBABILITY: f32 = 0.6;

/// A classifier trained on the accepted terms that have a type.
#[derive(Debug)]
pub(crate) struct TypeClassifier {
    /// The name and the prior probability of each type.
    type_priors: Vec<(String, f32)>,
    /// The offset of each feature's row in `log_likelihoods`.
    row_offsets: FxHashMap<CharFeature, usize>,
    /// Smoothed, unnormalized log-likelihoods, with one row per feature and one column per type.
    log_likelihoods: Vec<f32>,
}

impl TypeClassifier {
    pub fn new(terms: &[Term]) -> Self {
        let mut terms_by_type = BTreeMap::<&str, Vec<&str>>::new();
        for term in terms.iter().filter(|term| term.status == Status::Accepted) {
            if let Some(name) = &term.entity_type {
                terms_by_type.entry(name).or_default().push(&term.term);
            }
        }
        let type_count = terms_by_type.len();
        let (mut row_offsets, mut counts) = (FxHashMap::default(), Vec::<f32>::new());
        for (type_index, terms) in terms_by_type.values().enumerate() {
            for term in terms {
                visit_char_features(&to_key(term), |feature, _| {
                    let row_offset = *row_offsets.entry(feature).or_insert_with(|| {
                        counts.resize(counts.len() + type_count, 0.0);
                        counts.len() - type_count
                    });
                    counts[row_offset + type_index] += 1.0;
                });
            }
        }
        let term_count = terms_by_type.values().map(Vec::len).sum::<usize>() as f32;
        let type_priors: Vec<_> = terms_by_type
            .into_iter()
            .map(|(name, terms)| (name.to_owned(), terms.len() as f32 / term_count))
            .collect();
        let log_likelihoods = counts
            .iter()
            .zip(type_priors.iter().cycle())
            .map(|(count, (_, prior))| (count / prior).ln_1p())
            .collect();
        Self {
            type_priors,
            row_offsets,
            log_likelihoods,
        }
    }

    /// Returns the most probable type of `key`, if it reaches [`MIN_PROBABILITY`] and a training
    /// term has the same last character or first bigram.
    pub fn predict_type(&self, key: &str) -> Option<&str> {
        let mut logits: Vec<_> = self
            .type_priors
            .iter()
            .map(|(_, prior)| prior.ln())
            .collect();
        let mut has_known_affix = false;
        visit_char_features(key, |feature, value| {
            let Some(&row_offset) = self.row_offsets.get(&feature) else {
                return;
            };
            has_known_affix |= matches!(
                feature,
                CharFeature::LastChar(_) | CharFeature::FirstBigram(..)
            );
            for (logit, log_likelihood) in
                logits.iter_mut().zip(&self.log_likelihoods[row_offset..])
            {
                *logit += value * log_likelihood;
            }
        });
        let (max_logit, (name, _)) = logits
            .iter()
            .zip(&self.type_priors)
            .max_by(|(left, _), (right, _)| left.total_cmp(right))?;
        let probability = logits
            .iter()
            .map(|logit| (logit - max_logit).exp())
            .sum::<f32>()
            .recip();
        (has_known_affix && probability >= MIN_PROBABILITY).then_some(name)
    }
}
