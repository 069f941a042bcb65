//! The channel between a running stage and its caller.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use lexsmith_task_derive::Message;
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::render::Message;

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// Carries progress and messages from a stage to its caller, and cancellation the other way.
///
/// Clones share all state, so another thread can cancel through a clone. The default context has
/// no observer.
#[derive(Clone, Default)]
pub struct TaskContext {
    observer: Option<Arc<Observer>>,
    is_cancelled: Arc<AtomicBool>,
    warnings: Arc<Mutex<Vec<Diagnostic>>>,
}

/// A notification to the observer of a [`TaskContext`].
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'a> {
    /// An activity has advanced.
    Progress {
        /// The activity that is running.
        activity: Activity,
        /// The finished amount, in a unit that depends on the activity.
        completed: u64,
        /// The total amount, in the same unit.
        total: u64,
    },
    /// The stage has emitted a message.
    Message {
        /// The severity.
        level: Level,
        /// The message.
        diagnostic: &'a Diagnostic,
    },
}

/// The severity of a message, in increasing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Detail for troubleshooting.
    Debug,
    /// The status of a running stage.
    Info,
    /// Something that the user should check. The stage's report repeats it.
    Warning,
}

/// A long-running step of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Message)]
#[serde(rename_all = "snake_case")]
#[message(prefix = "task-activity")]
pub enum Activity {
    /// Reading input files.
    Reading,
    /// Counting phrases.
    Counting,
    /// Collecting example sentences for candidates.
    FindingContexts,
    /// Segmenting text into words.
    Segmenting,
    /// Training word vectors.
    TrainingVectors,
    /// Compiling a lexicon.
    Compiling,
    /// Matching terms in text.
    Matching,
    /// Downloading a pretrained model.
    Downloading,
    /// Labelling text with a teacher model.
    Distilling,
    /// Training a tagger. Cancellation saves a checkpoint from the first such event onwards.
    Training,
    /// Scoring a tagger on labelled text.
    Scoring,
    /// Tagging text with a model.
    Tagging,
    /// Extracting fault cases.
    ExtractingCases,
    /// Applying terms or votes to the store.
    Importing,
    /// Writing output files.
    Writing,
    /// Loading a graph into Neo4j.
    Loading,
}

/// The error of a stage that stopped because of [`TaskContext::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(code = "task-cancelled")]
pub struct Cancelled;

impl TaskContext {
    /// Creates a context that passes each event to `observer`, which any thread may call.
    pub fn with_observer(observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self {
            observer: Some(Arc::new(observer)),
            ..Self::default()
        }
    }

    /// Returns a context with the same observer and cancellation flag, and an empty warning list.
    /// A stage creates one so that its report has only its own warnings.
    #[must_use]
    pub fn create_child(&self) -> Self {
        Self {
            warnings: Arc::default(),
            ..self.clone()
        }
    }

    /// Requests that the stage stop at its next cancellation check.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Returns whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Checks for cancellation.
    ///
    /// # Errors
    ///
    /// If [`cancel`](Self::cancel) has been called.
    pub fn check_cancelled(&self) -> Result<(), Cancelled> {
        (!self.is_cancelled()).ok_or(Cancelled)
    }

    /// Reports that `completed` of `total` units of `activity` are done, then checks for
    /// cancellation.
    ///
    /// # Errors
    ///
    /// If [`cancel`](Self::cancel) has been called.
    pub fn report_progress(
        &self,
        activity: Activity,
        completed: u64,
        total: u64,
    ) -> Result<(), Cancelled> {
        self.emit_event(Event::Progress {
            activity,
            completed,
            total,
        });
        self.check_cancelled()
    }

    /// Emits `message` at [`Level::Debug`].
    pub fn debug(&self, message: impl Message) {
        self.emit_message(Level::Debug, message.to_diagnostic());
    }

    /// Emits `message` at [`Level::Info`].
    pub fn info(&self, message: impl Message) {
        self.emit_message(Level::Info, message.to_diagnostic());
    }

    /// Emits `message` at [`Level::Warning`], and adds it to [`warnings`](Self::warnings).
    ///
    /// At every level, a message whose `#[message(items)]` field is empty is dropped.
    pub fn warn(&self, message: impl Message) {
        self.emit_message(Level::Warning, message.to_diagnostic());
    }

    /// Returns the warnings emitted through this context and its clones, in order.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    fn emit_message(&self, level: Level, diagnostic: Diagnostic) {
        if diagnostic.items().is_some_and(<[_]>::is_empty) {
            return;
        }
        self.emit_event(Event::Message {
            level,
            diagnostic: &diagnostic,
        });
        if level == Level::Warning {
            self.warnings
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(diagnostic);
        }
    }

    fn emit_event(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}
