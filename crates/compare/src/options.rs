//! The options of a comparison, and the training settings that they give each model.

use lexsmith_tagger::{DeviceKind, EncoderKind, HeadKind, TrainConfig, TrainingRecipe};

use crate::model_name::ModelKind;

/// Selects the models and their hyperparameters. `None` is the default of [`TrainConfig`].
#[derive(Clone, Debug, Default)]
pub struct CompareOptions {
    /// The models to compare. If empty, all that the given lexicons allow.
    pub models: Vec<ModelKind>,
    /// The seeds with which each model is trained. If empty, only 0.
    pub seeds: Vec<u64>,
    /// The adapter variant, and the default hyperparameters of every BERT model.
    pub recipe: TrainingRecipe,
    /// The name or the directory of a Hugging Face BERT.
    pub bert: Option<String>,
    /// The number of leading BERT layers to keep.
    pub layers: Option<usize>,
    /// The number of leading BERT layers that are not trained.
    pub freeze: Option<usize>,
    /// BERT's peak learning rate.
    pub learning_rate: Option<f32>,
    /// The number of epochs of every model.
    pub epochs: Option<usize>,
    /// The number of windows in a training step of every model.
    pub batch_size: Option<usize>,
    /// The device on which every model is trained.
    pub device: DeviceKind,
    /// Whether to keep each trained model in `models/` under the output directory.
    pub keep_models: bool,
}

impl CompareOptions {
    /// Returns the selected models without duplicates, in the order of [`ModelKind::ALL`].
    pub(crate) fn select_models(&self) -> impl Iterator<Item = ModelKind> {
        let kinds = ModelKind::ALL.into_iter();
        kinds.filter(|kind| self.models.is_empty() || self.models.contains(kind))
    }

    /// Returns at least one seed, without duplicates and in ascending order.
    pub(crate) fn select_seeds(&self) -> Vec<u64> {
        if self.seeds.is_empty() {
            return vec![0];
        }
        let mut seeds = self.seeds.clone();
        seeds.sort_unstable();
        seeds.dedup();
        seeds
    }

    /// Returns the training settings of `kind`, or `None` if it is not trained.
    pub(crate) fn create_train_config(&self, kind: ModelKind, seed: u64) -> Option<TrainConfig> {
        let (encoder, head) = match kind {
            ModelKind::Lexicon => return None,
            ModelKind::Bilstm => (EncoderKind::Bilstm, HeadKind::Softmax),
            ModelKind::BilstmCrf => (EncoderKind::Bilstm, HeadKind::Crf),
            ModelKind::Bert => (EncoderKind::Bert, HeadKind::Softmax),
            ModelKind::BertCrf | ModelKind::Adapter => (EncoderKind::Bert, HeadKind::Crf),
            ModelKind::BertBilstmCrf => (EncoderKind::Bert, HeadKind::BilstmCrf),
        };
        let base_config = TrainConfig {
            encoder,
            head,
            epochs: self.epochs,
            batch_size: self.batch_size,
            device: self.device,
            seed,
            ..TrainConfig::default()
        };
        Some(match encoder {
            EncoderKind::Bilstm => base_config,
            EncoderKind::Bert => TrainConfig {
                recipe: self.recipe,
                bert: self.bert.clone(),
                layers: self.layers,
                freeze: self.freeze,
                learning_rate: self.learning_rate,
                ..base_config
            },
        })
    }
}
