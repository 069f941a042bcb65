//! The loop over epochs: shuffling, the learning rate schedule, dev scores and checkpoints.

use std::mem;
use std::time::{Duration, Instant};

use lexsmith_corpus::AnnotatedText;
use lexsmith_ops::AdamW;
use lexsmith_task::{Activity, TaskContext};
use rand::seq::SliceRandom;

use super::checkpoint::{CheckpointDirectory, TrainingState};
use super::config::TrainConfig;
use super::example::{ExampleBuilder, TrainingExample};
use super::messages::TrainingStatus;
use super::trainer::ModelTrainer;
use crate::error::{DatasetError, Error, Result};
use crate::inference::Tagger;
use crate::random::create_rng;

/// The fraction of the steps over which the learning rates rise. They then decay linearly.
const WARM_UP_FRACTION: f32 = 0.1;
/// The interval between checkpoints, as a multiple of the time that one takes to write.
const CHECKPOINT_INTERVAL_FACTOR: u32 = 100;
const MAX_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(600);
/// The disk throughput that is assumed until a checkpoint has been timed.
const ASSUMED_DISK_BYTES_PER_SECOND: f64 = 1e9;

pub(super) struct TrainingLoop {
    pub examples: Vec<TrainingExample>,
    /// Epoch `n` uses the examples of shard `n % shard_count`.
    shard_count: usize,
    pub epoch_count: usize,
    pub batch_size: usize,
    seed: u64,
}

impl TrainingLoop {
    pub(super) fn new(
        config: &TrainConfig,
        examples: Vec<TrainingExample>,
        shard_count: usize,
        epoch_count: usize,
    ) -> Result<Self> {
        (!examples.is_empty()).ok_or(DatasetError::BlankTexts)?;
        Ok(Self {
            examples,
            shard_count,
            epoch_count,
            batch_size: config.get_batch_size(),
            seed: config.seed,
        })
    }

    /// Creates the loop of supervised training, without a teacher.
    pub(super) fn from_labels(
        config: &TrainConfig,
        train: &[AnnotatedText],
        builder: ExampleBuilder<'_>,
    ) -> Result<Self> {
        let examples: Vec<_> = train
            .iter()
            .flat_map(|text| builder.build_examples(text, true))
            .collect();
        let epoch_count = config.compute_epoch_count(examples.len());
        Self::new(config, examples, 1, epoch_count)
    }

    fn iter_example_indices(&self, epoch: usize) -> impl Iterator<Item = usize> {
        let shard_index = epoch % self.shard_count;
        (0..self.examples.len())
            .filter(move |&index| self.examples[index].shard_index == shard_index)
    }

    fn count_steps(&self) -> usize {
        (1..=self.epoch_count)
            .map(|epoch| self.iter_example_indices(epoch).count())
            .map(|example_count| example_count.div_ceil(self.batch_size))
            .sum()
    }

    /// Trains from `state` to the last step, and saves the weights of the best epoch in
    /// `checkpoint`. On cancellation, it completes the current step, saves the state and returns
    /// [`Error::Interrupted`], unless that step was the last.
    pub(super) fn run_epochs(
        &self,
        trainer: &mut ModelTrainer,
        checkpoint: &CheckpointDirectory,
        state: &mut TrainingState,
        compute_dev_f1: impl Fn(&Tagger) -> Result<f64>,
        context: &TaskContext,
    ) -> Result<()> {
        let (step_count, resumed_step) = (self.count_steps(), state.step as usize);
        context.check_cancelled()?;
        context.info(match resumed_step {
            0 => TrainingStatus::Started {
                step_count,
                layer_count: trainer.tagger.preprocessor.config.encoder.layer_count,
            },
            step => TrainingStatus::Resumed { step, step_count },
        });
        // Cancellation is handled below, where a checkpoint can be saved.
        let report_step = |step: usize| {
            let (completed, total) = (step - resumed_step, step_count - resumed_step);
            _ = context.report_progress(Activity::Training, completed as u64, total as u64);
        };
        report_step(resumed_step);

        let (mut timer, mut step) = (CheckpointTimer::new(&trainer.optimizer), 0);
        for epoch in 1..=self.epoch_count {
            let mut indices: Vec<_> = self.iter_example_indices(epoch).collect();
            indices.shuffle(&mut create_rng(self.seed, format_args!("epoch {epoch}")));
            let batches = indices.chunks(self.batch_size);
            let (batch_count, epoch_end_step) = (batches.len(), step + batches.len());
            for batch_indices in batches {
                step += 1;
                if step <= resumed_step {
                    continue;
                }
                let rate_factor = compute_rate_factor(step, step_count);
                state.loss_sum += trainer.run_step(&self.examples, batch_indices, rate_factor)?;
                state.step = trainer.optimizer.step_count();
                report_step(step);
                if step == epoch_end_step {
                    let dev_f1 = compute_dev_f1(&trainer.tagger)?;
                    state.record_dev_f1(dev_f1);
                    if state.find_best_epoch() == epoch {
                        checkpoint.save_best_weights(&trainer.parameters)?;
                    }
                    context.info(TrainingStatus::EpochFinished {
                        epoch,
                        epoch_count: self.epoch_count,
                        loss: mem::take(&mut state.loss_sum) / batch_count as f32,
                        dev_f1,
                    });
                }
                let is_cancelled = context.is_cancelled();
                if step < step_count && (is_cancelled || timer.is_due()) {
                    timer.run_timed_save(|| checkpoint.save_state(state, &trainer.optimizer))?;
                    (!is_cancelled).ok_or(Error::Interrupted { step, step_count })?;
                }
            }
        }
        Ok(())
    }
}

/// Spaces checkpoints so that they take about one percent of the training time.
struct CheckpointTimer {
    save_duration: Duration,
    last_save_time: Instant,
}

impl CheckpointTimer {
    fn new(optimizer: &AdamW) -> Self {
        let byte_count: usize = optimizer
            .iter_state_tensors()
            .map(|tensor| tensor.elem_count() * size_of::<f32>())
            .sum();
        let estimated_seconds = byte_count as f64 / ASSUMED_DISK_BYTES_PER_SECOND;
        Self {
            save_duration: Duration::from_secs_f64(estimated_seconds),
            last_save_time: Instant::now(),
        }
    }

    fn is_due(&self) -> bool {
        let interval = MAX_CHECKPOINT_INTERVAL.min(self.save_duration * CHECKPOINT_INTERVAL_FACTOR);
        self.last_save_time.elapsed() > interval
    }

    fn run_timed_save(&mut self, save_checkpoint: impl FnOnce() -> Result<()>) -> Result<()> {
        let start_time = Instant::now();
        save_checkpoint()?;
        (self.save_duration, self.last_save_time) = (start_time.elapsed(), Instant::now());
        Ok(())
    }
}

/// Returns the factor on the peak learning rates at `step`, counted from 1. It is never zero, so
/// every step updates the weights.
fn compute_rate_factor(step: usize, step_count: usize) -> f32 {
    let (step, step_count) = (step as f32, step_count as f32);
    let warm_up_steps = (WARM_UP_FRACTION * step_count).ceil();
    (step / warm_up_steps).min((step_count + 1.0 - step) / (step_count + 1.0 - warm_up_steps))
}
