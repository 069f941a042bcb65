//! Initialization of the weights, either randomly or from base vectors.

use std::path::Path;

use lexsmith_lexicon::Vectors;
use lexsmith_task::TaskContext;
use lexsmith_text::to_key;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashSet;

use crate::config::EmbedConfig;
use crate::error::Error;
use crate::tokenized_corpus::{CorpusWord, TokenizedCorpus};
use crate::weights::WeightMatrix;

/// The typical norm of a vector during training, to which the unit base vectors are scaled.
const TRAINED_NORM: f32 = 3.0;
/// Negative sampling needs a component that is common to all words, which base vectors may lack
/// after centring. An extra column with this value provides it, so the words need not drift.
const BIAS_COLUMN_VALUE: f32 = 1.5;

/// The vector space in which training starts: a random one, or that of the base vectors.
pub struct VectorInitializer {
    pub dimension: usize,
    /// The vectors of `config.from` that the corpus needs, and a composed vector for each other
    /// vocabulary word that can be composed from them.
    pub base_vectors: Option<Vectors>,
    /// The update multiplier for words that have a trained base vector.
    pub lock_factor: f32,
}

impl VectorInitializer {
    /// Creates the initializer for the vocabulary `words`, reading `config.from` if it is set.
    pub fn new(
        corpus: &TokenizedCorpus,
        words: &[&CorpusWord],
        config: &EmbedConfig,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let mut initializer = Self {
            dimension: config.dimension,
            base_vectors: None,
            lock_factor: config.lockf,
        };
        if let Some(path) = &config.from {
            let base_vectors = read_base_vectors(path, corpus, words, context)?;
            initializer.dimension = base_vectors.dimension();
            initializer.base_vectors = Some(base_vectors);
            (initializer.count_inherited_words(words) > 0)
                .ok_or_else(|| Error::NoSharedWords { path: path.clone() })?;
        }
        Ok(initializer)
    }

    /// Counts the `words` that have a trained base vector.
    pub fn count_inherited_words(&self, words: &[&CorpusWord]) -> usize {
        self.base_vectors.as_ref().map_or(0, |base_vectors| {
            let keys = words.iter().map(|word| to_key(&word.surface));
            keys.filter_map(|key| base_vectors.get_trained_vector(&key))
                .count()
        })
    }

    /// Creates the initial weights for the vocabulary `words`. Output vectors start at zero.
    pub fn create_weights(
        &self,
        words: &[&CorpusWord],
        rng: &mut Xoshiro256PlusPlus,
    ) -> WeightMatrix {
        let column_count = self.dimension + usize::from(self.base_vectors.is_some());
        let mut weights = WeightMatrix::new(words.len(), column_count);
        for (word, word_index) in words.iter().zip(0..) {
            let mut vector = Vec::from_fn(self.dimension, |_| {
                rng.random_range(-1.0..1.0) / self.dimension as f32
            });
            let mut lock_factor = 1.0;
            if let Some(base_vectors) = &self.base_vectors {
                let key = to_key(&word.surface);
                if let Some(trained) = base_vectors.get_trained_vector(&key) {
                    vector = trained.iter().map(|value| TRAINED_NORM * value).collect();
                    lock_factor = self.lock_factor;
                } else if let Some(composed) = base_vectors.get_vector(&key) {
                    // A composed vector keeps its unit norm, so that training soon outweighs it.
                    vector = composed.to_vec();
                }
                vector.push(BIAS_COLUMN_VALUE);
            }
            weights.set_input_vector(word_index, &vector, lock_factor);
        }
        weights
    }
}

/// Reads the vectors of `words`, the terms and their subwords from `path`, and composes vectors for
/// the remaining `words` where possible.
fn read_base_vectors(
    path: &Path,
    corpus: &TokenizedCorpus,
    words: &[&CorpusWord],
    context: &TaskContext,
) -> Result<Vectors, Error> {
    let subword_ids = corpus.iter_terms().flat_map(|term| &term.subword_ids);
    let required_keys: FxHashSet<_> = subword_ids
        .map(|&id| &corpus.words[id as usize])
        .chain(corpus.iter_terms())
        .chain(words.iter().copied())
        .map(|word| to_key(&word.surface))
        .collect();
    let is_required = |word: &str| required_keys.contains(&to_key(word));
    let vectors = Vectors::read_filtered(path, &is_required, context)?;

    let keys: Vec<_> = words.iter().map(|word| to_key(&word.surface)).collect();
    let keys = keys.iter().map(String::as_str);
    let uncomposable_keys = FxHashSet::from_iter(vectors.find_uncomposable_keys(keys.clone()));
    Ok(vectors.with_composed(keys.filter(|key| !uncomposable_keys.contains(key))))
}
