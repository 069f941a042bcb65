//! A model in memory: the preprocessor, the encoder and the head.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::{EntryId, Lexicon};
use lexsmith_ops::{Backend, ForwardContext, Precision};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::{Entity, Mention, remove_overlaps_by_length};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::metrics::Scores;
use crate::device::DeviceKind;
use crate::encoder::TextEncoder;
use crate::error::{Error, Result};
use crate::heads::{EntityHead, ScoredText, SpanCandidate, build_head};
use crate::model_io::{get_weights_path, read_preprocessor};
use crate::parameters::ParameterBuilder;
use crate::preprocessing::{
    EncodedText, LexiconOverride, LexiconStack, Preprocessor, VectorSource, WindowInput,
    partition_windows,
};
use crate::weights::TensorStore;

/// Small enough that the activations of a batch stay in the CPU's cache.
const CPU_BATCH_TOKENS: usize = 512;
const GPU_BATCH_TOKENS: usize = 8192;
const RECOMMENDED_BATCHES_PER_THREAD: usize = 32;
/// The number of texts for each thread between two progress reports of an evaluation.
const EVALUATION_TEXTS_PER_THREAD: usize = 64;

/// Entries of a model's own lexicon that are not matched during scoring.
pub type ExcludedEntries = FxHashSet<EntryId>;

/// How a trained model is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InferenceOptions {
    /// The precision of the linear layers on a CPU, by default int8. A GPU always uses f32.
    pub precision: Precision,
    /// The processor.
    pub device: DeviceKind,
}

impl Default for InferenceOptions {
    fn default() -> Self {
        Self {
            precision: Precision::Int8,
            device: DeviceKind::default(),
        }
    }
}

/// A trained model. It is immutable, so threads can share it and each use different lexicons.
pub struct Tagger {
    pub(crate) preprocessor: Preprocessor,
    pub(crate) encoder: TextEncoder,
    pub(crate) head: Box<dyn EntityHead>,
    pub(crate) backend: Backend,
}

impl Tagger {
    /// Opens the model in `directory`.
    ///
    /// # Errors
    ///
    /// If `directory` is not a model, if a file is corrupt or from a later release, or if the
    /// device is unavailable.
    pub fn open(directory: impl AsRef<Path>, options: InferenceOptions) -> Result<Self> {
        let preprocessor = read_preprocessor(directory.as_ref())?;
        let backend = options.device.create_backend()?;
        let weights = TensorStore::open(&get_weights_path(directory.as_ref()))?;
        let builder = ParameterBuilder::new_inference(&weights, backend, options.precision);
        Self::new(preprocessor, &builder)
    }

    pub(crate) fn new(preprocessor: Preprocessor, builder: &ParameterBuilder) -> Result<Self> {
        Ok(Self {
            encoder: TextEncoder::new(&preprocessor.config, builder)?,
            head: build_head(&preprocessor.config, builder)?,
            backend: builder.backend().clone(),
            preprocessor,
        })
    }

    /// Returns the entity types that the model predicts, sorted.
    pub fn entity_types(&self) -> &[String] {
        &self.preprocessor.config.entity_types
    }

    /// Returns the number of characters that one call of [`tag`](Self::tag) needs to use all
    /// threads.
    pub fn recommended_batch_chars(&self) -> usize {
        RECOMMENDED_BATCHES_PER_THREAD * self.get_batch_tokens() * rayon::current_num_threads()
    }

    /// Prepares `lexicon` to replace this model's own terms in [`tag`](Self::tag) and
    /// [`evaluate`](Self::evaluate).
    ///
    /// # Errors
    ///
    /// If the model was trained without a lexicon, or if the vectors of either lexicon are corrupt.
    pub fn prepare_lexicon(&self, lexicon: Lexicon) -> Result<LexiconOverride> {
        let base_lexicon = self.preprocessor.lexicon.as_ref().ok_or(Error::NoAdapter)?;
        LexiconOverride::new(lexicon, base_lexicon, self.entity_types())
    }

    /// Returns the entities of each of `texts`, in text order and with offsets into the original.
    /// The result for a text does not depend on the other texts.
    ///
    /// If `lexicons` is not empty, its terms replace the model's own, and the first lexicon that
    /// has a term determines its type and canonical form.
    ///
    /// This checks `context` for cancellation but reports no progress, because a caller that
    /// streams its input knows the total.
    ///
    /// # Errors
    ///
    /// If another tagger prepared one of `lexicons`, if a lexicon's vectors are corrupt, if the
    /// device fails, or on cancellation.
    pub fn tag(
        &self,
        texts: &[impl AsRef<str> + Sync],
        lexicons: &[Arc<LexiconOverride>],
        context: &TaskContext,
    ) -> Result<Vec<Vec<Mention>>> {
        self.tag_texts(texts, lexicons, &ExcludedEntries::default(), context)
    }

    /// Tags `texts` with `lexicons`, and scores the result against their annotations.
    ///
    /// # Errors
    ///
    /// As for [`tag`](Self::tag).
    pub fn evaluate(
        &self,
        texts: &[AnnotatedText],
        lexicons: &[Arc<LexiconOverride>],
        context: &TaskContext,
    ) -> Result<Scores> {
        let excluded_entries = ExcludedEntries::default();
        let predictions = self.predict_mentions(texts, lexicons, &excluded_entries, context)?;
        Ok(Scores::from_predictions(&predictions, texts))
    }

    /// Tags `texts` for an evaluation, and reports progress in texts.
    pub(crate) fn predict_mentions(
        &self,
        texts: &[AnnotatedText],
        lexicons: &[Arc<LexiconOverride>],
        excluded_entries: &ExcludedEntries,
        context: &TaskContext,
    ) -> Result<Vec<Vec<Mention>>> {
        let mut predictions = Vec::with_capacity(texts.len());
        for chunk in texts.chunks(EVALUATION_TEXTS_PER_THREAD * rayon::current_num_threads()) {
            let completed = predictions.len() as u64;
            context.report_progress(Activity::Scoring, completed, texts.len() as u64)?;
            let chunk: Vec<_> = chunk.iter().map(|annotated| &annotated.text).collect();
            predictions.extend(self.tag_texts(&chunk, lexicons, excluded_entries, context)?);
        }
        Ok(predictions)
    }

    fn tag_texts(
        &self,
        texts: &[impl AsRef<str> + Sync],
        lexicons: &[Arc<LexiconOverride>],
        excluded_entries: &ExcludedEntries,
        context: &TaskContext,
    ) -> Result<Vec<Vec<Mention>>> {
        self.check_lexicons(lexicons)?;
        let encoded_texts = texts.par_iter().map(|text| {
            let mut encoded = self.preprocessor.encode_text(text.as_ref(), lexicons);
            remove_excluded_words(&mut encoded, excluded_entries);
            encoded
        });
        let scored_texts = self.score_texts(encoded_texts.collect(), lexicons, context)?;
        self.decode_mentions(&scored_texts, lexicons)
    }

    /// Checks that this tagger prepared all `lexicons`, whose type indices are specific to a model.
    fn check_lexicons(&self, lexicons: &[Arc<LexiconOverride>]) -> Result<()> {
        for lexicon in lexicons {
            let base_lexicon = self.preprocessor.lexicon.as_ref().ok_or(Error::NoAdapter)?;
            if !lexicon.has_base_lexicon(base_lexicon) {
                return Err(Error::ForeignLexiconOverride);
            }
        }
        Ok(())
    }

    /// Runs the encoder and the head on every window of `texts`.
    pub(crate) fn score_texts(
        &self,
        texts: Vec<EncodedText>,
        lexicons: &[Arc<LexiconOverride>],
        context: &TaskContext,
    ) -> Result<Vec<ScoredText>> {
        let inputs: Vec<_> = texts.iter().flat_map(|text| &text.inputs).collect();
        let score_batch = |range: Range<usize>| {
            context.check_cancelled()?;
            self.compute_window_logits(&inputs[range], lexicons)
        };
        let ranges = partition_windows(&inputs, self.get_batch_tokens());
        let batch_logits: Result<Vec<_>> = match self.backend {
            Backend::Fused => {
                let ranges = ranges.into_par_iter().with_max_len(1);
                ranges.map(score_batch).collect()
            }
            Backend::Composed(_) => ranges.into_iter().map(score_batch).collect(),
        };
        let mut window_logits = batch_logits?.into_iter().flatten();
        let scored_texts = texts.into_iter().map(|encoded| ScoredText {
            window_logits: window_logits.by_ref().take(encoded.inputs.len()).collect(),
            encoded,
        });
        Ok(scored_texts.collect())
    }

    /// Returns the logits of each of `inputs`, which are run as one batch.
    fn compute_window_logits(
        &self,
        inputs: &[&WindowInput],
        lexicons: &[Arc<LexiconOverride>],
    ) -> Result<Vec<Vec<f32>>> {
        let batch = self.preprocessor.create_batch(inputs, lexicons)?;
        let context = ForwardContext::new_inference(self.backend.clone());
        let hidden_states = self.encoder.forward(&batch, &context)?;
        let logits = self.head.forward(hidden_states, &batch, &context)?;
        let mut logits = logits.flatten_all()?.to_vec1::<f32>()?.into_iter();
        let window_logits = inputs.iter().map(|input| {
            let logit_count = self.head.count_logits(input.tokens.len());
            logits.by_ref().take(logit_count).collect()
        });
        Ok(window_logits.collect())
    }

    pub(crate) fn decode_mentions(
        &self,
        texts: &[ScoredText],
        lexicons: &[Arc<LexiconOverride>],
    ) -> Result<Vec<Vec<Mention>>> {
        let lexicons = self.preprocessor.stack_lexicons(lexicons);
        let candidates = self.head.decode_entities(texts, lexicons)?;
        let mentions = texts.par_iter().zip(candidates).map(|(text, candidates)| {
            let mentions = candidates
                .into_iter()
                .filter_map(|candidate| self.create_mention(&text.encoded, candidate, lexicons));
            // Two entities can share a character that normalization expands, such as ㎜.
            remove_overlaps_by_length(mentions.collect(), |mention| mention.entity.span)
        });
        Ok(mentions.collect())
    }

    /// Converts `candidate` to a mention, unless it is all whitespace.
    fn create_mention(
        &self,
        encoded: &EncodedText,
        candidate: SpanCandidate,
        lexicons: Option<LexiconStack<'_>>,
    ) -> Option<Mention> {
        let span = encoded.to_trimmed_char_span(candidate.token_span)?;
        let term = lexicons.and_then(|lexicons| lexicons.find_term(&encoded.get_key(span)));
        Some(Mention {
            entity: Entity {
                span: encoded.text.to_original(span),
                label: self.entity_types()[candidate.type_index].clone(),
            },
            confidence: Some(candidate.probability as f32),
            in_lexicon: term.is_some(),
            canonical: term.map(|term| term.canonical_form().to_owned()),
        })
    }

    fn get_batch_tokens(&self) -> usize {
        match self.backend {
            Backend::Fused => CPU_BATCH_TOKENS,
            Backend::Composed(_) => GPU_BATCH_TOKENS,
        }
    }
}

fn remove_excluded_words(text: &mut EncodedText, excluded_entries: &ExcludedEntries) {
    for input in &mut text.inputs {
        input.words.retain(|word| match word.vector_source {
            Some(VectorSource::Base(id)) => !excluded_entries.contains(&id),
            _ => true,
        });
    }
}
