//! The division of labelled texts into train, dev and test sets.

use std::collections::BTreeMap;

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::Lexicon;
use lexsmith_text::to_key;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::entity_keys::{collect_entity_keys, measure_term_coverage};
use crate::error::{DatasetError, Result};
use crate::inference::ExcludedEntries;

/// One distinct text for each set.
const MIN_DISTINCT_TEXTS: usize = 3;
/// A lexicon that has this fraction of a held-out set's unseen entities was built from its labels.
const MIN_LEAK_COVERAGE: f64 = 0.9;

/// Labelled texts, divided by purpose.
#[derive(Debug, Serialize)]
pub struct DatasetSplit {
    /// The training texts.
    pub train: Vec<AnnotatedText>,
    /// The texts that select the best epoch.
    pub dev: Vec<AnnotatedText>,
    /// The texts on which the saved model is scored.
    pub test: Vec<AnnotatedText>,
}

impl DatasetSplit {
    /// Creates a split. If `dev` is `None`, a tenth of `texts` is held out for it, and another
    /// tenth for `test` if that is also `None`.
    ///
    /// Texts are assigned by the hash of their key. Duplicates therefore stay in one set, and the
    /// split depends neither on the seed nor on the order of `texts`.
    ///
    /// # Errors
    ///
    /// If `dev` is `None` and there are fewer than three distinct texts.
    pub fn new(
        texts: Vec<AnnotatedText>,
        dev: Option<Vec<AnnotatedText>>,
        test: Option<Vec<AnnotatedText>>,
    ) -> Result<Self> {
        if let Some(dev) = dev {
            return Ok(Self {
                train: texts,
                dev,
                test: test.unwrap_or_default(),
            });
        }
        let mut texts_by_hash = BTreeMap::<[u8; 32], Vec<_>>::new();
        for annotated in texts {
            let hash = blake3::hash(to_key(&annotated.text).as_bytes());
            texts_by_hash
                .entry(hash.into())
                .or_default()
                .push(annotated);
        }
        let text_count = texts_by_hash.len();
        (text_count >= MIN_DISTINCT_TEXTS).ok_or(DatasetError::TooFewTexts {
            text_count,
            min: MIN_DISTINCT_TEXTS,
        })?;
        let held_out_count = (text_count / 10).max(1);
        let mut groups = texts_by_hash.into_values();
        let mut take_held_out_set = || groups.by_ref().take(held_out_count).flatten().collect();
        let (dev, test) = (take_held_out_set(), test.unwrap_or_else(take_held_out_set));
        Ok(Self {
            train: groups.flatten().collect(),
            dev,
            test,
        })
    }

    /// Returns the terms that `lexicon` can only have taken from the dev or the test labels.
    /// Scoring with them would leak those labels to the model.
    pub fn find_leaked_terms(&self, lexicon: &Lexicon) -> ExcludedEntries {
        let collect_keys = |texts: &[AnnotatedText]| -> FxHashSet<_> {
            texts.iter().flat_map(collect_entity_keys).collect()
        };
        let train_keys = collect_keys(&self.train);
        let mut leaked_terms = ExcludedEntries::default();
        for held_out_keys in [collect_keys(&self.dev), collect_keys(&self.test)] {
            let unseen_keys = held_out_keys.difference(&train_keys);
            let (terms, coverage) = measure_term_coverage(lexicon, unseen_keys);
            if coverage >= MIN_LEAK_COVERAGE {
                leaked_terms.extend(terms);
            }
        }
        leaked_terms
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{annotate_text, build_lexicon};

    #[test]
    fn split_is_80_10_10_in_any_order_and_keeps_duplicates_together() {
        let create_texts =
            |count| (0..count).map(|index| annotate_text(&format!("第{}号", index % 100), &[]));
        let split = DatasetSplit::new(create_texts(100).collect(), None, None).unwrap();
        assert_eq!(
            [split.train.len(), split.dev.len(), split.test.len()],
            [80, 10, 10]
        );

        let mut doubled = DatasetSplit::new(create_texts(200).rev().collect(), None, None).unwrap();
        assert_eq!(doubled.test.len(), 20);
        doubled.test.dedup();
        assert_eq!(doubled.test, split.test);
    }

    #[test]
    fn find_leaked_terms_requires_high_coverage_of_unseen_entities() {
        let lexicon = build_lexicon(&["主轴", "齿轮", "罐耳"].map(|term| (term, "FLN")));
        let annotate_first_word = |text| annotate_text(text, &[(0, 2, "FLN")]);
        let find_leaks = |dev: [&'static str; 2]| {
            let split = DatasetSplit {
                train: vec![annotate_first_word("主轴断裂")],
                dev: dev.map(annotate_first_word).into(),
                test: Vec::new(),
            };
            Vec::from_iter(split.find_leaked_terms(&lexicon))
        };
        assert_eq!(
            find_leaks(["主轴抖动", "罐耳松动"]),
            [lexicon.find_entry("罐耳").unwrap()]
        );
        assert_eq!(find_leaks(["罐耳松动", "天轮异响"]), []);
    }
}
