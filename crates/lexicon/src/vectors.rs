//! An in-memory table of word vectors.

use finalfusion::embeddings::Embeddings;
use finalfusion::metadata::Metadata;
use finalfusion::norms::NdNorms;
use finalfusion::storage::{NdArray, StorageView};
use finalfusion::vocab::{SimpleVocab, Vocab};
use lexsmith_text::to_key;
use ndarray::{Array2, Axis};
use rustc_hash::FxHashMap;

use crate::vector_math::normalize_vector;

/// The maximum dimension of a vector.
pub const MAX_DIMENSION: usize = 8192;
/// The finalfusion metadata key that lists the words with composed vectors.
pub const COMPOSED_WORDS_KEY: &str = "composed";
/// The finalfusion metadata key that [`Vectors::set_import_source`] sets.
pub const IMPORT_SOURCE_KEY: &str = "imported_from";

/// A predicate on the surface form of a word, which selects the vectors to read.
pub type WordFilter<'a> = &'a dyn Fn(&str) -> bool;

/// A table of words with unit vectors, indexed by [key](lexsmith_text::to_key).
///
/// A vector is either trained, or composed from the trained vectors of the word's substrings.
pub struct Vectors {
    pub(crate) embeddings: Embeddings<SimpleVocab, NdArray>,
    row_by_key: FxHashMap<String, usize>,
    is_row_composed: Vec<bool>,
}

impl Vectors {
    /// Returns the number of words.
    pub fn len(&self) -> usize {
        self.row_by_key.len()
    }

    /// Returns whether the table has no word.
    pub fn is_empty(&self) -> bool {
        self.row_by_key.is_empty()
    }

    /// Returns the dimension of the vectors.
    pub fn dimension(&self) -> usize {
        self.embeddings.dims()
    }

    /// Returns the trained or composed vector of the word with this `key`.
    pub fn get_vector(&self, key: &str) -> Option<&[f32]> {
        self.row_by_key.get(key).map(|&row| self.get_row(row))
    }

    /// Returns the vector of the word with this `key`, unless it is composed.
    pub fn get_trained_vector(&self, key: &str) -> Option<&[f32]> {
        let &row = self.row_by_key.get(key)?;
        (!self.is_row_composed[row]).then(|| self.get_row(row))
    }

    /// Returns whether the word with this `key` has a composed vector.
    pub fn is_composed(&self, key: &str) -> bool {
        let row = self.row_by_key.get(key);
        row.is_some_and(|&row| self.is_row_composed[row])
    }

    /// Iterates over the key, surface form and vector of each trained word in row order, which is
    /// usually by descending frequency.
    pub fn iter_trained(&self) -> impl Iterator<Item = (&str, &str, &[f32])> {
        let mut rows: Vec<_> = self.row_by_key.iter().collect();
        rows.sort_unstable_by_key(|&(_, &row)| row);
        rows.into_iter()
            .filter(|&(_, &row)| !self.is_row_composed[row])
            .map(|(key, &row)| (key.as_str(), self.words()[row].as_str(), self.get_row(row)))
    }

    /// Records in the metadata that the vectors were imported from `source` rather than trained.
    pub fn set_import_source(&mut self, source: &str) {
        let metadata = self.embeddings.metadata_mut();
        let metadata = metadata.expect("`VectorsBuilder::build` sets the metadata");
        metadata.insert(IMPORT_SOURCE_KEY.to_owned(), source.into());
    }

    /// Returns a builder that contains a copy of every row.
    pub(crate) fn to_builder(&self) -> VectorsBuilder {
        let mut builder = VectorsBuilder::new(self.dimension());
        for (row, word) in self.words().iter().enumerate() {
            builder.push_row(word, self.get_row(row), self.is_row_composed[row]);
        }
        builder
    }

    fn words(&self) -> &[String] {
        self.embeddings.vocab().words()
    }

    fn get_row(&self, row: usize) -> &[f32] {
        let matrix = self.embeddings.storage().view();
        let vector = matrix.index_axis_move(Axis(0), row);
        vector.to_slice().expect("the matrix is row-major")
    }
}

/// A builder of [`Vectors`].
pub struct VectorsBuilder {
    pub(crate) dimension: usize,
    words: Vec<String>,
    row_by_key: FxHashMap<String, usize>,
    values: Vec<f32>,
    is_row_composed: Vec<bool>,
}

impl VectorsBuilder {
    /// Creates an empty builder for vectors of this `dimension`.
    pub fn new(dimension: usize) -> Self {
        Self {
            dimension,
            words: Vec::new(),
            row_by_key: FxHashMap::default(),
            values: Vec::new(),
            is_row_composed: Vec::new(),
        }
    }

    /// Adds `word` with a trained `vector`, as [`push_row`](Self::push_row) does.
    pub fn push(&mut self, word: &str, vector: &[f32]) {
        self.push_row(word, vector, false);
    }

    /// Adds `word` with `vector` scaled to unit norm.
    ///
    /// The word is skipped if `vector` cannot be normalized, or if its key is empty or a duplicate.
    /// The first duplicate is kept because vector files list the more frequent surface form first.
    ///
    /// # Panics
    ///
    /// If the length of `vector` differs from the builder's dimension.
    pub fn push_row(&mut self, word: &str, vector: &[f32], is_composed: bool) {
        assert_eq!(vector.len(), self.dimension, "wrong dimension for {word}");
        let key = to_key(word);
        if !key.is_empty()
            && !self.row_by_key.contains_key(&key)
            && let Some(unit_vector) = normalize_vector(vector)
        {
            self.row_by_key.insert(key, self.words.len());
            self.words.push(word.to_owned());
            self.values.extend(unit_vector);
            self.is_row_composed.push(is_composed);
        }
    }

    /// Builds the table, with its rows in insertion order.
    pub fn build(self) -> Vectors {
        let rows = self.words.iter().zip(&self.is_row_composed);
        let composed_words: Vec<&str> = rows
            .filter_map(|(word, is_composed)| is_composed.then_some(word.as_str()))
            .collect();
        let mut metadata = Metadata::new(Default::default());
        metadata.insert(COMPOSED_WORDS_KEY.to_owned(), composed_words.into());

        let row_count = self.words.len();
        let matrix = Array2::from_shape_vec((row_count, self.dimension), self.values);
        let storage = NdArray::new(matrix.expect("`values` has one row per word"));
        let vocabulary = SimpleVocab::new(self.words);
        let norms = NdNorms::new(vec![1.0; row_count]);
        Vectors {
            embeddings: Embeddings::new(Some(metadata), vocabulary, storage, norms),
            row_by_key: self.row_by_key,
            is_row_composed: self.is_row_composed,
        }
    }
}

/// Replaces whitespace in `phrase` with `_`, because a space terminates a word in word2vec files.
pub fn to_word2vec_token(phrase: &str) -> String {
    phrase.replace(char::is_whitespace, "_")
}
