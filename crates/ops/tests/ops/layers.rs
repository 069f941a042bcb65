//! The operations that have both a fused and a composed form.

use candle_core::{DType, Device, Result, Tensor};
use lexsmith_ops::{
    Activation, Backend, ForwardContext, LayerNorm, Linear, Parameter, Precision, apply_dropout,
    apply_self_attention, apply_word_attention, sum_embeddings,
};

use crate::gradient_check::GradientCheck;
use crate::tensors::{assert_close, create_random_tensor, flatten_tensor};

const ACTIVATIONS: [Activation; 3] = [Activation::None, Activation::Gelu, Activation::Tanh];

#[test]
fn linear_matches_composed_backend() -> Result<()> {
    for activation in ACTIVATIONS {
        GradientCheck::new(&[&[70, 19]], &[&[37, 19], &[37]]).compare_backends(
            &|inputs, parameters, context| {
                Linear::new(parameters[0].clone(), Some(parameters[1].clone()))
                    .forward(&inputs[0], activation, context)
            },
        )?;
    }
    GradientCheck::new(&[&[1, 5]], &[&[3, 5]]).compare_backends(&|inputs, parameters, context| {
        Linear::new(parameters[0].clone(), None).forward(&inputs[0], Activation::None, context)
    })
}

#[test]
fn prepacked_linear_matches_reference_independently_of_batch() -> Result<()> {
    let weight = (create_random_tensor(&[45, 1100], 1) * 0.05)?;
    let bias = create_random_tensor(&[45], 2);
    let input = create_random_tensor(&[201, 1100], 3);
    let context = ForwardContext::new_inference(Backend::Fused);
    let reference = Linear::new(
        Parameter::new_frozen(weight.clone()),
        Some(Parameter::new_frozen(bias.clone())),
    );
    let (weight, bias) = (flatten_tensor(&weight), flatten_tensor(&bias));
    for (precision, tolerance) in [(Precision::F32, 1e-5), (Precision::Int8, 3e-2)] {
        let layer = Linear::new_prepacked(&weight, 1100, Some(&bias), precision);
        for activation in ACTIVATIONS {
            let actual = layer.forward(&input, activation, &context)?;
            let expected = reference.forward(&input, activation, &context)?;
            assert_close(
                &flatten_tensor(&actual),
                &flatten_tensor(&expected),
                tolerance,
            );

            let single_row = layer.forward(&input.narrow(0, 150, 1)?, activation, &context)?;
            assert_eq!(
                flatten_tensor(&single_row),
                flatten_tensor(&actual.narrow(0, 150, 1)?),
                "the output for row 150 depends on the other rows"
            );
        }
    }
    Ok(())
}

#[test]
fn int8_linear_neither_saturates_nor_divides_by_zero() -> Result<()> {
    let weight = [[1.0; 64], [-1.0; 64], [0.0; 64]].concat();
    let input = Tensor::new(&[[1f32; 64], [-1.0; 64], [0.0; 64]], &Device::Cpu)?;
    let layer = Linear::new_prepacked(&weight, 64, None, Precision::Int8);
    let output = layer.forward(
        &input,
        Activation::None,
        &ForwardContext::new_inference(Backend::Fused),
    )?;
    let expected = [64.0, -64.0, 0.0, -64.0, 64.0, 0.0, 0.0, 0.0, 0.0];
    assert_close(&flatten_tensor(&output), &expected, 1e-5);
    Ok(())
}

#[test]
fn layer_norm_matches_composed_backend() -> Result<()> {
    let shape: &[usize] = &[70, 41];
    for (input_shapes, dropout_rate) in [(&[shape, shape][..], 0.2), (&[shape], 0.0)] {
        GradientCheck::new(input_shapes, &[&[41], &[41]]).compare_backends(
            &|inputs, parameters, context| {
                let layer = LayerNorm {
                    weight: parameters[0].clone(),
                    bias: parameters[1].clone(),
                    epsilon: 1e-12,
                };
                layer.forward(&inputs[0], dropout_rate, inputs.get(1), context)
            },
        )?;
    }
    Ok(())
}

#[test]
fn self_attention_matches_composed_backend() -> Result<()> {
    for dropout_rate in [0.0, 0.2] {
        GradientCheck::new(&[&[27, 54]], &[]).compare_backends(&|inputs, _, context| {
            apply_self_attention(&inputs[0], &[7, 1, 19], 3, dropout_rate, context)
        })?;
    }
    Ok(())
}

#[test]
fn word_attention_matches_composed_backend() -> Result<()> {
    let slots = [
        [Some(0), Some(3), Some(1)],
        [None; 3],
        [Some(3), None, None],
        [Some(2), Some(0), None],
    ];
    GradientCheck::new(&[&[4, 9], &[5, 9]], &[]).compare_backends(&|inputs, _, context| {
        apply_word_attention(&inputs[0], &inputs[1], &slots, context)
    })
}

#[test]
fn sum_embeddings_matches_composed_backend() -> Result<()> {
    GradientCheck::new(&[], &[&[6, 5], &[3, 5]]).compare_backends(&|_, tables, context| {
        sum_embeddings(
            &[(&tables[0], &[4, 1, 4, 0]), (&tables[1], &[0, 1, 2, 0])],
            context,
        )
    })
}

#[test]
fn dropout_matches_composed_backend() -> Result<()> {
    GradientCheck::new(&[&[9, 11]], &[])
        .compare_backends(&|inputs, _, context| apply_dropout(&inputs[0], 0.3, context))
}

#[test]
fn dropout_samples_independent_masks_at_its_rate() -> Result<()> {
    let ones = Tensor::ones((200, 500), DType::F32, &Device::Cpu)?;
    let context = ForwardContext::new_training(Backend::Fused, 1)?;
    let first = apply_dropout(&ones, 0.3, &context)?;
    let second = apply_dropout(&ones, 0.3, &context)?;
    let compute_zero_ratio = |tensor: &Tensor| {
        flatten_tensor(tensor)
            .iter()
            .filter(|&&value| value == 0.0)
            .count() as f32
            / 1e5
    };
    assert_close(
        &[compute_zero_ratio(&first), first.mean_all()?.to_scalar()?],
        &[0.3, 1.0],
        0.01,
    );
    assert_close(&[compute_zero_ratio(&(first + second)?)], &[0.09], 0.01);
    Ok(())
}

#[test]
fn dropout_is_identity_in_inference() -> Result<()> {
    let ones = Tensor::ones((200, 500), DType::F32, &Device::Cpu)?;
    let output = apply_dropout(&ones, 0.3, &ForwardContext::new_inference(Backend::Fused))?;
    assert_eq!(flatten_tensor(&output), flatten_tensor(&ones));
    Ok(())
}
