//! Diagnosis of why a term is not a candidate.

use lexsmith_lexicon::{Segmenter, Status};
use lexsmith_task::Message;
use lexsmith_text::{NormalizedText, to_key};

use crate::config::MiningMethod;
use crate::error::Error;
use crate::filter_chain::{CandidateFilter, FilterStats};
use crate::job::MiningJob;
use crate::phrases::{is_phrase_delimiter, tokenize_line};

/// The separator of the words in a `segmentation` field.
const WORD_SEPARATOR: &str = " / ";

/// The reason why a term is not a candidate. It renders as a clause whose subject is the term.
#[derive(Clone, Debug, PartialEq, Message)]
#[message(prefix = "mine-exclusion")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum ExclusionReason {
    /// The term is already accepted.
    Accepted,
    /// The term is already rejected.
    Rejected,
    /// The term is a stop word.
    StopWord,
    /// No sentence contains the term; with a topic, no sentence in the topic's paragraphs.
    NotInCorpus,
    /// No occurrence is aligned with word boundaries. `segmentation` shows the first occurrence.
    InsideWords { segmentation: String },
    /// The term contains punctuation, a number or a function word.
    ContainsDelimiter { word: String },
    /// The term has fewer than two characters.
    TooShort,
    /// The term has several words, and the method extracts only single words.
    MultipleWords { segmentation: String },
    /// A filter removed the term.
    Filtered { filter: CandidateFilter },
}

/// The words that an occurrence of a term overlaps.
enum TermSegmentation {
    /// The occurrence starts and ends at word boundaries.
    Aligned(Vec<String>),
    /// The occurrence starts or ends inside a word.
    Misaligned(Vec<String>),
}

/// Returns why the term with `key` is not a candidate. `removing_filter` is the one of `filters`
/// that removed the term, if the term reached them.
pub(crate) fn find_exclusion_reason(
    job: &MiningJob<'_>,
    key: &str,
    removing_filter: Option<CandidateFilter>,
    filters: &[FilterStats],
) -> Result<ExclusionReason, Error> {
    let known_term = job.terms.iter().find(|term| to_key(&term.term) == key);
    Ok(match known_term.map(|term| term.status) {
        Some(Status::Accepted) => ExclusionReason::Accepted,
        Some(Status::Rejected) => ExclusionReason::Rejected,
        _ if job.stop_words.contains(key) => ExclusionReason::StopWord,
        _ if key.chars().count() < 2 => ExclusionReason::TooShort,
        _ if let Some(filter) = removing_filter => ExclusionReason::Filtered { filter },
        _ => match find_segmentation(job, key)? {
            None => ExclusionReason::NotInCorpus,
            Some(TermSegmentation::Misaligned(words)) => ExclusionReason::InsideWords {
                segmentation: words.join(WORD_SEPARATOR),
            },
            Some(TermSegmentation::Aligned(words)) => diagnose_uncounted_words(job, words, filters),
        },
    })
}

/// Searches the corpus for `key`. Returns the first aligned occurrence, or else the first one.
fn find_segmentation(job: &MiningJob<'_>, key: &str) -> Result<Option<TermSegmentation>, Error> {
    let key_chars: Vec<_> = key.chars().collect();
    let segmenter = Segmenter::without_terms();
    let tokenize = |line: &NormalizedText| match job.config.method {
        _ if !line.normalized().contains(key) => Vec::new(),
        MiningMethod::Phrases => tokenize_line(line),
        MiningMethod::Tfidf => segmenter.segment(line),
    };
    let (mut aligned, mut misaligned) = (None, None);
    job.create_sentence_reader()
        .read_sentences(tokenize, |sentences| {
            for sentence in sentences.iter().filter(|sentence| sentence.is_on_topic) {
                for span in sentence.find_occurrences(&key_chars) {
                    let word_spans = sentence.words.iter().filter(|word| word.overlaps(span));
                    let is_aligned = word_spans
                        .clone()
                        .all(|word| span.start <= word.start && word.end <= span.end);
                    let first_occurrence = if is_aligned {
                        &mut aligned
                    } else {
                        &mut misaligned
                    };
                    first_occurrence.get_or_insert_with(|| {
                        let chars = sentence.line.chars();
                        word_spans
                            .map(|word| String::from_iter(&chars[word.range()]))
                            .collect()
                    });
                }
            }
            Ok(())
        })?;
    Ok(aligned
        .map(TermSegmentation::Aligned)
        .or(misaligned.map(TermSegmentation::Misaligned)))
}

/// Returns why `words`, which are consecutive in the corpus, were dropped during counting.
fn diagnose_uncounted_words(
    job: &MiningJob<'_>,
    words: Vec<String>,
    filters: &[FilterStats],
) -> ExclusionReason {
    if job.config.method == MiningMethod::Tfidf {
        return match words.as_slice() {
            [word] => ExclusionReason::ContainsDelimiter { word: word.clone() },
            _ => ExclusionReason::MultipleWords {
                segmentation: words.join(WORD_SEPARATOR),
            },
        };
    }
    let char_count: usize = words.iter().map(|word| word.chars().count()).sum();
    if let Some(word) = words
        .into_iter()
        .find(|word| is_phrase_delimiter(word, job.stop_words))
    {
        return ExclusionReason::ContainsDelimiter { word };
    }
    let is_too_long = char_count > job.config.max_length;
    let filter = filters
        .iter()
        .map(|stats| stats.filter)
        .find(|filter| match filter {
            CandidateFilter::MinCount { .. } => !is_too_long,
            CandidateFilter::MaxLength { .. } => is_too_long,
            _ => false,
        });
    ExclusionReason::Filtered {
        filter: filter.expect("the phrases method records `min_count` and `max_length`"),
    }
}
