//! The error type of the crate.

use std::io;
use std::path::PathBuf;

use lexsmith_task::{Cancelled, Message};
use plotters::drawing::DrawingAreaErrorKind;

use crate::model_name::ModelName;

/// A failure to plan, run or render a comparison.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "compare")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// The test texts have no entity to score.
    NoTestEntities,
    /// A selected model requires a lexicon, but there is none.
    LexiconRequired { model: &'static str },
    /// Only lexicon matching is selected, and no lexicon has a type that is a training label.
    NoMatchingTypes { labels: Vec<String> },
    /// A trial has invalid settings, or its training failed or was interrupted.
    Training {
        model: ModelName,
        seed: u64,
        source: Box<lexsmith_tagger::Error>,
    },
    /// The directory of a model that has been scored cannot be removed.
    RemoveModel { path: PathBuf, source: io::Error },
    /// The learning curves cannot be drawn.
    DrawChart {
        #[from]
        #[message(display)]
        source: DrawingAreaErrorKind<io::Error>,
    },
    /// A trial's result cannot be written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    /// Returns whether the task was cancelled, with or without a checkpoint of the current trial.
    pub fn is_cancelled(&self) -> bool {
        match self {
            Self::Cancelled(_) => true,
            Self::Training { source, .. } => source.is_cancelled(),
            _ => false,
        }
    }
}
