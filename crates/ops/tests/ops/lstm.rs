//! The LSTM kernel, against a recurrence composed of candle's operations.

use candle_core::{DType, Device, Result, Tensor};
use lexsmith_ops::BiLstm;

use crate::gradient_check::GradientCheck;

const HIDDEN_SIZE: usize = 5;
const LENGTHS: [usize; 4] = [3, 6, 1, 6];

/// Returns the hidden state after each of `token_gates`, the input projections of one sequence.
fn run_reference_lstm(
    token_gates: impl Iterator<Item = Result<Tensor>>,
    weight: &Tensor,
) -> Result<Vec<Tensor>> {
    let mut hidden_state = Tensor::zeros((1, HIDDEN_SIZE), DType::F32, &Device::Cpu)?;
    let mut cell_state = hidden_state.clone();
    let update_cell = |gates: Result<Tensor>| {
        let gates = (gates? + hidden_state.matmul(&weight.t()?)?)?.chunk(4, 1)?;
        let apply_sigmoid = |index: usize| (gates[index].neg()?.exp()? + 1.0)?.recip();
        cell_state =
            ((apply_sigmoid(1)? * &cell_state)? + (apply_sigmoid(0)? * gates[2].tanh()?)?)?;
        hidden_state = (apply_sigmoid(3)? * cell_state.tanh()?)?;
        Ok(hidden_state.clone())
    };
    token_gates.map(update_cell).collect()
}

fn run_reference_bilstm(gates: &Tensor, weights: &[Tensor]) -> Result<Tensor> {
    let select_gates = |token_index, direction: usize| {
        gates
            .narrow(0, token_index, 1)?
            .narrow(1, direction * 4 * HIDDEN_SIZE, 4 * HIDDEN_SIZE)
    };
    let (mut rows, mut start) = (Vec::new(), 0);
    for length in LENGTHS {
        let token_indices = start..start + length;
        let forward_gates = token_indices.clone().map(|index| select_gates(index, 0));
        let forward_states = run_reference_lstm(forward_gates, &weights[0])?;
        let backward_gates = token_indices.rev().map(|index| select_gates(index, 1));
        let backward_states = run_reference_lstm(backward_gates, &weights[1])?;
        for (forward_state, backward_state) in
            forward_states.iter().zip(backward_states.iter().rev())
        {
            rows.push(Tensor::cat(&[forward_state, backward_state], 1)?);
        }
        start += length;
    }
    Tensor::cat(&rows, 0)
}

#[test]
fn bilstm_matches_reference_recurrence() -> Result<()> {
    let weight_shape = [4 * HIDDEN_SIZE, HIDDEN_SIZE];
    GradientCheck::new(&[&[16, 8 * HIDDEN_SIZE]], &[&weight_shape, &weight_shape])
        .compare_with_reference(
            &|inputs, weights, context| {
                let weights = [weights[0].clone(), weights[1].clone()];
                BiLstm { weights }.forward(&inputs[0], &LENGTHS, context)
            },
            &|arguments, _, _| run_reference_bilstm(&arguments[0], &arguments[1..]),
        )
}
