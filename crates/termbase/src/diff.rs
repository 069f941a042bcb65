//! The differences between two sets of terms.

use std::collections::BTreeMap;

use lexsmith_lexicon::Term;
use lexsmith_text::to_key;
use serde::Serialize;

/// The differences between the terms in use in two lexicons. Terms are matched by key, and each
/// list is sorted by key.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct TermDiff {
    /// The terms that only the second lexicon uses; `to` is the entity type.
    pub added: Vec<TermChange>,
    /// The terms that only the first lexicon uses; `from` is the entity type.
    pub removed: Vec<TermChange>,
    /// The terms whose entity type differs.
    pub retyped: Vec<TermChange>,
    /// The terms whose canonical form differs.
    pub relinked: Vec<TermChange>,
    /// The terms whose spelling differs, for example in case.
    pub respelled: Vec<TermChange>,
}

/// The old and new values of one property of a term.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct TermChange {
    /// The spelling in the second lexicon, or in the first if the term was removed.
    pub term: String,
    /// The value in the first lexicon.
    pub from: Option<String>,
    /// The value in the second lexicon.
    pub to: Option<String>,
}

impl TermChange {
    fn new(term: &Term, from: Option<&str>, to: Option<&str>) -> Self {
        Self {
            term: term.term.clone(),
            from: from.map(str::to_owned),
            to: to.map(str::to_owned),
        }
    }
}

impl TermDiff {
    /// Compares `before` with `after`. A term that is rejected or in conflict counts as absent.
    pub fn new(before: &[Term], after: &[Term]) -> Self {
        let mut old_terms = index_used_terms(before);
        let mut diff = Self::default();
        for (key, new) in index_used_terms(after) {
            match old_terms.remove(&key) {
                Some(old) => diff.compare_properties(old, new),
                None => diff
                    .added
                    .push(TermChange::new(new, None, new.entity_type.as_deref())),
            }
        }
        diff.removed = old_terms
            .into_values()
            .map(|old| TermChange::new(old, old.entity_type.as_deref(), None))
            .collect();
        diff
    }

    /// Returns each list of changes with its JSON key.
    pub fn group_by_kind(&self) -> [(&'static str, &[TermChange]); 5] {
        [
            ("added", &self.added),
            ("removed", &self.removed),
            ("retyped", &self.retyped),
            ("relinked", &self.relinked),
            ("respelled", &self.respelled),
        ]
    }

    fn compare_properties(&mut self, old: &Term, new: &Term) {
        let [old_type, new_type] = [old, new].map(|term| term.entity_type.as_deref());
        if old_type != new_type {
            self.retyped.push(TermChange::new(new, old_type, new_type));
        }
        let [old_form, new_form] = [old, new].map(|term| term.canonical.as_deref());
        if old_form.map(to_key) != new_form.map(to_key) {
            self.relinked.push(TermChange::new(new, old_form, new_form));
        }
        if old.term != new.term {
            let change = TermChange::new(new, Some(&old.term), Some(&new.term));
            self.respelled.push(change);
        }
    }
}

fn index_used_terms(terms: &[Term]) -> BTreeMap<String, &Term> {
    let used_terms = terms.iter().filter(|term| term.status.is_used());
    used_terms.map(|term| (to_key(&term.term), term)).collect()
}
