//! Counts of sentence spans by key, with their spellings and contexts.

use lexsmith_corpus::Corpus;
use lexsmith_lexicon::{Candidate, CandidateContext};
use lexsmith_text::{Span, to_key};
use rustc_hash::FxHashMap;

use crate::filter_chain::KeyedItem;
use crate::sentence::{Sentence, SentenceIndex};
use crate::variants::create_candidate;

/// A context with fewer characters is probably a heading, and is replaced by a longer one.
const MIN_PREFERRED_CONTEXT_CHARS: usize = 15;

/// The occurrences of one key.
pub(crate) struct SpanStats {
    pub key: String,
    pub document_count: u64,
    last_sentence: Option<SentenceIndex>,
    spelling_counts: Vec<(String, u64)>,
    /// The two best contexts, each with its capped length, which is 0 for an empty slot.
    contexts: [(usize, CandidateContext); 2],
}

impl SpanStats {
    pub fn to_candidate(&self, score: f64) -> Candidate {
        let contexts = self.contexts.iter().filter(|(length, _)| *length > 0);
        Candidate {
            score,
            frequency: self.spelling_counts.iter().map(|(_, count)| count).sum(),
            document_count: self.document_count,
            contexts: contexts.map(|(_, context)| context.clone()).collect(),
            ..create_candidate(self.spelling_counts.clone())
        }
    }
}

impl<Payload> KeyedItem for (&SpanStats, Payload) {
    fn key(&self) -> &str {
        &self.0.key
    }
}

/// The distinct keys of the recorded spans.
pub(crate) struct SpanVocabulary<'a> {
    /// The statistics of each key, in order of first occurrence.
    pub entries: Vec<SpanStats>,
    corpus: &'a Corpus,
    is_countable: &'a (dyn Fn(&str) -> bool + Sync),
    index_by_key: FxHashMap<String, usize>,
    /// The entry index and the spelling index of each original spelling, or `None` if it is not
    /// countable. This cache reduces the cost of an occurrence to one hash lookup.
    indices_by_spelling: FxHashMap<String, Option<(usize, usize)>>,
}

impl<'a> SpanVocabulary<'a> {
    /// Creates a vocabulary that skips the keys for which `is_countable` returns false.
    pub fn new(corpus: &'a Corpus, is_countable: &'a (dyn Fn(&str) -> bool + Sync)) -> Self {
        Self {
            entries: Vec::new(),
            corpus,
            is_countable,
            index_by_key: FxHashMap::default(),
            indices_by_spelling: FxHashMap::default(),
        }
    }

    pub fn count_skipped_spellings(&self) -> usize {
        self.indices_by_spelling
            .values()
            .filter(|indices| indices.is_none())
            .count()
    }

    /// Counts `span` of `sentence`, and returns its index in `entries`, or `None` if it is skipped.
    /// Calls must be in corpus order.
    pub fn record_occurrence(&mut self, sentence: &Sentence<'_>, span: Span) -> Option<usize> {
        let spelling = sentence.get_original_text(span);
        let cached_indices = self.indices_by_spelling.get(spelling).copied();
        let (entry_index, spelling_index) =
            cached_indices.unwrap_or_else(|| self.insert_spelling(spelling))?;
        let entry = &mut self.entries[entry_index];
        entry.spelling_counts[spelling_index].1 += 1;

        let previous_sentence = entry.last_sentence.replace(sentence.index);
        if previous_sentence.is_none_or(|previous| previous.document != sentence.index.document) {
            entry.document_count += 1;
        }
        let context_length = sentence
            .get_context_span(span)
            .len()
            .min(MIN_PREFERRED_CONTEXT_CHARS);
        if previous_sentence != Some(sentence.index) && entry.contexts[1].0 < context_length {
            entry.contexts[1] = (context_length, sentence.extract_context(span, self.corpus));
            if entry.contexts[0].0 < context_length {
                entry.contexts.swap(0, 1);
            }
        }
        Some(entry_index)
    }

    fn insert_spelling(&mut self, spelling: &str) -> Option<(usize, usize)> {
        let key = to_key(spelling);
        let indices = (self.is_countable)(&key).then(|| {
            let entry_index = *self.index_by_key.entry(key).or_insert_with_key(|key| {
                self.entries.push(SpanStats {
                    key: key.clone(),
                    document_count: 0,
                    last_sentence: None,
                    spelling_counts: Vec::with_capacity(1),
                    contexts: Default::default(),
                });
                self.entries.len() - 1
            });
            let spelling_counts = &mut self.entries[entry_index].spelling_counts;
            spelling_counts.push((spelling.to_owned(), 0));
            (entry_index, spelling_counts.len() - 1)
        });
        self.indices_by_spelling
            .insert(spelling.to_owned(), indices);
        indices
    }
}
