//! Text normalization, with offsets that map back to the original.
//!
//! Every stage compares text in one normalized form: half-width, lower-case and simplified, without
//! invisible characters or spaces beside a Chinese character. A [`NormalizedText`] holds that form
//! and maps a [`Span`] of it to the original text. [`to_key`] normalizes a term in the same way.
//!
//! ```
//! use lexsmith_text::{NormalizedText, Span, to_key};
//!
//! let text = NormalizedText::new("Ｘ 軸減速器漏油");
//! assert_eq!(text.normalized(), "x轴减速器漏油");
//! assert!(text.normalized().starts_with(&to_key("X轴")));
//!
//! let original_span = text.to_original(Span::new(0, 2));
//! assert_eq!(text.slice(original_span), "Ｘ 軸");
//! ```

mod list_marker;
mod mention;
mod normalization;
mod normalized_text;
mod sentence;
mod span;

pub use list_marker::{ListMarker, MarkerDelimiter, MarkerNumbering};
pub use mention::{EntityRecognizer, Mention};
pub use normalization::is_han;
pub use normalized_text::{NormalizedText, to_key};
pub use sentence::split_sentences;
pub use span::{
    Entity, Span, flatten_entities, remove_overlaps_by_length, remove_overlaps_by_order,
};

/// The version of the normalization rules, which lexicons and models record. Increment it whenever
/// the key of any term would change.
pub const NORMALIZATION_VERSION: u32 = 1;
