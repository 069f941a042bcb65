//! The stored terms joined with the candidates, computed once for each store revision.

use std::collections::BTreeMap;
use std::sync::Arc;

use lexsmith_lexicon::{Status, Term};
use lexsmith_termbase::TermStore;
use lexsmith_text::to_key;

use super::candidate_index::CandidateIndex;
use super::progress::QueueCounts;

pub(super) struct StoreSnapshot {
    pub revision: u64,
    pub candidate_index: Arc<CandidateIndex>,
    /// The terms of every status, sorted by key.
    pub terms: Arc<[Term]>,
    /// The key of each of `terms`.
    pub keys: Vec<String>,
    /// For each candidate, whether it has a status other than `auto`.
    pub is_decided: Vec<bool>,
    /// The indices in `terms` of the `auto` terms that are not candidates. They are still pending.
    pub auto_only_indices: Vec<usize>,
    pub counts: QueueCounts,
    /// The number of accepted terms by entity type name, which is empty for untyped terms.
    pub accepted_counts_by_type: BTreeMap<String, usize>,
}

impl StoreSnapshot {
    pub fn new(store: &TermStore, candidate_index: Arc<CandidateIndex>) -> Self {
        let terms: Arc<[Term]> = store.terms().cloned().collect();
        let keys: Vec<_> = terms.iter().map(|term| to_key(&term.term)).collect();
        let mut is_decided = vec![false; candidate_index.keys.len()];
        let mut auto_only_indices = Vec::new();
        let mut counts = QueueCounts::default();
        let mut accepted_counts_by_type = BTreeMap::new();
        for (term_index, (term, key)) in terms.iter().zip(&keys).enumerate() {
            match candidate_index.find_index(key) {
                Some(index) => is_decided[index] = term.status != Status::Auto,
                None if term.status == Status::Auto => auto_only_indices.push(term_index),
                None => {}
            }
            match term.status {
                Status::Auto => {}
                Status::Rejected => counts.rejected += 1,
                Status::Conflict => counts.conflict += 1,
                Status::Accepted => {
                    counts.accepted += 1;
                    let type_name = term.entity_type.clone().unwrap_or_default();
                    *accepted_counts_by_type.entry(type_name).or_default() += 1;
                }
            }
        }
        let undecided_count = is_decided.iter().filter(|&&is_decided| !is_decided).count();
        counts.pending = undecided_count + auto_only_indices.len();
        Self {
            revision: store.revision(),
            candidate_index,
            terms,
            keys,
            is_decided,
            auto_only_indices,
            counts,
            accepted_counts_by_type,
        }
    }
}
