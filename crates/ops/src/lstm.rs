//! The recurrence of a bidirectional LSTM over packed sequences.

use std::cmp::Reverse;
use std::ops::Range;

use candle_core::{Device, Result, Tensor};
use multiversion::multiversion;
use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::{Sigmoid, Tanh};

use crate::autograd::record_operation;
use crate::forward_context::ForwardContext;
use crate::matmul::{add_product, add_weight_gradient, prepack_matrix, view_matrix};
use crate::packed_batch::check_packed_shape;
use crate::parameter::Parameter;
use crate::storage::borrow_values;

/// The recurrent part of a bidirectional LSTM.
///
/// It runs on the CPU with every backend: composed step by step, its backward pass in candle takes
/// quadratic time.
#[derive(Clone)]
pub struct BiLstm {
    /// The left-to-right and right-to-left recurrent weights, on the CPU. Each has the shape
    /// `(4 * hidden_size, hidden_size)`.
    pub weights: [Parameter; 2],
}

impl BiLstm {
    /// Returns each token's hidden states in both directions, concatenated.
    ///
    /// A row of `gates` is the token's input projection for the input, forget, candidate and output
    /// gates of each direction.
    ///
    /// # Errors
    ///
    /// If `lengths` contains 0, or does not sum to the row count of `gates`.
    pub fn forward(
        &self,
        gates: &Tensor,
        lengths: &[usize],
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let (token_count, width) = check_packed_shape(gates, lengths)?;
        let hidden_size = width / 8;
        let gates = gates.to_device(&Device::Cpu)?;
        let gate_rows = &*borrow_values(&gates)?;
        let run_direction = |(direction, weight): (usize, &Parameter)| {
            let layout = TimeMajorLayout::new(lengths, direction);
            let gates = layout.gather_rows(gate_rows, 4 * hidden_size);
            LstmActivations::from_recurrence(
                gates,
                layout,
                &borrow_values(weight.value())?,
                hidden_size,
            )
        };
        let directions: Vec<_> = self
            .weights
            .par_iter()
            .enumerate()
            .map(run_direction)
            .collect::<Result<_>>()?;
        let mut output = vec![0.0; token_count * 2 * hidden_size];
        for LstmActivations {
            layout,
            hidden_states,
            ..
        } in &directions
        {
            layout.scatter_rows(hidden_states, hidden_size, &mut output);
        }

        let weights = self.weights.clone();
        let backward = move |_: &[f32], output_gradient: &[f32]| {
            let backpropagate_direction =
                |(activations, weight): (&LstmActivations, &Parameter)| {
                    let hidden_gradient =
                        activations.layout.gather_rows(output_gradient, hidden_size);
                    activations.compute_gate_gradient(hidden_gradient, weight)
                };
            let direction_gradients: Vec<_> = directions
                .par_iter()
                .zip(&weights)
                .map(backpropagate_direction)
                .collect::<Result<_>>()?;
            let mut gate_gradient = vec![0.0; token_count * width];
            for (activations, gradient) in directions.iter().zip(direction_gradients) {
                activations
                    .layout
                    .scatter_rows(&gradient, 4 * hidden_size, &mut gate_gradient);
            }
            Ok(vec![gate_gradient])
        };
        let shape = (token_count, 2 * hidden_size);
        record_operation(context, &[&gates], output, shape, backward)?.to_device(context.device())
    }
}

/// The tokens of a batch, ordered by time step in one direction.
///
/// Within a step, sequences are sorted by decreasing length, so the unfinished ones are a prefix.
struct TimeMajorLayout {
    /// 0 for left to right, 1 for right to left.
    direction: usize,
    /// The index in the packed batch of each time-major row.
    token_indices: Vec<usize>,
    /// The time-major rows of each step.
    step_rows: Vec<Range<usize>>,
}

impl TimeMajorLayout {
    fn new(lengths: &[usize], direction: usize) -> Self {
        let mut sequences: Vec<_> = lengths
            .iter()
            .scan(0, |end, length| {
                *end += length;
                Some(*end - length..*end)
            })
            .collect();
        sequences.sort_by_key(|sequence| Reverse(sequence.len()));
        let take_token = if direction == 0 {
            Range::next
        } else {
            Range::next_back
        };
        let (mut token_indices, mut step_rows) = (Vec::new(), Vec::new());
        for _ in 0..lengths.iter().copied().max().unwrap_or(0) {
            let start = token_indices.len();
            token_indices.extend(sequences.iter_mut().map_while(take_token));
            step_rows.push(start..token_indices.len());
        }
        Self {
            direction,
            token_indices,
            step_rows,
        }
    }

    /// Returns this direction's `width` columns of `packed`, with the rows in time-major order.
    fn gather_rows(&self, packed: &[f32], width: usize) -> Vec<f32> {
        let mut time_major = Vec::with_capacity(self.token_indices.len() * width);
        for token_index in &self.token_indices {
            time_major
                .extend_from_slice(&packed[(2 * token_index + self.direction) * width..][..width]);
        }
        time_major
    }

    /// Copies `time_major` to this direction's `width` columns of `packed`.
    fn scatter_rows(&self, time_major: &[f32], width: usize, packed: &mut [f32]) {
        for (token_index, row) in self.token_indices.iter().zip(time_major.chunks(width)) {
            packed[(2 * token_index + self.direction) * width..][..width].copy_from_slice(row);
        }
    }

    /// Returns the rows at `step - 1` of the sequences that have a row at `step`.
    fn get_previous_rows(&self, step: usize) -> Option<Range<usize>> {
        let start = self.step_rows[step.checked_sub(1)?].start;
        Some(start..start + self.step_rows[step].len())
    }
}

fn to_element_range(rows: &Range<usize>, width: usize) -> Range<usize> {
    rows.start * width..rows.end * width
}

/// The activations of one direction, in time-major order.
struct LstmActivations {
    layout: TimeMajorLayout,
    hidden_size: usize,
    gates: Vec<f32>,
    cell_states: Vec<f32>,
    hidden_states: Vec<f32>,
}

impl LstmActivations {
    /// Runs the recurrence with the recurrent `weight` over `gates`, the input projections.
    fn from_recurrence(
        mut gates: Vec<f32>,
        layout: TimeMajorLayout,
        weight: &[f32],
        hidden_size: usize,
    ) -> Result<Self> {
        let weight = prepack_matrix(view_matrix(weight, hidden_size).transposed());
        let mut cell_states = vec![0.0; gates.len() / 4];
        let mut hidden_states = cell_states.clone();
        for (step, rows) in layout.step_rows.iter().enumerate() {
            let step_gates = &mut gates[to_element_range(rows, 4 * hidden_size)];
            let current = to_element_range(rows, hidden_size);
            if let Some(previous_rows) = layout.get_previous_rows(step) {
                let previous = to_element_range(&previous_rows, hidden_size);
                let previous_hidden = view_matrix(&hidden_states[previous.clone()], hidden_size);
                add_product(step_gates, previous_hidden, &weight)?;
                cell_states.copy_within(previous, current.start);
            }
            let states = cell_states[current.clone()]
                .chunks_mut(hidden_size)
                .zip(hidden_states[current].chunks_mut(hidden_size));
            for (gates, (cell_state, hidden_state)) in
                step_gates.chunks_mut(4 * hidden_size).zip(states)
            {
                update_cell(gates, cell_state, hidden_state);
            }
        }
        Ok(Self {
            layout,
            hidden_size,
            gates,
            cell_states,
            hidden_states,
        })
    }

    /// Backpropagates `hidden_gradient` through time. Accumulates the gradient of `weight`, and
    /// returns that of the input projections.
    fn compute_gate_gradient(
        &self,
        mut hidden_gradient: Vec<f32>,
        weight: &Parameter,
    ) -> Result<Vec<f32>> {
        let (layout, hidden_size) = (&self.layout, self.hidden_size);
        let prepacked_weight =
            prepack_matrix(view_matrix(&borrow_values(weight.value())?, hidden_size));
        let mut gate_gradient = self.gates.clone();
        let mut previous_hidden_states = vec![0.0; self.hidden_states.len()];
        let initial_cells = vec![0.0; layout.step_rows.first().map_or(0, Range::len) * hidden_size];
        let (mut cell_gradient, mut cell_tanh) = (initial_cells.clone(), Vec::new());
        for (step, rows) in layout.step_rows.iter().enumerate().rev() {
            let step_gradient = &mut gate_gradient[to_element_range(rows, 4 * hidden_size)];
            let current = to_element_range(rows, hidden_size);
            let previous = layout
                .get_previous_rows(step)
                .map(|rows| to_element_range(&rows, hidden_size));
            let previous_cells = previous
                .clone()
                .map_or(&initial_cells[..], |previous| &self.cell_states[previous]);
            self.cell_states[current.clone()].clone_into(&mut cell_tanh);
            Tanh {}.map_mut(&mut cell_tanh);
            for (row_index, gates) in step_gradient.chunks_mut(4 * hidden_size).enumerate() {
                let row = row_index * hidden_size..(row_index + 1) * hidden_size;
                backpropagate_cell(
                    gates,
                    &mut cell_gradient[row.clone()],
                    &hidden_gradient[current.clone()][row.clone()],
                    &previous_cells[row.clone()],
                    &cell_tanh[row],
                );
            }
            if let Some(previous) = previous {
                previous_hidden_states[current]
                    .copy_from_slice(&self.hidden_states[previous.clone()]);
                let step_gradient = view_matrix(step_gradient, 4 * hidden_size);
                add_product(
                    &mut hidden_gradient[previous],
                    step_gradient,
                    &prepacked_weight,
                )?;
            }
        }
        weight.accumulate_gradient(|sum| {
            let input = view_matrix(&previous_hidden_states, hidden_size);
            add_weight_gradient(sum, &gate_gradient, 4 * hidden_size, input)
        })?;
        Ok(gate_gradient)
    }
}

/// Splits one token's `gates` into the input, forget, candidate and output gates.
#[inline(always)]
fn split_gates(gates: &mut [f32], hidden_size: usize) -> [&mut [f32]; 4] {
    let (input, remainder) = gates.split_at_mut(hidden_size);
    let (forget, remainder) = remainder.split_at_mut(hidden_size);
    let (candidate, output) = remainder.split_at_mut(hidden_size);
    [input, forget, candidate, &mut output[..hidden_size]]
}

/// Activates one token's `gates`, updates `cell_state` and writes `hidden_state`.
#[multiversion(targets = "simd")]
fn update_cell(gates: &mut [f32], cell_state: &mut [f32], hidden_state: &mut [f32]) {
    let hidden_size = cell_state.len();
    Sigmoid {}.map_mut(&mut gates[..2 * hidden_size]);
    let [input, forget, candidate, output] = split_gates(gates, hidden_size);
    let hidden_state = &mut hidden_state[..hidden_size];
    Tanh {}.map_mut(candidate);
    Sigmoid {}.map_mut(output);
    for index in 0..hidden_size {
        cell_state[index] = forget[index] * cell_state[index] + input[index] * candidate[index];
        hidden_state[index] = cell_state[index];
    }
    Tanh {}.map_mut(hidden_state);
    for index in 0..hidden_size {
        hidden_state[index] *= output[index];
    }
}

/// Replaces one token's activated `gates` with their pre-activation gradients, and `cell_gradient`
/// with the gradient of `previous_cell`. `cell_tanh` is the tanh of the token's cell state.
#[multiversion(targets = "simd")]
fn backpropagate_cell(
    gates: &mut [f32],
    cell_gradient: &mut [f32],
    hidden_gradient: &[f32],
    previous_cell: &[f32],
    cell_tanh: &[f32],
) {
    let hidden_size = cell_gradient.len();
    let [input_gate, forget_gate, candidate_gate, output_gate] = split_gates(gates, hidden_size);
    let hidden_gradient = &hidden_gradient[..hidden_size];
    let (previous_cell, cell_tanh) = (&previous_cell[..hidden_size], &cell_tanh[..hidden_size]);
    for index in 0..hidden_size {
        let (input, forget) = (input_gate[index], forget_gate[index]);
        let (candidate, output) = (candidate_gate[index], output_gate[index]);
        let gradient_from_hidden =
            hidden_gradient[index] * output * (1.0 - cell_tanh[index] * cell_tanh[index]);
        let total_gradient = cell_gradient[index] + gradient_from_hidden;
        input_gate[index] = total_gradient * candidate * input * (1.0 - input);
        forget_gate[index] = total_gradient * previous_cell[index] * forget * (1.0 - forget);
        candidate_gate[index] = total_gradient * input * (1.0 - candidate * candidate);
        output_gate[index] = hidden_gradient[index] * cell_tanh[index] * output * (1.0 - output);
        cell_gradient[index] = total_gradient * forget;
    }
}
