//! The predictions of one trial, and the file in which they are stored.
//!
//! The file holds predictions instead of scores, so every report is computed by the current code.

use std::fs;
use std::path::Path;

use lexsmith_corpus::write_atomically;
use lexsmith_lexicon::{Lexicon, LexiconMatch};
use lexsmith_tagger::{DatasetSplit, TrainingReport, find_type_index};
use lexsmith_text::{Entity, NormalizedText, Span, flatten_entities};
use serde::{Deserialize, Serialize};

/// The output of one model with one seed.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TrialResult {
    /// The F1 on the dev texts after each epoch.
    #[serde(rename = "dev_f1s")]
    pub dev_f1_scores: Vec<f64>,
    /// The predicted entities of each test text, without overlaps.
    #[serde(rename = "found", with = "entity_tuples")]
    pub predictions: Vec<Vec<Entity>>,
}

impl TrialResult {
    pub(crate) fn from_training(report: TrainingReport) -> Self {
        let predictions = report.predictions.into_iter().map(|(_, mentions)| {
            let entities = mentions.into_iter().map(|mention| mention.entity);
            entities.collect()
        });
        Self {
            dev_f1_scores: report.dev_f1_scores,
            predictions: predictions.collect(),
        }
    }

    /// Predicts the longest matches of the terms whose type is in `labels`, excluding the terms
    /// that leaked from the held-out texts of `split`. Returns `None` if no type is in `labels`.
    pub(crate) fn from_matching(
        lexicon: &Lexicon,
        labels: &[String],
        split: &DatasetSplit,
    ) -> Option<Self> {
        let labels_by_type: Vec<_> = (lexicon.entity_types().iter())
            .map(|name| find_type_index(labels, name).map(|index| &labels[index]))
            .collect();
        if labels_by_type.iter().all(Option::is_none) {
            return None;
        }
        let leaked_terms = split.find_leaked_terms(lexicon);
        let predictions = split.test.iter().map(|example| {
            let text = NormalizedText::new(example.text.as_str());
            let to_entity = |term_match: LexiconMatch| {
                let type_index = lexicon.get_entry(term_match.entry_id).type_index?;
                Some(Entity {
                    span: text.to_original(term_match.span),
                    label: labels_by_type[type_index]?.clone(),
                })
            };
            let entities = (lexicon.match_all_terms(&text).into_iter())
                .filter(|term_match| !leaked_terms.contains(&term_match.entry_id))
                .filter_map(to_entity);
            flatten_entities(entities.collect())
        });
        Some(Self {
            dev_f1_scores: Vec::new(),
            predictions: predictions.collect(),
        })
    }

    /// Reads the result at `path`. Returns `None` if the file is missing, is corrupt or does not
    /// cover exactly `text_count` texts, in which case the trial must run again.
    pub(crate) fn load(path: &Path, text_count: usize) -> Option<Self> {
        let result: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (result.predictions.len() == text_count).then_some(result)
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), lexsmith_corpus::Error> {
        write_atomically(path, |writer| Ok(serde_json::to_writer(writer, self)?))
    }
}

/// Stores each entity as `[start, end, label]`.
mod entity_tuples {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Entity, Span, flatten_entities};

    pub(super) fn serialize<S: Serializer>(
        predictions: &[Vec<Entity>],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(predictions.iter().map(|entities| {
            let entities = entities.iter();
            Vec::from_iter(entities.map(|Entity { span, label }| (span.start, span.end, label)))
        }))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Vec<Entity>>, D::Error> {
        let to_entity = |(start, end, label)| Entity {
            span: Span::new(start, end),
            label,
        };
        let predictions = Vec::<Vec<(usize, usize, String)>>::deserialize(deserializer)?
            .into_iter()
            .map(|tuples| flatten_entities(tuples.into_iter().map(to_entity).collect()));
        Ok(predictions.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED_RESULT: &str = r#"{"dev_f1s":[0.25,0.5],"found":[[[0,2,"FLN"]],[]]}"#;

    #[test]
    fn save_reproduces_stored_format() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("result.json");
        fs::write(&path, STORED_RESULT).unwrap();
        TrialResult::load(&path, 2).unwrap().save(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), STORED_RESULT);
    }

    #[test]
    fn load_rejects_missing_truncated_or_mismatched_file() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("result.json");
        assert!(TrialResult::load(&path, 2).is_none());
        fs::write(&path, &STORED_RESULT[..30]).unwrap();
        assert!(TrialResult::load(&path, 2).is_none());
        fs::write(&path, STORED_RESULT).unwrap();
        assert!(TrialResult::load(&path, 3).is_none());
    }
}
