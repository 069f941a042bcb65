//! Violations of the constraints on training settings and on model sizes.

use lexsmith_task::{Message, RangeError};

/// A training setting that is invalid, alone or in combination with another.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Message)]
#[message(prefix = "tagger-config")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum TrainConfigError {
    /// `from` is combined with an option that changes the architecture.
    ConflictsWithFrom { option: &'static str },
    /// A count is zero.
    ZeroCount { option: &'static str },
    /// `layers` exceeds the limit for a BiLSTM.
    TooManyBilstmLayers { layer_count: usize, max: usize },
    /// `layers` exceeds the depth of the pretrained model.
    TooManyBertLayers { layer_count: usize, max: usize },
    /// `learning_rate` is not a positive finite number.
    InvalidLearningRate { learning_rate: f32 },
    /// An option that applies only to BERT is combined with a BiLSTM.
    RequiresBert { option: &'static str },
    /// `bert` is combined with `teacher`.
    BertWithTeacher,
    /// The paper recipe is combined with `teacher`.
    PaperRecipeWithTeacher,
    /// `freeze` or `adapter_layer` exceeds the number of layers.
    ExceedsLayerCount {
        option: &'static str,
        value: usize,
        layer_count: usize,
    },
    /// The adapter would precede a frozen layer.
    AdapterBeforeFrozenLayer {
        adapter_layer: usize,
        frozen_layer_count: usize,
    },
    /// A number is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] RangeError),
}

/// An inconsistency in the sizes of a model.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Message)]
#[message(prefix = "tagger-model-config")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum ModelConfigError {
    /// The hidden size is zero.
    ZeroHiddenSize,
    /// The feed-forward size is zero.
    ZeroIntermediateSize,
    /// The attention heads cannot have equal sizes.
    IndivisibleHiddenSize {
        hidden_size: usize,
        head_count: usize,
    },
    /// The two directions of a BiLSTM cannot have equal sizes.
    OddHiddenSize { hidden_size: usize },
    /// The window is longer than the table of position embeddings.
    WindowExceedsPositions {
        window_size: usize,
        position_count: usize,
    },
    /// The model has more entity types than the limit.
    TooManyTypes { type_count: usize, max: usize },
    /// The adapter follows a layer that does not exist.
    AdapterLayerOutOfRange {
        adapter_layer: usize,
        layer_count: usize,
    },
    /// A size is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] RangeError),
}
