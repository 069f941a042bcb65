//! The input and the output that all mining methods share.

use lexsmith_corpus::Corpus;
use lexsmith_lexicon::{Candidate, Status, Term};
use lexsmith_task::TaskContext;
use lexsmith_text::to_key;
use rustc_hash::FxHashSet;

use crate::config::MineConfig;
use crate::sentence_reader::SentenceReader;
use crate::stop_words::StopWords;

/// The inputs of one mining run.
pub(crate) struct MiningJob<'a> {
    pub corpus: &'a Corpus,
    pub config: &'a MineConfig,
    pub stop_words: &'a StopWords,
    pub terms: &'a [Term],
    pub context: &'a TaskContext,
}

/// The candidates that a mining method has extracted.
pub(crate) struct MethodOutput {
    pub candidates: Vec<Candidate>,
    pub document_count: usize,
}

impl MiningJob<'_> {
    pub fn create_sentence_reader(&self) -> SentenceReader<'_> {
        SentenceReader::new(self.corpus, &self.config.topic, self.context)
    }

    /// Returns the keys of the terms whose status is one of `statuses`.
    pub fn collect_term_keys(&self, statuses: &[Status]) -> FxHashSet<String> {
        self.terms
            .iter()
            .filter(|term| statuses.contains(&term.status))
            .map(|term| to_key(&term.term))
            .collect()
    }
}
