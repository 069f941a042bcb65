//! Attention from each token to the lexicon words that contain it.

use candle_core::{Result, Tensor};
use rayon::prelude::*;

use crate::autograd::{InputGradients, record_operation};
use crate::forward_context::ForwardContext;
use crate::simd::{ROWS_PER_BLOCK, add_scaled_vector, compute_dot_product};
use crate::softmax::{MASKED_SCORE, backpropagate_softmax, compute_composed_softmax};
use crate::storage::borrow_values;

/// The maximum number of words that a token attends to.
pub const MAX_WORDS_PER_TOKEN: usize = 3;

/// The row indices of the words that one token attends to.
pub type WordSlots = [Option<u32>; MAX_WORDS_PER_TOKEN];

/// The attention weight of each of a token's [`WordSlots`].
type SlotWeights = [f32; MAX_WORDS_PER_TOKEN];

/// Returns, for each token, the weighted mean of the rows of `words` that its `slots` select.
///
/// The weights are the softmax of those rows' dot products with the token's row of `queries`. The
/// output is zero for a token whose slots are all empty.
///
/// # Errors
///
/// If `slots` does not have one element per row of `queries`, or a word index is out of range.
pub fn apply_word_attention(
    queries: &Tensor,
    words: &Tensor,
    slots: &[WordSlots],
    context: &ForwardContext,
) -> Result<Tensor> {
    let (token_count, width) = queries.dims2()?;
    check_slots(slots, token_count, words.dim(0)?)?;
    if !context.is_fused() {
        return compute_composed_output(queries, words, slots);
    }
    let (query_rows, word_rows) = (&*borrow_values(queries)?, &*borrow_values(words)?);
    let attend_to_words = |(output, query, slots): (&mut [f32], &[f32], &WordSlots)| {
        let get_word = |word_index: u32| &word_rows[word_index as usize * width..][..width];
        let compute_score = |word_index| compute_dot_product(query, get_word(word_index));
        let scores = slots.map(|slot| slot.map_or(MASKED_SCORE, compute_score));
        let max_score = scores.into_iter().fold(MASKED_SCORE, f32::max);
        let exponentials = scores.map(|score| (score - max_score).exp());
        let weights = exponentials.map(|value| value / exponentials.iter().sum::<f32>());
        for (word_index, weight) in zip_occupied_slots(slots, weights) {
            add_scaled_vector(output, weight, get_word(word_index));
        }
        weights
    };
    let mut output = vec![0.0; token_count * width];
    let weights: Vec<_> = (
        output.par_chunks_mut(width),
        query_rows.par_chunks(width),
        slots,
    )
        .into_par_iter()
        .with_min_len(ROWS_PER_BLOCK)
        .map(attend_to_words)
        .collect();

    let saved = SavedWordAttention {
        queries: queries.clone(),
        words: words.clone(),
        slots: slots.to_vec(),
        weights,
        width,
    };
    let backward =
        move |_: &[f32], output_gradient: &[f32]| saved.compute_gradients(output_gradient);
    record_operation(
        context,
        &[queries, words],
        output,
        (token_count, width),
        backward,
    )
}

fn check_slots(slots: &[WordSlots], token_count: usize, word_count: usize) -> Result<()> {
    if slots.len() != token_count {
        candle_core::bail!(
            "`slots` has {} elements for {token_count} tokens",
            slots.len()
        );
    }
    let mut word_indices = slots.iter().flatten().flatten();
    if let Some(word_index) = word_indices.find(|&&index| index as usize >= word_count) {
        candle_core::bail!("word index {word_index} is out of range for {word_count} words");
    }
    Ok(())
}

/// Pairs the word index in each non-empty slot with the corresponding element of `items`.
fn zip_occupied_slots<T>(
    slots: &WordSlots,
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (u32, T)> {
    slots
        .iter()
        .zip(items)
        .filter_map(|(slot, item)| Some(((*slot)?, item)))
}

/// The inputs and the attention weights, saved for the backward pass.
struct SavedWordAttention {
    queries: Tensor,
    words: Tensor,
    slots: Vec<WordSlots>,
    weights: Vec<SlotWeights>,
    width: usize,
}

impl SavedWordAttention {
    /// Returns the gradients of `queries` and `words`.
    fn compute_gradients(&self, output_gradient: &[f32]) -> Result<InputGradients> {
        let (queries, words) = (
            &*borrow_values(&self.queries)?,
            &*borrow_values(&self.words)?,
        );
        let mut query_gradient = vec![0.0; queries.len()];
        let mut word_gradient = vec![0.0; words.len()];
        let get_row_range = |row_index: usize| row_index * self.width..(row_index + 1) * self.width;
        for (token_index, (slots, weights)) in self.slots.iter().zip(&self.weights).enumerate() {
            let query = &queries[get_row_range(token_index)];
            let query_gradient = &mut query_gradient[get_row_range(token_index)];
            let output_gradient = &output_gradient[get_row_range(token_index)];
            let compute_weight_gradient = |word_index: u32| {
                compute_dot_product(output_gradient, &words[get_row_range(word_index as usize)])
            };
            let mut score_gradients = slots.map(|slot| slot.map_or(0.0, compute_weight_gradient));
            backpropagate_softmax(&mut score_gradients, weights);
            for (word_index, (score_gradient, &weight)) in
                zip_occupied_slots(slots, score_gradients.into_iter().zip(weights))
            {
                let word = &words[get_row_range(word_index as usize)];
                let word_gradient = &mut word_gradient[get_row_range(word_index as usize)];
                add_scaled_vector(query_gradient, score_gradient, word);
                add_scaled_vector(word_gradient, score_gradient, query);
                add_scaled_vector(word_gradient, weight, output_gradient);
            }
        }
        Ok(vec![query_gradient, word_gradient])
    }
}

fn compute_composed_output(
    queries: &Tensor,
    words: &Tensor,
    slots: &[WordSlots],
) -> Result<Tensor> {
    let (token_count, width) = queries.dims2()?;
    let (slots, device) = (slots.as_flattened(), queries.device());
    let word_indices = Tensor::from_iter(slots.iter().map(|slot| slot.unwrap_or(0)), device)?;
    let is_occupied =
        Tensor::from_iter(slots.iter().map(|slot| f32::from(slot.is_some())), device)?
            .reshape((token_count, MAX_WORDS_PER_TOKEN))?;
    let selected_words =
        words
            .index_select(&word_indices, 0)?
            .reshape((token_count, MAX_WORDS_PER_TOKEN, width))?;
    let scores = selected_words
        .broadcast_mul(&queries.unsqueeze(1)?)?
        .sum(2)?;
    let additive_mask = ((1.0 - &is_occupied)? * f64::from(MASKED_SCORE))?;
    let weights = (compute_composed_softmax(&(scores + additive_mask)?)? * is_occupied)?;
    selected_words.broadcast_mul(&weights.unsqueeze(2)?)?.sum(1)
}
