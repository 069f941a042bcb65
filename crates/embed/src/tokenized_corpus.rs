//! A corpus that is segmented once, and stored as token ids in a temporary file.
//!
//! Each epoch reads the file again, so memory depends on the vocabulary and not on the corpus size.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem;

use lexsmith_corpus::Corpus;
use lexsmith_lexicon::{JIEBA, Lexicon, Segmenter};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::{NormalizedText, Span};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Error;

/// The token id that terminates a line. No context window crosses it.
pub const LINE_BREAK_ID: u32 = u32::MAX;
/// The amount of text that is segmented in parallel at a time.
const BATCH_BYTES: usize = 1 << 20;
/// The number of tokens in a chunk: few enough that their weight rows fit in one core's cache.
const CHUNK_TOKENS: u64 = 1024;

/// A distinct word of the corpus, or a term. Its index in [`TokenizedCorpus`] is its token id.
pub struct CorpusWord {
    pub surface: String,
    /// The number of occurrences as a token, excluding those inside a longer term.
    pub count: u64,
    pub is_term: bool,
    /// For a term, the ids of the words that would be tokens if the term were not kept whole.
    pub subword_ids: Vec<u32>,
}

/// The result of a parallel read-only lookup. New words are interned sequentially afterwards.
enum TokenLookup {
    Known(u32),
    /// The key and the surface form. Boxed to keep the enum small, since most words are known.
    New(Box<(String, String)>),
}

/// A segmented corpus, without punctuation and standalone numbers.
pub struct TokenizedCorpus {
    pub(crate) words: Vec<CorpusWord>,
    id_by_key: FxHashMap<String, u32>,
    id_file: File,
    /// The number of ids in `id_file`, including line breaks.
    stored_id_count: u64,
}

impl TokenizedCorpus {
    /// Segments `corpus`, keeping the terms of `lexicon` whole. Progress is in bytes.
    ///
    /// # Errors
    ///
    /// If a document cannot be read, the temporary file cannot be written, or `context` is
    /// cancelled.
    pub fn from_corpus(
        corpus: &Corpus,
        lexicon: &Lexicon,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let report_bytes = |completed| {
            context.report_progress(Activity::Segmenting, completed, corpus.byte_count())
        };
        report_bytes(0)?;
        let mut tokenized = Self {
            words: Vec::new(),
            id_by_key: FxHashMap::default(),
            id_file: tempfile::tempfile().map_err(to_temporary_file_error)?,
            stored_id_count: 0,
        };
        tokenized.add_terms(lexicon, context)?;

        let segmenter = Segmenter::new(lexicon);
        let (mut batch, mut batch_bytes) = (Vec::new(), 0);
        for document in corpus.documents() {
            let document = document?;
            for line in document.text.lines() {
                batch.push(line.to_owned());
                batch_bytes += line.len() + 1;
                if batch_bytes >= BATCH_BYTES {
                    tokenized.add_lines(mem::take(&mut batch), &segmenter)?;
                    report_bytes(document.bytes_read)?;
                    batch_bytes = 0;
                }
            }
        }
        tokenized.add_lines(batch, &segmenter)?;
        report_bytes(corpus.byte_count())?;
        Ok(tokenized)
    }

    /// Counts the word occurrences in the corpus.
    pub(crate) fn count_tokens(&self) -> u64 {
        self.words.iter().map(|word| word.count).sum()
    }

    pub(crate) fn iter_terms(&self) -> impl Iterator<Item = &CorpusWord> {
        self.words.iter().filter(|word| word.is_term)
    }

    pub(crate) fn chunk_count(&self) -> u32 {
        self.stored_id_count.div_ceil(CHUNK_TOKENS) as u32
    }

    /// Replaces `token_ids` with the chunk at `index`.
    pub(crate) fn read_chunk(&self, index: u32, token_ids: &mut Vec<u32>) -> Result<(), Error> {
        let start = u64::from(index) * CHUNK_TOKENS;
        token_ids.resize((self.stored_id_count - start).min(CHUNK_TOKENS) as usize, 0);
        let mut file = &self.id_file;
        file.seek(SeekFrom::Start(start * size_of::<u32>() as u64))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(token_ids)))
            .map_err(to_temporary_file_error)
    }

    fn add_terms(&mut self, lexicon: &Lexicon, context: &TaskContext) -> Result<(), Error> {
        let terms = lexicon.term_entries().map(|(_, term)| term);
        for term in terms.clone() {
            let id = self.intern_word(term.key.to_owned(), term.surface.to_owned());
            self.words[id as usize].is_term = true;
        }
        for term in terms {
            context.check_cancelled()?;
            let text = NormalizedText::new(term.surface);
            let subwords = self.look_up_spans(&text, &find_subword_spans(&text, lexicon));
            let subword_ids = subwords.into_iter().map(|lookup| self.resolve_id(lookup));
            let subword_ids = subword_ids.collect();
            self.words[self.id_by_key[term.key] as usize].subword_ids = subword_ids;
        }
        Ok(())
    }

    fn add_lines(&mut self, lines: Vec<String>, segmenter: &Segmenter) -> Result<(), Error> {
        let lookups_by_line: Vec<_> = lines
            .into_par_iter()
            .map(NormalizedText::new)
            .map(|text| self.look_up_spans(&text, &segmenter.segment(&text)))
            .collect();
        let mut token_ids = Vec::new();
        for lookups in lookups_by_line.into_iter().filter(|line| !line.is_empty()) {
            for lookup in lookups {
                let id = self.resolve_id(lookup);
                self.words[id as usize].count += 1;
                token_ids.push(id);
            }
            token_ids.push(LINE_BREAK_ID);
        }
        self.stored_id_count += token_ids.len() as u64;
        self.id_file
            .write_all(bytemuck::cast_slice(&token_ids))
            .map_err(to_temporary_file_error)
    }

    /// Looks up the `spans` of `text`, omitting those that are not terms and contain no letter.
    fn look_up_spans(&self, text: &NormalizedText, spans: &[Span]) -> Vec<TokenLookup> {
        let mut key = String::new();
        let look_up_span = |&span: &Span| {
            key.clear();
            key.extend(&text.chars()[span.range()]);
            if let Some(&id) = self.id_by_key.get(&key) {
                return Some(TokenLookup::Known(id));
            }
            key.chars().any(char::is_alphabetic).then(|| {
                // A plain word keeps its ASCII case, but is otherwise normalized.
                let surface = key
                    .contains(|c: char| c.is_ascii_alphabetic())
                    .then(|| text.slice(text.to_original(span)))
                    .filter(|surface| surface.eq_ignore_ascii_case(&key));
                TokenLookup::New(Box::new((key.clone(), surface.unwrap_or(&key).to_owned())))
            })
        };
        spans.iter().filter_map(look_up_span).collect()
    }

    fn resolve_id(&mut self, lookup: TokenLookup) -> u32 {
        match lookup {
            TokenLookup::Known(id) => id,
            TokenLookup::New(forms) => {
                let (key, surface) = *forms;
                self.intern_word(key, surface)
            }
        }
    }

    fn intern_word(&mut self, key: String, surface: String) -> u32 {
        *self.id_by_key.entry(key).or_insert_with(|| {
            self.words.push(CorpusWord {
                surface,
                count: 0,
                is_term: false,
                subword_ids: Vec::new(),
            });
            self.words.len() as u32 - 1
        })
    }
}

/// Returns the sorted spans of the subwords of `term`: jieba's words, and nested `lexicon` terms.
fn find_subword_spans(term: &NormalizedText, lexicon: &Lexicon) -> Vec<Span> {
    let term_length = term.chars().len();
    // A single character usually has another meaning inside a term than as a word.
    let mut spans = Segmenter::without_terms().segment(term);
    spans.retain(|span| span.len() > 1);

    // A nested term must align with word boundaries: 变压 is a substring of 变压器 but not a word of
    // it, and their vectors would become nearly identical. A suffix is exempt, because it is the
    // head of the compound regardless of jieba's segmentation.
    let tokens = JIEBA.cut(term.normalized(), false);
    let is_boundary = |index| {
        let mut tokens = tokens.iter();
        tokens.any(|token| token.start == index || token.end == index)
    };
    let is_head = |span: &Span| span.start > 1 && span.end == term_length;
    let nested_spans = lexicon
        .match_all_terms(term)
        .into_iter()
        .map(|term_match| term_match.span)
        .filter(|span| is_head(span) || is_boundary(span.start) && is_boundary(span.end));
    spans.extend(nested_spans);

    spans.retain(|span| span.len() < term_length);
    spans.sort_unstable();
    spans.dedup();
    spans
}

fn to_temporary_file_error(source: io::Error) -> Error {
    Error::TemporaryFile { source }
}
