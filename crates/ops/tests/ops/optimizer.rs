//! AdamW's sparse updates, state restoration and handling of non-finite gradients.

use candle_core::{Result, Tensor};
use lexsmith_ops::{
    Activation, AdamW, Backend, ForwardContext, Linear, ParamGroupOptions, Parameter,
    sum_embeddings,
};

use crate::tensors::{COMPOSED_BACKEND, assert_close, create_random_tensor, flatten_tensor};

/// The embedding ids of each step. They vary so that a step has rows with a gradient, rows with
/// only momentum, and rows that were never looked up.
const BATCHES: [&[u32]; 4] = [&[1, 4, 4], &[2], &[4, 0], &[2, 0]];

/// An embedding table followed by a linear layer.
struct TestModel {
    backend: Backend,
    table: Parameter,
    layer: Linear,
    optimizer: AdamW,
}

impl TestModel {
    fn new(backend: Backend) -> Result<Self> {
        let table = Parameter::new_trainable_embedding(&create_random_tensor(&[7, 150], 1))?;
        let weight = Parameter::new_trainable(&create_random_tensor(&[130, 150], 2))?;
        let create_options = |weight_decay| ParamGroupOptions {
            learning_rate: 0.01,
            weight_decay,
        };
        let optimizer = AdamW::new(
            backend.clone(),
            vec![
                (table.clone(), create_options(0.0)),
                (weight.clone(), create_options(0.1)),
            ],
        )?;
        Ok(Self {
            backend,
            table,
            layer: Linear::new(weight, None),
            optimizer,
        })
    }

    /// Applies one optimizer step, and returns the gradient norm.
    fn train_batch(&mut self, ids: &[u32], loss_scale: f64) -> Result<f32> {
        let context = ForwardContext::new_training(self.backend.clone(), 0)?;
        let embeddings = sum_embeddings(&[(&self.table, ids)], &context)?;
        let output = self
            .layer
            .forward(&embeddings, Activation::None, &context)?;
        let loss = (output.sqr()?.sum_all()? * loss_scale)?;
        self.optimizer.accumulate_gradients(&loss)?;
        self.optimizer.step(1.0, 100.0)
    }

    fn flatten_state(&self) -> Vec<f32> {
        self.optimizer
            .iter_state_tensors()
            .flat_map(flatten_tensor)
            .collect()
    }
}

#[test]
fn sparse_fused_step_matches_dense_composed_step() -> Result<()> {
    let mut fused = TestModel::new(Backend::Fused)?;
    let mut composed = TestModel::new(COMPOSED_BACKEND)?;
    for ids in BATCHES {
        assert_close(
            &[fused.train_batch(ids, 1.0)?],
            &[composed.train_batch(ids, 1.0)?],
            1e-4,
        );
    }
    assert_close(&fused.flatten_state(), &composed.flatten_state(), 1e-4);
    Ok(())
}

#[test]
fn restore_state_resumes_bit_identically() -> Result<()> {
    let mut original = TestModel::new(Backend::Fused)?;
    original.train_batch(BATCHES[0], 1.0)?;
    let checkpoint: Vec<Tensor> = original.optimizer.iter_state_tensors().cloned().collect();
    let mut resumed = TestModel::new(Backend::Fused)?;
    resumed
        .optimizer
        .restore_state(1, |index| Ok(checkpoint[index].clone()))?;
    for ids in &BATCHES[1..] {
        original.train_batch(ids, 1.0)?;
        resumed.train_batch(ids, 1.0)?;
    }
    assert_eq!(resumed.flatten_state(), original.flatten_state());
    Ok(())
}

#[test]
fn step_skips_update_on_non_finite_gradient() -> Result<()> {
    let mut model = TestModel::new(Backend::Fused)?;
    let initial_state = model.flatten_state();
    assert!(!model.train_batch(BATCHES[0], f64::INFINITY)?.is_finite());
    assert_eq!(model.flatten_state(), initial_state);
    Ok(())
}
