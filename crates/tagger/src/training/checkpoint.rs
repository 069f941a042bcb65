//! The `checkpoint` subdirectory of a model that is being trained.
//!
//! It contains the optimizer's state and the best weights so far. An earlier model in the parent
//! directory stays intact until training ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use candle_core::{Device, Tensor};
use lexsmith_corpus::IoResultExt;
use lexsmith_lexicon::Lexicon;
use lexsmith_ops::AdamW;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::model_io::{
    CHECKPOINT_DIRECTORY, MODEL_FILES, finish_interrupted_promotion, get_weights_path,
    is_model_directory, promote_checkpoint, write_preprocessor,
};
use crate::parameters::NamedParameter;
use crate::preprocessing::Preprocessor;
use crate::weights::{TensorMap, TensorStore, save_tensors};

const STATE_FILE: &str = "state.safetensors";
/// A copy of the lexicon that the run started with.
const INITIAL_LEXICON_FILE: &str = "first.lex";
const LOCK_FILE: &str = "lock";
/// The tensor of `STATE_FILE` whose bytes are the JSON of a [`TrainingState`].
const STATE_TENSOR_NAME: &str = "position";

/// The progress of a run. Generators are seeded by the step, so none of their state is stored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TrainingState {
    /// A digest of everything that determines the weights.
    #[serde(rename = "run")]
    pub run_digest: String,
    /// A digest of the job, in which the lexicon is represented by its path.
    #[serde(rename = "request", default)]
    pub job_digest: String,
    /// The number of completed steps.
    #[serde(rename = "steps")]
    pub step: u32,
    /// The sum of the losses of the current epoch's steps.
    #[serde(rename = "loss")]
    pub loss_sum: f32,
    /// The dev F1 of each completed epoch, as bits, because JSON decimals may not round-trip.
    #[serde(rename = "dev_f1s", default)]
    dev_f1_bits: Vec<u64>,
}

impl TrainingState {
    pub(super) fn new(run_digest: String, job_digest: String) -> Self {
        Self {
            run_digest,
            job_digest,
            ..Self::default()
        }
    }

    pub(super) fn record_dev_f1(&mut self, f1: f64) {
        self.dev_f1_bits.push(f1.to_bits());
    }

    pub(super) fn get_dev_f1_scores(&self) -> Vec<f64> {
        Vec::from_iter(self.dev_f1_bits.iter().copied().map(f64::from_bits))
    }

    /// Returns the number, from 1, of the last epoch with the highest dev F1.
    pub(super) fn find_best_epoch(&self) -> usize {
        // Non-negative floats have the same order as their bits.
        let best = self.dev_f1_bits.iter().zip(1..).max();
        best.map_or(0, |(_, epoch)| epoch)
    }
}

/// Reads the state in the checkpoint of `model_directory`, if there is one.
pub(super) fn read_training_state(model_directory: &Path) -> Result<Option<TrainingState>> {
    let path = model_directory.join(CHECKPOINT_DIRECTORY).join(STATE_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let parse_state = || {
        let tensor = TensorStore::open(&path).ok()?.get_tensor(STATE_TENSOR_NAME);
        serde_json::from_slice(&tensor.ok()?.to_vec1::<u8>().ok()?).ok()
    };
    match parse_state() {
        Some(state) => Ok(Some(state)),
        None => Err(Error::CorruptCheckpoint { path }),
    }
}

/// Reads the lexicon that the run in `model_directory` started with, if that run has `job_digest`.
pub(super) fn read_initial_lexicon(
    model_directory: &Path,
    job_digest: &str,
) -> Result<Option<Lexicon>> {
    let path = model_directory
        .join(CHECKPOINT_DIRECTORY)
        .join(INITIAL_LEXICON_FILE);
    match read_training_state(model_directory)? {
        Some(state) if state.job_digest == job_digest && path.exists() => {
            Ok(Some(Lexicon::open_in_memory(&path)?))
        }
        _ => Ok(None),
    }
}

/// A checkpoint directory that this process has locked.
pub(super) struct CheckpointDirectory {
    pub model_directory: PathBuf,
    pub path: PathBuf,
    lock_file: File,
}

impl CheckpointDirectory {
    /// Creates or opens the checkpoint directory of `model_directory`, and locks it.
    pub(super) fn open(model_directory: &Path) -> Result<Self> {
        finish_interrupted_promotion(model_directory)?;
        let path = model_directory.join(CHECKPOINT_DIRECTORY);
        let (directory, lock_path) = (model_directory.to_owned(), path.join(LOCK_FILE));
        let is_training_output = is_model_directory(model_directory) || lock_path.exists();
        let mut reserved_names = MODEL_FILES.into_iter().chain([CHECKPOINT_DIRECTORY]);
        if !is_training_output && reserved_names.any(|name| directory.join(name).exists()) {
            return Err(Error::OutputHasConflictingFiles { directory });
        }
        fs::create_dir_all(&path).map_write_error(model_directory)?;
        let lock_file = File::create(lock_path).map_write_error(&path)?;
        match lock_file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(Error::OutputLocked { directory }),
            result => result.map_err(io::Error::from).map_write_error(&path)?,
        }
        Ok(Self {
            model_directory: directory,
            path,
            lock_file,
        })
    }

    pub(super) fn save_initial_lexicon(&self, lexicon: &Lexicon) -> Result<()> {
        Ok(lexicon.save(self.path.join(INITIAL_LEXICON_FILE))?)
    }

    pub(super) fn save_state(&self, state: &TrainingState, optimizer: &AdamW) -> Result<()> {
        let mut tensors: TensorMap = optimizer
            .iter_state_tensors()
            .enumerate()
            .map(|(index, tensor)| (index.to_string(), tensor.clone()))
            .collect();
        let json = serde_json::to_vec(state).expect("the state has only strings and numbers");
        tensors.insert(
            STATE_TENSOR_NAME.to_owned(),
            Tensor::new(json, &Device::Cpu)?,
        );
        save_tensors(&self.path.join(STATE_FILE), &tensors)
    }

    /// Restores the parameters and the moments that were saved with `state`.
    pub(super) fn restore_optimizer(
        &self,
        state: &TrainingState,
        optimizer: &mut AdamW,
    ) -> Result<()> {
        let tensors = TensorStore::open(&self.path.join(STATE_FILE))?;
        let load_tensor = |index: usize| {
            let tensor = tensors.get_tensor(&index.to_string());
            tensor.map_err(candle_core::Error::msg)
        };
        Ok(optimizer.restore_state(state.step, load_tensor)?)
    }

    pub(super) fn save_best_weights(&self, parameters: &[NamedParameter]) -> Result<()> {
        let tensors = parameters
            .iter()
            .map(|named| (named.name.clone(), named.parameter.value().clone()));
        save_tensors(&get_weights_path(&self.path), &tensors.collect())
    }

    /// Deletes the saved state, the initial lexicon and the best weights.
    pub(super) fn clear(&self) -> Result<()> {
        let mut file_names = [STATE_FILE, INITIAL_LEXICON_FILE]
            .into_iter()
            .chain(MODEL_FILES);
        file_names.try_for_each(|file_name| self.remove_file_if_exists(file_name))
    }

    /// Replaces the model with the best weights and `preprocessor`, and deletes the checkpoint.
    pub(super) fn commit(self, preprocessor: &Preprocessor) -> Result<()> {
        write_preprocessor(&self.path, preprocessor)?;
        // The state is deleted first. A run that resumed after the best weights had been moved
        // could end without any.
        self.remove_file_if_exists(STATE_FILE)?;
        promote_checkpoint(&self.model_directory)?;
        drop(self.lock_file);
        Ok(fs::remove_dir_all(&self.path).map_write_error(&self.path)?)
    }

    fn remove_file_if_exists(&self, file_name: &str) -> Result<()> {
        let path = self.path.join(file_name);
        if path.exists() {
            fs::remove_file(&path).map_write_error(&path)?;
        }
        Ok(())
    }
}
