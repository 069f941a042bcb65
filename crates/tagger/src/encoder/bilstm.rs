//! A bidirectional LSTM layer with a residual and a LayerNorm.

use candle_core::Tensor;
use lexsmith_ops::{Activation, BiLstm, ForwardContext, LayerNorm, Linear};

use crate::config::EncoderConfig;
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup, ParameterInit};

pub(crate) struct BiLstmLayer {
    input_projection: Linear,
    lstm: BiLstm,
    layer_norm: LayerNorm,
    dropout_rate: f32,
}

impl BiLstmLayer {
    pub(crate) fn new(
        prefix: &str,
        config: EncoderConfig,
        builder: &ParameterBuilder,
    ) -> Result<Self> {
        let scope = builder.create_scope(prefix, ParameterGroup::New);
        let hidden_size = config.hidden_size;
        let init = ParameterInit::Normal((3.0 * hidden_size as f32).sqrt().recip());
        let build_recurrent_weight = |name| {
            let shape = [2 * hidden_size, hidden_size / 2];
            scope.with_cpu_device().build_parameter(name, &shape, init)
        };
        Ok(Self {
            input_projection: scope.build_linear("gates", hidden_size, 4 * hidden_size, init)?,
            lstm: BiLstm {
                weights: [
                    build_recurrent_weight("forward.weight")?,
                    build_recurrent_weight("backward.weight")?,
                ],
            },
            layer_norm: scope.build_layer_norm("LayerNorm", config)?,
            dropout_rate: builder.dropout_rate(),
        })
    }

    pub(crate) fn forward(
        &self,
        input: &Tensor,
        window_lengths: &[usize],
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let gates = self
            .input_projection
            .forward(input, Activation::None, context)?;
        let output = self.lstm.forward(&gates, window_lengths, context)?;
        Ok(self
            .layer_norm
            .forward(&output, self.dropout_rate, Some(input), context)?)
    }
}
