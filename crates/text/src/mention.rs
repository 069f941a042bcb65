//! Recognized entities, and the trait of whatever recognizes them.

use lexsmith_task::Message;

use crate::Entity;

/// An entity that a lexicon or a model has found.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The span and the type.
    pub entity: Entity,
    /// The model's probability that the span and the type are both correct; `None` for a match.
    pub confidence: Option<f32>,
    /// Whether the text is a term of the lexicon.
    pub in_lexicon: bool,
    /// The canonical form of that term, which defaults to the term itself.
    pub canonical: Option<String>,
}

impl From<Entity> for Mention {
    fn from(entity: Entity) -> Self {
        Self {
            entity,
            confidence: None,
            in_lexicon: false,
            canonical: None,
        }
    }
}

/// A source of entities: a lexicon or a tagger.
pub trait EntityRecognizer: Sync {
    /// The error of recognition.
    type Error: std::error::Error + Message + Send + Sync + 'static;

    /// Returns the entities of each of `texts`, in text order and without overlaps.
    ///
    /// # Errors
    ///
    /// If the underlying model or lexicon fails.
    fn find_mentions(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>, Self::Error>;
}
