//! One optimization step.

use candle_core::Tensor;
use lexsmith_ops::{AdamW, Backend, ForwardContext, ParamGroupOptions};
use rand::RngExt;

use super::activation_cache::ActivationCache;
use super::config::{LearningRates, TrainConfig};
use super::example::{ExampleBuilder, TrainingExample};
use super::lexicon_dropout::LexiconDropout;
use crate::error::{Error, Result};
use crate::inference::Tagger;
use crate::parameters::{NamedParameter, ParameterBuilder, ParameterGroup, ParameterOptions};
use crate::preprocessing::{PackedBatch, Preprocessor, partition_windows};
use crate::random::create_rng;
use crate::weights::TensorStore;

const WEIGHT_DECAY: f32 = 0.01;
const MAX_GRADIENT_NORM: f32 = 1.0;
/// The tokens in a micro-batch of BERT on a CPU. Smaller micro-batches use less memory, but each
/// one packs every weight matrix again.
const CPU_BERT_MICRO_BATCH_TOKENS: usize = 800;
const DEFAULT_MICRO_BATCH_TOKENS: usize = 8192;

/// A model with trainable parameters, and their optimizer.
pub(super) struct ModelTrainer {
    pub tagger: Tagger,
    pub parameters: Vec<NamedParameter>,
    pub optimizer: AdamW,
    pub lexicon_dropout: Option<LexiconDropout>,
    pub activation_cache: Option<ActivationCache>,
    options: ParameterOptions,
}

impl ModelTrainer {
    /// Creates a trainer with no lexicon dropout and no activation cache.
    pub(super) fn new(
        config: &TrainConfig,
        preprocessor: Preprocessor,
        weights: TensorStore,
        backend: Backend,
    ) -> Result<Self> {
        let options = ParameterOptions {
            seed: config.seed,
            dropout_rate: config.get_dropout_rate(),
            frozen_layer_count: config.get_frozen_layer_count(),
        };
        let learning_rates = config.compute_learning_rates(preprocessor.config.encoder.layer_count);
        let builder = ParameterBuilder::new_training(&weights, backend.clone(), options);
        let tagger = Tagger::new(preprocessor, &builder)?;
        let parameters = builder.into_parameters();
        // The parameters are copies, so this reduces peak memory.
        drop(weights);
        Ok(Self {
            tagger,
            optimizer: create_optimizer(&parameters, learning_rates, backend)?,
            parameters,
            lexicon_dropout: None,
            activation_cache: None,
            options,
        })
    }

    pub(super) fn as_example_builder(&self) -> ExampleBuilder<'_> {
        ExampleBuilder {
            tagger: &self.tagger,
            lexicon_dropout: self.lexicon_dropout.as_ref(),
        }
    }

    /// Takes one step on the `examples` at `batch_indices`, with the peak learning rates multiplied
    /// by `rate_factor`. Returns the mean loss of those examples.
    pub(super) fn run_step(
        &mut self,
        examples: &[TrainingExample],
        batch_indices: &[usize],
        rate_factor: f32,
    ) -> Result<f32> {
        let step = self.optimizer.step_count() as usize + 1;
        let mut rng = create_rng(self.options.seed, format_args!("step {step}"));
        let batch_examples = batch_indices.iter().map(|&index| &examples[index]);
        let targets = Vec::from_iter(batch_examples.clone().map(|example| &example.target));
        let inputs = Vec::from_iter(batch_examples.map(|example| match &self.lexicon_dropout {
            Some(dropout) => {
                dropout.perturb_input(&example.input, &example.singleton_terms, &mut rng)
            }
            None => example.input.clone(),
        }));
        let inputs = Vec::from_iter(&inputs);

        let mut mean_loss = 0.0;
        for range in partition_windows(&inputs, self.get_micro_batch_tokens()) {
            let batch = self
                .tagger
                .preprocessor
                .create_batch(&inputs[range.clone()], &[])?;
            let context = ForwardContext::new_training(self.tagger.backend.clone(), rng.random())?;
            let hidden_states =
                self.run_encoder(&batch_indices[range.clone()], &batch, &context)?;
            let head = &self.tagger.head;
            let logits = head.forward(hidden_states, &batch, &context)?;
            let loss = head.compute_loss(&logits, &targets[range], &context)?;
            let loss = (loss / batch_indices.len() as f64)?;
            mean_loss += loss.to_scalar::<f32>()?;
            self.optimizer.accumulate_gradients(&loss)?;
        }
        mean_loss.is_finite().ok_or(Error::Diverged { step })?;
        let gradient_norm = self.optimizer.step(rate_factor, MAX_GRADIENT_NORM)?;
        gradient_norm.is_finite().ok_or(Error::Diverged { step })?;
        Ok(mean_loss)
    }

    fn run_encoder(
        &mut self,
        example_indices: &[usize],
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let encoder = &self.tagger.encoder;
        let Some(cache) = &mut self.activation_cache else {
            return encoder.forward(batch, context);
        };
        let frozen_states = cache.get_or_compute_states(example_indices, batch, &self.tagger)?;
        encoder.forward_from_depth(
            self.options.frozen_layer_count,
            frozen_states,
            batch,
            context,
        )
    }

    fn get_micro_batch_tokens(&self) -> usize {
        match self.tagger.backend {
            Backend::Fused if self.tagger.preprocessor.config.encoder.is_bert() => {
                CPU_BERT_MICRO_BATCH_TOKENS
            }
            _ => DEFAULT_MICRO_BATCH_TOKENS,
        }
    }
}

fn create_optimizer(
    parameters: &[NamedParameter],
    learning_rates: LearningRates,
    backend: Backend,
) -> Result<AdamW> {
    let trainable_parameters = parameters.iter().filter_map(|named| {
        let options = ParamGroupOptions {
            learning_rate: match named.group {
                ParameterGroup::Frozen => return None,
                ParameterGroup::Pretrained => learning_rates.pretrained,
                ParameterGroup::New => learning_rates.new,
                ParameterGroup::Transitions => learning_rates.transitions,
            },
            weight_decay: if named.has_weight_decay {
                WEIGHT_DECAY
            } else {
                0.0
            },
        };
        Some((named.parameter.clone(), options))
    });
    Ok(AdamW::new(backend, trainable_parameters.collect())?)
}

#[cfg(test)]
mod tests {
    use candle_core::Device;
    use lexsmith_task::TaskContext;

    use super::*;
    use crate::fixture::{annotate_text, get_fixture_path, read_fixture_data};
    use crate::training::config::EncoderKind;
    use crate::training::initialize::initialize_model;

    fn compute_step_losses(mut config: TrainConfig, backend: Backend) -> Result<Vec<f32>> {
        let train = ["齿轮啮合不当", "齿轮漏油"].map(|text| annotate_text(text, &[(0, 2, "FLN")]));
        let lexicon = Some(read_fixture_data().build_lexicon().into());
        let (preprocessor, weights) =
            initialize_model(&mut config, &train, lexicon, None, &TaskContext::default())?;
        let mut trainer = ModelTrainer::new(&config, preprocessor, weights, backend)?;
        let examples: Vec<_> = train
            .iter()
            .flat_map(|text| trainer.as_example_builder().build_examples(text, true))
            .collect();
        (0..3)
            .map(|_| trainer.run_step(&examples, &[0, 1], 0.1))
            .collect()
    }

    #[test]
    fn run_step_with_dropout_gives_same_loss_on_both_backends() -> Result<()> {
        let bert_config = TrainConfig {
            bert: Some(get_fixture_path("bert").display().to_string()),
            ..TrainConfig::default()
        };
        let bilstm_config = TrainConfig {
            encoder: EncoderKind::Bilstm,
            ..TrainConfig::default()
        };
        for config in [bert_config, bilstm_config] {
            let fused_losses = compute_step_losses(config.clone(), Backend::Fused)?;
            let composed_losses = compute_step_losses(config, Backend::Composed(Device::Cpu))?;
            for (fused, composed) in fused_losses.into_iter().zip(composed_losses) {
                assert!(
                    (fused - composed).abs() < 1e-3,
                    "fused: {fused}, composed: {composed}"
                );
            }
        }
        Ok(())
    }
}
