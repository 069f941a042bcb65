//! The sequence of a training run: initialization, resumption, the loop and the final evaluation.

use std::path::Path;
use std::sync::Arc;

use lexsmith_lexicon::Lexicon;
use lexsmith_task::{Event, TaskContext};

use super::activation_cache::ActivationCache;
use super::checkpoint::{
    CheckpointDirectory, TrainingState, read_initial_lexicon, read_training_state,
};
use super::config::{TrainConfig, TrainingRecipe};
use super::digest::{compute_job_digest, compute_run_digest};
use super::distillation::prepare_distillation;
use super::initialize::initialize_model;
use super::job::{TrainingJob, TrainingReport};
use super::lexicon_dropout::LexiconDropout;
use super::messages::{TrainingStatus, TrainingWarning};
use super::split::DatasetSplit;
use super::teacher::TeacherModel;
use super::trainer::ModelTrainer;
use super::training_loop::TrainingLoop;
use crate::device::DeviceKind;
use crate::error::{Error, Result};
use crate::inference::{ExcludedEntries, InferenceOptions, Scores, Tagger};

/// Trains a model and writes it to `job.output_directory`.
///
/// On one kind of CPU, the same job gives the same weights, on any number of threads and however
/// often it is interrupted and resumed.
///
/// From the first [`Activity::Training`](lexsmith_task::Activity::Training) progress event,
/// cancellation saves a checkpoint. After the last step it is ignored.
///
/// # Errors
///
/// If the settings or the data are invalid, if a file cannot be downloaded, read or written, if the
/// loss diverges, or on cancellation, which gives [`Error::Interrupted`] if a checkpoint was saved.
pub fn train_model(job: TrainingJob, context: &TaskContext) -> Result<TrainingReport> {
    // Outside rayon's pool, each of the many small parallel operations would have to wake it.
    rayon::scope(|_| run_job(job, context))
}

fn run_job(job: TrainingJob, context: &TaskContext) -> Result<TrainingReport> {
    let (mut config, directory) = (job.config, &job.output_directory);
    let split = DatasetSplit::new(job.train, job.dev, job.test)?;
    check_output_is_not_source(&config, directory)?;
    let job_digest = compute_job_digest(&config, job.lexicon_path.as_deref(), &split);
    let lexicon = match (job.lexicon, &job.lexicon_path) {
        (Some(lexicon), Some(_)) => Some(select_lexicon(lexicon, directory, &job_digest, context)?),
        (lexicon, _) => lexicon,
    };
    let teacher = config
        .teacher
        .as_ref()
        .map(|teacher_directory| TeacherModel::open(teacher_directory, config.device))
        .transpose()?;
    let (preprocessor, weights) = initialize_model(
        &mut config,
        &split.train,
        lexicon,
        teacher.as_ref(),
        context,
    )?;
    let checkpoint = CheckpointDirectory::open(directory)?;

    let leaked_terms = preprocessor
        .lexicon
        .as_ref()
        .map_or_default(|lexicon| split.find_leaked_terms(lexicon));
    report_dataset(&split, &leaked_terms, context);
    let backend = config.device.create_backend()?;
    let mut trainer = ModelTrainer::new(&config, preprocessor, weights, backend)?;
    configure_trainer(&mut trainer, &config, &split, &checkpoint)?;
    let training_loop = match teacher {
        Some(teacher) => {
            let corpus = job.unlabelled.as_ref();
            prepare_distillation(&config, teacher, &mut trainer, &split, corpus, context)?
        }
        None => TrainingLoop::from_labels(&config, &split.train, trainer.as_example_builder())?,
    };

    let run_digest = compute_run_digest(&config, &trainer, &split, &training_loop.examples)?;
    let mut state = TrainingState::new(run_digest, job_digest);
    resume_or_restart(
        &checkpoint,
        &mut state,
        &mut trainer,
        job.must_resume,
        context,
    )?;
    let compute_dev_f1 = |tagger: &Tagger| {
        // A checkpoint after an epoch's last step needs the epoch's score, so this is not
        // cancellable.
        let context = TaskContext::default();
        let predictions = tagger.predict_mentions(&split.dev, &[], &leaked_terms, &context)?;
        Ok(Scores::from_predictions(&predictions, &split.dev)
            .total()
            .f1())
    };
    training_loop.run_epochs(
        &mut trainer,
        &checkpoint,
        &mut state,
        compute_dev_f1,
        context,
    )?;
    checkpoint.commit(&trainer.tagger.preprocessor)?;
    drop(trainer);
    evaluate_saved_model(
        directory,
        config.device,
        &state,
        split,
        &leaked_terms,
        context,
    )
}

/// Checks that `output_directory` is neither the base model nor the teacher.
fn check_output_is_not_source(config: &TrainConfig, output_directory: &Path) -> Result<()> {
    let mut sources = config.from.iter().chain(&config.teacher);
    if let Ok(output_path) = output_directory.canonicalize()
        && sources.any(|source| source.canonicalize().is_ok_and(|path| path == output_path))
    {
        return Err(Error::OutputIsSourceModel {
            directory: output_directory.to_owned(),
        });
    }
    Ok(())
}

/// Returns the lexicon that an interrupted run of the same job started with, or else `lexicon`.
fn select_lexicon(
    lexicon: Arc<Lexicon>,
    output_directory: &Path,
    job_digest: &str,
    context: &TaskContext,
) -> Result<Arc<Lexicon>> {
    match read_initial_lexicon(output_directory, job_digest)? {
        Some(initial_lexicon) if initial_lexicon.fingerprint() != lexicon.fingerprint() => {
            context.warn(TrainingWarning::LexiconChanged);
            Ok(Arc::new(initial_lexicon))
        }
        _ => Ok(lexicon),
    }
}

fn report_dataset(split: &DatasetSplit, leaked_terms: &ExcludedEntries, context: &TaskContext) {
    if let term_count @ 1.. = leaked_terms.len() {
        context.warn(TrainingWarning::LeakedTerms { term_count });
    }
    context.info(TrainingStatus::DatasetSizes {
        train_count: split.train.len(),
        dev_count: split.dev.len(),
        test_count: split.test.len(),
    });
}

/// Enables lexicon dropout and the activation cache where `config` calls for them.
fn configure_trainer(
    trainer: &mut ModelTrainer,
    config: &TrainConfig,
    split: &DatasetSplit,
    checkpoint: &CheckpointDirectory,
) -> Result<()> {
    if let Some(lexicon) = &trainer.tagger.preprocessor.lexicon
        && config.recipe == TrainingRecipe::Default
    {
        trainer.lexicon_dropout = Some(LexiconDropout::new(lexicon, &split.train));
    }
    if let layer_count @ 1.. = config.get_frozen_layer_count() {
        trainer.activation_cache = Some(ActivationCache::new(layer_count, &checkpoint.path)?);
    }
    Ok(())
}

/// Restores `state` and `trainer` from `checkpoint` if it has the same run digest, and otherwise
/// clears `checkpoint`.
fn resume_or_restart(
    checkpoint: &CheckpointDirectory,
    state: &mut TrainingState,
    trainer: &mut ModelTrainer,
    must_resume: bool,
    context: &TaskContext,
) -> Result<()> {
    // A run that is already cancelled must not delete a checkpoint.
    context.check_cancelled()?;
    match read_training_state(&checkpoint.model_directory)? {
        Some(saved_state) if saved_state.run_digest == state.run_digest => {
            *state = saved_state;
            return checkpoint.restore_optimizer(state, &mut trainer.optimizer);
        }
        Some(_) if must_resume => {
            return Err(Error::CheckpointMismatch {
                directory: checkpoint.path.clone(),
            });
        }
        Some(_) => context.warn(TrainingWarning::CheckpointDiscarded),
        None => {}
    }
    checkpoint.clear()?;
    match &trainer.tagger.preprocessor.lexicon {
        Some(lexicon) => checkpoint.save_initial_lexicon(lexicon),
        None => Ok(()),
    }
}

fn evaluate_saved_model(
    directory: &Path,
    device: DeviceKind,
    state: &TrainingState,
    split: DatasetSplit,
    leaked_terms: &ExcludedEntries,
    context: &TaskContext,
) -> Result<TrainingReport> {
    let options = InferenceOptions {
        device,
        ..InferenceOptions::default()
    };
    let tagger = Tagger::open(directory, options)?;
    let is_scored_on_test = !split.test.is_empty();
    let texts = if is_scored_on_test {
        split.test
    } else {
        split.dev
    };
    // The checkpoint has been deleted, so after cancellation the caller would have to train again.
    let context = create_uncancellable_context(context);
    let predictions = tagger.predict_mentions(&texts, &[], leaked_terms, &context)?;
    Ok(TrainingReport {
        best_epoch: state.find_best_epoch(),
        dev_f1_scores: state.get_dev_f1_scores(),
        is_scored_on_test,
        scores: Scores::from_predictions(&predictions, &texts),
        predictions: texts
            .into_iter()
            .map(|annotated| annotated.text)
            .zip(predictions)
            .collect(),
    })
}

/// Returns a context that forwards progress to `parent`, and ignores its cancellation.
fn create_uncancellable_context(parent: &TaskContext) -> TaskContext {
    let parent = parent.clone();
    TaskContext::with_observer(move |event| {
        if let Event::Progress {
            activity,
            completed,
            total,
        } = event
        {
            _ = parent.report_progress(activity, completed, total);
        }
    })
}
