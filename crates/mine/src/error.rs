//! The error type of the crate.

use lexsmith_task::{Cancelled, Diagnostic, Message};

/// A failure to mine a corpus.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "mine")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A document cannot be read.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The word positions of the corpus may not fit in 32 bits.
    CorpusTooLarge,
    /// No paragraph contains a word of the topic.
    TopicNotFound { topic: Vec<String> },
    /// The entity recognizer failed.
    #[error(transparent)]
    Recognizer(Diagnostic),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
