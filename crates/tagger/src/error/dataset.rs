//! Defects of labelled data that prevent training.

use lexsmith_task::Message;

/// The reason why labelled data cannot be trained on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "tagger-dataset")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum DatasetError {
    /// No training text has an entity.
    NoEntities,
    /// The labels have more entity types than a model supports.
    TooManyTypes { type_count: usize, max: usize },
    /// No training text has a token.
    BlankTexts,
    /// There are too few distinct texts for a train, a dev and a test set.
    TooFewTexts { text_count: usize, min: usize },
}
