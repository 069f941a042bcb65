//! The interface between a head and the rest of a model.

use candle_core::Tensor;
use lexsmith_ops::ForwardContext;
use lexsmith_text::Entity;

use super::candidate::SpanCandidate;
use crate::error::Result;
use crate::preprocessing::{EncodedText, LexiconStack, PackedBatch};
use crate::weights::TensorStore;

/// The name prefix of a head's layers.
pub(crate) const HEAD_PREFIX: &str = "head";

/// A classifier of the parts of a window, such as its tokens or its spans.
///
/// Its logits have a row for each part and a column for each class. The meaning of both is private
/// to the head: callers only store logits and labels, and pass them back.
pub(crate) trait EntityHead: Send + Sync {
    /// Returns the logits of all windows of `batch`, concatenated in order.
    fn forward(
        &self,
        hidden_states: Tensor,
        batch: &PackedBatch,
        context: &ForwardContext,
    ) -> Result<Tensor>;

    /// Returns the number of logits of a window that has `token_count` tokens of text.
    fn count_logits(&self, token_count: usize) -> usize;

    /// Returns the entities that each of `texts` has, in text order.
    fn decode_entities(
        &self,
        texts: &[ScoredText],
        lexicons: Option<LexiconStack<'_>>,
    ) -> Result<Vec<Vec<SpanCandidate>>>;

    /// Returns, for each window of `text`, the class of each row of its logits. `entities` have
    /// spans in the original text, and may overlap.
    fn create_labels(&self, text: &EncodedText, entities: &[Entity]) -> Vec<Vec<usize>>;

    /// Returns the loss of `logits`, summed over their windows. `targets` has one item per window.
    fn compute_loss(
        &self,
        logits: &Tensor,
        targets: &[&WindowTarget],
        context: &ForwardContext,
    ) -> Result<Tensor>;

    /// Loads from a teacher's `weights` what the loss needs to interpret
    /// [`WindowTarget::teacher_logits`], which have been divided by `temperature`.
    fn load_teacher(&mut self, weights: &TensorStore, temperature: f32) -> Result<()>;
}

/// A text with the logits of each of its windows.
pub(crate) struct ScoredText {
    pub encoded: EncodedText,
    pub window_logits: Vec<Vec<f32>>,
}

/// The training target of one window: labels, a teacher's logits, or both.
pub(crate) struct WindowTarget {
    /// The result of [`EntityHead::create_labels`].
    pub labels: Option<Vec<usize>>,
    pub teacher_logits: Option<Vec<f32>>,
}
