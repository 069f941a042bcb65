//! Maps the distinct words of a corpus to integer ids.

use lexsmith_text::to_key;
use rustc_hash::FxHashMap;

use super::word_class::{WordClass, classify_word};
use crate::stop_words::StopWords;

/// An index into [`WordInterner::words`].
pub(super) type WordId = u32;

/// The id of the empty word, which separates sentences.
pub(super) const BOUNDARY_ID: WordId = 0;

/// The properties of one distinct key.
pub(super) struct InternedWord {
    pub key: Box<str>,
    /// The original text of the first occurrence.
    pub first_spelling: Box<str>,
    pub char_count: usize,
    pub class: WordClass,
    pub is_stop_word: bool,
}

/// The ids of one original spelling of a word.
#[derive(Clone, Copy)]
pub(super) struct InternedSpelling {
    pub word_id: WordId,
    /// The argument for [`WordInterner::get_variant`], or `None` for the word's first spelling.
    pub variant_index: Option<u32>,
}

/// Assigns consecutive ids to keys, and stores each spelling once.
pub(super) struct WordInterner<'a> {
    words: Vec<InternedWord>,
    variants: Vec<Box<str>>,
    id_by_key: FxHashMap<Box<str>, WordId>,
    /// This cache reduces the cost of an occurrence to one hash lookup.
    ids_by_spelling: FxHashMap<Box<str>, InternedSpelling>,
    stop_words: &'a StopWords,
}

impl<'a> WordInterner<'a> {
    /// Creates an interner that contains only [`BOUNDARY_ID`].
    pub fn new(stop_words: &'a StopWords) -> Self {
        let mut interner = Self {
            words: Vec::new(),
            variants: Vec::new(),
            id_by_key: FxHashMap::default(),
            ids_by_spelling: FxHashMap::default(),
            stop_words,
        };
        interner.intern_spelling("");
        interner
    }

    pub fn words(&self) -> &[InternedWord] {
        &self.words
    }

    pub fn get_variant(&self, variant_index: u32) -> &str {
        &self.variants[variant_index as usize]
    }

    /// Returns the ids of `spelling`, and assigns a new word id if its key is new.
    pub fn intern_spelling(&mut self, spelling: &str) -> InternedSpelling {
        if let Some(&interned) = self.ids_by_spelling.get(spelling) {
            return interned;
        }
        let key = to_key(spelling);
        let (word_id, variant_index) = match self.id_by_key.get(key.as_str()) {
            Some(&word_id) => {
                let variant_index = self.variants.len() as u32;
                self.variants.push(spelling.into());
                (word_id, Some(variant_index))
            }
            None => (self.insert_word(key, spelling), None),
        };
        let interned = InternedSpelling {
            word_id,
            variant_index,
        };
        self.ids_by_spelling.insert(spelling.into(), interned);
        interned
    }

    fn insert_word(&mut self, key: String, spelling: &str) -> WordId {
        let word_id = self.words.len() as WordId;
        self.id_by_key.insert(key.as_str().into(), word_id);
        self.words.push(InternedWord {
            first_spelling: spelling.into(),
            char_count: key.chars().count(),
            class: classify_word(&key, self.stop_words),
            is_stop_word: self.stop_words.contains(&key),
            key: key.into(),
        });
        word_id
    }
}
