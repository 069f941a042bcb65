//! Heads, which predict entities from the encoder's hidden states.
//!
//! A head owns its parameters, labels, loss and decoding. Inference and training use it only
//! through [`EntityHead`]. To add a head, implement that trait in a module here, and add a
//! [`HeadKind`] to the two functions below.

mod candidate;
mod crf;
mod entity_head;

pub(crate) use self::candidate::SpanCandidate;
use self::crf::CrfHead;
pub(crate) use self::entity_head::{EntityHead, HEAD_PREFIX, ScoredText, WindowTarget};
use crate::config::{HeadKind, ModelConfig};
use crate::error::Result;
use crate::parameters::ParameterBuilder;
use crate::weights::TensorMap;

pub(crate) fn build_head(
    config: &ModelConfig,
    builder: &ParameterBuilder,
) -> Result<Box<dyn EntityHead>> {
    match config.head {
        HeadKind::Crf | HeadKind::Softmax | HeadKind::BilstmCrf => {
            Ok(Box::new(CrfHead::new(config, builder)?))
        }
    }
}

/// Rearranges a trained head's `tensors` for a new list of entity types. `old_type_indices` has the
/// former index of each type, or `None` for a new type.
pub(crate) fn remap_entity_types(
    kind: HeadKind,
    tensors: &mut TensorMap,
    old_type_indices: &[Option<usize>],
) -> Result<()> {
    match kind {
        HeadKind::Crf | HeadKind::Softmax | HeadKind::BilstmCrf => {
            crf::remap_tags(tensors, old_type_indices)
        }
    }
}
