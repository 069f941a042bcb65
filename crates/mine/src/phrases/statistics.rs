//! The statistics that features are computed from: of a phrase, its words, and general Chinese.

use lexsmith_text::is_han;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::counter::CountedPhrase;
use super::encoded_corpus::EncodedCorpus;
use super::word_class::{WordClass, get_general_frequency};
use super::word_interner::{InternedWord, WordId};

/// The sum of the frequencies in jieba's dictionary.
const GENERAL_CORPUS_WORDS: f32 = 6e7;

/// A word's frequency in the corpus, compared with its frequency in general Chinese.
#[derive(Clone, Copy)]
pub(super) struct FrequencyContrast {
    pub log_general_frequency: f32,
    /// The log ratio of the relative frequencies, or 0 for a word that is not Chinese.
    pub log_ratio: f32,
    /// The maximum of the same ratio over the word's characters, and at least 0.
    pub max_char_log_ratio: f32,
    /// The sum of the same ratio over the word's characters.
    pub char_log_ratio_sum: f32,
}

/// The statistics of one word of a phrase.
pub(super) struct WordStats<'a> {
    pub entry: &'a InternedWord,
    /// The counts of the word as a unigram, over the whole corpus.
    pub counts: &'a CountedPhrase<'a>,
    pub contrast: FrequencyContrast,
}

/// The input of every feature function.
pub(super) struct PhraseStats<'a> {
    pub counts: &'a CountedPhrase<'a>,
    pub words: Vec<WordStats<'a>>,
    /// The frequencies of the prefix and the suffix, for each split between two words.
    split_frequencies: Vec<(f32, f32)>,
    pub corpus_word_count: f32,
    pub topic_ratio: f32,
}

/// An index of the counted phrases, and the frequency contrast of each word.
pub(super) struct CorpusStats<'a> {
    corpus: &'a EncodedCorpus<'a>,
    phrase_by_word_ids: FxHashMap<&'a [WordId], &'a CountedPhrase<'a>>,
    contrasts: FxHashMap<WordId, FrequencyContrast>,
    /// The fraction of the words that are in the topic's paragraphs.
    pub topic_ratio: f32,
}

impl<'a> CorpusStats<'a> {
    pub fn new(corpus: &'a EncodedCorpus<'a>, phrases: &'a [CountedPhrase<'a>]) -> Self {
        Self {
            corpus,
            phrase_by_word_ids: phrases
                .iter()
                .map(|phrase| (phrase.word_ids, phrase))
                .collect(),
            contrasts: compute_contrasts(corpus, phrases),
            topic_ratio: corpus.compute_topic_ratio(),
        }
    }

    pub fn collect_phrase_stats(&self, phrase: &'a CountedPhrase<'a>) -> PhraseStats<'a> {
        // Every sub-phrase is indexed, because it is at least as frequent as `phrase`, and shorter.
        let get_frequency =
            |word_ids: &[WordId]| self.phrase_by_word_ids[word_ids].frequency() as f32;
        let words = phrase.word_ids.iter().map(|word_id| WordStats {
            entry: self.corpus.get_word(*word_id),
            counts: self.phrase_by_word_ids[std::slice::from_ref(word_id)],
            contrast: self.contrasts[word_id],
        });
        let split_frequencies = (1..phrase.word_ids.len())
            .map(|index| phrase.word_ids.split_at(index))
            .map(|(prefix, suffix)| (get_frequency(prefix), get_frequency(suffix)));
        PhraseStats {
            counts: phrase,
            words: words.collect(),
            split_frequencies: split_frequencies.collect(),
            corpus_word_count: self.corpus.word_ids.len() as f32,
            topic_ratio: self.topic_ratio,
        }
    }
}

/// Returns the contrast of each unigram in `phrases`.
fn compute_contrasts(
    corpus: &EncodedCorpus<'_>,
    phrases: &[CountedPhrase<'_>],
) -> FxHashMap<WordId, FrequencyContrast> {
    let unigrams: Vec<_> = phrases
        .iter()
        .filter(|phrase| phrase.word_ids.len() == 1)
        .collect();
    let get_key = |unigram: &CountedPhrase<'_>| &*corpus.get_word(unigram.word_ids[0]).key;
    let mut char_frequencies = FxHashMap::<char, f32>::default();
    for unigram in &unigrams {
        for character in get_key(unigram)
            .chars()
            .filter(|&character| is_han(character))
        {
            *char_frequencies.entry(character).or_default() += unigram.frequency() as f32;
        }
    }
    let scale = GENERAL_CORPUS_WORDS / corpus.word_ids.len() as f32;
    let char_log_ratios: FxHashMap<_, _> = char_frequencies
        .into_iter()
        .map(|(character, frequency)| {
            // jieba has a character's frequency only as a word. Low values are unreliable, so it is
            // smoothed.
            let general_frequency =
                get_general_frequency(character.encode_utf8(&mut [0; 4])) as f32 + 1000.0;
            (character, (frequency * scale / general_frequency).ln())
        })
        .collect();
    unigrams
        .par_iter()
        .map(|unigram| {
            let key = get_key(unigram);
            let log_general_frequency = (get_general_frequency(key) as f32).ln_1p();
            let log_frequency = (unigram.frequency() as f32 * scale).ln();
            let log_ratios = key
                .chars()
                .filter_map(|character| char_log_ratios.get(&character).copied());
            let contrast = FrequencyContrast {
                log_general_frequency,
                log_ratio: if key.starts_with(is_han) {
                    log_frequency - log_general_frequency
                } else {
                    0.0
                },
                max_char_log_ratio: log_ratios.clone().fold(0.0, f32::max),
                char_log_ratio_sum: log_ratios.sum(),
            };
            (unigram.word_ids[0], contrast)
        })
        .collect()
}

impl<'a> PhraseStats<'a> {
    pub fn frequency(&self) -> f32 {
        self.counts.frequency() as f32
    }

    /// Applies `measure` to the word of a one-word phrase. Returns 0 for a longer phrase.
    pub fn measure_sole_word(&self, measure: impl Fn(&WordStats<'a>) -> f32) -> f32 {
        match &self.words[..] {
            [word] => measure(word),
            _ => 0.0,
        }
    }

    /// Applies `measure` to the first word. Returns 0 for a one-word phrase.
    pub fn measure_first_word(&self, measure: impl Fn(&WordStats<'a>) -> f32) -> f32 {
        match &self.words[..] {
            [word, _, ..] => measure(word),
            _ => 0.0,
        }
    }

    /// Applies `measure` to the last word, the head in Chinese. Returns 0 for a one-word phrase.
    pub fn measure_head_word(&self, measure: impl Fn(&WordStats<'a>) -> f32) -> f32 {
        match &self.words[..] {
            [.., _, word] => measure(word),
            _ => 0.0,
        }
    }

    pub fn sum_over_words(&self, measure: impl Fn(&WordStats<'a>) -> f32) -> f32 {
        self.words.iter().map(measure).sum()
    }

    /// Sums `measure` over the words, and divides by the number of characters.
    pub fn average_over_chars(&self, measure: impl Fn(&WordStats<'a>) -> f32) -> f32 {
        self.sum_over_words(measure) / self.counts.char_count as f32
    }

    /// Returns the minimum of `measure(prefix_frequency, suffix_frequency)` over the splits between
    /// two words, or 0 for a one-word phrase.
    pub fn minimize_over_splits(&self, measure: impl Fn(f32, f32) -> f32) -> f32 {
        self.split_frequencies
            .iter()
            .map(|&(prefix_frequency, suffix_frequency)| {
                measure(prefix_frequency, suffix_frequency)
            })
            .reduce(f32::min)
            .unwrap_or(0.0)
    }

    /// Returns the sum of the left and right neighbours' scores for `class`.
    pub fn score_neighbour_class(&self, class: WordClass) -> f32 {
        self.counts.left.score_classes(&[class]) + self.counts.right.score_classes(&[class])
    }
}

impl WordStats<'_> {
    /// Returns 1 if the word's class is one of `classes`, and 0 otherwise.
    pub fn encode_class(&self, classes: &[WordClass]) -> f32 {
        classes.contains(&self.entry.class).into()
    }
}
