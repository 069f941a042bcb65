//! The distinct sentences of a corpus as one array of word ids: four bytes per word, and no text.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lexsmith_text::Span;
use rustc_hash::FxHashSet;

use super::tokenizer::tokenize_line;
use super::word_class::WordClass;
use super::word_interner::{BOUNDARY_ID, InternedWord, WordId, WordInterner};
use crate::error::Error;
use crate::job::MiningJob;
use crate::sentence::{Sentence, SentenceIndex};

/// An index into [`EncodedCorpus::word_ids`].
pub(super) type WordPosition = u32;

const MAX_WORDS: usize = WordPosition::MAX as usize;
/// A clause of at least this length does not repeat by chance, so it is deduplicated.
const MIN_DEDUPLICATED_CLAUSE_CHARS: usize = 14;
/// The number of positions per entry of [`EncodedCorpus::first_sentence_by_block`].
const POSITIONS_PER_BLOCK: usize = 32;

/// The range of a sentence in [`EncodedCorpus::word_ids`], and its location in the source corpus.
pub(super) struct EncodedSentence {
    pub start: WordPosition,
    pub end: WordPosition,
    pub index: SentenceIndex,
    pub is_on_topic: bool,
}

/// A tokenized, deduplicated corpus in memory.
pub(super) struct EncodedCorpus<'a> {
    pub interner: WordInterner<'a>,
    /// The words, with a [`BOUNDARY_ID`] before and after every sentence.
    pub word_ids: Vec<WordId>,
    sentences: Vec<EncodedSentence>,
    /// For each block of positions, the index in `sentences` at which a search starts.
    first_sentence_by_block: Vec<u32>,
    /// The sorted positions whose spelling is not their word's first, each with its variant index.
    variant_positions: Vec<(WordPosition, u32)>,
}

impl<'a> EncodedCorpus<'a> {
    /// Reads and encodes the corpus of `job`.
    pub fn from_job(job: &MiningJob<'a>) -> Result<Self, Error> {
        if job.corpus.byte_count() > MAX_WORDS as u64 {
            return Err(Error::CorpusTooLarge);
        }
        let mut corpus = Self {
            interner: WordInterner::new(job.stop_words),
            word_ids: vec![BOUNDARY_ID],
            sentences: Vec::new(),
            first_sentence_by_block: Vec::new(),
            variant_positions: Vec::new(),
        };
        let mut clause_hashes = FxHashSet::default();
        job.create_sentence_reader()
            .read_sentences(tokenize_line, |sentences| {
                for sentence in sentences {
                    // A compressed file, such as a workbook, can have more words than bytes.
                    if corpus.word_ids.len() + sentence.words.len() >= MAX_WORDS {
                        return Err(Error::CorpusTooLarge);
                    }
                    corpus.push_sentence(sentence, &mut clause_hashes);
                }
                Ok(())
            })?;
        Ok(corpus)
    }

    /// Appends the words of `sentence`, except for long clauses that are in `clause_hashes`.
    fn push_sentence(&mut self, sentence: &Sentence<'_>, clause_hashes: &mut FxHashSet<u64>) {
        let start = self.word_ids.len();
        let ends_clause = |word: &Span| {
            matches!(
                sentence.line.chars()[word.range()],
                [',' | ':' | '。' | ';']
            )
        };
        for clause in sentence.words.split_inclusive(ends_clause) {
            let (clause_start, alias_count) = (self.word_ids.len(), self.variant_positions.len());
            for &span in clause {
                let spelling = self
                    .interner
                    .intern_spelling(sentence.get_original_text(span));
                if let Some(variant_index) = spelling.variant_index {
                    self.variant_positions
                        .push((self.word_ids.len() as WordPosition, variant_index));
                }
                self.word_ids.push(spelling.word_id);
            }
            if let Some(hash) = self.hash_clause(&self.word_ids[clause_start..])
                && !clause_hashes.insert(hash)
            {
                self.word_ids.truncate(clause_start);
                self.variant_positions.truncate(alias_count);
            }
        }
        if self.word_ids.len() > start {
            self.word_ids.push(BOUNDARY_ID);
            let block_count = self.word_ids.len().div_ceil(POSITIONS_PER_BLOCK);
            self.first_sentence_by_block
                .resize(block_count, self.sentences.len() as u32);
            self.sentences.push(EncodedSentence {
                start: start as WordPosition,
                end: self.word_ids.len() as WordPosition,
                index: sentence.index,
                is_on_topic: sentence.is_on_topic,
            });
        }
    }

    /// Hashes `clause` without its leading and trailing punctuation and numbers. Returns `None` if
    /// it is too short to deduplicate.
    fn hash_clause(&self, clause: &[WordId]) -> Option<u64> {
        let is_word = |&word_id: &WordId| self.get_word(word_id).class > WordClass::Number;
        let word_ids =
            &clause[clause.iter().position(is_word)?..=clause.iter().rposition(is_word)?];
        let char_count: usize = word_ids
            .iter()
            .map(|&word_id| self.get_word(word_id).char_count)
            .sum();
        (char_count >= MIN_DEDUPLICATED_CLAUSE_CHARS)
            .then(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(word_ids))
    }

    pub fn get_word(&self, word_id: WordId) -> &InternedWord {
        &self.interner.words()[word_id as usize]
    }

    /// Returns the sentence that contains `position`.
    pub fn find_sentence(&self, position: WordPosition) -> &EncodedSentence {
        let first_index = self.first_sentence_by_block[position as usize / POSITIONS_PER_BLOCK];
        self.sentences[first_index as usize..]
            .iter()
            .find(|sentence| position < sentence.end)
            .expect("every position is in a sentence")
    }

    /// Returns the original text of the word at `position`.
    pub fn get_spelling(&self, position: WordPosition) -> &str {
        match self
            .variant_positions
            .binary_search_by_key(&position, |&(position, _)| position)
        {
            Ok(index) => self.interner.get_variant(self.variant_positions[index].1),
            Err(_) => {
                &self
                    .get_word(self.word_ids[position as usize])
                    .first_spelling
            }
        }
    }

    pub fn count_documents(&self) -> usize {
        self.sentences
            .chunk_by(|left, right| left.index.document == right.index.document)
            .count()
    }

    /// Returns the fraction of the words that are in the topic's paragraphs.
    pub fn compute_topic_ratio(&self) -> f32 {
        let sentences = self
            .sentences
            .iter()
            .filter(|sentence| sentence.is_on_topic);
        let word_count: WordPosition = sentences
            .map(|sentence| sentence.end - sentence.start)
            .sum();
        word_count as f32 / (self.word_ids.len() - 1).max(1) as f32
    }
}
