//! The status messages and the warnings of a training run.

use lexsmith_task::Message;

#[derive(Debug, Message)]
#[message(prefix = "tagger-status")]
pub(super) enum TrainingStatus {
    /// The labelled texts have been split.
    DatasetSizes {
        train_count: usize,
        dev_count: usize,
        test_count: usize,
    },
    /// The unlabelled texts for the teacher have been sampled.
    DistillationSize { text_count: usize },
    /// Training starts at the first step.
    Started {
        step_count: usize,
        layer_count: usize,
    },
    /// Training resumes from a checkpoint that was saved after `step`.
    Resumed { step: usize, step_count: usize },
    /// An epoch has finished. `loss` is the mean loss of a window.
    EpochFinished {
        epoch: usize,
        epoch_count: usize,
        loss: f32,
        dev_f1: f64,
    },
}

#[derive(Debug, Message)]
#[message(prefix = "tagger-warning")]
pub(super) enum TrainingWarning {
    /// Scoring excludes terms that the lexicon can only have taken from held-out labels.
    LeakedTerms { term_count: usize },
    /// A checkpoint with different data or settings was deleted.
    CheckpointDiscarded,
    /// The lexicon differs from the checkpoint's copy, which is used instead.
    LexiconChanged,
    /// The teacher has only the labelled texts to score.
    NoUnlabelledText,
}
