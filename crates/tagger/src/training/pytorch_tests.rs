//! Comparison of the forward pass, the gradients and the optimizer with PyTorch's, which
//! `tests/peers/make_fixture.py` has recorded.

use candle_core::{Device, Tensor};
use lexsmith_ops::{AdamW, Backend, ForwardContext, ParamGroupOptions};

use crate::error::Result;
use crate::fixture::{create_tiny_model, get_fixture_path, read_fixture_data};
use crate::heads::WindowTarget;
use crate::inference::Tagger;
use crate::parameters::{NamedParameter, ParameterBuilder, ParameterOptions};
use crate::preprocessing::PackedBatch;
use crate::weights::TensorStore;

const TOLERANCE: f32 = 1e-4;

fn assert_tensor_close(actual: &Tensor, expected: &TensorStore, name: &str) -> Result<()> {
    let errors = (actual - expected.get_tensor(name)?)?.abs()?;
    let errors = errors.flatten_all()?.to_vec1::<f32>()?;
    assert!(
        errors.iter().all(|&error| error <= TOLERANCE),
        "{name} has the absolute errors {errors:?}"
    );
    Ok(())
}

fn assert_gradients_close(parameters: &[NamedParameter], expected: &TensorStore) -> Result<()> {
    for NamedParameter {
        name, parameter, ..
    } in parameters
    {
        let gradient = parameter.gradient().expect("no parameter is frozen");
        let norm = gradient.abs()?.sum_all()?.to_scalar::<f32>()?;
        assert!(norm > 0.0, "{name} has no gradient");
        assert_tensor_close(gradient, expected, &format!("gradient/{name}"))?;
    }
    Ok(())
}

fn create_batch(tagger: &Tagger, texts: &[&str]) -> Result<PackedBatch> {
    let inputs: Vec<_> = texts
        .iter()
        .flat_map(|text| tagger.preprocessor.encode_text(text, &[]).inputs)
        .collect();
    tagger
        .preprocessor
        .create_batch(&Vec::from_iter(&inputs), &[])
}

fn compute_logits(
    tagger: &Tagger,
    batch: &PackedBatch,
    context: &ForwardContext,
) -> Result<Tensor> {
    let hidden_states = tagger.encoder.forward(batch, context)?;
    tagger.head.forward(hidden_states, batch, context)
}

fn create_optimizer(parameters: &[NamedParameter], backend: Backend) -> Result<AdamW> {
    let parameters = parameters.iter().map(|named| {
        let options = ParamGroupOptions {
            learning_rate: 1e-3,
            weight_decay: if named.has_weight_decay { 0.5 } else { 0.0 },
        };
        (named.parameter.clone(), options)
    });
    Ok(AdamW::new(backend, parameters.collect())?)
}

fn assert_matches_pytorch(recipe: &str, backend: Backend) -> Result<()> {
    let expected = TensorStore::open(&get_fixture_path(&format!("{recipe}.safetensors")))?;
    let data = read_fixture_data();
    let (preprocessor, weights) = create_tiny_model(data.build_lexicon(), recipe == "paper");
    let builder =
        ParameterBuilder::new_training(&weights, backend.clone(), ParameterOptions::default());
    let tagger = Tagger::new(preprocessor, &builder)?;
    let parameters = builder.into_parameters();
    for named in &parameters {
        if !weights.contains(&named.name) {
            let initial_value = expected.get_tensor(&format!("start/{}", named.name))?;
            named.parameter.value().slice_set(&initial_value, 0, 0)?;
        }
    }
    let mut optimizer = create_optimizer(&parameters, backend.clone())?;

    let texts = Vec::from_iter(data.texts.iter().map(|(text, _)| text.as_str()));
    let batch = create_batch(&tagger, &texts)?;
    let targets = Vec::from_iter(data.texts.iter().map(|(_, tags)| WindowTarget {
        labels: Some(tags.clone()),
        teacher_logits: None,
    }));
    let targets = Vec::from_iter(&targets);
    let context = ForwardContext::new_inference(backend.clone());
    let logits = compute_logits(&tagger, &batch, &context)?;
    assert_tensor_close(&logits, &expected, "emissions")?;

    for step in 0..3 {
        let context = ForwardContext::new_training(backend.clone(), step)?;
        let logits = compute_logits(&tagger, &batch, &context)?;
        let loss = tagger.head.compute_loss(&logits, &targets, &context)?;
        optimizer.accumulate_gradients(&loss)?;
        if step == 0 {
            assert_tensor_close(&loss, &expected, "loss")?;
            assert_gradients_close(&parameters, &expected)?;
        }
        optimizer.step(1.0, 0.05)?;
    }
    parameters.iter().try_for_each(|named| {
        let name = format!("end/{}", named.name);
        assert_tensor_close(named.parameter.value(), &expected, &name)
    })
}

#[test]
fn default_recipe_matches_pytorch() -> Result<()> {
    assert_matches_pytorch("default", Backend::Fused)
}

#[test]
fn paper_recipe_matches_pytorch() -> Result<()> {
    assert_matches_pytorch("paper", Backend::Fused)
}

#[test]
fn composed_backend_matches_pytorch() -> Result<()> {
    assert_matches_pytorch("default", Backend::Composed(Device::Cpu))?;
    assert_matches_pytorch("paper", Backend::Composed(Device::Cpu))
}

#[test]
fn untrained_adapter_does_not_change_logits() -> Result<()> {
    let compute_initial_logits = |has_adapter: bool| -> Result<Vec<Vec<f32>>> {
        let (mut preprocessor, weights) =
            create_tiny_model(read_fixture_data().build_lexicon(), false);
        if !has_adapter {
            preprocessor.config.adapter = None;
        }
        let builder =
            ParameterBuilder::new_training(&weights, Backend::Fused, ParameterOptions::default());
        let tagger = Tagger::new(preprocessor, &builder)?;
        let batch = create_batch(&tagger, &["齿轮啮合不当"])?;
        let context = ForwardContext::new_inference(Backend::Fused);
        Ok(compute_logits(&tagger, &batch, &context)?.to_vec2()?)
    };
    assert_eq!(
        compute_initial_logits(true)?,
        compute_initial_logits(false)?
    );
    Ok(())
}
