//! The training settings, and the defaults that each recipe gives them.

use std::path::PathBuf;

use lexsmith_task::check_range;
use serde::{Deserialize, Serialize};

use crate::config::{HeadKind, ModelConfig};
use crate::device::DeviceKind;
use crate::error::TrainConfigError;

const DEFAULT_BERT: &str = "google-bert/bert-base-chinese";
const DEFAULT_BATCH_SIZE: usize = 16;
const MAX_EPOCHS: usize = 10_000;
const MAX_BILSTM_LAYERS: usize = 16;

/// The options of `lexsmith train`, which are also the keys of `[train]` in `lexicon.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrainConfig {
    /// The adapter variant and the default hyperparameters.
    pub recipe: TrainingRecipe,
    /// The encoder's architecture.
    pub encoder: EncoderKind,
    /// The head.
    pub head: HeadKind,
    /// The directory of a trained model to fine-tune. Its architecture is kept.
    pub from: Option<PathBuf>,
    /// The name or the directory of a Hugging Face BERT. Default: `google-bert/bert-base-chinese`.
    pub bert: Option<String>,
    /// The number of encoder layers. Default: all of BERT's, 4 with a teacher, or 2 for a BiLSTM.
    pub layers: Option<usize>,
    /// The number of leading BERT layers that are not trained. Their output is computed only once.
    pub freeze: Option<usize>,
    /// The number of layers before the adapter. Default: `freeze` but at least 1, or 0 for a
    /// BiLSTM.
    pub adapter_layer: Option<usize>,
    /// The number of epochs. The default depends on the size of the data.
    pub epochs: Option<usize>,
    /// The number of windows in a step. Default: 16.
    pub batch_size: Option<usize>,
    /// The encoder's peak learning rate. The other rates keep the recipe's ratio to it.
    pub learning_rate: Option<f32>,
    /// The seed of initialization, shuffling and dropout.
    pub seed: u64,
    /// The directory of a larger model to distil.
    pub teacher: Option<PathBuf>,
    /// The processor.
    pub device: DeviceKind,
}

/// An adapter variant with its hyperparameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TrainingRecipe {
    /// Typed and long terms have priority, and lexicon dropout prepares the model for overrides.
    #[default]
    Default,
    /// The published model with the published hyperparameters.
    Paper,
}

/// The architecture of the encoder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EncoderKind {
    /// A pretrained BERT.
    #[default]
    Bert,
    /// A small BiLSTM, which needs no download.
    Bilstm,
}

/// The peak learning rate of each parameter group.
#[derive(Clone, Copy)]
pub(super) struct LearningRates {
    pub pretrained: f32,
    pub new: f32,
    pub transitions: f32,
}

impl TrainConfig {
    /// Checks the constraints that do not depend on the data or on a pretrained model.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or two settings conflict.
    pub fn validate(&self) -> Result<(), TrainConfigError> {
        if self.from.is_some()
            && let Some(option) = self.find_architecture_option()
        {
            return Err(TrainConfigError::ConflictsWithFrom { option });
        }
        self.validate_ranges()?;
        let is_paper_recipe = self.recipe == TrainingRecipe::Paper;
        if self.encoder == EncoderKind::Bilstm
            && let Some(option) = find_first_set_option([
                ("--freeze", self.get_frozen_layer_count() > 0),
                ("--bert", self.bert.is_some()),
                ("--recipe paper", is_paper_recipe),
            ])
        {
            return Err(TrainConfigError::RequiresBert { option });
        }
        match self.teacher {
            Some(_) if self.bert.is_some() => Err(TrainConfigError::BertWithTeacher),
            Some(_) if is_paper_recipe => Err(TrainConfigError::PaperRecipeWithTeacher),
            _ => Ok(()),
        }
    }

    fn find_architecture_option(&self) -> Option<&'static str> {
        find_first_set_option([
            ("--recipe", self.recipe != TrainingRecipe::default()),
            ("--encoder", self.encoder != EncoderKind::default()),
            ("--head", self.head != HeadKind::default()),
            ("--bert", self.bert.is_some()),
            ("--layers", self.layers.is_some()),
            ("--adapter-layer", self.adapter_layer.is_some()),
            ("--teacher", self.teacher.is_some()),
        ])
    }

    fn validate_ranges(&self) -> Result<(), TrainConfigError> {
        for (option, count) in [("--layers", self.layers), ("--batch-size", self.batch_size)] {
            (count != Some(0)).ok_or(TrainConfigError::ZeroCount { option })?;
        }
        if let Some(epochs) = self.epochs {
            check_range("--epochs", epochs, 1..=MAX_EPOCHS)?;
        }
        if let (EncoderKind::Bilstm, Some(layer_count)) = (self.encoder, self.layers)
            && layer_count > MAX_BILSTM_LAYERS
        {
            return Err(TrainConfigError::TooManyBilstmLayers {
                layer_count,
                max: MAX_BILSTM_LAYERS,
            });
        }
        if let Some(learning_rate) = self.learning_rate
            && !(learning_rate.is_finite() && learning_rate > 0.0)
        {
            return Err(TrainConfigError::InvalidLearningRate { learning_rate });
        }
        Ok(())
    }

    /// Checks `freeze` and `adapter_layer` against an encoder of `layer_count` layers.
    pub(super) fn validate_depths(&self, layer_count: usize) -> Result<(), TrainConfigError> {
        let (frozen_layer_count, adapter_layer) =
            (self.get_frozen_layer_count(), self.get_adapter_depth());
        for (option, value) in [
            ("--freeze", frozen_layer_count),
            ("--adapter-layer", adapter_layer),
        ] {
            (value <= layer_count).ok_or(TrainConfigError::ExceedsLayerCount {
                option,
                value,
                layer_count,
            })?;
        }
        (adapter_layer >= frozen_layer_count).ok_or(TrainConfigError::AdapterBeforeFrozenLayer {
            adapter_layer,
            frozen_layer_count,
        })
    }

    /// Replaces the architecture settings with those of the `model` that is fine-tuned.
    pub(super) fn inherit_architecture(&mut self, model: &ModelConfig) {
        self.recipe = match model.adapter {
            Some(adapter) if adapter.is_paper_variant => TrainingRecipe::Paper,
            _ => TrainingRecipe::Default,
        };
        self.encoder = if model.encoder.is_bert() {
            EncoderKind::Bert
        } else {
            EncoderKind::Bilstm
        };
        self.head = model.head;
        self.adapter_layer = model.adapter.map(|adapter| adapter.depth);
    }

    pub(super) fn get_frozen_layer_count(&self) -> usize {
        self.freeze.unwrap_or(0)
    }

    pub(super) fn get_bert_name(&self) -> &str {
        self.bert.as_deref().unwrap_or(DEFAULT_BERT)
    }

    pub(super) fn get_batch_size(&self) -> usize {
        self.batch_size.unwrap_or(DEFAULT_BATCH_SIZE)
    }

    pub(super) fn get_adapter_depth(&self) -> usize {
        self.adapter_layer.unwrap_or(match self.encoder {
            EncoderKind::Bert => self.get_frozen_layer_count().max(1),
            EncoderKind::Bilstm => 0,
        })
    }

    pub(super) fn get_dropout_rate(&self) -> f32 {
        match (self.encoder, &self.teacher) {
            // Without pretraining or a teacher, a BiLSTM overfits quickly.
            (EncoderKind::Bilstm, None) => 0.3,
            _ => 0.1,
        }
    }

    pub(super) fn compute_learning_rates(&self, layer_count: usize) -> LearningRates {
        let trained_layer_count = layer_count - self.get_frozen_layer_count();
        let [pretrained, new, transitions] = match (self.recipe, self.encoder) {
            (TrainingRecipe::Paper, _) => [1e-5, 1e-4, 1e-4],
            (_, EncoderKind::Bilstm) => [3e-3, 3e-3, 2e-2],
            (_, EncoderKind::Bert) if self.teacher.is_some() => [2.5e-4, 1.25e-3, 5e-2],
            (_, EncoderKind::Bert) if trained_layer_count > 6 => [5e-5, 5e-4, 2e-2],
            (_, EncoderKind::Bert) => [1e-4, 5e-4, 2e-2],
        };
        let factor = self.learning_rate.map_or(1.0, |rate| rate / pretrained);
        LearningRates {
            pretrained: pretrained * factor,
            new: new * factor,
            transitions: transitions * factor,
        }
    }

    /// Returns `epochs`, or by default enough for `window_count` windows to reach a target number
    /// of steps.
    pub(super) fn compute_epoch_count(&self, window_count: usize) -> usize {
        let (target_steps, min_epochs, max_epochs) =
            match (self.recipe, self.encoder, &self.teacher) {
                (TrainingRecipe::Paper, ..) => (0, 20, 20),
                (_, EncoderKind::Bert, None) => (300, 3, 10),
                (_, EncoderKind::Bert, Some(_)) => (800, 2, 10),
                (_, EncoderKind::Bilstm, None) => (2000, 5, 40),
                (_, EncoderKind::Bilstm, Some(_)) => (6000, 5, 40),
            };
        let steps_per_epoch = window_count.div_ceil(self.get_batch_size()).max(1);
        let default = usize::div_ceil(target_steps, steps_per_epoch).clamp(min_epochs, max_epochs);
        self.epochs.unwrap_or(default)
    }
}

fn find_first_set_option<const N: usize>(
    options: [(&'static str, bool); N],
) -> Option<&'static str> {
    let mut options = options.into_iter();
    options.find_map(|(name, is_set)| is_set.then_some(name))
}

#[cfg(test)]
mod tests {
    use lexsmith_task::Message;
    use serde_json::json;

    use super::*;

    #[test]
    fn validate_reports_each_violation() {
        for (settings, expected_code) in [
            (
                json!({"from": "m", "layers": 1}),
                "config-conflicts-with-from",
            ),
            (json!({"batch_size": 0}), "config-zero-count"),
            (
                json!({"encoder": "bilstm", "layers": 17}),
                "config-too-many-bilstm-layers",
            ),
            (
                json!({"learning_rate": 0.0}),
                "config-invalid-learning-rate",
            ),
            (
                json!({"encoder": "bilstm", "freeze": 1}),
                "config-requires-bert",
            ),
            (
                json!({"teacher": "m", "bert": "b"}),
                "config-bert-with-teacher",
            ),
            (
                json!({"teacher": "m", "recipe": "paper"}),
                "config-paper-recipe-with-teacher",
            ),
            (json!({"epochs": 10_001}), "out-of-range"),
        ] {
            let config: TrainConfig = serde_json::from_value(settings).unwrap();
            let code = config.validate().unwrap_err().code();
            assert!(code.ends_with(expected_code), "{code}");
        }
        assert_eq!(TrainConfig::default().validate(), Ok(()));
    }
}
