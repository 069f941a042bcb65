//! Estimation of the training time from one timed step.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::Lexicon;
use lexsmith_task::TaskContext;

use super::config::TrainConfig;
use super::initialize::initialize_model;
use super::trainer::ModelTrainer;
use super::training_loop::TrainingLoop;
use crate::error::Result;

/// Estimates how long this machine takes to train on `train` without a teacher, by timing one step.
///
/// # Errors
///
/// If `config` or `train` is invalid, if the initial model cannot be downloaded or read, or on
/// cancellation.
pub fn estimate_training_time(
    config: &TrainConfig,
    train: &[AnnotatedText],
    lexicon: Option<Arc<Lexicon>>,
    context: &TaskContext,
) -> Result<Duration> {
    // Like training, the step runs inside rayon's pool.
    rayon::scope(|_| {
        let mut config = config.clone();
        let (preprocessor, weights) = initialize_model(&mut config, train, lexicon, None, context)?;
        let backend = config.device.create_backend()?;
        let mut trainer = ModelTrainer::new(&config, preprocessor, weights, backend)?;
        let training_loop =
            TrainingLoop::from_labels(&config, train, trainer.as_example_builder())?;
        let examples = &training_loop.examples;
        let stride = examples.len().div_ceil(training_loop.batch_size);
        let sample_indices: Vec<_> = (0..examples.len()).step_by(stride).collect();

        // The first step is not timed, because it also pages in the optimizer's memory.
        trainer.run_step(examples, &[0], 0.0)?;
        context.check_cancelled()?;
        let start_time = Instant::now();
        trainer.run_step(examples, &sample_indices, 0.0)?;
        let step_duration = start_time.elapsed();

        let token_counts = examples.iter().map(|example| example.input.tokens.len());
        let total_tokens = training_loop.epoch_count * token_counts.clone().sum::<usize>();
        let sample_tokens: usize = token_counts.step_by(stride).sum();
        Ok(step_duration.mul_f64(total_tokens as f64 / sample_tokens as f64))
    })
}
