//! Compares a fused operation's output and gradients with a reference and with finite differences.

use candle_core::{Result, Tensor, Var};
use lexsmith_ops::{AdamW, Backend, ForwardContext, ParamGroupOptions, Parameter};

use crate::tensors::{COMPOSED_BACKEND, assert_close, create_random_tensor, flatten_tensor};

/// A function of `(inputs, parameters, context)`.
pub type TensorFunction<'a> =
    &'a dyn Fn(&[Tensor], &[Parameter], &ForwardContext) -> Result<Tensor>;

/// The random arguments at which an operation is checked.
pub struct GradientCheck {
    input_count: usize,
    /// The inputs, followed by the parameters.
    arguments: Vec<Tensor>,
}

struct ForwardBackwardResult {
    output: Vec<f32>,
    loss: f32,
    /// The gradient of each argument.
    gradients: Vec<Vec<f32>>,
}

impl GradientCheck {
    pub fn new(input_shapes: &[&[usize]], parameter_shapes: &[&[usize]]) -> Self {
        let arguments = input_shapes
            .iter()
            .chain(parameter_shapes)
            .zip(1..)
            .map(|(shape, seed)| create_random_tensor(shape, seed));
        Self {
            input_count: input_shapes.len(),
            arguments: arguments.collect(),
        }
    }

    /// Compares `operation` on the fused backend with itself on the composed backend.
    pub fn compare_backends(&self, operation: TensorFunction) -> Result<()> {
        let (inputs, parameters) = self.arguments.split_at(self.input_count);
        let expected = run_forward_backward(operation, inputs, parameters, COMPOSED_BACKEND)?;
        self.assert_fused_matches(operation, &expected)
    }

    /// Compares `operation` with `reference`, which receives every argument as an input.
    pub fn compare_with_reference(
        &self,
        operation: TensorFunction,
        reference: TensorFunction,
    ) -> Result<()> {
        let expected = run_forward_backward(reference, &self.arguments, &[], COMPOSED_BACKEND)?;
        self.assert_fused_matches(operation, &expected)
    }

    fn assert_fused_matches(
        &self,
        operation: TensorFunction,
        expected: &ForwardBackwardResult,
    ) -> Result<()> {
        const STEP_SIZE: f64 = 4e-3;
        let run_fused = |arguments: &[Tensor]| {
            let (inputs, parameters) = arguments.split_at(self.input_count);
            run_forward_backward(operation, inputs, parameters, Backend::Fused)
        };
        let actual = run_fused(&self.arguments)?;
        assert_close(&actual.output, &expected.output, 1e-4);
        for (index, gradient) in actual.gradients.iter().enumerate() {
            assert!(
                gradient.iter().any(|&value| value != 0.0),
                "argument {index} has no gradient"
            );
            assert_close(gradient, &expected.gradients[index], 2e-4);

            let direction = create_random_tensor(self.arguments[index].dims(), 77);
            let compute_perturbed_loss = |step: f64| {
                let mut arguments = self.arguments.clone();
                arguments[index] = (&arguments[index] + (&direction * step)?)?;
                run_fused(&arguments).map(|result| result.loss)
            };
            let difference =
                compute_perturbed_loss(STEP_SIZE)? - compute_perturbed_loss(-STEP_SIZE)?;
            let numerical_derivative = difference / (2.0 * STEP_SIZE) as f32;
            let analytical_derivative = gradient
                .iter()
                .zip(flatten_tensor(&direction))
                .map(|(left, right)| left * right)
                .sum();
            assert_close(&[analytical_derivative], &[numerical_derivative], 1e-2);
        }
        Ok(())
    }
}

/// Runs `operation`, and differentiates a fixed random projection of its output.
fn run_forward_backward(
    operation: TensorFunction,
    inputs: &[Tensor],
    parameters: &[Tensor],
    backend: Backend,
) -> Result<ForwardBackwardResult> {
    let create_variable = |input| Var::from_tensor(input).map(Var::into_inner);
    let inputs: Vec<_> = inputs.iter().map(create_variable).collect::<Result<_>>()?;
    let parameters: Vec<_> = parameters
        .iter()
        .map(Parameter::new_trainable)
        .collect::<Result<_>>()?;
    let output = operation(
        &inputs,
        &parameters,
        &ForwardContext::new_training(backend.clone(), 5)?,
    )?;
    let loss = (&output * create_random_tensor(output.dims(), 99))?.sum_all()?;

    let options = ParamGroupOptions {
        learning_rate: 0.0,
        weight_decay: 0.0,
    };
    let groups = parameters
        .iter()
        .map(|parameter| (parameter.clone(), options));
    AdamW::new(backend, groups.collect())?.accumulate_gradients(&loss)?;
    // Copied now, because the second backward pass adds to the parameters' buffers again.
    let parameter_gradients: Vec<_> = parameters
        .iter()
        .filter_map(Parameter::gradient)
        .map(flatten_tensor)
        .collect();
    let gradient_store = loss.backward()?;
    let input_gradients = inputs
        .iter()
        .map(|input| flatten_tensor(gradient_store.get(input).expect("every input is used")));
    Ok(ForwardBackwardResult {
        output: flatten_tensor(&output),
        loss: loss.to_scalar()?,
        gradients: input_gradients.chain(parameter_gradients).collect(),
    })
}
