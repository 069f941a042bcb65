//! One thread's work in a round: sequential word2vec on one chunk, with private copies of its rows.

use std::ops::Range;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::config::{EmbedConfig, EmbedModel};
use crate::kernel::{TrainingWindow, run_cbow_step, run_skip_gram_step};
use crate::row_cache::RowCache;
use crate::tokenized_corpus::LINE_BREAK_ID;
use crate::vocabulary::TrainingVocabulary;
use crate::weights::{WeightMatrix, to_input_row, to_output_row};

/// The number of windows that share each negative sample. Loading a row costs more than using it.
/// Tuned by how often a word's neighbours share a character with it, not on a similarity dataset.
const WINDOWS_PER_NEGATIVE: usize = 8;

/// A chunk of the corpus, and the weight rows as trained on it.
pub struct ModelReplica {
    /// The token ids of the current chunk.
    pub chunk: Vec<u32>,
    pub row_cache: RowCache,
    sampled_chunk: SampledChunk,
    rng: Xoshiro256PlusPlus,
}

/// The tokens of a chunk after subsampling, and its negative samples, as row indices.
#[derive(Default)]
struct SampledChunk {
    /// The output row of each token.
    output_rows: Vec<u32>,
    /// For each token, its input row followed by those of its subwords.
    input_rows: Vec<u32>,
    /// The start of each token's range of `input_rows`, followed by the end of the last range.
    input_offsets: Vec<usize>,
    /// The range of token positions of each line.
    lines: Vec<Range<usize>>,
    negative_rows: Vec<u32>,
}

impl ModelReplica {
    pub fn new(rng: Xoshiro256PlusPlus) -> Self {
        Self {
            chunk: Vec::new(),
            row_cache: RowCache::default(),
            sampled_chunk: SampledChunk::default(),
            rng,
        }
    }

    /// Copies the rows that `self.chunk` uses from `weights` to `self.row_cache`, and trains them.
    pub fn train_chunk(
        &mut self,
        weights: &WeightMatrix,
        vocabulary: &TrainingVocabulary<'_>,
        config: &EmbedConfig,
        learning_rate: f32,
    ) {
        let Self {
            chunk,
            row_cache,
            sampled_chunk: sampled,
            rng,
        } = self;
        sampled.sample_rows(chunk, vocabulary, config.negatives, rng);
        let requests = &mut [
            (&mut *sampled.output_rows, 1),
            (&mut *sampled.input_rows, 1),
            (&mut *sampled.negative_rows, WINDOWS_PER_NEGATIVE as u32),
        ];
        weights.fill_cache(row_cache, requests);

        let run_step = match config.model {
            EmbedModel::SkipGram => run_skip_gram_step,
            EmbedModel::Cbow => run_cbow_step,
        };
        let mut negative_groups = sampled.negative_rows.chunks(config.negatives).cycle();
        let (mut inputs, mut targets) = (Vec::new(), Vec::new());
        for line in sampled.lines.iter().filter(|line| line.len() > 1) {
            for (position, negatives) in line.clone().zip(&mut negative_groups) {
                let radius = rng.random_range(1..=config.window);
                let window_start = position.saturating_sub(radius).max(line.start);
                let window_end = (position + 1 + radius).min(line.end);
                inputs.clear();
                inputs.extend(sampled.get_input_rows(window_start..position));
                inputs.extend(sampled.get_input_rows(position + 1..window_end));
                targets.clear();
                targets.push(sampled.output_rows[position]);
                targets.extend(negatives);
                let window = TrainingWindow {
                    inputs: &inputs,
                    targets: &targets,
                    blocks_per_row: weights.blocks_per_row,
                    learning_rate,
                };
                run_step(&mut row_cache.blocks, &window);
            }
        }
    }
}

impl SampledChunk {
    /// Subsamples the tokens of `chunk`, and draws groups of `negative_count` negative samples.
    fn sample_rows(
        &mut self,
        chunk: &[u32],
        vocabulary: &TrainingVocabulary<'_>,
        negative_count: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) {
        self.output_rows.clear();
        self.input_rows.clear();
        self.input_offsets.splice(.., [0]);
        self.lines.clear();
        for line in chunk.split(|&token_id| token_id == LINE_BREAK_ID) {
            let line_start = self.output_rows.len();
            for &token_id in line {
                if let word_indices @ [target, ..] = vocabulary.subsample_token(token_id, rng) {
                    self.output_rows.push(to_output_row(*target));
                    self.input_rows
                        .extend(word_indices.iter().copied().map(to_input_row));
                    self.input_offsets.push(self.input_rows.len());
                }
            }
            self.lines.push(line_start..self.output_rows.len());
        }
        let sample_count = self.output_rows.len().div_ceil(WINDOWS_PER_NEGATIVE) * negative_count;
        let negative_rows =
            (0..sample_count).map(|_| to_output_row(vocabulary.sample_negative(rng)));
        self.negative_rows.splice(.., negative_rows);
    }

    /// Returns the input rows of the tokens at `positions`.
    fn get_input_rows(&self, positions: Range<usize>) -> &[u32] {
        &self.input_rows[self.input_offsets[positions.start]..self.input_offsets[positions.end]]
    }
}
