//! Parsing of a pretrained model's `config.json`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::config::{BertConfig, EncoderArchitecture, EncoderConfig};
use crate::error::{Error, Result};

const DEFAULT_LAYER_NORM_EPSILON: f32 = 1e-12;

/// The keys of `config.json` that the encoder depends on. Older files omit the optional ones.
#[derive(Deserialize)]
struct HuggingFaceConfig {
    model_type: Option<String>,
    hidden_act: Option<String>,
    position_embedding_type: Option<String>,
    layer_norm_eps: Option<f32>,
    vocab_size: usize,
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    intermediate_size: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
}

pub(super) fn read_bert_config(path: &Path) -> Result<EncoderConfig> {
    let bytes = fs::read(path).map_err(|source| Error::from_corruption(path, source))?;
    let config: HuggingFaceConfig =
        serde_json::from_slice(&bytes).map_err(|source| Error::InvalidBertConfig {
            path: path.to_owned(),
            source,
        })?;
    for (key, actual, expected) in [
        ("model_type", config.model_type, "bert"),
        ("hidden_act", config.hidden_act, "gelu"),
        (
            "position_embedding_type",
            config.position_embedding_type,
            "absolute",
        ),
    ] {
        if let Some(actual) = actual
            && actual != expected
        {
            return Err(Error::UnsupportedBertVariant {
                path: path.to_owned(),
                key,
                actual,
                expected,
            });
        }
    }
    Ok(EncoderConfig {
        vocabulary_size: config.vocab_size,
        hidden_size: config.hidden_size,
        layer_count: config.num_hidden_layers,
        layer_norm_epsilon: config.layer_norm_eps.unwrap_or(DEFAULT_LAYER_NORM_EPSILON),
        architecture: EncoderArchitecture::Bert(BertConfig {
            head_count: config.num_attention_heads,
            intermediate_size: config.intermediate_size,
            position_count: config.max_position_embeddings,
            segment_count: config.type_vocab_size,
        }),
    })
}
