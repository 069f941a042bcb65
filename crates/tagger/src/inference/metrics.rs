//! Strict precision, recall and F1: an entity is correct only if its start, end and type all match.

use std::collections::BTreeMap;
use std::iter::Sum;

use lexsmith_corpus::AnnotatedText;
use lexsmith_text::{Entity, Mention, flatten_entities};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// The entity counts from which precision, recall and F1 are computed.
///
/// It serializes as `{"correct", "f1", "found", "precision", "recall", "wanted"}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrfCounts {
    /// The number of entities that are both predicted and expected.
    pub correct: usize,
    /// The number of entities that the model predicted.
    pub predicted: usize,
    /// The number of entities in the annotations.
    pub expected: usize,
}

impl PrfCounts {
    /// Returns `correct / predicted`, or 0 if nothing was predicted.
    pub fn precision(self) -> f64 {
        self.correct as f64 / self.predicted.max(1) as f64
    }

    /// Returns `correct / expected`, or 0 if nothing was expected.
    pub fn recall(self) -> f64 {
        self.correct as f64 / self.expected.max(1) as f64
    }

    /// Returns the harmonic mean of precision and recall.
    pub fn f1(self) -> f64 {
        2.0 * self.correct as f64 / (self.predicted + self.expected).max(1) as f64
    }
}

impl Sum for PrfCounts {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::default(), |total, counts| Self {
            correct: total.correct + counts.correct,
            predicted: total.predicted + counts.predicted,
            expected: total.expected + counts.expected,
        })
    }
}

impl Serialize for PrfCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("PrfCounts", 6)?;
        object.serialize_field("correct", &self.correct)?;
        object.serialize_field("f1", &self.f1())?;
        object.serialize_field("found", &self.predicted)?;
        object.serialize_field("precision", &self.precision())?;
        object.serialize_field("recall", &self.recall())?;
        object.serialize_field("wanted", &self.expected)?;
        object.end()
    }
}

/// The result of an evaluation. It serializes as `{"all": total, "types": by_type}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    /// The counts of each entity type, by name.
    pub by_type: BTreeMap<String, PrfCounts>,
}

impl Scores {
    /// Scores the `predictions` for each of `texts` against its annotations.
    pub(crate) fn from_predictions(predictions: &[Vec<Mention>], texts: &[AnnotatedText]) -> Self {
        let mut scores = Self::default();
        for (mentions, text) in predictions.iter().zip(texts) {
            let predicted = mentions.iter().map(|mention| &mention.entity);
            scores.add_text(predicted, &text.entities);
        }
        scores
    }

    /// Adds the counts of one text. Overlaps in `expected` are removed, as they are for training.
    pub fn add_text<'a>(
        &mut self,
        predicted: impl IntoIterator<Item = &'a Entity>,
        expected: &[Entity],
    ) {
        let expected = flatten_entities(expected.to_vec());
        for entity in &expected {
            let counts = self.by_type.entry(entity.label.clone()).or_default();
            counts.expected += 1;
        }
        for entity in predicted {
            let counts = self.by_type.entry(entity.label.clone()).or_default();
            counts.predicted += 1;
            counts.correct += usize::from(expected.binary_search(entity).is_ok());
        }
    }

    /// Returns the sum over all types, which gives the micro average.
    pub fn total(&self) -> PrfCounts {
        self.by_type.values().copied().sum()
    }
}

impl Serialize for Scores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Scores", 2)?;
        object.serialize_field("all", &self.total())?;
        object.serialize_field("types", &self.by_type)?;
        object.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::annotate_text;

    fn score_spans(
        predicted: &[(usize, usize, &str)],
        expected: &[(usize, usize, &str)],
    ) -> Scores {
        let mut scores = Scores::default();
        let [predicted, expected] = [predicted, expected].map(|spans| annotate_text("", spans));
        scores.add_text(&predicted.entities, &expected.entities);
        scores
    }

    #[test]
    fn add_text_requires_exact_span_and_type() {
        let scores = score_spans(
            &[(0, 4, "A"), (5, 6, "B"), (8, 9, "B")],
            &[
                (8, 9, "A"),
                (0, 4, "A"),
                (0, 2, "B"),
                (5, 7, "B"),
                (10, 12, "B"),
            ],
        );
        let expected_counts = PrfCounts {
            correct: 1,
            predicted: 1,
            expected: 2,
        };
        assert_eq!(scores.by_type["A"], expected_counts);
        let total = scores.total();
        assert_eq!(
            [total.precision(), total.recall(), total.f1()],
            [1.0 / 3.0, 0.25, 2.0 / 7.0]
        );
    }

    #[test]
    fn scores_serialize_with_stable_keys() {
        let scores = score_spans(&[(0, 1, "A")], &[(0, 1, "A"), (1, 2, "A"), (2, 3, "A")]);
        let counts = concat!(
            r#"{"correct":1,"f1":0.5,"found":1,"precision":1.0,"#,
            r#""recall":0.3333333333333333,"wanted":3}"#
        );
        assert_eq!(
            serde_json::to_string(&scores).unwrap(),
            format!(r#"{{"all":{counts},"types":{{"A":{counts}}}}}"#)
        );
    }
}
