//! Selects the models and trials of a comparison, and runs the trials that have no result yet.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::Lexicon;
use lexsmith_tagger::DatasetSplit;
use lexsmith_task::{Message, TaskContext};
use serde::Serialize;

use crate::error::Error;
use crate::model_name::{ModelKind, ModelName};
use crate::options::CompareOptions;
use crate::report::{ComparisonReport, ModelResults};
use crate::trial::{Trial, TrialEnvironment};
use crate::trial_result::TrialResult;

/// A validated comparison that is ready to run.
pub struct ComparisonPlan {
    options: CompareOptions,
    environment: TrialEnvironment,
    models: Vec<PlannedModel>,
}

/// The estimated training time of one model's remaining trials.
#[derive(Clone, Debug, Serialize)]
pub struct TrainingTimeEstimate {
    /// The model.
    pub model: ModelName,
    /// The number of its seeds that have no stored result.
    pub trial_count: usize,
    /// The total duration of those trials.
    pub duration: Duration,
}

/// A model whose scores become one row of the report.
struct PlannedModel {
    name: ModelName,
    source: PredictionSource,
}

enum PredictionSource {
    /// The result of lexicon matching, which needs neither training nor seeds.
    Matching(TrialResult),
    /// One trial for each seed.
    Training(Vec<Trial>),
}

/// The warning for lexicons that have no type in common with the labels, as is usual for a
/// general-purpose lexicon.
#[derive(Message)]
#[message(code = "compare-skipped-models")]
struct SkippedModelsWarning {
    #[message(items)]
    models: Vec<ModelName>,
}

impl ComparisonPlan {
    /// Plans a comparison on `split`, and writes nothing.
    ///
    /// Each of `lexicons` has the name that the report shows. `output_directory` holds the results
    /// and checkpoints of this and earlier runs. Warns of each lexicon that cannot be scored by
    /// itself because none of its types is a training label.
    ///
    /// # Errors
    ///
    /// If the test texts have no entity, a selected model requires a missing lexicon, no model
    /// remains, the training settings are invalid, or the task is cancelled.
    pub fn new(
        options: CompareOptions,
        split: DatasetSplit,
        lexicons: Vec<(String, Lexicon)>,
        output_directory: &Path,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        if split.test.iter().all(|example| example.entities.is_empty()) {
            return Err(Error::NoTestEntities);
        }
        if lexicons.is_empty()
            && let Some(kind) = options.models.iter().find(|kind| kind.requires_lexicon())
        {
            let model = kind.as_str();
            return Err(Error::LexiconRequired { model });
        }

        let labels = collect_labels(&split.train);
        let (mut models, mut skipped_models) = (Vec::new(), Vec::new());
        for (name, lexicon) in pair_models_with_lexicons(&options, lexicons) {
            context.check_cancelled()?;
            let source = match lexicon {
                Some(lexicon) if name.kind == ModelKind::Lexicon => {
                    TrialResult::from_matching(&lexicon, &labels, &split)
                        .map(PredictionSource::Matching)
                }
                _ => {
                    let trials = create_trials(&name, lexicon.as_ref(), &options, &split)?;
                    Some(PredictionSource::Training(trials))
                }
            };
            match source {
                Some(source) => models.push(PlannedModel { name, source }),
                None => skipped_models.push(name),
            }
        }
        if models.is_empty() {
            return Err(Error::NoMatchingTypes { labels });
        }
        context.warn(SkippedModelsWarning {
            models: skipped_models,
        });

        let environment = TrialEnvironment {
            split,
            output_directory: output_directory.to_owned(),
            keep_models: options.keep_models,
        };
        Ok(Self {
            options,
            environment,
            models,
        })
    }

    /// Times one training step of each model that has remaining trials, and extrapolates from it.
    ///
    /// # Errors
    ///
    /// If a model cannot be downloaded or trained, or the task is cancelled.
    pub fn estimate_training_times(
        &self,
        context: &TaskContext,
    ) -> Result<Vec<TrainingTimeEstimate>, Error> {
        let mut estimates = Vec::new();
        for model in &self.models {
            let PredictionSource::Training(trials) = &model.source else {
                continue;
            };
            let remaining_trials: Vec<_> = trials
                .iter()
                .filter(|trial| trial.load_result(&self.environment).is_none())
                .collect();
            if let Some(trial) = remaining_trials.first() {
                let trial_duration = trial.estimate_duration(&self.environment, context)?;
                estimates.push(TrainingTimeEstimate {
                    model: model.name.clone(),
                    trial_count: remaining_trials.len(),
                    duration: trial_duration * remaining_trials.len() as u32,
                });
            }
        }
        Ok(estimates)
    }

    /// Runs the trials that have no stored result, and scores all models.
    ///
    /// # Errors
    ///
    /// If a trial fails, or the task is cancelled. Cancellation during training saves a checkpoint,
    /// from which an identical plan resumes.
    pub fn run(self, context: &TaskContext) -> Result<ComparisonReport, Error> {
        let environment = self.environment;
        let load_or_run_trial = |trial: &Trial| match trial.load_result(&environment) {
            Some(result) => Ok(result),
            None => trial.run(&environment, context),
        };
        let mut model_results = Vec::new();
        for PlannedModel { name, source } in self.models {
            let trial_results = match source {
                PredictionSource::Matching(result) => vec![result],
                PredictionSource::Training(trials) => {
                    (trials.iter().map(load_or_run_trial)).collect::<Result<_, _>>()?
                }
            };
            model_results.push(ModelResults {
                name,
                trial_results,
            });
        }
        let split = environment.split;
        Ok(ComparisonReport::new(split, self.options, model_results))
    }
}

/// Returns the distinct entity labels of `texts`, sorted.
fn collect_labels(texts: &[AnnotatedText]) -> Vec<String> {
    let entities = texts.iter().flat_map(|example| &example.entities);
    let labels: BTreeSet<_> = entities.map(|entity| &entity.label).collect();
    labels.into_iter().cloned().collect()
}

/// Lists the selected models in row order. A kind that requires a lexicon occurs once for each.
fn pair_models_with_lexicons(
    options: &CompareOptions,
    lexicons: Vec<(String, Lexicon)>,
) -> Vec<(ModelName, Option<Arc<Lexicon>>)> {
    let lexicons: Vec<_> = lexicons
        .into_iter()
        .map(|(name, lexicon)| (name, Arc::new(lexicon)))
        .collect();
    let mut pairs = Vec::new();
    for kind in options.select_models() {
        let create_name = |lexicon| ModelName { kind, lexicon };
        if kind.requires_lexicon() {
            for (name, lexicon) in &lexicons {
                pairs.push((create_name(Some(name.clone())), Some(Arc::clone(lexicon))));
            }
        } else {
            pairs.push((create_name(None), None));
        }
    }
    pairs
}

fn create_trials(
    model: &ModelName,
    lexicon: Option<&Arc<Lexicon>>,
    options: &CompareOptions,
    split: &DatasetSplit,
) -> Result<Vec<Trial>, Error> {
    let seeds = options.select_seeds().into_iter();
    seeds
        .filter_map(|seed| options.create_train_config(model.kind, seed))
        .map(|config| Trial::new(model.clone(), config, lexicon.cloned(), split))
        .collect()
}
