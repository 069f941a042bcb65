//! Groups terms by canonical form, for the formats that represent synonyms.

use std::borrow::Cow;
use std::collections::BTreeMap;

use lexsmith_lexicon::Term;
use lexsmith_text::to_key;
use rustc_hash::FxHashMap;

/// A canonical form with its variants.
pub(super) struct SynonymGroup<'a> {
    /// Synthesized if the canonical form is not one of the exported terms.
    pub canonical: Cow<'a, Term>,
    pub variants: Vec<&'a Term>,
}

/// Assigns each of `terms` to one group, and returns the groups sorted by canonical key.
pub(super) fn group_synonyms(terms: &[Term]) -> Vec<SynonymGroup<'_>> {
    let terms_by_key = FxHashMap::from_iter(terms.iter().map(|term| (to_key(&term.term), term)));
    let mut groups = BTreeMap::new();
    for term in terms {
        let (root_key, root_spelling) = resolve_canonical_form(term, &terms_by_key);
        let is_variant = root_key != to_key(&term.term);
        let group = groups.entry(root_key).or_insert_with_key(|root_key| {
            let canonical = match terms_by_key.get(root_key) {
                Some(&root) => Cow::Borrowed(root),
                None => Cow::Owned(Term {
                    entity_type: term.entity_type.clone(),
                    ..Term::new(root_spelling, term.status)
                }),
            };
            SynonymGroup {
                canonical,
                variants: Vec::new(),
            }
        });
        group.variants.extend(is_variant.then_some(term));
    }
    groups.into_values().collect()
}

/// Follows the chain of canonical forms from `term`, and returns the key and spelling at its end.
/// If the chain has a cycle, returns the member of the cycle with the smallest key.
fn resolve_canonical_form<'a>(
    term: &'a Term,
    terms_by_key: &FxHashMap<String, &'a Term>,
) -> (String, &'a str) {
    let mut chain = Vec::new();
    let (mut key, mut spelling) = (to_key(&term.term), term.term.as_str());
    while let Some(form) = terms_by_key
        .get(&key)
        .and_then(|term| term.canonical.as_deref())
    {
        chain.push((key, spelling));
        (key, spelling) = (to_key(form), form);
        if let Some(cycle_start) = chain.iter().position(|(visited, _)| *visited == key) {
            return chain.drain(cycle_start..).min().unwrap_or((key, spelling));
        }
    }
    (key, spelling)
}
