//! The entry points of mining.

use lexsmith_corpus::Corpus;
use lexsmith_lexicon::{Candidate, Term};
use lexsmith_task::TaskContext;
use lexsmith_text::{EntityRecognizer, to_key};
use serde::{Serialize, Serializer};

use crate::config::{MineConfig, MiningMethod};
use crate::error::Error;
use crate::exclusion::find_exclusion_reason;
use crate::explanation::{RankExplanation, TermExplanation};
use crate::filter_chain::{FilterChain, FilterStats};
use crate::job::{MethodOutput, MiningJob};
use crate::reranker::{TypeClassifier, apply_decisions};
use crate::stop_words::StopWords;
use crate::variants::link_related_candidates;
use crate::{entities, phrases, tfidf};

/// Extracts and ranks the candidate terms of a corpus.
#[derive(Clone, Copy)]
pub struct Miner<'a> {
    /// The documents.
    pub corpus: &'a Corpus,
    /// The method, the topic and the thresholds.
    pub config: &'a MineConfig,
    /// The words that are never candidates.
    pub stop_words: &'a StopWords,
    /// The lexicon's current terms, of every status.
    pub terms: &'a [Term],
}

/// The candidates of one mining run, and the number that each filter removed.
///
/// It serializes as a summary, in which `candidates` is a count.
#[derive(Debug, Serialize)]
pub struct MiningResult {
    /// The candidates, by descending score.
    #[serde(serialize_with = "serialize_length")]
    pub candidates: Vec<Candidate>,
    /// The number of documents that contributed to the counts, which excludes duplicates.
    #[serde(rename = "documents")]
    pub document_count: usize,
    /// The filters, in order of application.
    pub filters: Vec<FilterStats>,
}

impl<'a> Miner<'a> {
    /// Extracts and ranks the candidates.
    ///
    /// # Errors
    ///
    /// If the corpus is unreadable or too large, no paragraph matches the topic, or `context` is
    /// cancelled.
    pub fn mine_candidates(&self, context: &TaskContext) -> Result<MiningResult, Error> {
        let mut filters = FilterChain::default();
        let output = run_method(&self.create_job(context), &mut filters)?;
        Ok(self.build_result(output, filters))
    }

    /// Extracts the candidates like [`mine_candidates`](Self::mine_candidates), and ranks above
    /// them the undecided entities that `recognizer` finds with at least `min_confidence`.
    ///
    /// # Errors
    ///
    /// As for [`mine_candidates`](Self::mine_candidates), or if `recognizer` fails.
    pub fn mine_with_recognizer(
        &self,
        recognizer: &impl EntityRecognizer,
        context: &TaskContext,
    ) -> Result<MiningResult, Error> {
        let job = self.create_job(context);
        let mut filters = FilterChain::default();
        let mut output = run_method(&job, &mut filters)?;
        let entities = entities::extract_candidates(&job, recognizer, &mut filters)?;
        output.candidates = entities::prepend_entities(entities, output.candidates);
        Ok(self.build_result(output, filters))
    }

    /// Explains the rank that [`mine_candidates`](Self::mine_candidates) gives `term`, or why it
    /// excludes it.
    ///
    /// # Errors
    ///
    /// As for [`mine_candidates`](Self::mine_candidates).
    pub fn explain_term(
        &self,
        term: &str,
        context: &TaskContext,
    ) -> Result<TermExplanation, Error> {
        let (job, key) = (self.create_job(context), to_key(term));
        let mut filters = FilterChain::with_traced_key(key.clone());
        let output = run_method(&job, &mut filters)?;
        let removing_filter = filters.removing_filter();
        let result = self.build_result(output, filters);
        if let Some(explanation) = RankExplanation::from_key(&key, &result.candidates) {
            return Ok(TermExplanation::Ranked(Box::new(explanation)));
        }
        Ok(TermExplanation::Excluded {
            term: term.to_owned(),
            reason: find_exclusion_reason(&job, &key, removing_filter, &result.filters)?,
        })
    }

    fn create_job(&self, context: &'a TaskContext) -> MiningJob<'a> {
        MiningJob {
            corpus: self.corpus,
            config: self.config,
            stop_words: self.stop_words,
            terms: self.terms,
            context,
        }
    }

    /// Links related candidates, and suggests a type for those that no recognizer has typed.
    fn build_result(&self, output: MethodOutput, filters: FilterChain) -> MiningResult {
        let MethodOutput {
            mut candidates,
            document_count,
        } = output;
        link_related_candidates(&mut candidates);
        let classifier = TypeClassifier::new(self.terms);
        for candidate in &mut candidates {
            if candidate.confidence.is_none() {
                let entity_type = classifier.predict_type(&to_key(&candidate.term));
                candidate.suggested_type = entity_type.map(str::to_owned);
            }
        }
        MiningResult {
            candidates,
            document_count,
            filters: filters.into_stats(),
        }
    }
}

fn run_method(job: &MiningJob<'_>, filters: &mut FilterChain) -> Result<MethodOutput, Error> {
    match job.config.method {
        MiningMethod::Phrases => {
            let mut output = phrases::extract_candidates(job, filters)?;
            output.candidates = apply_decisions(output.candidates, job.terms);
            Ok(output)
        }
        MiningMethod::Tfidf => tfidf::extract_candidates(job, filters),
    }
}

fn serialize_length<S: Serializer>(
    candidates: &[Candidate],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    candidates.len().serialize(serializer)
}
