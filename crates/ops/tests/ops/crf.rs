//! The CRF, against an enumeration of all paths.

use std::sync::Arc;

use candle_core::{Device, Result, Tensor};
use lexsmith_ops::{Crf, ExpectedCounts, Parameter, TransitionConstraints};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::gradient_check::GradientCheck;
use crate::tensors::{assert_close, create_random_tensor, flatten_tensor};

/// The tags are O, B, I and E.
const TAG_COUNT: usize = 4;
const PREDECESSORS: [[usize; 2]; TAG_COUNT] = [[0, 3], [0, 3], [1, 2], [1, 2]];

fn create_crf(transitions: Parameter) -> Crf {
    let constraints = TransitionConstraints {
        predecessors: PREDECESSORS.map(Vec::from).into(),
        can_start: vec![true, true, false, false],
        can_end: vec![true, false, false, true],
    };
    Crf {
        transitions,
        constraints: Arc::new(constraints),
    }
}

/// Enumerates the paths of `length` tags whose transitions are all legal.
fn enumerate_paths(length: usize) -> impl Iterator<Item = Vec<usize>> {
    let decode_path = move |path_index: usize| {
        Vec::from_fn(length, |index| {
            path_index / TAG_COUNT.pow(index as u32) % TAG_COUNT
        })
    };
    let is_legal = |path: &Vec<usize>| {
        path.array_windows()
            .all(|[source, target]| PREDECESSORS[*target].contains(source))
    };
    (0..TAG_COUNT.pow(length as u32))
        .map(decode_path)
        .filter(is_legal)
}

fn score_path(path: &[usize], emissions: &Tensor, transitions: &Tensor) -> Result<Tensor> {
    let counts = ExpectedCounts::from_path(path, TAG_COUNT);
    let sum_scores = |counts, scores: &Tensor| {
        (Tensor::from_vec(counts, scores.shape(), &Device::Cpu)? * scores)?.sum_all()
    };
    sum_scores(counts.tags, emissions)? + sum_scores(counts.transitions, transitions)?
}

#[test]
fn compute_loss_matches_path_enumeration() -> Result<()> {
    let gold_paths: [&[usize]; 3] = [&[0, 1, 2, 3], &[0], &[3, 1, 3]];
    let targets = gold_paths.map(|path| ExpectedCounts::from_path(path, TAG_COUNT));
    GradientCheck::new(&[&[8, TAG_COUNT]], &[&[TAG_COUNT, TAG_COUNT]]).compare_with_reference(
        &|inputs, parameters, context| {
            create_crf(parameters[0].clone()).compute_loss(&inputs[0], &targets, context)
        },
        &|arguments, _, _| {
            let (mut losses, mut start) = (Vec::new(), 0);
            for gold_path in gold_paths {
                let emissions = arguments[0].narrow(0, start, gold_path.len())?;
                let scores: Vec<_> = enumerate_paths(gold_path.len())
                    .map(|path| score_path(&path, &emissions, &arguments[1]))
                    .collect::<Result<_>>()?;
                let log_partition = Tensor::stack(&scores, 0)?.exp()?.sum_all()?.log()?;
                losses.push((log_partition - score_path(gold_path, &emissions, &arguments[1])?)?);
                start += gold_path.len();
            }
            Tensor::stack(&losses, 0)?.sum_all()
        },
    )
}

#[test]
fn compute_posterior_is_stable_on_long_sequence_with_large_scores() -> Result<()> {
    let transitions = Parameter::new_frozen(create_random_tensor(&[TAG_COUNT, TAG_COUNT], 1));
    let emissions = flatten_tensor(&(create_random_tensor(&[3000, TAG_COUNT], 2) * 40.0)?);
    let (log_partition, counts) = create_crf(transitions)
        .create_scorer()?
        .compute_posterior(&emissions);
    assert!(log_partition.is_finite());
    let row_sums: Vec<f32> = counts
        .tags
        .chunks(TAG_COUNT)
        .map(|row| row.iter().sum())
        .collect();
    assert_close(&row_sums, &[1.0; 3000], 1e-4);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn span_marginal_matches_path_enumeration(length in 3..6usize, seed: u64) {
        let emissions = create_random_tensor(&[length, TAG_COUNT], seed);
        let transitions = create_random_tensor(&[TAG_COUNT, TAG_COUNT], !seed);
        let compute_potential = |path: &Vec<usize>| {
            flatten_tensor(&score_path(path, &emissions, &transitions).unwrap())[0].exp()
        };
        let paths: Vec<_> = enumerate_paths(length)
            .filter(|path| path[0] < 2 && [0, 3].contains(&path[length - 1]))
            .collect();
        let partition: f32 = paths.iter().map(compute_potential).sum();
        let matching_paths = paths.iter().filter(|path| path[1..3] == [1, 3]);
        let expected = matching_paths.map(compute_potential).sum::<f32>() / partition;

        let scorer = create_crf(Parameter::new_frozen(transitions.clone())).create_scorer()?;
        let lattice = scorer.build_lattice(&flatten_tensor(&emissions));
        let span = lattice.extend_span(lattice.start_span(1, 1), 3).unwrap();
        assert_close(&[span.probability as f32], &[expected], 1e-5);
    }
}
