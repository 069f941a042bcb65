//! The deterministic, lock-free parallel training loop.
//!
//! word2vec's threads race on shared weights, so no seed can reproduce a run. Here, in each round,
//! a fixed number of replicas each train on one chunk from the same weights, and their updates are
//! merged in a fixed order. The result does not depend on the number of threads.

use lexsmith_lexicon::Vectors;
use lexsmith_task::{Activity, TaskContext};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;

use crate::config::{EmbedConfig, EmbedModel};
use crate::error::Error;
use crate::initialization::VectorInitializer;
use crate::postprocessing::extract_vectors;
use crate::replica::ModelReplica;
use crate::tokenized_corpus::TokenizedCorpus;
use crate::vocabulary::TrainingVocabulary;
use crate::weights::WeightMatrix;

/// This also limits the parallelism. More replicas would train on staler weights.
const MAX_REPLICAS: usize = 8;
/// A small corpus gets fewer replicas, so that their updates are merged this often in an epoch.
/// Tuned in the same way as `WINDOWS_PER_NEGATIVE`.
const MIN_ROUNDS_PER_EPOCH: usize = 32;

/// The statistics of a training run, and the settings that were derived from the corpus size.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct EmbeddingSummary {
    /// The number of word occurrences in the corpus.
    #[serde(rename = "words")]
    pub token_count: u64,
    /// The number of passes over the corpus.
    pub epochs: usize,
    /// The minimum count of a word that is not a term.
    pub min_count: u64,
    /// The number of distinct words that were trained.
    #[serde(rename = "trained")]
    pub trained_count: usize,
    /// The fraction of the tokens that are occurrences of trained words.
    #[serde(rename = "text_share")]
    pub token_coverage: f64,
    /// The number of trained words that had a base vector.
    #[serde(rename = "inherited")]
    pub inherited_count: usize,
}

impl TokenizedCorpus {
    /// Trains a vector for each frequent word, and composes one for each remaining term. Progress
    /// is in chunks.
    ///
    /// # Errors
    ///
    /// If `config` is invalid, fewer than two words are frequent enough, `config.from` is
    /// unreadable or has none of those words, training diverges, or `context` is cancelled.
    pub fn train_vectors(
        &self,
        config: &EmbedConfig,
        context: &TaskContext,
    ) -> Result<(Vectors, EmbeddingSummary), Error> {
        config.validate()?;
        let token_count = self.count_tokens();
        let epochs = config.epochs.unwrap_or(choose_epochs(token_count));
        let min_count = config.min_count.unwrap_or(choose_min_count(token_count));
        let min_count = min_count.max(1);
        let vocabulary = TrainingVocabulary::new(self, min_count, config)?;
        let words = vocabulary.words.as_slice();
        let initializer = VectorInitializer::new(self, words, config, context)?;
        let covered_count: u64 = words.iter().map(|word| word.count).sum();
        let summary = EmbeddingSummary {
            token_count,
            epochs,
            min_count,
            trained_count: words.len(),
            token_coverage: covered_count as f64 / token_count as f64,
            inherited_count: initializer.count_inherited_words(words),
        };

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(config.seed);
        let mut weights = initializer.create_weights(words, &mut rng);
        self.run_epochs(epochs, &mut weights, &vocabulary, config, rng, context)?;
        let terms = self.iter_terms().map(|term| term.surface.as_str());
        let vectors = extract_vectors(weights, words, &initializer)?.with_composed(terms);
        Ok((vectors, summary))
    }

    fn run_epochs(
        &self,
        epochs: usize,
        weights: &mut WeightMatrix,
        vocabulary: &TrainingVocabulary<'_>,
        config: &EmbedConfig,
        mut rng: Xoshiro256PlusPlus,
        context: &TaskContext,
    ) -> Result<(), Error> {
        let mut chunk_indices: Vec<u32> = (0..self.chunk_count()).collect();
        let replica_count = (chunk_indices.len() / MIN_ROUNDS_PER_EPOCH).clamp(1, MAX_REPLICAS);
        let mut replicas = Vec::from_fn(replica_count, |_| ModelReplica::new(rng.fork()));
        let alpha = config.alpha.unwrap_or(match config.model {
            EmbedModel::SkipGram => 0.025,
            EmbedModel::Cbow => 0.05,
        });
        let (mut completed, total) = (0, (chunk_indices.len() * epochs) as u64);
        for _ in 0..epochs {
            // In corpus order, the last documents would dominate the final weights.
            chunk_indices.shuffle(&mut rng);
            for round in chunk_indices.chunks(replica_count) {
                let progress = completed as f32 / total as f32;
                let learning_rate = alpha + (config.min_alpha - alpha) * progress;
                let replicas = &mut replicas[..round.len()];
                for (replica, &chunk_index) in replicas.iter_mut().zip(round) {
                    self.read_chunk(chunk_index, &mut replica.chunk)?;
                }
                replicas.par_iter_mut().with_max_len(1).for_each(|replica| {
                    replica.train_chunk(weights, vocabulary, config, learning_rate);
                });
                let caches = Vec::from_iter(replicas.iter().map(|replica| &replica.row_cache));
                weights.merge_updates(&caches, learning_rate);
                completed += round.len() as u64;
                context.report_progress(Activity::TrainingVectors, completed, total)?;
            }
        }
        Ok(())
    }
}

/// With word2vec's default of 5 epochs, the vectors of a small corpus collapse to one direction.
fn choose_epochs(token_count: u64) -> usize {
    (1e4 / (token_count as f64).sqrt()).clamp(5.0, 100.0) as usize
}

/// word2vec's default minimum count of 5 would exclude most words of a small corpus.
fn choose_min_count(token_count: u64) -> u64 {
    match token_count {
        ..100_000 => 2,
        100_000..1_000_000 => 3,
        _ => 5,
    }
}
