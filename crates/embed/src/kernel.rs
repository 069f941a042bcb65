//! The SGD step of word2vec with negative sampling, for one context window.
//!
//! All words of a window share its negative samples, so a step is three small matrix products.
//! `black_box` separates the stages: if the compiler optimizes them together, it narrows the
//! vectorized loops to suit the horizontal sums.

use std::array;
use std::cell::Cell;
use std::hint::black_box;
use std::ops::{Add, Mul};

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use crate::simd::{BLOCK_LANES, SimdBlock, add_scaled_lanes, update_row, zip_lanes};

/// The number of leading rows that [`run_cbow_step`] uses as scratch space.
pub const SCRATCH_ROW_COUNT: usize = 2;
/// The number of targets processed together. They and their deltas fill the AVX2 registers.
const TARGET_TILE_SIZE: usize = 6;
/// The number of inputs processed together. A much larger batch would overshoot.
const INPUT_TILE_SIZE: usize = 12;
const AVX2_LANES: usize = 8;

/// One value for each target of a tile, padded to an AVX2 register.
type TargetLanes = [f32; AVX2_LANES];

/// The row indices and the parameters of one SGD step.
pub struct TrainingWindow<'a> {
    /// The input rows of the context words.
    pub inputs: &'a [u32],
    /// The output row of the positive target, followed by those of the negative samples.
    pub targets: &'a [u32],
    pub blocks_per_row: usize,
    pub learning_rate: f32,
}

/// Updates `rows` with an SGD step in which each input predicts the target independently.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn run_skip_gram_step(rows: &mut [SimdBlock], window: &TrainingWindow<'_>) {
    let has_avx512 = target_cfg_f!(target_feature = "avx512f");
    for inputs in window.inputs.chunks(INPUT_TILE_SIZE) {
        train_input_tile(rows, inputs, window, has_avx512);
    }
}

/// Updates `rows` with an SGD step in which the mean of the inputs predicts the target.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn run_cbow_step(rows: &mut [SimdBlock], window: &TrainingWindow<'_>) {
    let has_avx512 = target_cfg_f!(target_feature = "avx512f");
    let (inputs, blocks_per_row) = (window.inputs, window.blocks_per_row);
    let to_offset = |input: u32| (input as usize - SCRATCH_ROW_COUNT) * blocks_per_row;
    let scale = 1.0 / inputs.len() as f32;

    let (mean, saved_mean, word_rows) = split_scratch_rows(rows, blocks_per_row);
    let first_row = &word_rows[to_offset(inputs[0])..];
    update_row(mean, first_row, |_, value| scale * value);
    for &input in &inputs[1..] {
        let row = &word_rows[to_offset(input)..];
        update_row(mean, row, |sum, value| sum + scale * value);
    }
    update_row(saved_mean, mean, |_, value| value);
    train_input_tile(rows, &[0], window, has_avx512);

    let (delta, saved_mean, word_rows) = split_scratch_rows(rows, blocks_per_row);
    update_row(delta, saved_mean, |new, old| new - old);
    for &input in inputs {
        let row = &mut word_rows[to_offset(input)..];
        update_row(row, delta, |value, delta| value + delta);
    }
}

/// Splits `rows` into the two scratch rows and the remaining rows.
#[inline(always)]
fn split_scratch_rows(
    rows: &mut [SimdBlock],
    blocks_per_row: usize,
) -> (&mut [SimdBlock], &mut [SimdBlock], &mut [SimdBlock]) {
    let (scratch_rows, word_rows) = rows.split_at_mut(SCRATCH_ROW_COUNT * blocks_per_row);
    let (first_row, second_row) = scratch_rows.split_at_mut(blocks_per_row);
    (first_row, second_row, word_rows)
}

/// Trains at most [`INPUT_TILE_SIZE`] `inputs` against all targets of `window`.
#[inline(always)]
fn train_input_tile(
    rows: &mut [SimdBlock],
    inputs: &[u32],
    window: &TrainingWindow<'_>,
    has_avx512: bool,
) {
    let positive = window.targets[0];
    for (tile_index, tile) in window.targets.chunks(TARGET_TILE_SIZE).enumerate() {
        // Padding lanes, and negative samples that equal the positive, get a learning rate of 0.
        let targets = array::from_fn(|lane| *tile.get(lane).unwrap_or(&positive));
        let (mut labels, mut learning_rates) = (TargetLanes::default(), TargetLanes::default());
        labels[0] = f32::from(tile_index == 0);
        for (lane, &target) in targets.iter().enumerate() {
            let is_active = target != positive || (tile_index, lane) == (0, 0);
            learning_rates[lane] = window.learning_rate * f32::from(is_active);
        }

        let mut gradients = [TargetLanes::default(); INPUT_TILE_SIZE];
        for (gradient, &input) in gradients.iter_mut().zip(inputs) {
            *gradient = compute_logits(rows, input, targets, window.blocks_per_row);
        }
        for (gradient, _) in gradients.iter_mut().zip(inputs) {
            let logits = *black_box(&mut *gradient);
            let errors = zip_lanes(labels, logits, |label, logit| {
                label - approximate_sigmoid(logit)
            });
            *gradient = zip_lanes(errors, learning_rates, |error, rate| error * rate);
        }
        let values = bytemuck::cast_slice_mut(rows);
        let column_count = window.blocks_per_row * BLOCK_LANES;
        let gradients = black_box(&gradients);
        if has_avx512 {
            apply_gradients::<BLOCK_LANES>(values, column_count, inputs, targets, gradients);
        } else {
            apply_gradients::<AVX2_LANES>(values, column_count, inputs, targets, gradients);
        }
    }
}

/// Computes the dot product of the row `input` with each of the rows `targets`.
#[inline(always)]
fn compute_logits(
    rows: &[SimdBlock],
    input: u32,
    targets: [u32; TARGET_TILE_SIZE],
    blocks_per_row: usize,
) -> TargetLanes {
    let get_row = |row: u32| &rows[row as usize * blocks_per_row..][..blocks_per_row];
    let input_row = get_row(input);
    let target_rows = [
        get_row(targets[0]),
        get_row(targets[1]),
        get_row(targets[2]),
        get_row(targets[3]),
        get_row(targets[4]),
        get_row(targets[5]),
    ];
    let mut sums = [[0.0; BLOCK_LANES]; TARGET_TILE_SIZE];
    for index in 0..blocks_per_row {
        for (sum, target_row) in sums.iter_mut().zip(target_rows) {
            let products = zip_lanes(input_row[index].0, target_row[index].0, f32::mul);
            *sum = zip_lanes(*sum, products, f32::add);
        }
    }
    let first_pair = add_adjacent_lanes(add_halves(sums[0]), add_halves(sums[1]));
    let second_pair = add_adjacent_lanes(add_halves(sums[2]), add_halves(sums[3]));
    let third_pair = add_adjacent_lanes(add_halves(sums[4]), add_halves(sums[5]));
    add_adjacent_lanes(
        add_adjacent_lanes(first_pair, second_pair),
        add_adjacent_lanes(third_pair, third_pair),
    )
}

/// Adds the upper half of `lanes` to the lower half.
#[inline(always)]
fn add_halves(lanes: [f32; BLOCK_LANES]) -> TargetLanes {
    let [low, high]: [TargetLanes; 2] = bytemuck::cast(black_box(lanes));
    black_box(zip_lanes(low, high, f32::add))
}

/// Returns the sums of adjacent lanes of `low`, followed by those of `high`.
#[inline(always)]
fn add_adjacent_lanes(low: TargetLanes, high: TargetLanes) -> TargetLanes {
    let even = [
        low[0], low[2], low[4], low[6], high[0], high[2], high[4], high[6],
    ];
    let odd = [
        low[1], low[3], low[5], low[7], high[1], high[3], high[5], high[7],
    ];
    zip_lanes(even, odd, f32::add)
}

/// Adds `gradients × targets` to the input rows, and `gradientsᵀ × inputs` to the target rows,
/// `LANES` columns at a time.
#[inline(always)]
fn apply_gradients<const LANES: usize>(
    values: &mut [f32],
    column_count: usize,
    inputs: &[u32],
    targets: [u32; TARGET_TILE_SIZE],
    gradients: &[TargetLanes],
) {
    // `Cell` permits aliasing, since a row can occur twice in `inputs` or `targets`.
    let cells = Cell::from_mut(values.as_chunks_mut::<LANES>().0).as_slice_of_cells();
    let cells_per_row = column_count / LANES;
    let get_row = |row: u32| &cells[row as usize * cells_per_row..][..cells_per_row];
    let target_rows = [
        get_row(targets[0]),
        get_row(targets[1]),
        get_row(targets[2]),
        get_row(targets[3]),
        get_row(targets[4]),
        get_row(targets[5]),
    ];
    for index in 0..cells_per_row {
        let mut target_values = [[0.0; LANES]; TARGET_TILE_SIZE];
        for (values, target_row) in target_values.iter_mut().zip(target_rows) {
            *values = target_row[index].get();
        }
        let mut target_deltas = [[0.0; LANES]; TARGET_TILE_SIZE];
        for (&input, gradient) in inputs.iter().zip(gradients) {
            let input_cell = &cells[input as usize * cells_per_row + index];
            let (old, mut new) = (input_cell.get(), input_cell.get());
            for target in 0..TARGET_TILE_SIZE {
                let scale = gradient[target];
                new = add_scaled_lanes(new, scale, target_values[target]);
                target_deltas[target] = add_scaled_lanes(target_deltas[target], scale, old);
            }
            input_cell.set(new);
        }
        for (target_row, delta) in target_rows.into_iter().zip(target_deltas) {
            target_row[index].set(zip_lanes(target_row[index].get(), delta, f32::add));
        }
    }
}

/// Approximates `exp(-logit)` as `(1 - logit / 256)^256`. The error of the result is below 0.001,
/// which is less than that of word2vec's lookup table.
#[inline(always)]
fn approximate_sigmoid(logit: f32) -> f32 {
    let base = 1.0 - logit.clamp(-16.0, 16.0) / 256.0;
    1.0 / (1.0 + (0..8).fold(base, |power, _| power * power))
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: TrainingWindow<'_> = TrainingWindow {
        inputs: &[2, 3],
        // More than one tile, and the positive target is also drawn as a negative sample.
        targets: &[4, 5, 6, 7, 4, 8, 9, 10, 11],
        blocks_per_row: 1,
        learning_rate: 0.01,
    };

    type RowValues = [f32; BLOCK_LANES];

    fn create_rows() -> Vec<SimdBlock> {
        Vec::from_fn(12, |row| {
            SimdBlock(array::from_fn(|lane| {
                ((row * (lane + 2)) as f32).sin() / 2.0
            }))
        })
    }

    /// Applies a scalar SGD step for `input` to the target `rows`, and returns the input's delta.
    fn run_reference_step(input: RowValues, rows: &mut [SimdBlock]) -> RowValues {
        let mut delta = RowValues::default();
        for (target, SimdBlock(initial)) in create_rows().into_iter().enumerate().skip(4) {
            let logit: f32 = zip_lanes(input, initial, f32::mul).iter().sum();
            let probability = 1.0 / (1.0 + (-logit).exp());
            let gradient = WINDOW.learning_rate * (f32::from(target == 4) - probability);
            rows[target].0 = add_scaled_lanes(rows[target].0, gradient, input);
            delta = add_scaled_lanes(delta, gradient, initial);
        }
        delta
    }

    fn assert_step_result(
        run_step: fn(&mut [SimdBlock], &TrainingWindow<'_>),
        expected: &[SimdBlock],
    ) {
        let mut actual = create_rows();
        run_step(&mut actual, &WINDOW);
        for (actual, expected) in actual.iter().zip(expected).skip(SCRATCH_ROW_COUNT) {
            let errors = zip_lanes(actual.0, expected.0, |left, right| (left - right).abs());
            assert!(errors.iter().all(|&error| error < 1e-4), "{errors:?}");
        }
    }

    #[test]
    fn skip_gram_step_matches_reference() {
        let mut expected = create_rows();
        for input in [2, 3] {
            let delta = run_reference_step(expected[input].0, &mut expected);
            expected[input].0 = add_scaled_lanes(expected[input].0, 1.0, delta);
        }
        assert_step_result(run_skip_gram_step, &expected);
    }

    #[test]
    fn cbow_step_matches_reference() {
        let mut expected = create_rows();
        let mean = zip_lanes(expected[2].0, expected[3].0, f32::midpoint);
        let delta = run_reference_step(mean, &mut expected);
        for input in [2, 3] {
            expected[input].0 = add_scaled_lanes(expected[input].0, 1.0, delta);
        }
        assert_step_result(run_cbow_step, &expected);
    }

    #[test]
    fn skip_gram_step_is_bit_identical_on_baseline_instruction_set() {
        let (mut dispatched, mut baseline) = (create_rows(), create_rows());
        run_skip_gram_step(&mut dispatched, &WINDOW);
        train_input_tile(&mut baseline, WINDOW.inputs, &WINDOW, false);
        let to_bits = bytemuck::cast_slice::<SimdBlock, u32>;
        assert_eq!(to_bits(&dispatched), to_bits(&baseline));
    }
}
