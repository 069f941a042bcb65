//! The `phrases` method: counts word n-grams, and scores them with a linear model.
//!
//! | Step | Modules |
//! |---|---|
//! | encode the text as word ids | `tokenizer`, `word_class`, `word_interner`, `encoded_corpus` |
//! | count n-grams and their neighbours | `counter`, `neighbours` |
//! | compute features and scores | `statistics`, `features`, `scoring` |
//! | add spellings and contexts to the best | `candidate_builder` |
//!
//! It is the only stage that does not stream: the corpus stays in memory, at four bytes per word.
//! Contexts come from a second pass over the files.

mod candidate_builder;
mod counter;
mod encoded_corpus;
mod features;
mod neighbours;
mod scoring;
mod statistics;
mod tokenizer;
mod word_class;
mod word_interner;

use lexsmith_lexicon::Status;
use rustc_hash::FxHashSet;

pub(crate) use self::candidate_builder::REGION_COUNT;
use self::candidate_builder::build_candidates;
use self::counter::{CountedPhrase, PhraseLimits, count_phrases};
use self::encoded_corpus::EncodedCorpus;
pub use self::features::FeatureGroup;
use self::neighbours::NeighbourStats;
pub use self::scoring::FeatureContribution;
pub(crate) use self::scoring::{SCORED_FEATURE_COUNT, compute_contributions};
use self::scoring::{ScoredPhrase, rank_phrases};
use self::statistics::CorpusStats;
pub(crate) use self::tokenizer::tokenize_line;
use self::word_class::WordClass;
pub(crate) use self::word_class::is_phrase_delimiter;
use self::word_interner::WordId;
use crate::error::Error;
use crate::filter_chain::{CandidateFilter, FilterChain};
use crate::job::{MethodOutput, MiningJob};

/// In a corpus of fewer words (about 200 kB), most terms occur only once.
const SMALL_CORPUS_WORDS: usize = 50_000;

/// Returns the phrases that pass the filters, by descending score, followed by the phrases that are
/// already decided. The reranker trains on the latter, and then removes them.
pub(crate) fn extract_candidates(
    job: &MiningJob<'_>,
    filters: &mut FilterChain,
) -> Result<MethodOutput, Error> {
    let config = job.config;
    let corpus = EncodedCorpus::from_job(job)?;
    let min_count = config
        .min_count
        .unwrap_or_else(|| choose_min_count(corpus.word_ids.len()));
    let max_length = config.max_length;
    let (counts, positions) = count_phrases(
        &corpus,
        PhraseLimits {
            min_count,
            max_length,
        },
        job.context,
    )?;
    filters.record_filter(
        CandidateFilter::MinCount { value: min_count },
        counts.too_rare_count,
    );
    filters.record_filter(
        CandidateFilter::MaxLength { value: max_length },
        counts.too_long_count,
    );

    let stats = CorpusStats::new(&corpus, &counts.phrases);
    job.context.check_cancelled()?;
    let mut phrases = rank_phrases(&counts.phrases, &stats, &corpus);
    job.context.check_cancelled()?;
    let decided_keys = job.collect_term_keys(&[Status::Accepted, Status::Rejected]);
    let is_decided = |phrase: &ScoredPhrase<'_>| decided_keys.contains(&phrase.key);
    let mut decided_phrases: Vec<_> = phrases
        .iter()
        .filter(|phrase| is_decided(phrase))
        .cloned()
        .collect();

    filters.apply_filter(CandidateFilter::StopWords, &mut phrases, |phrase| {
        !job.stop_words.contains(&phrase.key)
    });
    filters.apply_filter(CandidateFilter::Decisions, &mut phrases, |phrase| {
        !is_decided(phrase)
    });
    let filter = CandidateFilter::MaxNesting {
        value: config.max_nesting,
    };
    filters.apply_filter(filter, &mut phrases, |phrase| {
        !is_fragment(phrase.counts, &corpus, config.max_nesting)
    });
    if !config.topic.is_empty() {
        filters.apply_filter(CandidateFilter::Topic, &mut phrases, |phrase| {
            let expected_frequency = phrase.counts.frequency() as f32 * stats.topic_ratio;
            phrase.counts.topic_frequency as f32 >= (expected_frequency / 2.0).max(min_count as f32)
        });
    }
    // Keys can repeat: where two segmentations are equally probable, jieba may produce both.
    let mut retained_keys = FxHashSet::default();
    let filter = CandidateFilter::MaxCandidates {
        value: config.max_candidates,
    };
    filters.apply_filter(filter, &mut phrases, |phrase| {
        retained_keys.len() < config.max_candidates && retained_keys.insert(phrase.key.clone())
    });

    phrases.append(&mut decided_phrases);
    Ok(MethodOutput {
        candidates: build_candidates(&phrases, &positions, &stats, &corpus, job)?,
        document_count: corpus.count_documents(),
    })
}

/// Returns the default `min_count`. It grows with `word_count`, as do the number of n-grams that
/// repeat by chance and the memory that they would need.
fn choose_min_count(word_count: usize) -> usize {
    if word_count < SMALL_CORPUS_WORDS {
        1
    } else {
        (word_count.isqrt() / 400).max(2)
    }
}

/// Returns whether more than `max_nesting` of the occurrences of `phrase` start or end inside the
/// same out-of-vocabulary word, as 耳磨损 does in 罐耳磨损.
///
/// jieba splits such a word into single characters. Two adjacent single characters are evidence at
/// any frequency, and one beside a longer word from three occurrences. Two longer words may be a
/// term and its context, so that case is left to the score.
fn is_fragment(phrase: &CountedPhrase<'_>, corpus: &EncodedCorpus<'_>, max_nesting: f64) -> bool {
    let is_character = |word_id: WordId| corpus.get_word(word_id).class == WordClass::Character;
    let splits_word = |neighbours: &NeighbourStats, edge_word_id: WordId| {
        let is_one_word = match [edge_word_id, neighbours.top_extension_id].map(is_character) {
            [true, true] => true,
            [false, false] => false,
            _ => phrase.frequency() >= 3,
        };
        is_one_word
            && f64::from(neighbours.top_extension_count) > max_nesting * phrase.frequency() as f64
    };
    let (first_id, last_id) = (
        phrase.word_ids[0],
        phrase.word_ids[phrase.word_ids.len() - 1],
    );
    splits_word(&phrase.left, first_id) || splits_word(&phrase.right, last_id)
}
