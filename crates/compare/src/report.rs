//! The scores of a finished comparison.

use std::collections::HashSet;
use std::iter::zip;
use std::mem;

use lexsmith_corpus::AnnotatedText;
use lexsmith_tagger::{DatasetSplit, PrfCounts, Scores};
use lexsmith_text::{Entity, NormalizedText, flatten_entities, to_key};
use serde::Serialize;

use crate::bootstrap::{BootstrapDistribution, IntervalEstimate};
use crate::model_name::{ModelKind, ModelName};
use crate::options::CompareOptions;
use crate::trial_result::TrialResult;

/// The model against which [`ModelScores::f1_gain`] is measured.
const BASELINE: ModelKind = ModelKind::BertCrf;

/// The scores of all models on the test texts. It serializes as the array of its rows.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct ComparisonReport {
    /// One row for each model, in the order of [`ModelKind::ALL`].
    pub rows: Vec<ModelScores>,
    /// The data. The test entities have no overlaps, as in scoring.
    #[serde(skip)]
    pub(crate) split: DatasetSplit,
    #[serde(skip)]
    pub(crate) options: CompareOptions,
    /// The number of test entities whose text is not an entity in the training texts.
    #[serde(skip)]
    pub(crate) unseen_entity_count: usize,
}

/// One model's strict micro-averaged scores, with its seeds pooled.
#[derive(Debug, Serialize)]
pub struct ModelScores {
    /// The model.
    pub name: ModelName,
    /// The fraction of predicted entities that are correct.
    pub precision: IntervalEstimate,
    /// The fraction of expected entities that are predicted.
    pub recall: IntervalEstimate,
    /// The harmonic mean of precision and recall.
    pub f1: IntervalEstimate,
    /// This model's F1 minus that of BERT-CRF, if BERT-CRF is another row of the report.
    #[serde(rename = "gain")]
    pub f1_gain: Option<IntervalEstimate>,
    /// The recall of entities whose text is not an entity in the training texts, if there are any.
    /// A lexicon that was built from the training labels contains none of them.
    pub unseen_recall: Option<IntervalEstimate>,
    #[serde(skip)]
    pub(crate) type_scores: Scores,
    #[serde(skip)]
    pub(crate) trial_results: Vec<TrialResult>,
}

/// The predictions of one model.
pub(crate) struct ModelResults {
    pub name: ModelName,
    /// One result for each seed, and at least one.
    pub trial_results: Vec<TrialResult>,
}

impl ComparisonReport {
    pub(crate) fn new(
        mut split: DatasetSplit,
        options: CompareOptions,
        models: Vec<ModelResults>,
    ) -> Self {
        for example in &mut split.test {
            example.entities = flatten_entities(mem::take(&mut example.entities));
        }
        let expected: Vec<_> = (split.test.iter())
            .map(|example| example.entities.clone())
            .collect();
        let unseen_entities = find_unseen_entities(&split);
        let unseen_entity_count = unseen_entities.iter().map(Vec::len).sum();
        let baseline = models
            .iter()
            .find(|model| model.name.kind == BASELINE)
            .map(|model| model.resample_counts(&expected));

        let score_model = |model: ModelResults| {
            let distribution = model.resample_counts(&expected);
            ModelScores {
                precision: distribution.estimate_metric(PrfCounts::precision),
                recall: distribution.estimate_metric(PrfCounts::recall),
                f1: distribution.estimate_metric(PrfCounts::f1),
                f1_gain: (baseline.as_ref())
                    .filter(|_| model.name.kind != BASELINE)
                    .map(|baseline| distribution.estimate_f1_gain(baseline)),
                unseen_recall: (unseen_entity_count > 0).then(|| {
                    let distribution = model.resample_counts(&unseen_entities);
                    distribution.estimate_metric(PrfCounts::recall)
                }),
                type_scores: model.score_types(&expected),
                name: model.name,
                trial_results: model.trial_results,
            }
        };
        Self {
            rows: models.into_iter().map(score_model).collect(),
            split,
            options,
            unseen_entity_count,
        }
    }
}

impl ModelScores {
    /// Returns the dev F1 after each epoch, averaged over the seeds.
    pub(crate) fn compute_learning_curve(&self) -> Vec<f64> {
        let curves = (self.trial_results.iter()).map(|result| &result.dev_f1_scores);
        let epoch_count = curves.clone().map(Vec::len).min().unwrap_or(0);
        Vec::from_fn(epoch_count, |epoch| {
            curves.clone().map(|curve| curve[epoch]).sum::<f64>() / curves.len() as f64
        })
    }
}

impl ModelResults {
    /// Scores all seeds together against `expected`, which has the entities of each test text.
    fn score_types(&self, expected: &[Vec<Entity>]) -> Scores {
        let mut scores = Scores::default();
        for result in &self.trial_results {
            for (predicted, expected) in zip(&result.predictions, expected) {
                scores.add_text(predicted, expected);
            }
        }
        scores
    }

    /// Scores each seed and text separately against `expected`, and resamples the counts.
    fn resample_counts(&self, expected: &[Vec<Entity>]) -> BootstrapDistribution {
        let counts_by_seed = self.trial_results.iter().map(|result| {
            zip(&result.predictions, expected)
                .map(|(predicted, expected)| score_text(predicted, expected))
                .collect()
        });
        BootstrapDistribution::new(&Vec::from_iter(counts_by_seed))
    }
}

fn score_text(predicted: &[Entity], expected: &[Entity]) -> PrfCounts {
    let mut scores = Scores::default();
    scores.add_text(predicted, expected);
    scores.total()
}

/// Returns, for each test text, the entities whose key no training entity of any type has.
fn find_unseen_entities(split: &DatasetSplit) -> Vec<Vec<Entity>> {
    let train_entities = split.train.iter().flat_map(iter_keyed_entities);
    let train_keys: HashSet<_> = train_entities.map(|(key, _)| key).collect();
    let select_unseen = |example| {
        iter_keyed_entities(example)
            .filter(|(key, _)| !train_keys.contains(key))
            .map(|(_, entity)| entity.clone())
            .collect()
    };
    split.test.iter().map(select_unseen).collect()
}

/// Iterates over the entities of `example`, each after the normalized key of its text.
fn iter_keyed_entities(example: &AnnotatedText) -> impl Iterator<Item = (String, &Entity)> {
    let text = NormalizedText::new(example.text.as_str());
    let entities = example.entities.iter();
    entities.map(move |entity| (to_key(text.slice(entity.span)), entity))
}
