//! The encoder, which maps a batch to one hidden state for each token. It is independent of heads.
//!
//! BERT's parameters keep their Hugging Face names.

mod adapter;
mod bilstm;
mod embeddings;
mod transformer;

use std::ops::Range;

use candle_core::Tensor;
use lexsmith_ops::ForwardContext;
use rayon::prelude::*;

use self::adapter::LexiconAdapter;
pub(crate) use self::adapter::remap_lexicon_types;
pub(crate) use self::bilstm::BiLstmLayer;
use self::embeddings::InputEmbeddings;
pub(crate) use self::embeddings::TOKEN_EMBEDDINGS_NAME;
use self::transformer::TransformerLayer;
use crate::config::{EncoderArchitecture, EncoderConfig, ModelConfig};
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup};
use crate::preprocessing::PackedBatch;

/// Returns whether the tensor `name` belongs to the embeddings or to a layer, and not to the
/// adapter or a head.
pub(crate) fn is_backbone_tensor(name: &str) -> bool {
    name.starts_with("embeddings.") || name.starts_with("encoder.")
}

/// Embeddings and a stack of layers, with an optional lexicon adapter between two of them.
pub(crate) struct TextEncoder {
    embeddings: InputEmbeddings,
    layers: Vec<EncoderLayer>,
    adapter: Option<LexiconAdapter>,
}

enum EncoderLayer {
    Transformer(Box<TransformerLayer>),
    BiLstm(Box<BiLstmLayer>),
}

impl TextEncoder {
    pub(crate) fn new(config: &ModelConfig, builder: &ParameterBuilder) -> Result<Self> {
        let embeddings_group = get_layer_group(config.encoder, 0, builder);
        let (embeddings, layers) = rayon::join(
            || InputEmbeddings::new(config.encoder, embeddings_group, builder),
            || {
                (0..config.encoder.layer_count)
                    .into_par_iter()
                    .map(|index| EncoderLayer::new(config.encoder, index, builder))
                    .collect::<Result<_>>()
            },
        );
        Ok(Self {
            embeddings: embeddings?,
            layers: layers?,
            adapter: config
                .adapter
                .map(|adapter| LexiconAdapter::new(adapter, config.encoder, builder))
                .transpose()?,
        })
    }

    /// Returns the final hidden state of each row of `batch`.
    pub(crate) fn forward(&self, batch: &PackedBatch, context: &ForwardContext) -> Result<Tensor> {
        self.forward_from_depth(0, self.embeddings.forward(batch, context)?, batch, context)
    }

    /// Returns the hidden states after the embeddings and the first `depth` layers.
    pub(crate) fn forward_to_depth(
        &self,
        depth: usize,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let hidden_states = self.embeddings.forward(batch, context)?;
        self.apply_layers(0..depth, hidden_states, batch, context)
    }

    /// Returns the final hidden states, given those from [`Self::forward_to_depth`].
    pub(crate) fn forward_from_depth(
        &self,
        depth: usize,
        hidden_states: Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let layer_count = self.layers.len();
        let hidden_states = self.apply_layers(depth..layer_count, hidden_states, batch, context)?;
        self.apply_adapter(layer_count, hidden_states, batch, context)
    }

    fn apply_layers(
        &self,
        indices: Range<usize>,
        mut hidden_states: Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let lengths = &batch.window_lengths;
        for index in indices {
            let input = self.apply_adapter(index, hidden_states, batch, context)?;
            hidden_states = match &self.layers[index] {
                EncoderLayer::Transformer(layer) => layer.forward(&input, lengths, context)?,
                EncoderLayer::BiLstm(layer) => layer.forward(&input, lengths, context)?,
            };
        }
        Ok(hidden_states)
    }

    /// Applies the adapter if it follows exactly `depth` layers.
    fn apply_adapter(
        &self,
        depth: usize,
        hidden_states: Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        match &self.adapter {
            Some(adapter) if adapter.depth() == depth => {
                adapter.forward(&hidden_states, batch, context)
            }
            _ => Ok(hidden_states),
        }
    }
}

impl EncoderLayer {
    fn new(config: EncoderConfig, index: usize, builder: &ParameterBuilder) -> Result<Self> {
        let prefix = format!("encoder.layer.{index}");
        Ok(match config.architecture {
            EncoderArchitecture::Bert(bert) => {
                let group = get_layer_group(config, index, builder);
                let layer = TransformerLayer::new(&prefix, config, bert, group, builder)?;
                Self::Transformer(Box::new(layer))
            }
            EncoderArchitecture::Bilstm => {
                Self::BiLstm(Box::new(BiLstmLayer::new(&prefix, config, builder)?))
            }
        })
    }
}

/// Returns the parameter group of the layer at `index`. The embeddings share that of layer 0.
fn get_layer_group(
    config: EncoderConfig,
    index: usize,
    builder: &ParameterBuilder,
) -> ParameterGroup {
    match config.architecture {
        EncoderArchitecture::Bert(_) if index < builder.frozen_layer_count() => {
            ParameterGroup::Frozen
        }
        EncoderArchitecture::Bert(_) => ParameterGroup::Pretrained,
        EncoderArchitecture::Bilstm => ParameterGroup::New,
    }
}
