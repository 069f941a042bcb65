//! The `tfidf` method: selects the single words with the highest TF-IDF in each document.
//!
//! For a word that occurs in `df` of `N` documents:
//!
//! ```text
//! tf     = its count in the document / the count of the document's most frequent word
//! tf-idf = tf × (ln((1 + N) / (1 + df)) + 1)
//! ```
//!
//! Stop words are not counted. Each document selects its `top_words` words by `tf-idf`, and keeps
//! those with `tf >= min_frequency`. A candidate's score is the sum of `tf-idf` over the documents
//! that kept it.

use lexsmith_lexicon::{Segmenter, Status};
use lexsmith_text::NormalizedText;
use rustc_hash::FxHashMap;

use crate::config::MineConfig;
use crate::error::Error;
use crate::filter_chain::{CandidateFilter, FilterChain};
use crate::job::{MethodOutput, MiningJob};
use crate::numerals::is_quantity;
use crate::sentence::Sentence;
use crate::span_vocabulary::SpanVocabulary;

/// The number of occurrences of one word in one document.
struct WordFrequency {
    /// An index into [`SpanVocabulary::entries`].
    word_index: u32,
    count: u32,
}

/// Returns the selected words that are not rejected, by descending score.
pub(crate) fn extract_candidates(
    job: &MiningJob<'_>,
    filters: &mut FilterChain,
) -> Result<MethodOutput, Error> {
    let is_countable = |key: &str| is_content_word(key) && !job.stop_words.contains(key);
    let mut vocabulary = SpanVocabulary::new(job.corpus, &is_countable);
    let mut documents = Vec::new();
    let segmenter = Segmenter::without_terms();
    let tokenize = |line: &NormalizedText| segmenter.segment(line);
    job.create_sentence_reader()
        .read_sentences(tokenize, |sentences| {
            documents.extend(
                sentences
                    .chunk_by(|left, right| left.index.document == right.index.document)
                    .map(|document| count_words(document, &mut vocabulary))
                    .filter(|frequencies| !frequencies.is_empty()),
            );
            Ok(())
        })?;

    let (config, document_count) = (job.config, documents.len());
    let idfs: Vec<_> = vocabulary
        .entries
        .iter()
        .map(|word| compute_idf(document_count, word.document_count))
        .collect();
    let scores = compute_scores(&mut documents, &idfs, config);
    let mut words: Vec<_> = vocabulary.entries.iter().zip(scores).collect();

    filters.record_filter(
        CandidateFilter::StopWordsAndNumbers,
        vocabulary.count_skipped_spellings(),
    );
    let filter = CandidateFilter::TopWords {
        value: config.top_words,
    };
    filters.apply_filter(filter, &mut words, |(_, score)| score.is_some());
    let filter = CandidateFilter::MinFrequency {
        value: config.min_frequency,
    };
    filters.apply_filter(filter, &mut words, |&(_, score)| score > Some(0.0));
    let rejected_keys = job.collect_term_keys(&[Status::Rejected]);
    filters.apply_filter(CandidateFilter::Rejections, &mut words, |(word, _)| {
        !rejected_keys.contains(&word.key)
    });

    let mut candidates: Vec<_> = words
        .iter()
        .filter_map(|&(word, score)| Some(word.to_candidate(score?)))
        .collect();
    candidates.sort_by(|left, right| right.score.total_cmp(&left.score));
    Ok(MethodOutput {
        candidates,
        document_count,
    })
}

/// Returns whether `key` starts with a letter, has at least two characters, and is not a quantity.
fn is_content_word(key: &str) -> bool {
    let mut chars = key.chars();
    chars.next().is_some_and(char::is_alphabetic) && chars.next().is_some() && !is_quantity(key)
}

fn count_words(
    document: &[Sentence<'_>],
    vocabulary: &mut SpanVocabulary<'_>,
) -> Box<[WordFrequency]> {
    let mut counts = FxHashMap::<u32, u32>::default();
    for sentence in document.iter().filter(|sentence| sentence.is_on_topic) {
        for &span in sentence.words.iter().filter(|span| span.len() > 1) {
            if let Some(word_index) = vocabulary.record_occurrence(sentence, span) {
                *counts.entry(word_index as u32).or_default() += 1;
            }
        }
    }
    counts
        .into_iter()
        .map(|(word_index, count)| WordFrequency { word_index, count })
        .collect()
}

/// Returns the smoothed inverse document frequency, which is at least 1.
///
/// The unsmoothed value is 0 for a word that occurs in every document: for 提升机 in a corpus about
/// hoists, and for every word in a corpus of one document.
fn compute_idf(document_count: usize, document_frequency: u64) -> f64 {
    ((1.0 + document_count as f64) / (1.0 + document_frequency as f64)).ln() + 1.0
}

/// Returns the score of each word: `None` if it is in no document's `top_words`, and 0 if it is
/// below `min_frequency` wherever it is.
fn compute_scores(
    documents: &mut [Box<[WordFrequency]>],
    idfs: &[f64],
    config: &MineConfig,
) -> Vec<Option<f64>> {
    let mut scores = vec![None; idfs.len()];
    for words in documents {
        let max_count = words.iter().map(|word| word.count).max().unwrap_or(1);
        let compute_tf = |word: &WordFrequency| f64::from(word.count) / f64::from(max_count);
        let compute_tfidf =
            |word: &WordFrequency| compute_tf(word) * idfs[word.word_index as usize];
        if words.len() > config.top_words {
            words.select_nth_unstable_by(config.top_words, |left, right| {
                compute_tfidf(right)
                    .total_cmp(&compute_tfidf(left))
                    .then(left.word_index.cmp(&right.word_index))
            });
        }
        for word in words.iter().take(config.top_words) {
            let score = scores[word.word_index as usize].get_or_insert(0.0);
            if compute_tf(word) >= config.min_frequency {
                *score += compute_tfidf(word);
            }
        }
    }
    scores
}
