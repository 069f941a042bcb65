//! One example of labelled data.

use lexsmith_text::Entity;
use serde::Serialize;

/// A text and its labelled entities.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct AnnotatedText {
    /// The original text.
    pub text: String,
    /// The entities in text order, without duplicates. They may overlap.
    pub entities: Vec<Entity>,
}
