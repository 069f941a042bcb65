//! The sequence labelling head: a linear layer and a CRF over BIOES tags.
//!
//! The loss takes expected counts of tags and transitions. A labelled path and a teacher's
//! posterior are both such counts, so distillation needs no separate operation. A softmax head is a
//! CRF in which every transition is legal and has score zero.

mod bioes;
mod decoding;

use std::sync::Arc;

use candle_core::{DType, Device, Tensor};
use lexsmith_ops::{
    Activation, Backend, Crf, CrfScorer, ExpectedCounts, ForwardContext, Linear, Parameter,
    Precision, apply_dropout,
};
use lexsmith_text::{Entity, flatten_entities};
use rayon::prelude::*;

use self::decoding::{decode_by_argmax, decode_by_marginals};
use super::candidate::SpanCandidate;
use super::entity_head::{EntityHead, HEAD_PREFIX, ScoredText, WindowTarget};
use crate::config::{HeadKind, ModelConfig};
use crate::encoder::BiLstmLayer;
use crate::error::Result;
use crate::parameters::{ParameterBuilder, ParameterGroup, ParameterInit};
use crate::preprocessing::{EncodedText, LexiconStack, PackedBatch, to_token_span};
use crate::weights::{TensorMap, TensorStore, reindex_tensor};

const TRANSITIONS_NAME: &str = "crf.transitions";
/// The weight of the squared error between a student's and its teacher's emissions. Posteriors
/// carry little information at tokens where the teacher is confident, which are the majority.
const EMISSION_LOSS_WEIGHT: f64 = 0.05;
/// The weight of the labels in a target that also has a teacher's posterior.
const LABEL_WEIGHT: f32 = 0.5;

pub(super) struct CrfHead {
    entity_types: Vec<String>,
    is_softmax: bool,
    bilstm: Option<BiLstmLayer>,
    emissions: Linear,
    crf: Crf,
    dropout_rate: f32,
    /// In distillation, the teacher's CRF with its transitions divided by the temperature.
    teacher_scorer: Option<CrfScorer>,
}

impl CrfHead {
    pub(super) fn new(config: &ModelConfig, builder: &ParameterBuilder) -> Result<Self> {
        let (type_count, is_softmax) =
            (config.entity_types.len(), config.head == HeadKind::Softmax);
        let scope = builder.create_scope(HEAD_PREFIX, ParameterGroup::New);
        Ok(Self {
            entity_types: config.entity_types.clone(),
            is_softmax,
            bilstm: (config.head == HeadKind::BilstmCrf)
                .then(|| BiLstmLayer::new("head.bilstm", config.encoder, builder))
                .transpose()?,
            emissions: scope.with_full_precision().build_linear(
                "emissions",
                config.encoder.hidden_size,
                bioes::count_tags(type_count),
                ParameterInit::Normal(0.02),
            )?,
            crf: if is_softmax {
                build_softmax(type_count)?
            } else {
                build_crf(type_count, builder)?
            },
            dropout_rate: builder.dropout_rate(),
            teacher_scorer: None,
        })
    }

    fn count_tags(&self) -> usize {
        bioes::count_tags(self.entity_types.len())
    }

    /// Concatenates the emissions of the window cores. A text is decoded as one sequence, so an
    /// entity may cross the boundary between two windows.
    fn concatenate_emissions(&self, text: &ScoredText) -> Vec<f32> {
        let tag_count = self.count_tags();
        let mut emissions = Vec::with_capacity(text.encoded.tokens.len() * tag_count);
        for (window, logits) in text.encoded.windows.iter().zip(&text.window_logits) {
            let offset = (window.core.start - window.span.start) * tag_count;
            emissions.extend_from_slice(&logits[offset..][..window.core.len() * tag_count]);
        }
        emissions
    }

    fn compute_expected_counts(&self, target: &WindowTarget) -> Option<ExpectedCounts> {
        let path = target.labels.as_ref();
        let label_counts = path.map(|path| ExpectedCounts::from_path(path, self.count_tags()));
        let (Some(teacher), Some(emissions)) = (&self.teacher_scorer, &target.teacher_logits)
        else {
            return label_counts;
        };
        let (_, mut counts) = teacher.compute_posterior(emissions);
        if let Some(ExpectedCounts { tags, transitions }) = label_counts {
            let teacher_counts = counts.tags.iter_mut().chain(&mut counts.transitions);
            for (count, label_count) in teacher_counts.zip(tags.iter().chain(&transitions)) {
                *count += LABEL_WEIGHT * (label_count - *count);
            }
        }
        Some(counts)
    }
}

impl EntityHead for CrfHead {
    fn forward(
        &self,
        mut hidden_states: Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor> {
        if let Some(bilstm) = &self.bilstm {
            hidden_states = bilstm.forward(&hidden_states, &batch.window_lengths, context)?;
        }
        let input = apply_dropout(&hidden_states, self.dropout_rate, context)?;
        let emissions = self.emissions.forward(&input, Activation::None, context)?;
        let text_rows = Tensor::from_iter(batch.iter_text_rows(), context.device())?;
        Ok(emissions.index_select(&text_rows, 0)?)
    }

    fn count_logits(&self, token_count: usize) -> usize {
        token_count * self.count_tags()
    }

    fn decode_entities(
        &self,
        texts: &[ScoredText],
        lexicons: Option<LexiconStack<'_>>,
    ) -> Result<Vec<Vec<SpanCandidate>>> {
        let (scorer, type_count) = (self.crf.create_scorer()?, self.entity_types.len());
        let missing_term_ratio = lexicons.map_or(0.0, LexiconStack::get_missing_term_ratio);
        let decode_text = |text: &ScoredText| {
            let lattice = scorer.build_lattice(&self.concatenate_emissions(text));
            if self.is_softmax {
                return decode_by_argmax(&lattice, type_count);
            }
            decode_by_marginals(&lattice, type_count, missing_term_ratio, |candidate| {
                lexicons.is_some_and(|lexicons| candidate.is_new_term(&text.encoded, lexicons))
            })
        };
        Ok(texts.par_iter().map(decode_text).collect())
    }

    fn create_labels(&self, text: &EncodedText, entities: &[Entity]) -> Vec<Vec<usize>> {
        let token_entities = flatten_entities(entities.to_vec())
            .into_iter()
            .filter_map(|entity| {
                let char_span = text.text.to_normalized(entity.span)?;
                let type_index = self.entity_types.binary_search(&entity.label).ok()?;
                Some((to_token_span(&text.tokens, char_span), type_index))
            });
        let path = bioes::encode_entities(token_entities, text.tokens.len());
        let windows = text.windows.iter();
        windows
            .map(|window| path[window.span.range()].to_vec())
            .collect()
    }

    fn compute_loss(
        &self,
        logits: &Tensor,
        targets: &[&WindowTarget],
        context: &ForwardContext,
    ) -> Result<Tensor> {
        let counts: Vec<_> = targets
            .iter()
            .filter_map(|target| self.compute_expected_counts(target))
            .collect();
        let loss = self.crf.compute_loss(logits, &counts, context)?;
        if self.teacher_scorer.is_none() {
            return Ok(loss);
        }
        let teacher_logits = targets
            .iter()
            .flat_map(|target| target.teacher_logits.iter().flatten().copied())
            .collect();
        let teacher_logits = Tensor::from_vec(teacher_logits, logits.shape(), context.device())?;
        let squared_error = (logits - teacher_logits)?
            .sqr()?
            .sum_all()?
            .to_device(loss.device())?;
        Ok((loss + (squared_error * EMISSION_LOSS_WEIGHT)?)?)
    }

    fn load_teacher(&mut self, weights: &TensorStore, temperature: f32) -> Result<()> {
        let builder = ParameterBuilder::new_inference(weights, Backend::Fused, Precision::F32);
        let scorer = build_crf(self.entity_types.len(), &builder)?.create_scorer()?;
        self.teacher_scorer = Some(scorer.scale_transitions(temperature.recip()));
        Ok(())
    }
}

fn build_crf(type_count: usize, builder: &ParameterBuilder) -> Result<Crf> {
    let scope = builder.create_scope("crf", ParameterGroup::Transitions);
    let shape = [bioes::count_tags(type_count); 2];
    let transitions =
        scope
            .with_cpu_device()
            .build_parameter("transitions", &shape, ParameterInit::ZERO)?;
    Ok(Crf {
        transitions,
        constraints: Arc::new(bioes::create_constraints(type_count)),
    })
}

fn build_softmax(type_count: usize) -> Result<Crf> {
    let shape = [bioes::count_tags(type_count); 2];
    Ok(Crf {
        transitions: Parameter::new_frozen(Tensor::zeros(&shape, DType::F32, &Device::Cpu)?),
        constraints: Arc::new(bioes::create_empty_constraints(type_count)),
    })
}

/// Reindexes each tag axis of the head's `tensors`. The scores of a new type start at zero.
pub(super) fn remap_tags(
    tensors: &mut TensorMap,
    old_type_indices: &[Option<usize>],
) -> Result<()> {
    let old_tags = bioes::map_tags(old_type_indices);
    for (name, axis) in [
        ("head.emissions.weight", 0),
        ("head.emissions.bias", 0),
        (TRANSITIONS_NAME, 0),
        (TRANSITIONS_NAME, 1),
    ] {
        reindex_tensor(tensors, name, axis, &old_tags)?;
    }
    Ok(())
}
