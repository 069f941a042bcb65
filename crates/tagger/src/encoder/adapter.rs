//! The lexicon adapter: each token attends to the words that cover it.
//!
//! A word's features `x` are projected to `v = W2·tanh(W1·x + b1) + b2`. The projections are
//! weighted by bilinear attention, and their sum is added to the token's hidden state.

use candle_core::Tensor;
use lexsmith_ops::{
    Activation, ForwardContext, LayerNorm, Linear, apply_dropout, apply_word_attention,
};

use crate::config::{AdapterConfig, EncoderConfig};
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup, ParameterInit};
use crate::preprocessing::{PackedBatch, count_features, map_feature_indices};
use crate::weights::{TensorMap, reindex_tensor};

const DEFAULT_INIT: ParameterInit = ParameterInit::Normal(0.02);

pub(super) struct LexiconAdapter {
    depth: usize,
    feature_count: usize,
    hidden: Linear,
    output: Linear,
    attention: Linear,
    /// Only the paper variant has one.
    layer_norm: Option<LayerNorm>,
    dropout_rate: f32,
}

impl LexiconAdapter {
    pub(super) fn new(
        config: AdapterConfig,
        encoder: EncoderConfig,
        builder: &ParameterBuilder,
    ) -> Result<Self> {
        let scope = builder.create_scope("adapter", ParameterGroup::New);
        let (feature_count, hidden_size) = (count_features(config), encoder.hidden_size);
        let (hidden_init, output_init) = if config.is_paper_variant {
            (DEFAULT_INIT, DEFAULT_INIT)
        } else {
            // The features are a unit vector and one-hot flags, so `hidden` needs a larger standard
            // deviation. With `output` at zero, training starts from the unmodified encoder.
            (ParameterInit::Normal(0.3), ParameterInit::ZERO)
        };
        Ok(Self {
            depth: config.depth,
            feature_count,
            hidden: scope.build_linear("hidden", feature_count, hidden_size, hidden_init)?,
            output: scope.build_linear("output", hidden_size, hidden_size, output_init)?,
            attention: scope.build_linear_without_bias(
                "attention",
                hidden_size,
                hidden_size,
                DEFAULT_INIT,
            )?,
            layer_norm: config
                .is_paper_variant
                .then(|| scope.build_layer_norm("LayerNorm", encoder))
                .transpose()?,
            dropout_rate: builder.dropout_rate(),
        })
    }

    /// Returns the number of encoder layers that precede the adapter.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn forward(
        &self,
        input: &Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let features = &batch.lexicon_features;
        let row_count = features.matrix.len() / self.feature_count;
        let shape = (row_count, self.feature_count);
        let matrix = Tensor::from_slice(&features.matrix, shape, context.device())?;
        let hidden = self.hidden.forward(&matrix, Activation::Tanh, context)?;
        let words = self.output.forward(&hidden, Activation::None, context)?;
        let queries = self.attention.forward(input, Activation::None, context)?;
        let attended = apply_word_attention(&queries, &words, &features.word_slots, context)?;
        Ok(match &self.layer_norm {
            Some(norm) => norm.forward(&(input + attended)?, self.dropout_rate, None, context)?,
            None => (input + apply_dropout(&attended, self.dropout_rate, context)?)?,
        })
    }
}

/// Rearranges a trained adapter's `tensors` for a new list of lexicon types. `old_type_indices` has
/// the former index of each type, or `None` for a new type.
pub(crate) fn remap_lexicon_types(
    old_config: AdapterConfig,
    tensors: &mut TensorMap,
    old_type_indices: impl Iterator<Item = Option<usize>>,
) -> Result<()> {
    let columns = map_feature_indices(old_config, old_type_indices);
    let columns: Vec<_> = columns.into_iter().map(Some).collect();
    reindex_tensor(tensors, "adapter.hidden.weight", 1, &columns)
}
