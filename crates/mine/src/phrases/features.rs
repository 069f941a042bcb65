//! The features of a phrase. Its score is their sum, weighted by `weights.tsv`.

use lexsmith_task::Message;
use serde::Serialize;

use self::FeatureGroup::{
    Boundaries, Cohesion, Contrast, Frequency, Grammar, Head, Length, Nesting, Topic,
};
use super::statistics::{PhraseStats, WordStats};
use super::word_class::WordClass::{
    Adjective, Auxiliary, Character, Code, Conjunction, Modal, Modifier, Noun, Particle,
    Punctuation, Verb,
};

/// Domain-independent suffixes that form a noun or an attribute, like the -er of "cooler".
const NOUN_SUFFIXES: &str = "器机仪件具计表剂料体品置式型性率";
/// Prefixes that turn an adjective into a fault: 不良, 过高, 偏低, 失灵.
const FAULT_PREFIXES: [char; 4] = ['不', '过', '偏', '失'];

/// A group of related features. It renders as its name and a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Message)]
#[serde(rename_all = "lowercase")]
#[message(prefix = "mine-feature-group")]
pub enum FeatureGroup {
    /// The frequency and the document frequency.
    Frequency,
    /// The frequency relative to general Chinese.
    Contrast,
    /// The association between the phrase's words.
    Cohesion,
    /// The diversity and the classes of the adjacent words.
    Boundaries,
    /// The fraction of occurrences inside one longer phrase, as in the C-value method.
    Nesting,
    /// The parts of speech of the words.
    Grammar,
    /// The evidence that the last word is the head of a term.
    Head,
    /// The number of words and of characters.
    Length,
    /// The concentration in the topic's paragraphs.
    Topic,
    /// The similarity to the accepted terms, and the dissimilarity to the rejected ones.
    Review,
}

/// A feature's stored name, its group, and the function that computes it.
pub(super) type FeatureDefinition = (&'static str, FeatureGroup, fn(&PhraseStats<'_>) -> f32);

/// The features, in the order of `weights.tsv` and of the `signals` column of `candidates.tsv`.
#[rustfmt::skip]
pub(super) const FEATURES: [FeatureDefinition; 52] = [
    ("rate", Frequency, |phrase| (phrase.frequency() / phrase.corpus_word_count * 1e6).ln()),
    ("once", Frequency, |phrase| (phrase.counts.frequency() == 1).into()),
    ("spread", Frequency, |phrase| (phrase.counts.document_count as f32 / phrase.frequency()).ln()),

    ("general", Contrast, |phrase| phrase.measure_sole_word(get_log_general_frequency)),
    ("everyday", Contrast, |phrase| phrase.measure_sole_word(|word| (get_log_general_frequency(word) - 6.0).max(0.0))),
    ("first_contrast", Contrast, |phrase| phrase.measure_first_word(|word| word.contrast.log_ratio)),
    ("head_contrast", Contrast, |phrase| phrase.measure_head_word(|word| word.contrast.log_ratio)),
    ("best_character", Contrast, compute_max_char_contrast),
    ("characters", Contrast, |phrase| phrase.average_over_chars(|word| word.contrast.char_log_ratio_sum)),
    ("stop_words", Contrast, |phrase| phrase.sum_over_words(|word| word.entry.is_stop_word.into())),

    ("mutual_information", Cohesion, compute_mutual_information),
    ("dice", Cohesion, compute_log_dice),

    ("variety", Boundaries, compute_neighbour_variety),
    ("free_left", Boundaries, |phrase| phrase.counts.left.compute_delimiter_ratio()),
    ("free_right", Boundaries, |phrase| phrase.counts.right.compute_delimiter_ratio()),
    ("listed", Boundaries, |phrase| phrase.score_neighbour_class(Conjunction)),
    ("after_verb", Boundaries, |phrase| phrase.counts.left.score_classes(&[Verb])),
    ("after_noun", Boundaries, |phrase| phrase.counts.left.score_classes(&[Noun])),
    ("first_free_left", Boundaries, |phrase| phrase.measure_first_word(|word| word.counts.left.compute_delimiter_ratio())),
    ("first_free_right", Boundaries, |phrase| phrase.measure_first_word(|word| word.counts.right.compute_delimiter_ratio())),
    ("first_opens", Boundaries, |phrase| phrase.measure_first_word(score_phrase_start)),

    ("nested", Nesting, compute_max_nesting_ratio),
    ("nested_phrase", Nesting, |phrase| phrase.measure_first_word(|_| compute_max_nesting_ratio(phrase))),
    ("stray_character", Nesting, compute_first_char_nesting),
    ("beside_characters", Nesting, |phrase| phrase.score_neighbour_class(Character)),

    ("noun", Grammar, |phrase| phrase.measure_sole_word(|word| word.encode_class(&[Noun]))),
    ("code", Grammar, |phrase| phrase.measure_sole_word(|word| word.encode_class(&[Code]))),
    ("latin", Grammar, |phrase| phrase.average_over_chars(|word| word.encode_class(&[Code]) * get_char_count(word))),
    ("first_auxiliary", Grammar, |phrase| phrase.measure_first_word(|word| word.encode_class(&[Auxiliary]))),
    ("first_suffix", Grammar, |phrase| phrase.measure_first_word(|word| encode_single_char(word) * encode_noun_suffix(word))),
    ("first_verb", Grammar, |phrase| phrase.measure_first_word(|word| word.encode_class(&[Verb]))),
    ("first_after_modal", Grammar, |phrase| phrase.measure_first_word(|word| word.counts.left.score_classes(&[Modal]))),
    ("inner_predicate", Grammar, count_inner_predicates),
    ("fault", Grammar, |phrase| has_fault_suffix(phrase).into()),

    ("head_auxiliary", Head, |phrase| phrase.measure_head_word(|word| word.encode_class(&[Auxiliary]))),
    ("head_character", Head, |phrase| phrase.measure_head_word(|word| word.encode_class(&[Character]))),
    ("head_common_character", Head, |phrase| phrase.measure_head_word(|word| encode_single_char(word) * get_log_general_frequency(word))),
    ("head_code", Head, |phrase| phrase.measure_head_word(|word| word.encode_class(&[Code]))),
    ("head_noun", Head, |phrase| phrase.measure_head_word(|word| word.encode_class(&[Noun]))),
    ("head_modifier", Head, |phrase| phrase.measure_head_word(|word| word.encode_class(&[Modifier]))),
    ("head_free_left", Head, |phrase| phrase.measure_head_word(|word| word.counts.left.compute_delimiter_ratio())),
    ("head_free_right", Head, |phrase| phrase.measure_head_word(|word| word.counts.right.compute_delimiter_ratio())),
    ("head_closes", Head, |phrase| phrase.measure_head_word(score_phrase_end)),
    ("head_after_verb", Head, |phrase| phrase.measure_head_word(|word| word.counts.left.score_classes(&[Verb]))),
    ("suffix", Head, |phrase| phrase.words.last().map_or(0.0, encode_noun_suffix)),

    ("one_word", Length, |phrase| phrase.measure_sole_word(|_| 1.0)),
    ("more_parts", Length, count_excess_words),
    ("two_characters", Length, |phrase| (phrase.counts.char_count == 2).into()),
    ("three_characters", Length, |phrase| (phrase.counts.char_count == 3).into()),
    ("four_characters", Length, |phrase| (phrase.counts.char_count == 4).into()),
    ("long", Length, |phrase| is_long_compound(phrase).into()),

    ("topic", Topic, compute_topic_log_ratio),
];

fn get_char_count(word: &WordStats<'_>) -> f32 {
    word.entry.char_count as f32
}

fn get_log_general_frequency(word: &WordStats<'_>) -> f32 {
    word.contrast.log_general_frequency
}

/// Returns 1 if `word` has one character, and 0 otherwise.
fn encode_single_char(word: &WordStats<'_>) -> f32 {
    (word.entry.char_count == 1).into()
}

/// Returns 1 if `word` ends in one of [`NOUN_SUFFIXES`], and 0 otherwise.
fn encode_noun_suffix(word: &WordStats<'_>) -> f32 {
    word.entry
        .key
        .ends_with(|character| NOUN_SUFFIXES.contains(character))
        .into()
}

/// Scores how often `word` follows a word that precedes noun phrases.
fn score_phrase_start(word: &WordStats<'_>) -> f32 {
    word.counts.left.score_classes(&[Conjunction, Particle])
}

/// Scores how often `word` precedes a word that follows noun phrases.
fn score_phrase_end(word: &WordStats<'_>) -> f32 {
    word.counts
        .right
        .score_classes(&[Punctuation, Conjunction, Particle, Modal])
}

fn compute_max_char_contrast(phrase: &PhraseStats<'_>) -> f32 {
    phrase
        .words
        .iter()
        .map(|word| word.contrast.max_char_log_ratio)
        .fold(0.0, f32::max)
}

/// Returns the minimum normalized pointwise mutual information of a prefix and its suffix. It is 1
/// if they occur only together, at any frequency.
fn compute_mutual_information(phrase: &PhraseStats<'_>) -> f32 {
    let compute_surprisal = |frequency: f32| (phrase.corpus_word_count / frequency).ln();
    let joint_surprisal = compute_surprisal(phrase.frequency());
    phrase.minimize_over_splits(|prefix_frequency, suffix_frequency| {
        (compute_surprisal(prefix_frequency) + compute_surprisal(suffix_frequency))
            / joint_surprisal
            - 1.0
    })
}

/// Returns the logarithm of the minimum Dice coefficient of a prefix and its suffix.
fn compute_log_dice(phrase: &PhraseStats<'_>) -> f32 {
    phrase.minimize_over_splits(|prefix_frequency, suffix_frequency| {
        (2.0 * phrase.frequency() / (prefix_frequency + suffix_frequency)).ln()
    })
}

/// Returns 0 if all occurrences have distinct neighbours, and a lower value the more they repeat.
fn compute_neighbour_variety(phrase: &PhraseStats<'_>) -> f32 {
    [&phrase.counts.left, &phrase.counts.right]
        .map(|neighbours| (neighbours.distinct_word_count as f32 / phrase.frequency()).ln())
        .iter()
        .sum()
}

fn compute_max_nesting_ratio(phrase: &PhraseStats<'_>) -> f32 {
    let left_ratio = phrase.counts.left.compute_nesting_ratio();
    left_ratio.max(phrase.counts.right.compute_nesting_ratio())
}

/// Returns the left nesting ratio if the first of several words is one character, and 0 otherwise.
fn compute_first_char_nesting(phrase: &PhraseStats<'_>) -> f32 {
    phrase.measure_first_word(|word| {
        word.encode_class(&[Character]) * phrase.counts.left.compute_nesting_ratio()
    })
}

/// Counts the interior words whose class indicates a clause rather than a term.
fn count_inner_predicates(phrase: &PhraseStats<'_>) -> f32 {
    let [_, inner_words @ .., _] = &phrase.words[..] else {
        return 0.0;
    };
    inner_words
        .iter()
        .map(|word| word.encode_class(&[Auxiliary, Verb, Adjective, Modifier]))
        .sum()
}

/// Returns whether `phrase` ends in a fault, as 齿轮啮合不当 and 油温过高 do.
fn has_fault_suffix(phrase: &PhraseStats<'_>) -> bool {
    let mut reversed_chars = phrase
        .words
        .iter()
        .rev()
        .flat_map(|word| word.entry.key.chars().rev());
    let has_fault_prefix = reversed_chars
        .nth(1)
        .is_some_and(|character| FAULT_PREFIXES.contains(&character));
    // A noun head is excluded, because 偏差 and 过程 are not faults.
    has_fault_prefix
        && phrase.counts.char_count >= 4
        && phrase.measure_head_word(|word| word.encode_class(&[Noun])) == 0.0
}

/// Returns the number of words beyond two, where a single character counts as half a word.
fn count_excess_words(phrase: &PhraseStats<'_>) -> f32 {
    (phrase.sum_over_words(|word| 1.0 - 0.5 * encode_single_char(word)) - 2.0).max(0.0)
}

/// Returns whether `phrase` has at least five characters, of which two or more are outside codes.
fn is_long_compound(phrase: &PhraseStats<'_>) -> bool {
    let chinese_char_count =
        phrase.sum_over_words(|word| get_char_count(word) * (1.0 - word.encode_class(&[Code])));
    phrase.counts.char_count >= 5 && chinese_char_count >= 2.0
}

/// Returns the smoothed log ratio of the observed to the expected frequency in the topic.
fn compute_topic_log_ratio(phrase: &PhraseStats<'_>) -> f32 {
    let expected_frequency = phrase.frequency() * phrase.topic_ratio;
    ((phrase.counts.topic_frequency as f32 + 0.5) / (expected_frequency + 0.5)).ln()
}
