//! Registration of a fused kernel's output and backward function in candle's autograd graph.

use std::sync::Mutex;

use candle_core::{CpuStorage, CustomOp3, Device, Error, Layout, Result, Shape, Tensor};

use crate::forward_context::ForwardContext;
use crate::storage::borrow_values;

/// The gradients of an operation's inputs, in input order. That of an untracked input may be empty.
pub(crate) type InputGradients = Vec<Vec<f32>>;

/// Wraps `output`, which a kernel computed from at most two `inputs`, in a tensor of `shape`.
///
/// In training, candle later calls `backward` with `(output, output_gradient)`. It returns the
/// gradients of `inputs`, and adds those of parameters directly to the optimizer's buffers:
/// returning them to candle would cost an allocation, a zero-fill and a sum for every weight.
pub(crate) fn record_operation(
    context: &ForwardContext,
    inputs: &[&Tensor],
    output: Vec<f32>,
    shape: impl Into<Shape>,
    backward: impl Fn(&[f32], &[f32]) -> Result<InputGradients> + Send + Sync + 'static,
) -> Result<Tensor> {
    let Some(placeholder) = context.placeholder_variable() else {
        return Tensor::from_vec(output, shape.into(), &Device::Cpu);
    };
    let get_input = |index| inputs.get(index).copied().unwrap_or(placeholder);
    let operation = FusedOperation {
        output: Mutex::new(output),
        shape: shape.into(),
        backward,
    };
    get_input(0).apply_op3(get_input(1), placeholder, operation)
}

/// A graph node whose forward result is already computed.
struct FusedOperation<B> {
    output: Mutex<Vec<f32>>,
    shape: Shape,
    backward: B,
}

impl<B: Fn(&[f32], &[f32]) -> Result<InputGradients>> CustomOp3 for FusedOperation<B> {
    fn name(&self) -> &'static str {
        "fused operation"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let mut output = self.output.lock().map_err(Error::msg)?;
        Ok((
            CpuStorage::F32(std::mem::take(&mut output)),
            self.shape.clone(),
        ))
    }

    fn bwd(
        &self,
        first_input: &Tensor,
        second_input: &Tensor,
        _placeholder: &Tensor,
        output: &Tensor,
        output_gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let output_gradient = output_gradient.contiguous()?;
        let mut input_gradients =
            (self.backward)(&borrow_values(output)?, &borrow_values(&output_gradient)?)?
                .into_iter();
        let mut take_gradient = |input: &Tensor| {
            let gradient = input_gradients.next().filter(|_| input.track_op());
            gradient
                .map(|values| Tensor::from_vec(values, input.shape(), &Device::Cpu))
                .transpose()
        };
        Ok((
            take_gradient(first_input)?,
            take_gradient(second_input)?,
            None,
        ))
    }
}
