//! Converts scored phrases to candidates, with their spellings, features and contexts.

use std::cmp::Reverse;

use lexsmith_lexicon::Candidate;
use rayon::prelude::*;

use super::counter::CountedPhrase;
use super::encoded_corpus::{EncodedCorpus, WordPosition};
use super::scoring::{ScoredPhrase, compute_features};
use super::statistics::CorpusStats;
use super::word_class::WordClass;
use crate::error::Error;
use crate::job::MiningJob;
use crate::rounding::round_feature;
use crate::sentence::SentenceIndex;
use crate::variants::create_candidate;

/// The maximum number of occurrences examined per phrase, which bounds the cost of a frequent one.
const MAX_SAMPLED_OCCURRENCES: usize = 256;
/// A sentence with fewer words is probably a heading, which does not show how a term is used.
const MIN_PREFERRED_SENTENCE_WORDS: WordPosition = 10;
/// The number of equal regions into which the corpus is divided.
///
/// A phrase's distribution over the regions is appended to its scored features. The reranker uses
/// it to identify phrases about the same subject.
pub(crate) const REGION_COUNT: usize = 32;

/// Returns a candidate for each of `phrases`, in order. Their occurrences index into `positions`.
pub(super) fn build_candidates(
    phrases: &[ScoredPhrase<'_>],
    positions: &[WordPosition],
    stats: &CorpusStats<'_>,
    corpus: &EncodedCorpus<'_>,
    job: &MiningJob<'_>,
) -> Result<Vec<Candidate>, Error> {
    let (mut candidates, context_sentences): (Vec<_>, Vec<_>) = phrases
        .par_iter()
        .map(
            |&ScoredPhrase {
                 counts: phrase,
                 score,
                 ..
             }| {
                let stride = phrase.frequency().div_ceil(MAX_SAMPLED_OCCURRENCES);
                let sample: Vec<_> = positions[phrase.occurrences.clone()]
                    .iter()
                    .copied()
                    .step_by(stride)
                    .collect();
                let scored_features =
                    compute_features(&stats.collect_phrase_stats(phrase)).into_iter();
                let candidate = Candidate {
                    score: score.into(),
                    frequency: phrase.frequency() as u64,
                    document_count: phrase.document_count.into(),
                    features: scored_features
                        .chain(compute_region_features(&sample, corpus))
                        .collect(),
                    ..create_candidate(count_spellings(phrase, &sample, corpus))
                };
                (candidate, select_context_sentences(phrase, sample, corpus))
            },
        )
        .unzip();

    let mut requests = Vec::new();
    for (candidate_index, sentence_indices) in context_sentences.into_iter().enumerate() {
        for (context_index, sentence_index) in sentence_indices.into_iter().enumerate() {
            requests.push((sentence_index, (candidate_index, context_index)));
        }
    }
    requests.sort_unstable();
    let reader = job.create_sentence_reader();
    let mut contexts = reader.look_up_sentences(&requests, |&request, sentence| {
        let (candidate_index, _) = request;
        let key_chars: Vec<_> = phrases[candidate_index].key.chars().collect();
        let span = sentence.find_occurrences(&key_chars).next()?;
        Some((request, sentence.extract_context(span, job.corpus)))
    })?;
    contexts.sort_unstable_by_key(|&(request, _)| request);
    for ((candidate_index, _), context) in contexts {
        candidates[candidate_index].contexts.push(context);
    }
    Ok(candidates)
}

/// Counts the original spellings of `phrase` at the start positions in `sample`.
fn count_spellings(
    phrase: &CountedPhrase<'_>,
    sample: &[WordPosition],
    corpus: &EncodedCorpus<'_>,
) -> Vec<(String, u64)> {
    let mut spelling_counts = Vec::<(String, u64)>::new();
    let mut spelling = String::new();
    for &start in sample {
        let positions = (start..).take(phrase.word_ids.len());
        spelling.clear();
        spelling.extend(positions.map(|position| corpus.get_spelling(position)));
        match spelling_counts
            .iter_mut()
            .find(|(existing, _)| *existing == spelling)
        {
            Some((_, count)) => *count += 1,
            None => spelling_counts.push((spelling.clone(), 1)),
        }
    }
    spelling_counts
}

/// Returns the square root of the smoothed fraction of `sample` in each region.
fn compute_region_features(
    sample: &[WordPosition],
    corpus: &EncodedCorpus<'_>,
) -> [f32; REGION_COUNT] {
    let mut counts = [0.0; REGION_COUNT];
    for &position in sample {
        let region_index = u64::from(position) * REGION_COUNT as u64 / corpus.word_ids.len() as u64;
        counts[region_index as usize] += 1.0;
    }
    counts.map(|count: f32| round_feature((count / (sample.len() + 1) as f32).sqrt()))
}

/// Selects up to two sentences from `sample`. Prefers those that are on the topic, are not
/// headings, and do not nest `phrase` in a longer one. The second is from another document if
/// possible.
fn select_context_sentences(
    phrase: &CountedPhrase<'_>,
    mut sample: Vec<WordPosition>,
    corpus: &EncodedCorpus<'_>,
) -> Vec<SentenceIndex> {
    let can_extend_phrase = |position: usize| {
        matches!(
            corpus.get_word(corpus.word_ids[position]).class,
            WordClass::Character | WordClass::Noun | WordClass::Code | WordClass::Other
        )
    };
    sample.sort_by_cached_key(|&position| {
        let sentence = corpus.find_sentence(position);
        let capped_length = (sentence.end - sentence.start).min(MIN_PREFERRED_SENTENCE_WORDS);
        let extension_count = u8::from(can_extend_phrase(position as usize - 1))
            + u8::from(can_extend_phrase(position as usize + phrase.word_ids.len()));
        (
            !sentence.is_on_topic,
            Reverse(capped_length),
            extension_count,
            position,
        )
    });
    let first = corpus.find_sentence(sample[0]);
    let second = sample
        .iter()
        .map(|&position| corpus.find_sentence(position))
        .filter(|sentence| sentence.index != first.index)
        .min_by_key(|sentence| {
            (
                !sentence.is_on_topic,
                sentence.index.document == first.index.document,
            )
        });
    [first]
        .into_iter()
        .chain(second)
        .map(|sentence| sentence.index)
        .collect()
}
