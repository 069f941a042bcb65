//! Queries on the review queue at one store revision.

use lexsmith_lexicon::{Candidate, CandidateContext, EntityTypes, Status};
use lexsmith_termbase::TermStore;
use lexsmith_text::{NormalizedText, to_key};

use super::assessment::{ActiveVote, ReviewStatus};
use super::listing::{QueueFilter, QueueListing, QueueRow, TermDetails};
use super::progress::{ReviewProgress, TypeProgress};
use super::ranking_worker::RankingResult;
use super::similar_terms::find_similar_terms;
use super::snapshot::StoreSnapshot;
use super::snippet::ContextSnippet;

const MAX_CONTEXTS: usize = 4;
/// The page has one shortcut for each: Shift with 1 to 8.
const MAX_SIMILAR_PENDING: usize = 8;
const MAX_SIMILAR_ACCEPTED: usize = 3;

/// The locked store, combined with the latest ranking.
pub(super) struct QueueView<'a> {
    pub entity_types: &'a EntityTypes,
    pub store: &'a TermStore,
    /// It has the revision of `store` and the candidate index of `ranking_result`.
    pub snapshot: &'a StoreSnapshot,
    pub ranking_result: &'a RankingResult,
    pub is_ranking: bool,
}

/// The fields of a term that filtering needs. Unlike a [`QueueRow`], it allocates nothing.
struct QueueEntry<'a> {
    term: &'a str,
    key: &'a str,
    status: ReviewStatus,
    entity_type: Option<&'a str>,
}

impl QueueView<'_> {
    pub fn list_terms(&self, filter: &QueueFilter) -> QueueListing {
        let search_key = to_key(&filter.search);
        let matches_filter = |entry: &QueueEntry| {
            let type_name = entry.entity_type.unwrap_or_default();
            filter.status.is_none_or(|status| status == entry.status)
                && filter
                    .entity_type
                    .as_ref()
                    .is_none_or(|name| name == type_name)
                && entry.key.contains(&search_key)
        };
        let mut entries: Vec<_> = self
            .list_decided_entries()
            .chain(self.list_pending_entries())
            .filter(matches_filter)
            .collect();
        if let Some(exact_index) = entries.iter().position(|entry| entry.key == search_key) {
            entries[..=exact_index].rotate_right(1);
        }
        let listed_entries = entries.iter().take(filter.limit);
        QueueListing {
            rows: listed_entries
                .map(|entry| self.build_entry_row(entry))
                .collect(),
            match_count: entries.len(),
            progress: self.compute_progress(),
            is_ranking: self.is_ranking,
        }
    }

    pub fn get_term_details(&self, term: &str) -> TermDetails {
        let key = to_key(term);
        let candidate = self.find_candidate(&key).cloned().unwrap_or_default();
        let pending_entries = self.list_pending_entries();
        let accepted_entries = self
            .list_decided_entries()
            .filter(|entry| entry.status == ReviewStatus::Accepted);
        let similar_entries = [
            find_similar_terms(
                &key,
                pending_entries,
                |entry| entry.key,
                MAX_SIMILAR_PENDING,
            ),
            find_similar_terms(
                &key,
                accepted_entries,
                |entry| entry.key,
                MAX_SIMILAR_ACCEPTED,
            ),
        ];
        TermDetails {
            row: self.build_row(term),
            contexts: self.collect_snippets(&key, &candidate.contexts),
            longer_terms: candidate.longer_terms,
            shorter_terms: candidate.shorter_terms,
            variants: candidate.variants,
            similar_rows: similar_entries
                .iter()
                .flatten()
                .map(|entry| self.build_entry_row(entry))
                .collect(),
        }
    }

    /// Builds the row of `term`, preserving its spelling because clients index rows by it.
    pub fn build_row(&self, term: &str) -> QueueRow {
        let candidate = self.find_candidate(&to_key(term));
        let votes = self
            .store
            .list_active_votes(term)
            .filter(|vote| vote.term.status != Status::Auto);
        QueueRow {
            term: term.to_owned(),
            revision: self.store.revision(),
            assessment: self.store.get_term(term).map_or_default(Into::into),
            votes: votes.map(ActiveVote::from).collect(),
            frequency: candidate.map(|candidate| candidate.frequency),
            document_count: candidate.map(|candidate| candidate.document_count),
            suggested_type: self
                .ranking_result
                .ranking
                .suggest_type(term)
                .map(str::to_owned),
        }
    }

    pub fn compute_progress(&self) -> ReviewProgress {
        let accepted_counts = &self.snapshot.accepted_counts_by_type;
        let coverage_by_type = self.ranking_result.coverage_by_type.as_ref();
        let configured_names = self
            .entity_types
            .iter()
            .map(|entity_type| (entity_type.name(), entity_type.display_name()));
        let other_names = accepted_counts.keys().map(String::as_str).filter(|&name| {
            self.entity_types
                .iter()
                .all(|entity_type| entity_type.name() != name)
        });
        let mut types: Vec<_> = configured_names
            .chain(other_names.map(|name| (name, name)))
            .map(|(name, display_name)| TypeProgress {
                name: name.to_owned(),
                display_name: display_name.to_owned(),
                term_count: accepted_counts.get(name).copied().unwrap_or(0),
                coverage: coverage_by_type
                    .map(|coverage| coverage.get(name).copied().unwrap_or(0.0)),
            })
            .collect();
        types.sort_by_key(|progress| progress.name.is_empty());
        ReviewProgress {
            revision: self.snapshot.revision,
            counts: self.snapshot.counts,
            types,
            has_fixed_types: !self.entity_types.is_empty(),
            is_sampled: self.ranking_result.corpus_sample.is_truncated(),
        }
    }

    /// Uses the candidate's spelling if there is one, so that a row is stable across a decision.
    fn build_entry_row(&self, entry: &QueueEntry) -> QueueRow {
        let candidate = self.find_candidate(entry.key);
        self.build_row(candidate.map_or(entry.term, |candidate| &candidate.term))
    }

    fn find_candidate(&self, key: &str) -> Option<&Candidate> {
        self.snapshot.candidate_index.find_candidate(key)
    }

    /// Collects distinct snippets of `key`, from `contexts` and then from the corpus sample.
    fn collect_snippets(&self, key: &str, contexts: &[CandidateContext]) -> Vec<ContextSnippet> {
        let mined_snippets = contexts
            .iter()
            .filter_map(|CandidateContext { text, file, line }| {
                ContextSnippet::extract(key, &NormalizedText::new(text), file, *line)
            });
        let sampled_snippets = self.ranking_result.corpus_sample.find_snippets(key);
        let mut snippets = Vec::new();
        for snippet in mined_snippets.chain(sampled_snippets) {
            if !snippets.iter().any(|other| snippet.is_duplicate_of(other)) {
                snippets.push(snippet);
            }
            if snippets.len() == MAX_CONTEXTS {
                break;
            }
        }
        snippets
    }

    /// Lists the decided terms, sorted by key.
    fn list_decided_entries(&self) -> impl Iterator<Item = QueueEntry<'_>> {
        (0..self.snapshot.terms.len())
            .map(|index| self.get_stored_entry(index))
            .filter(|entry| entry.status != ReviewStatus::Pending)
    }

    /// Lists the undecided candidates by rank, then the other `auto` terms.
    fn list_pending_entries(&self) -> impl Iterator<Item = QueueEntry<'_>> {
        let (snapshot, ranking_result) = (self.snapshot, self.ranking_result);
        let candidate_entries = ranking_result
            .order
            .iter()
            .filter(|&&index| !snapshot.is_decided[index])
            .map(|&index| QueueEntry {
                term: &snapshot.candidate_index.candidates[index].term,
                key: &snapshot.candidate_index.keys[index],
                status: ReviewStatus::Pending,
                entity_type: ranking_result.suggested_types[index].as_deref(),
            });
        let auto_only_indices = snapshot.auto_only_indices.iter();
        candidate_entries.chain(auto_only_indices.map(|&index| self.get_stored_entry(index)))
    }

    fn get_stored_entry(&self, index: usize) -> QueueEntry<'_> {
        let term = &self.snapshot.terms[index];
        QueueEntry {
            term: &term.term,
            key: &self.snapshot.keys[index],
            status: term.status.into(),
            entity_type: term
                .entity_type
                .as_deref()
                .filter(|_| term.status != Status::Rejected),
        }
    }
}
