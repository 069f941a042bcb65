//! The training vocabulary, with its subsampling and negative sampling distributions.

use std::cmp::Reverse;
use std::ops::Range;

use rand::RngExt;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedAliasIndex;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::config::EmbedConfig;
use crate::error::Error;
use crate::tokenized_corpus::{CorpusWord, TokenizedCorpus};

/// The minimum count of a term. It is lower than that of a plain word, but a vector trained on one
/// occurrence is worse than a composed vector.
const MIN_TERM_COUNT: u64 = 2;
/// The lower bound of the subsampling threshold, as a count. In a tiny corpus every word has a high
/// relative frequency, and subsampling would discard nearly all tokens.
const MIN_SUBSAMPLING_THRESHOLD: f64 = 10.0;

/// The words that get a trained vector.
pub struct TrainingVocabulary<'c> {
    /// The words by descending count, including their occurrences as subwords of terms.
    pub words: Vec<&'c CorpusWord>,
    /// Indexed by token id.
    token_entries: Vec<TokenEntry>,
    /// The concatenated indices into `words` that each token trains.
    word_indices: Vec<u32>,
    negative_distribution: WeightedAliasIndex<f64>,
}

struct TokenEntry {
    /// The probability that subsampling keeps an occurrence. It can exceed 1.
    keep_probability: f32,
    /// The token's range of [`TrainingVocabulary::word_indices`].
    word_index_range: Range<u32>,
}

impl<'c> TrainingVocabulary<'c> {
    /// Selects the words of `corpus` that occur at least `min_count` times, and the terms that
    /// occur at least [`MIN_TERM_COUNT`] times.
    pub fn new(
        corpus: &'c TokenizedCorpus,
        min_count: u64,
        config: &EmbedConfig,
    ) -> Result<Self, Error> {
        let counts = count_occurrences(&corpus.words);
        let is_frequent = |&id: &usize| {
            counts[id] >= min_count || corpus.words[id].is_term && counts[id] >= MIN_TERM_COUNT
        };
        let mut trained_ids: Vec<usize> = (0..counts.len()).filter(is_frequent).collect();
        (trained_ids.len() >= 2).ok_or(Error::VocabularyTooSmall { min_count })?;
        trained_ids.sort_by_key(|&id| Reverse(counts[id]));
        let mut index_by_id = vec![None; counts.len()];
        for (&id, index) in trained_ids.iter().zip(0..) {
            index_by_id[id] = Some(index);
        }

        let subsampling_threshold = match config.sample {
            0.0 => f64::INFINITY,
            sample => (sample * corpus.count_tokens() as f64).max(MIN_SUBSAMPLING_THRESHOLD),
        };
        let mut word_indices = Vec::new();
        let token_entries = corpus.words.iter().zip(&index_by_id).map(|(word, &index)| {
            let start = word_indices.len() as u32;
            let subword_ids = word.subword_ids.iter();
            word_indices.extend(index);
            word_indices.extend(subword_ids.filter_map(|&id| index_by_id[id as usize]));
            let ratio = subsampling_threshold / word.count.max(1) as f64;
            TokenEntry {
                keep_probability: (ratio.sqrt() + ratio) as f32,
                word_index_range: start..word_indices.len() as u32,
            }
        });
        // The rounding of `f64::powf` depends on the platform.
        let sampling_weights = trained_ids
            .iter()
            .map(|&id| libm::pow(counts[id] as f64, config.ns_exponent));
        Ok(Self {
            words: trained_ids.iter().map(|&id| &corpus.words[id]).collect(),
            token_entries: token_entries.collect(),
            word_indices,
            negative_distribution: WeightedAliasIndex::new(sampling_weights.collect())
                .expect("every vocabulary word has a positive count"),
        })
    }

    /// Returns the indices of the words that one occurrence of `token_id` trains: the token itself
    /// if it is in the vocabulary, then its subwords. The first is also the prediction target. The
    /// result is empty if subsampling discards the occurrence.
    pub fn subsample_token(&self, token_id: u32, rng: &mut Xoshiro256PlusPlus) -> &[u32] {
        let entry = &self.token_entries[token_id as usize];
        let Range { start, end } = entry.word_index_range;
        let word_indices = &self.word_indices[start as usize..end as usize];
        if rng.random::<f32>() < entry.keep_probability {
            word_indices
        } else {
            &[]
        }
    }

    /// Draws the word index of a negative sample.
    pub fn sample_negative(&self, rng: &mut Xoshiro256PlusPlus) -> u32 {
        self.negative_distribution.sample(rng) as u32
    }
}

/// Returns the count of each of `words`, including its occurrences as a subword of a term.
fn count_occurrences(words: &[CorpusWord]) -> Vec<u64> {
    let mut counts: Vec<u64> = words.iter().map(|word| word.count).collect();
    for word in words {
        for &id in &word.subword_ids {
            counts[id as usize] += word.count;
        }
    }
    counts
}
