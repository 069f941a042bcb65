//! Inter-reviewer agreement.

use std::collections::BTreeMap;

use lexsmith_lexicon::{Status, Term};
use lexsmith_termbase::TermStore;
use serde::Serialize;

/// The agreement of two reviewers' last votes, excluding votes that resolved a conflict.
// The fields are in the alphabetical order of their JSON keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewerAgreement {
    /// Cohen's kappa for accepting or rejecting: 1 is full agreement, and 0 is chance level.
    /// It is undefined if all votes of both reviewers have the same status.
    pub kappa: Option<f64>,
    /// The reviewers' names, sorted.
    pub reviewers: [String; 2],
    /// The number of terms that both accepted or both rejected.
    #[serde(rename = "same_decision")]
    pub same_decision_count: usize,
    /// The number of terms that both accepted with the same entity type.
    #[serde(rename = "same_type")]
    pub same_type_count: usize,
    /// The number of terms on which both voted.
    #[serde(rename = "shared")]
    pub shared_count: usize,
    /// The number of terms that both accepted with an entity type.
    #[serde(rename = "typed")]
    pub typed_count: usize,
}

/// Computes the agreement of each pair of reviewers who voted on a common term.
pub(super) fn compute_agreements(store: &TermStore) -> Vec<ReviewerAgreement> {
    let mut counts_by_pair: BTreeMap<[String; 2], AgreementCounts> = BTreeMap::new();
    for votes in store.list_independent_votes() {
        let mut votes = Vec::from_iter(votes);
        // An old sheet can be imported after a newer one.
        votes.sort_by_key(|vote| vote.seen_revision);
        let last_votes = BTreeMap::from_iter(votes.iter().map(|vote| (&vote.reviewer, &vote.term)));
        for (index, (&reviewer, term)) in last_votes.iter().enumerate() {
            for (&other_reviewer, other_term) in last_votes.iter().skip(index + 1) {
                let pair = [reviewer.clone(), other_reviewer.clone()];
                let counts = counts_by_pair.entry(pair).or_default();
                counts.add_votes([term, other_term]);
            }
        }
    }
    counts_by_pair
        .into_iter()
        .map(|(reviewers, counts)| ReviewerAgreement {
            kappa: counts.compute_kappa(),
            reviewers,
            same_decision_count: counts.same_decision_count,
            same_type_count: counts.same_type_count,
            shared_count: counts.shared_count,
            typed_count: counts.typed_count,
        })
        .collect()
}

/// The accumulator of a [`ReviewerAgreement`].
#[derive(Default)]
struct AgreementCounts {
    shared_count: usize,
    same_decision_count: usize,
    typed_count: usize,
    same_type_count: usize,
    /// The number of shared terms that each reviewer accepted.
    accepted_counts: [usize; 2],
}

impl AgreementCounts {
    /// Counts the two reviewers' votes on one term.
    fn add_votes(&mut self, terms: [&Term; 2]) {
        let is_accepted = terms.map(|term| term.status == Status::Accepted);
        self.shared_count += 1;
        self.same_decision_count += usize::from(is_accepted[0] == is_accepted[1]);
        for (count, is_accepted) in self.accepted_counts.iter_mut().zip(is_accepted) {
            *count += usize::from(is_accepted);
        }
        if is_accepted == [true, true]
            && let [Some(first_type), Some(second_type)] = terms.map(|term| &term.entity_type)
        {
            self.typed_count += 1;
            self.same_type_count += usize::from(first_type == second_type);
        }
    }

    fn compute_kappa(&self) -> Option<f64> {
        let to_rate = |count: usize| count as f64 / self.shared_count as f64;
        let [first_rate, second_rate] = self.accepted_counts.map(to_rate);
        let expected = first_rate * second_rate + (1.0 - first_rate) * (1.0 - second_rate);
        let observed = to_rate(self.same_decision_count);
        (expected < 1.0).then(|| (observed - expected) / (1.0 - expected))
    }
}
