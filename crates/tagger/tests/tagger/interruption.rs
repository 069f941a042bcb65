//! Training after cancellation and after a crash.

use std::path::Path;
use std::{assert_matches, fs};

use lexsmith_tagger::{
    Error, InferenceOptions, Tagger, TrainingReport, get_weights_path, is_model_directory,
    train_model,
};
use lexsmith_task::{Activity, Event, Message, TaskContext};
use serde_json::json;

use crate::fixture::{create_cancelling_context, create_job};

fn is_training_progress(event: Event<'_>, step_count: u64) -> bool {
    matches!(event, Event::Progress { activity: Activity::Training, completed, .. }
        if completed == step_count)
}

fn train_one_step(directory: &Path) -> Result<TrainingReport, Error> {
    let (context, _) = create_cancelling_context(|event| is_training_progress(event, 1));
    train_model(create_job(directory), &context)
}

fn hash_weights(directory: &Path) -> blake3::Hash {
    blake3::hash(&fs::read(get_weights_path(directory)).unwrap())
}

#[test]
fn train_model_gives_same_weights_when_cancelled_after_every_step() {
    let [continuous, interrupted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let expected = train_model(create_job(continuous.path()), &TaskContext::default()).unwrap();
    for expected_step in 1..6 {
        let error = train_one_step(interrupted.path()).unwrap_err();
        assert!(error.is_cancelled());
        assert_matches!(error, Error::Interrupted { step, step_count: 6 } if step == expected_step);
        assert!(!is_model_directory(interrupted.path()));
    }
    let actual = train_one_step(interrupted.path()).unwrap();
    assert_eq!(json!(actual), json!(expected));
    assert_eq!(
        hash_weights(interrupted.path()),
        hash_weights(continuous.path())
    );
}

#[test]
fn train_model_saves_checkpoint_when_cancelled_at_first_training_event() {
    let directory = tempfile::tempdir().unwrap();
    let (context, events) = create_cancelling_context(|event| is_training_progress(event, 0));
    let result = train_model(create_job(directory.path()), &context);
    assert_matches!(result, Err(Error::Interrupted { step: 1, .. }));

    let events = events.lock().unwrap();
    let [sizes, started, first_progress, ..] = &events[..] else {
        panic!("expected at least three events: {events:?}");
    };
    assert_eq!(sizes["diagnostic"]["code"], "tagger-status-dataset-sizes");
    assert_eq!(started["diagnostic"]["code"], "tagger-status-started");
    assert_eq!(
        *first_progress,
        json!({"event": "progress", "activity": "training", "completed": 0, "total": 6})
    );
}

#[test]
fn train_model_discards_checkpoint_of_different_run_unless_resuming_or_cancelled() {
    let directory = tempfile::tempdir().unwrap();
    train_one_step(directory.path()).unwrap_err();
    let train_with_other_seed = |must_resume, context: &TaskContext| {
        let mut job = create_job(directory.path());
        (job.config.seed, job.must_resume) = (1, must_resume);
        train_model(job, context)
    };

    let cancelled_context = TaskContext::default();
    cancelled_context.cancel();
    let error = train_with_other_seed(false, &cancelled_context).unwrap_err();
    assert!(error.is_cancelled());
    assert_matches!(error, Error::Cancelled(_));

    let context = TaskContext::default();
    let error = train_with_other_seed(true, &context).unwrap_err();
    assert!(!error.is_cancelled());
    assert_matches!(error, Error::CheckpointMismatch { .. });

    train_with_other_seed(false, &context).unwrap();
    let codes = Vec::from_iter(context.warnings().iter().map(Message::code));
    assert_eq!(codes, ["tagger-warning-checkpoint-discarded"]);
}

#[test]
fn open_completes_interrupted_checkpoint_promotion() {
    let (directory, context) = (tempfile::tempdir().unwrap(), TaskContext::default());
    train_model(create_job(directory.path()), &context).unwrap();
    let tag_text = || {
        let tagger = Tagger::open(directory.path(), InferenceOptions::default()).unwrap();
        tagger.tag(&["主轴磨损"], &[], &context).unwrap()
    };
    let (expected, checkpoint_directory) = (tag_text(), directory.path().join("checkpoint"));
    fs::create_dir(&checkpoint_directory).unwrap();
    let file_names = ["model.safetensors", "vocab.txt", "model.json"];
    for moved_count in 0..file_names.len() {
        for name in &file_names[moved_count..] {
            fs::rename(directory.path().join(name), checkpoint_directory.join(name)).unwrap();
        }
        assert_eq!(tag_text(), expected, "{moved_count} files moved");
    }
}
