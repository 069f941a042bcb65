//! Conversion of text to the encoder's input: tokens, windows, lexicon matches and packed batches.

mod batch;
mod bies;
mod input;
mod lexicon_features;
mod lexicon_override;
mod lexicon_stack;
mod preprocessor;
mod tokens;
mod vocabulary;
mod windows;

pub(crate) use self::batch::{PackedBatch, partition_windows};
pub(crate) use self::bies::BiesTag;
pub(crate) use self::input::{EncodedText, WindowInput};
pub(crate) use self::lexicon_features::{count_features, map_feature_indices};
pub use self::lexicon_override::{LexiconOverride, find_type_index};
pub(crate) use self::lexicon_stack::{LexiconStack, VectorSource, WordKind, WordMatch};
pub(crate) use self::preprocessor::Preprocessor;
pub(crate) use self::tokens::{to_char_span, to_token_span};
pub(crate) use self::vocabulary::TokenVocabulary;
