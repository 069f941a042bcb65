//! A lexicon that replaces the terms of the one that a model was trained with.
//!
//! Types are matched by name. Vectors from separate training runs are in unrelated spaces, so a
//! model keeps its own vectors for the words that it has, and uses the override's for other words
//! only if the two spaces can be aligned.

use std::sync::Arc;

use lexsmith_lexicon::{EntryId, Lexicon, VectorAlignment, align_vectors};
use lexsmith_text::to_key;

use crate::error::Result;

/// A lexicon that one tagger can use instead of its own, from
/// [`Tagger::prepare_lexicon`](crate::Tagger::prepare_lexicon).
pub struct LexiconOverride {
    pub(super) lexicon: Lexicon,
    pub(super) alignment: VectorAlignment,
    /// The fraction of the terms of `base_lexicon` that `lexicon` lacks.
    pub(super) missing_term_ratio: f64,
    /// The mapping of each entity type of `lexicon`.
    type_mappings: Vec<TypeMapping>,
    /// The lexicon that the model was trained with.
    base_lexicon: Arc<Lexicon>,
}

/// The indices that an entity type of an override has in the model.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TypeMapping {
    /// The index among the types of the base lexicon.
    pub base_index: Option<usize>,
    /// The index among the types that the model predicts.
    pub label_index: Option<usize>,
}

impl LexiconOverride {
    /// Prepares `lexicon` for a model that was trained with `base_lexicon` and predicts `labels`.
    pub(crate) fn new(
        lexicon: Lexicon,
        base_lexicon: &Arc<Lexicon>,
        labels: &[String],
    ) -> Result<Self> {
        let map_type = |name: &String| TypeMapping {
            base_index: find_type_index(base_lexicon.entity_types(), name),
            label_index: find_type_index(labels, name),
        };
        let missing_term_count = base_lexicon
            .term_entries()
            .filter(|(_, term)| lexicon.find_term(term.key).is_none())
            .count();
        Ok(Self {
            missing_term_ratio: missing_term_count as f64 / base_lexicon.term_count().max(1) as f64,
            alignment: align_vectors(base_lexicon, &lexicon)?,
            type_mappings: lexicon.entity_types().iter().map(map_type).collect(),
            lexicon,
            base_lexicon: Arc::clone(base_lexicon),
        })
    }

    /// Returns how the lexicon's vectors relate to the model's.
    pub fn alignment(&self) -> &VectorAlignment {
        &self.alignment
    }

    /// Returns the entity types that the model does not have. Their terms are treated as untyped.
    pub fn unknown_types(&self) -> impl Iterator<Item = &str> {
        let types = self.lexicon.entity_types().iter().zip(&self.type_mappings);
        types
            .filter(|(_, mapping)| **mapping == TypeMapping::default())
            .map(|(name, _)| name.as_str())
    }

    /// Returns the terms that `other` also has, but with a different type or none.
    pub fn find_type_conflicts<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        self.lexicon.term_entries().filter_map(|(id, term)| {
            let other_id = other.lexicon.find_term(term.key)?;
            (other.lexicon.get_label(other_id) != self.lexicon.get_label(id))
                .then_some(term.surface)
        })
    }

    pub(crate) fn has_base_lexicon(&self, lexicon: &Arc<Lexicon>) -> bool {
        Arc::ptr_eq(&self.base_lexicon, lexicon)
    }

    pub(super) fn get_type_mapping(&self, id: EntryId) -> TypeMapping {
        let type_index = self.lexicon.get_entry(id).type_index;
        type_index.map_or_default(|index| self.type_mappings[index])
    }
}

/// Returns the index of `name` in `types`. Without an exact match, width and case are ignored.
pub fn find_type_index(types: &[String], name: &str) -> Option<usize> {
    let exact_index = types.iter().position(|other| other == name);
    exact_index.or_else(|| types.iter().position(|other| to_key(other) == to_key(name)))
}
