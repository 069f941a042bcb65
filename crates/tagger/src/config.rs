//! `model.json`: the architecture, sizes and entity types of a model.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use lexsmith_task::check_range;
use lexsmith_text::NORMALIZATION_VERSION;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ModelConfigError, Result};

pub(crate) const FORMAT_VERSION: u32 = 2;
/// The CRF's cost is quadratic in the number of entity types.
pub(crate) const MAX_ENTITY_TYPES: usize = 250;
const DEFAULT_WINDOW_SIZE: usize = 128;
const WINDOW_SIZE_RANGE: RangeInclusive<usize> = 10..=4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ModelConfig {
    #[serde(rename = "format")]
    pub format_version: u32,
    #[serde(rename = "normalisation")]
    pub normalization_version: u32,
    /// The entity types, sorted. A head identifies a type by its index here.
    #[serde(rename = "types")]
    pub entity_types: Vec<String>,
    /// The maximum number of tokens in a window, including `[CLS]` and `[SEP]`.
    #[serde(rename = "window")]
    pub window_size: usize,
    /// Whether runs of ASCII letters and of digits are tokenized as word pieces.
    #[serde(rename = "joins_latin")]
    pub uses_word_pieces: bool,
    pub encoder: EncoderConfig,
    pub adapter: Option<AdapterConfig>,
    /// Format 1 lacks this key, and always has a CRF.
    #[serde(default)]
    pub head: HeadKind,
}

/// The head that predicts entities from the encoder's hidden states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HeadKind {
    /// A conditional random field, which scores whole tag sequences.
    #[default]
    Crf,
    /// A softmax, which tags each token independently.
    Softmax,
    /// A BiLSTM layer followed by a conditional random field.
    BilstmCrf,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct EncoderConfig {
    #[serde(rename = "vocabulary")]
    pub vocabulary_size: usize,
    #[serde(rename = "width")]
    pub hidden_size: usize,
    #[serde(rename = "layers")]
    pub layer_count: usize,
    #[serde(rename = "epsilon")]
    pub layer_norm_epsilon: f32,
    #[serde(flatten)]
    pub architecture: EncoderArchitecture,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(tag = "family", rename_all = "lowercase")]
pub(crate) enum EncoderArchitecture {
    Bert(BertConfig),
    Bilstm,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BertConfig {
    #[serde(rename = "heads")]
    pub head_count: usize,
    #[serde(rename = "intermediate")]
    pub intermediate_size: usize,
    #[serde(rename = "positions")]
    pub position_count: usize,
    #[serde(rename = "segments")]
    pub segment_count: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct AdapterConfig {
    /// The number of encoder layers that precede the adapter.
    #[serde(rename = "after")]
    pub depth: usize,
    /// The dimension of the lexicon's word vectors.
    #[serde(rename = "dimension")]
    pub vector_dimension: usize,
    /// The number of entity types in the model's lexicon.
    #[serde(rename = "types")]
    pub type_count: usize,
    /// Whether this is the published adapter: shortest words first, no type or length features, and
    /// a LayerNorm after the residual sum.
    #[serde(rename = "as_in_papers")]
    pub is_paper_variant: bool,
}

impl ModelConfig {
    /// Creates the config of a model with a CRF head, no adapter and the default window size, or
    /// the largest that `encoder` supports if that is smaller.
    pub(crate) fn new(encoder: EncoderConfig, entity_types: Vec<String>) -> Self {
        let window_size = match encoder.architecture {
            EncoderArchitecture::Bert(bert) => DEFAULT_WINDOW_SIZE.min(bert.position_count),
            EncoderArchitecture::Bilstm => DEFAULT_WINDOW_SIZE,
        };
        Self {
            format_version: FORMAT_VERSION,
            normalization_version: NORMALIZATION_VERSION,
            entity_types,
            window_size,
            uses_word_pieces: encoder.is_bert(),
            encoder,
            adapter: None,
            head: HeadKind::default(),
        }
    }

    pub(crate) fn from_file(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|source| Error::from_corruption(path, source))?;
        check_versions(path, &bytes)?;
        let config: Self = serde_json::from_slice(&bytes)
            .map_err(|source| Error::from_corruption(path, source))?;
        config
            .validate()
            .map_err(|reason| Error::from_corruption(path, reason))?;
        Ok(config)
    }

    pub(crate) fn validate(&self) -> Result<(), ModelConfigError> {
        let EncoderConfig {
            hidden_size,
            layer_count,
            ..
        } = self.encoder;
        (hidden_size > 0).ok_or(ModelConfigError::ZeroHiddenSize)?;
        if let EncoderArchitecture::Bert(bert) = self.encoder.architecture {
            bert.validate(hidden_size, self.window_size)?;
        }
        let has_bilstm = !self.encoder.is_bert() || self.head == HeadKind::BilstmCrf;
        if has_bilstm && !hidden_size.is_multiple_of(2) {
            return Err(ModelConfigError::OddHiddenSize { hidden_size });
        }
        if self.entity_types.len() > MAX_ENTITY_TYPES {
            return Err(ModelConfigError::TooManyTypes {
                type_count: self.entity_types.len(),
                max: MAX_ENTITY_TYPES,
            });
        }
        if let Some(adapter) = self.adapter
            && adapter.depth > layer_count
        {
            return Err(ModelConfigError::AdapterLayerOutOfRange {
                adapter_layer: adapter.depth,
                layer_count,
            });
        }
        Ok(check_range("window", self.window_size, WINDOW_SIZE_RANGE)?)
    }
}

impl EncoderConfig {
    pub(crate) fn is_bert(self) -> bool {
        matches!(self.architecture, EncoderArchitecture::Bert(_))
    }
}

impl BertConfig {
    fn validate(self, hidden_size: usize, window_size: usize) -> Result<(), ModelConfigError> {
        if !hidden_size.is_multiple_of(self.head_count) {
            return Err(ModelConfigError::IndivisibleHiddenSize {
                hidden_size,
                head_count: self.head_count,
            });
        }
        if window_size > self.position_count {
            return Err(ModelConfigError::WindowExceedsPositions {
                window_size,
                position_count: self.position_count,
            });
        }
        (self.intermediate_size > 0).ok_or(ModelConfigError::ZeroIntermediateSize)
    }
}

/// Parses only the versions from `bytes`, because a newer format may have different keys.
fn check_versions(path: &Path, bytes: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct ModelVersions {
        format: u32,
        #[serde(rename = "normalisation")]
        normalization: u32,
    }
    let versions: ModelVersions =
        serde_json::from_slice(bytes).map_err(|source| Error::from_corruption(path, source))?;
    if versions.format > FORMAT_VERSION {
        return Err(Error::UnsupportedFormat {
            path: path.to_owned(),
            version: versions.format,
            max_version: FORMAT_VERSION,
        });
    }
    (versions.normalization <= NORMALIZATION_VERSION).ok_or_else(|| {
        Error::UnsupportedNormalization {
            path: path.to_owned(),
            version: versions.normalization,
            max_version: NORMALIZATION_VERSION,
        }
    })
}
