//! Selection of the terms to export.

use lexsmith_lexicon::{EntityTypes, Lexicon, Term};
use lexsmith_text::to_key;

use crate::error::Error;

/// Restricts an export. The default selects all terms in use and, in a vector format, all plain
/// words.
#[derive(Clone, Debug, Default)]
pub struct ExportFilter {
    /// If not empty, selects only the terms with one of these names or display names as their
    /// entity type. [`UNTYPED_LABEL`](lexsmith_lexicon::UNTYPED_LABEL) selects untyped terms.
    pub types: Vec<String>,
    /// In a vector format, omits composed vectors. They are close to the vectors of their
    /// components, so they dominate the nearest neighbours in a tool that cannot identify them.
    pub trained_only: bool,
}

impl ExportFilter {
    /// Returns the selected `terms`. `lexicon` is present only for a vector format.
    pub(super) fn select_terms(
        &self,
        mut terms: Vec<Term>,
        lexicon: Option<&Lexicon>,
        entity_types: &EntityTypes,
    ) -> Result<Vec<Term>, Error> {
        terms.retain(|term| term.status.is_used());
        if !self.types.is_empty() {
            let labels = self.resolve_labels(&terms, entity_types)?;
            terms.retain(|term| labels.iter().any(|label| label == term.label()));
        }
        if let Some(lexicon) = lexicon.filter(|_| self.trained_only) {
            terms.retain(|term| {
                let entry_id = lexicon.find_entry(&to_key(&term.term));
                entry_id.is_none_or(|entry_id| !lexicon.get_entry(entry_id).is_composed)
            });
        }
        Ok(terms)
    }

    /// Resolves each of `types` to a label that one of `terms` has.
    fn resolve_labels(
        &self,
        terms: &[Term],
        entity_types: &EntityTypes,
    ) -> Result<Vec<String>, Error> {
        let resolve_label = |name: &String| {
            let listed_name = entity_types.resolve_name(name).ok().flatten();
            let label = listed_name.unwrap_or_else(|| name.clone());
            let is_used = terms.iter().any(|term| term.label() == label);
            is_used.ok_or_else(|| Error::UnusedEntityType { name: name.clone() })?;
            Ok(label)
        };
        self.types.iter().map(resolve_label).collect()
    }
}
