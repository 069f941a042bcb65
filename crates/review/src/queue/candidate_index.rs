//! The candidates, indexed by key and prepared for reranking.

use lexsmith_lexicon::Candidate;
use lexsmith_mine::Reranker;
use lexsmith_termbase::Termbase;
use lexsmith_text::to_key;
use rustc_hash::FxHashMap;

use crate::error::Error;

pub(super) struct CandidateIndex {
    pub candidates: Vec<Candidate>,
    /// The key of each candidate. The keys are distinct and non-empty.
    pub keys: Vec<String>,
    indices_by_key: FxHashMap<String, usize>,
    pub reranker: Reranker,
}

impl CandidateIndex {
    /// Reads the candidates of `termbase`, keeping only the first with each key.
    pub fn read(termbase: &Termbase) -> Result<Self, Error> {
        let mut candidates = termbase.read_candidates()?;
        let (mut keys, mut indices_by_key) = (Vec::new(), FxHashMap::default());
        candidates.retain(|candidate| {
            let key = to_key(&candidate.term);
            let is_new = !key.is_empty() && !indices_by_key.contains_key(&key);
            if is_new {
                indices_by_key.insert(key.clone(), keys.len());
                keys.push(key);
            }
            is_new
        });
        Ok(Self {
            reranker: Reranker::new(&candidates),
            candidates,
            keys,
            indices_by_key,
        })
    }

    pub fn find_index(&self, key: &str) -> Option<usize> {
        self.indices_by_key.get(key).copied()
    }

    pub fn find_candidate(&self, key: &str) -> Option<&Candidate> {
        Some(&self.candidates[self.find_index(key)?])
    }
}
