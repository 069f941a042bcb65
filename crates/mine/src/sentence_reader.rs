//! Streams a corpus as distinct, tokenized sentences: the input of every mining method.
//!
//! Each sentence is read once, whatever its list number and punctuation, so that duplicate files,
//! revised editions and boilerplate do not inflate the counts.

use std::hash::{DefaultHasher, Hasher};
use std::iter;

use lexsmith_corpus::{Corpus, Document};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::{NormalizedText, Span, is_han, split_sentences, to_key};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::cleanup::{remove_artifacts, strip_list_number};
use crate::error::Error;
use crate::sentence::{Sentence, SentenceIndex};

/// The target size of a batch: large enough to occupy all threads between two reads.
const BATCH_BYTES: usize = 1 << 18;

/// Consecutive documents, each with its index in the corpus.
type DocumentBatch = Vec<(u32, Document)>;

/// Makes passes over a corpus, and checks for cancellation after reading each batch.
pub(crate) struct SentenceReader<'a> {
    corpus: &'a Corpus,
    topic: &'a [String],
    context: &'a TaskContext,
    reports_progress: bool,
}

impl<'a> SentenceReader<'a> {
    pub fn new(corpus: &'a Corpus, topic: &'a [String], context: &'a TaskContext) -> Self {
        Self {
            corpus,
            topic,
            context,
            reports_progress: true,
        }
    }

    /// Disables progress events, for a caller that reports its own activity.
    pub fn disable_progress(self) -> Self {
        Self {
            reports_progress: false,
            ..self
        }
    }

    /// Calls `visit` with the distinct sentences in corpus order, in batches of whole documents.
    /// `tokenize` returns the word spans of a line.
    pub fn read_sentences(
        &self,
        tokenize: impl Fn(&NormalizedText) -> Vec<Span> + Sync,
        mut visit: impl FnMut(&[Sentence<'_>]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let topic_keys: Vec<_> = self.topic.iter().map(|word| to_key(word)).collect();
        let matches_topic = |line: &TokenizedLine| {
            let mut keys = topic_keys.iter().filter(|key| !key.is_empty());
            topic_keys.is_empty() || keys.any(|key| line.text.normalized().contains(key))
        };
        let mut is_topic_found = topic_keys.is_empty();
        let mut seen_hashes = FxHashSet::default();
        let mut consume_batch =
            |(batch, lines_by_document): (DocumentBatch, Vec<Vec<TokenizedLine>>)| {
                let mut new_sentences = Vec::new();
                for ((document_index, document), lines) in batch.iter().zip(&lines_by_document) {
                    let is_record_on_topic = document.is_record && lines.iter().any(matches_topic);
                    for (line_index, line) in (0..).zip(lines) {
                        let is_on_topic = is_record_on_topic || matches_topic(line);
                        is_topic_found |= is_on_topic;
                        let sentences = line.iter_sentences(
                            document,
                            (*document_index, line_index),
                            is_on_topic,
                        );
                        new_sentences.extend(sentences.filter_map(|(hash, sentence)| {
                            seen_hashes.insert(hash).then_some(sentence)
                        }));
                    }
                }
                visit(&new_sentences)
            };

        let mut batches = self.read_batches(Activity::Reading);
        let mut tokenize_next_batch = || {
            Some(batches.next()?.map(|batch| {
                let lines_by_document = batch
                    .par_iter()
                    .map(|(_, document)| {
                        let lines = document.text.par_split('\n');
                        lines
                            .map(|line| TokenizedLine::new(line, &tokenize))
                            .collect()
                    })
                    .collect();
                (batch, lines_by_document)
            }))
        };
        // Consuming a batch is sequential, so the other threads tokenize the next one concurrently.
        let mut next_batch = tokenize_next_batch();
        while let Some(batch) = next_batch.transpose()? {
            let result;
            (result, next_batch) = rayon::join(|| consume_batch(batch), &mut tokenize_next_batch);
            result?;
        }
        is_topic_found.ok_or_else(|| Error::TopicNotFound {
            topic: self.topic.to_vec(),
        })
    }

    /// Reads the corpus again, and collects the results of `extract` for each of `requests` and the
    /// untokenized sentence at its index. `requests` must be sorted by index.
    pub fn look_up_sentences<Request: Sync, Output: Send>(
        &self,
        mut requests: &[(SentenceIndex, Request)],
        extract: impl Fn(&Request, &Sentence<'_>) -> Option<Output> + Sync,
    ) -> Result<Vec<Output>, Error> {
        let mut outputs = Vec::with_capacity(requests.len());
        for batch in self.read_batches(Activity::FindingContexts) {
            let (batch, mut requested_lines) = (batch?, Vec::new());
            for (document_index, document) in &batch {
                for (line_index, line) in (0..).zip(document.text.split('\n')) {
                    let location = (*document_index, line_index);
                    let request_count = requests
                        .iter()
                        .take_while(|(index, _)| (index.document, index.line) <= location)
                        .count();
                    let line_requests;
                    (line_requests, requests) = requests.split_at(request_count);
                    if !line_requests.is_empty() {
                        requested_lines.push((document, location, line, line_requests));
                    }
                }
            }
            outputs.par_extend(requested_lines.into_par_iter().flat_map_iter(
                |(document, location, line, line_requests)| {
                    let line = TokenizedLine::new(line, |_| Vec::new());
                    let sentences: Vec<_> = line.iter_sentences(document, location, true).collect();
                    let line_outputs = line_requests.iter().filter_map(|(index, request)| {
                        let (_, sentence) = sentences.get(index.sentence as usize)?;
                        extract(request, sentence)
                    });
                    line_outputs.collect::<Vec<_>>()
                },
            ));
        }
        Ok(outputs)
    }

    fn read_batches(
        &self,
        activity: Activity,
    ) -> impl Iterator<Item = Result<DocumentBatch, Error>> {
        let mut documents = (0..).zip(self.corpus.documents());
        let mut read_batch = move || {
            let (mut batch, mut byte_count) = (DocumentBatch::new(), 0);
            while byte_count < BATCH_BYTES
                && let Some((document_index, document)) = documents.next()
            {
                let document = document?;
                byte_count += document.text.len();
                batch.push((document_index, document));
            }
            let Some((_, last_document)) = batch.last() else {
                return Ok(None);
            };
            if self.reports_progress {
                let (completed, total) = (last_document.bytes_read, self.corpus.byte_count());
                self.context.report_progress(activity, completed, total)?;
            } else {
                self.context.check_cancelled()?;
            }
            Ok(Some(batch))
        };
        iter::from_fn(move || read_batch().transpose())
    }
}

/// A line after the processing that is independent of other lines, and so runs in parallel.
struct TokenizedLine {
    text: NormalizedText,
    words: Vec<Span>,
    /// The deduplication hash and the span of each sentence.
    sentences: Vec<(u64, Span)>,
}

impl TokenizedLine {
    fn new(line: &str, tokenize: impl Fn(&NormalizedText) -> Vec<Span>) -> Self {
        let text = NormalizedText::new(remove_artifacts(line));
        let sentences = split_sentences(text.chars())
            .map(|span| (hash_sentence(&text.chars()[span.range()]), span));
        Self {
            sentences: sentences.collect(),
            words: tokenize(&text),
            text,
        }
    }

    /// Iterates over the sentences, each with its deduplication hash.
    fn iter_sentences<'a>(
        &'a self,
        document: &'a Document,
        (document_index, line_index): (u32, u32),
        is_on_topic: bool,
    ) -> impl Iterator<Item = (u64, Sentence<'a>)> {
        let mut remaining_words = self.words.as_slice();
        (0..)
            .zip(&self.sentences)
            .map(move |(sentence_index, &(hash, span))| {
                let word_count = remaining_words.partition_point(|word| word.start < span.end);
                let words;
                (words, remaining_words) = remaining_words.split_at(word_count);
                let sentence = Sentence {
                    document,
                    line: &self.text,
                    span,
                    words,
                    index: SentenceIndex {
                        document: document_index,
                        line: line_index,
                        sentence: sentence_index,
                    },
                    is_on_topic,
                };
                (hash, sentence)
            })
    }
}

/// Hashes `sentence`, ignoring its list number and its punctuation.
fn hash_sentence(sentence: &[char]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for &character in strip_list_number(sentence) {
        // `is_han` is a fast path: `is_alphanumeric` is slow outside ASCII.
        if is_han(character) || character.is_alphanumeric() {
            hasher.write_u32(character.into());
        }
    }
    hasher.finish()
}
