//! Loading of a pretrained BERT in Hugging Face's format.

mod bert_config;
mod download;
mod hub;
mod pickle;

use candle_core::Tensor;
use lexsmith_ops::{Backend, ForwardContext};
use lexsmith_task::TaskContext;

use self::bert_config::read_bert_config;
use self::hub::resolve_model_file;
use self::pickle::load_pickled_tensors;
use crate::config::{EncoderConfig, ModelConfig};
use crate::encoder::{TextEncoder, is_backbone_tensor};
use crate::error::{Error, Result};
use crate::model_io::{VOCABULARY_FILE, WEIGHTS_FILE};
use crate::parameters::{ParameterBuilder, ParameterOptions};
use crate::preprocessing::{Preprocessor, TokenVocabulary};
use crate::weights::{TensorMap, TensorStore, load_tensors};

/// A pretrained BERT.
pub struct PretrainedEncoder {
    pub(crate) config: EncoderConfig,
    pub(crate) vocabulary: TokenVocabulary,
    pub(crate) weights: TensorStore,
}

impl PretrainedEncoder {
    /// Opens `model`, which is a directory or a name on the Hugging Face Hub. Files that are not
    /// cached are downloaded, with progress in bytes.
    ///
    /// # Errors
    ///
    /// If a file is missing, corrupt or cannot be downloaded, if the model is not a standard BERT,
    /// or if a download is cancelled.
    pub fn open(model: &str, context: &TaskContext) -> Result<Self> {
        let resolve_file = |file_names: &[&str]| resolve_model_file(model, file_names, context);
        let config = read_bert_config(&resolve_file(&["config.json"])?)?;
        let vocabulary = TokenVocabulary::from_file(&resolve_file(&[VOCABULARY_FILE])?)?;
        let path = resolve_file(&[WEIGHTS_FILE, "pytorch_model.bin"])?;
        let tensors = if path.ends_with(WEIGHTS_FILE) {
            load_tensors(&path)?
        } else {
            load_pickled_tensors(&path).map_err(|reason| Error::from_corruption(&path, reason))?
        };
        let mut tensors = normalize_tensor_names(tensors);
        fuse_attention_projections(&mut tensors)?;
        Ok(Self {
            config,
            vocabulary,
            weights: TensorStore::from_tensors(&path, tensors),
        })
    }

    /// Returns the token ids of a short `text` and the final hidden state of each token, for
    /// comparison with another implementation of BERT.
    ///
    /// # Errors
    ///
    /// If a tensor is missing or has the wrong shape.
    pub fn compute_hidden_states(self, text: &str) -> Result<(Vec<u32>, Vec<Vec<f32>>)> {
        let preprocessor = Preprocessor {
            config: ModelConfig::new(self.config, Vec::new()),
            vocabulary: self.vocabulary,
            lexicon: None,
        };
        // The check covers the kernels that training uses, not the prepacked ones.
        let options = ParameterOptions::default();
        let builder = ParameterBuilder::new_training(&self.weights, Backend::Fused, options);
        let encoder = TextEncoder::new(&preprocessor.config, &builder)?;
        let inputs = preprocessor.encode_text(text, &[]).inputs;
        let batch = preprocessor.create_batch(&Vec::from_iter(&inputs), &[])?;
        let hidden_states =
            encoder.forward(&batch, &ForwardContext::new_inference(Backend::Fused))?;
        Ok((batch.token_ids, hidden_states.to_vec2()?))
    }
}

/// Removes the naming differences between checkpoints, and drops tensors outside the encoder.
fn normalize_tensor_names(tensors: TensorMap) -> TensorMap {
    let normalize_name = |name: &str| {
        name.trim_start_matches("bert.")
            .replace(".gamma", ".weight")
            .replace(".beta", ".bias")
    };
    tensors
        .into_iter()
        .map(|(name, tensor)| (normalize_name(&name), tensor))
        .filter(|(name, _)| is_backbone_tensor(name))
        .collect()
}

/// Concatenates each layer's query, key and value projections, which run faster as one product.
fn fuse_attention_projections(tensors: &mut TensorMap) -> Result<()> {
    let query_names: Vec<_> = tensors
        .keys()
        .filter(|name| name.contains(".query."))
        .cloned()
        .collect();
    for query_name in query_names {
        let projections = ["query", "key", "value"]
            .map(|projection| tensors.remove(&query_name.replace("query", projection)));
        if let [Some(query), Some(key), Some(value)] = projections {
            tensors.insert(
                query_name.replace("query", "query_key_value"),
                Tensor::cat(&[query, key, value], 0)?,
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::{assert_matches, fs};

    use super::*;
    use crate::fixture::{get_fixture_path, open_tiny_bert};

    const PICKLE_FILES: [&str; 2] = ["legacy.bin", "zipped.bin"];

    fn open_pickled_bert(pickle: &[u8]) -> Result<PretrainedEncoder> {
        let directory = tempfile::tempdir().unwrap();
        for file_name in ["config.json", VOCABULARY_FILE] {
            let source_path = get_fixture_path("bert").join(file_name);
            fs::copy(source_path, directory.path().join(file_name)).unwrap();
        }
        fs::write(directory.path().join("pytorch_model.bin"), pickle).unwrap();
        PretrainedEncoder::open(directory.path().to_str().unwrap(), &TaskContext::default())
    }

    #[test]
    fn open_reads_both_pickle_layouts() {
        let expected = open_tiny_bert().compute_hidden_states("主轴断裂").unwrap();
        for file_name in PICKLE_FILES {
            let bert = open_pickled_bert(&fs::read(get_fixture_path(file_name)).unwrap()).unwrap();
            let actual = bert.compute_hidden_states("主轴断裂").unwrap();
            assert_eq!(actual, expected, "{file_name}");
        }
    }

    #[test]
    fn open_rejects_truncated_pickle() {
        for file_name in PICKLE_FILES {
            let pickle = fs::read(get_fixture_path(file_name)).unwrap();
            for length in (0..pickle.len()).step_by(997) {
                assert_matches!(
                    open_pickled_bert(&pickle[..length]).err(),
                    Some(Error::CorruptFile { .. }),
                    "{file_name} truncated to {length} bytes"
                );
            }
        }
    }
}
