//! The overlap between annotated entities and the terms of a lexicon.

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::{EntryId, Lexicon};
use lexsmith_text::{NormalizedText, to_key};
use rustc_hash::FxHashSet;

/// Returns the keys of the entities of `annotated`, except single characters, which `lexsmith add`
/// does not import as terms.
pub(super) fn collect_entity_keys(annotated: &AnnotatedText) -> FxHashSet<String> {
    let text = NormalizedText::new(annotated.text.as_str());
    annotated
        .entities
        .iter()
        .map(|entity| to_key(text.slice(entity.span)))
        .filter(|key| key.chars().nth(1).is_some())
        .collect()
}

/// Returns the terms of `lexicon` among the distinct `keys`, and the fraction of `keys` they make
/// up.
pub(super) fn measure_term_coverage<'a>(
    lexicon: &Lexicon,
    keys: impl Iterator<Item = &'a String>,
) -> (FxHashSet<EntryId>, f64) {
    let lookups: Vec<_> = keys.map(|key| lexicon.find_term(key)).collect();
    let terms: FxHashSet<_> = lookups.iter().flatten().copied().collect();
    let coverage = terms.len() as f64 / lookups.len().max(1) as f64;
    (terms, coverage)
}
