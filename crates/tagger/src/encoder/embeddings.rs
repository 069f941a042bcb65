//! Token, position and segment embeddings.

use candle_core::Tensor;
use lexsmith_ops::{ForwardContext, LayerNorm, Parameter, apply_dropout, sum_embeddings};

use crate::config::{EncoderArchitecture, EncoderConfig};
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup};
use crate::preprocessing::PackedBatch;

pub(crate) const TOKEN_EMBEDDINGS_NAME: &str = "embeddings.word_embeddings.weight";

pub(super) struct InputEmbeddings {
    /// The token table, followed in BERT by the position and segment tables.
    tables: Vec<Parameter>,
    layer_norm: LayerNorm,
    dropout_rate: f32,
}

impl InputEmbeddings {
    pub(super) fn new(
        config: EncoderConfig,
        group: ParameterGroup,
        builder: &ParameterBuilder,
    ) -> Result<Self> {
        let scope = builder.create_scope("embeddings", group);
        let build_table = |kind: &str, row_count| {
            let name = format!("{kind}_embeddings.weight");
            scope.build_embedding_table(&name, row_count, config.hidden_size)
        };
        let mut tables = vec![build_table("word", config.vocabulary_size)?];
        if let EncoderArchitecture::Bert(bert) = config.architecture {
            tables.push(build_table("position", bert.position_count)?);
            tables.push(build_table("token_type", bert.segment_count)?);
        }
        Ok(Self {
            tables,
            layer_norm: scope.build_layer_norm("LayerNorm", config)?,
            dropout_rate: builder.dropout_rate(),
        })
    }

    pub(super) fn forward(&self, batch: &PackedBatch, context: &ForwardContext) -> Result<Tensor> {
        let segment_ids = vec![0; batch.token_ids.len()];
        let ids = [&*batch.token_ids, &batch.position_ids, &segment_ids];
        let lookups: Vec<_> = self.tables.iter().zip(ids).collect();
        let sum = sum_embeddings(&lookups, context)?;
        let normalized = self.layer_norm.forward(&sum, 0.0, None, context)?;
        Ok(apply_dropout(&normalized, self.dropout_rate, context)?)
    }
}
