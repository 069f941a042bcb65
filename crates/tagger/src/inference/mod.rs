//! Tagging text with a trained model, and scoring the result.

mod metrics;
mod recognizer;
mod tagger;

pub use self::metrics::{PrfCounts, Scores};
pub use self::recognizer::TaggerRecognizer;
pub use self::tagger::{ExcludedEntries, InferenceOptions, Tagger};
