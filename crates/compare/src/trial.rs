//! The training of one model with one seed.
//!
//! A trial's file names end in a digest of all its inputs. A stored result is therefore never
//! stale, and resuming a comparison only requires checking which files exist. The exception is a
//! pretrained BERT, which is identified by its name or path instead of its content.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lexsmith_lexicon::Lexicon;
use lexsmith_tagger::{
    DatasetSplit, TrainConfig, TrainingJob, estimate_training_time, is_model_directory, train_model,
};
use lexsmith_task::{Message, TaskContext};

use crate::error::Error;
use crate::model_name::ModelName;
use crate::trial_result::TrialResult;

/// The number of hexadecimal digits of the digest in a file name.
const DIGEST_LENGTH: usize = 12;

/// The status message at the start of a trial's training.
#[derive(Message)]
#[message(code = "compare-trial-started")]
struct TrialStarted<'a> {
    model: &'a ModelName,
    seed: u64,
    id: &'a str,
}

/// The inputs and settings that all trials of a comparison share.
pub(crate) struct TrialEnvironment {
    pub split: DatasetSplit,
    pub output_directory: PathBuf,
    pub keep_models: bool,
}

/// One model with one seed.
pub(crate) struct Trial {
    model: ModelName,
    config: TrainConfig,
    lexicon: Option<Arc<Lexicon>>,
    /// `KIND-SEED-DIGEST`: the name of the model's directory, and the stem of the result's file.
    id: String,
}

impl Trial {
    /// Creates a trial, and validates `config`.
    pub(crate) fn new(
        model: ModelName,
        config: TrainConfig,
        lexicon: Option<Arc<Lexicon>>,
        split: &DatasetSplit,
    ) -> Result<Self, Error> {
        let digest = compute_input_digest(&config, lexicon.as_deref(), split).to_hex();
        let (kind, seed) = (model.kind.as_str(), config.seed);
        let trial = Self {
            model,
            config,
            lexicon,
            id: format!("{kind}-{seed}-{}", &digest[..DIGEST_LENGTH]),
        };
        match trial.config.validate() {
            Ok(()) => Ok(trial),
            Err(error) => Err(trial.wrap_error(error.into())),
        }
    }

    /// Returns the stored result, unless it is unusable or a model that must be kept is missing.
    pub(crate) fn load_result(&self, environment: &TrialEnvironment) -> Option<TrialResult> {
        let output_directory = &environment.output_directory;
        if environment.keep_models && !is_model_directory(&self.get_model_path(output_directory)) {
            return None;
        }
        let text_count = environment.split.test.len();
        TrialResult::load(&self.get_result_path(output_directory), text_count)
    }

    /// Extrapolates the duration of the training from one step.
    pub(crate) fn estimate_duration(
        &self,
        environment: &TrialEnvironment,
        context: &TaskContext,
    ) -> Result<Duration, Error> {
        context.check_cancelled()?;
        let train_texts = &environment.split.train;
        estimate_training_time(&self.config, train_texts, self.lexicon.clone(), context)
            .map_err(|error| self.wrap_error(error))
    }

    /// Trains the model, from its checkpoint if there is one, and stores the result.
    pub(crate) fn run(
        &self,
        environment: &TrialEnvironment,
        context: &TaskContext,
    ) -> Result<TrialResult, Error> {
        context.check_cancelled()?;
        context.info(TrialStarted {
            model: &self.model,
            seed: self.config.seed,
            id: &self.id,
        });
        let DatasetSplit { train, dev, test } = &environment.split;
        let model_path = self.get_model_path(&environment.output_directory);
        let job = TrainingJob {
            dev: Some(dev.clone()),
            test: Some(test.clone()),
            lexicon: self.lexicon.clone(),
            ..TrainingJob::new(self.config.clone(), train.clone(), &model_path)
        };
        let report = train_model(job, context).map_err(|error| self.wrap_error(error))?;

        let result = TrialResult::from_training(report);
        result.save(&self.get_result_path(&environment.output_directory))?;
        if !environment.keep_models {
            fs::remove_dir_all(&model_path).map_err(|source| Error::RemoveModel {
                path: model_path,
                source,
            })?;
        }
        Ok(result)
    }

    fn get_result_path(&self, output_directory: &Path) -> PathBuf {
        output_directory.join(format!("results/{}.json", self.id))
    }

    fn get_model_path(&self, output_directory: &Path) -> PathBuf {
        output_directory.join("models").join(&self.id)
    }

    /// Adds the model's name and seed to a tagger error, unless it is a plain cancellation.
    fn wrap_error(&self, error: lexsmith_tagger::Error) -> Error {
        match error {
            lexsmith_tagger::Error::Cancelled(cancelled) => cancelled.into(),
            _ => Error::Training {
                model: self.model.clone(),
                seed: self.config.seed,
                source: Box::new(error),
            },
        }
    }
}

/// Hashes the JSON encoding of everything that determines a trial's result.
fn compute_input_digest(
    config: &TrainConfig,
    lexicon: Option<&Lexicon>,
    split: &DatasetSplit,
) -> blake3::Hash {
    let version = env!("CARGO_PKG_VERSION");
    let inputs = (version, config, lexicon.map(Lexicon::fingerprint), split);
    let encoded_inputs = serde_json::to_vec(&inputs);
    blake3::hash(&encoded_inputs.expect("a trial's config has no path, so it is valid JSON"))
}
