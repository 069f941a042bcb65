//! A BERT layer: self-attention and a feed-forward network, each with a residual and a LayerNorm.

use candle_core::Tensor;
use lexsmith_ops::{Activation, ForwardContext, LayerNorm, Linear, apply_self_attention};

use crate::config::{BertConfig, EncoderConfig};
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup, ParameterInit};

pub(super) struct TransformerLayer {
    head_count: usize,
    query_key_value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
    dropout_rate: f32,
}

impl TransformerLayer {
    pub(super) fn new(
        prefix: &str,
        config: EncoderConfig,
        bert: BertConfig,
        group: ParameterGroup,
        builder: &ParameterBuilder,
    ) -> Result<Self> {
        let scope = builder.create_scope(prefix, group);
        let (hidden_size, intermediate_size) = (config.hidden_size, bert.intermediate_size);
        // The weights are always pretrained, so the initializer is never sampled.
        let build_linear = |name, input_size, output_size| {
            scope.build_linear(name, input_size, output_size, ParameterInit::ZERO)
        };
        Ok(Self {
            head_count: bert.head_count,
            query_key_value: build_linear(
                "attention.self.query_key_value",
                hidden_size,
                3 * hidden_size,
            )?,
            attention_output: build_linear("attention.output.dense", hidden_size, hidden_size)?,
            attention_norm: scope.build_layer_norm("attention.output.LayerNorm", config)?,
            intermediate: build_linear("intermediate.dense", hidden_size, intermediate_size)?,
            output: build_linear("output.dense", intermediate_size, hidden_size)?,
            output_norm: scope.build_layer_norm("output.LayerNorm", config)?,
            dropout_rate: builder.dropout_rate(),
        })
    }

    pub(super) fn forward(
        &self,
        input: &Tensor,
        window_lengths: &[usize],
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let rate = self.dropout_rate;
        let projections = self
            .query_key_value
            .forward(input, Activation::None, context)?;
        let attended =
            apply_self_attention(&projections, window_lengths, self.head_count, rate, context)?;
        let attended = self
            .attention_output
            .forward(&attended, Activation::None, context)?;
        let attended = self
            .attention_norm
            .forward(&attended, rate, Some(input), context)?;
        let expanded = self
            .intermediate
            .forward(&attended, Activation::Gelu, context)?;
        let output = self.output.forward(&expanded, Activation::None, context)?;
        Ok(self
            .output_norm
            .forward(&output, rate, Some(&attended), context)?)
    }
}
