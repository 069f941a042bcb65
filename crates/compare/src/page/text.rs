//! The page's headings, labels and notes.

use lexsmith_task::Message;

use crate::error_analysis::MismatchKind;

/// A text of the page. The catalog describes each variant.
#[derive(Message)]
#[message(prefix = "compare-page")]
pub(super) enum ReportText {
    Title,
    DatasetSizes {
        train_count: usize,
        dev_count: usize,
        test_count: usize,
    },
    EntityCounts {
        entity_count: usize,
        unseen_count: usize,
    },
    Seeds {
        seeds: Vec<u64>,
    },
    PaperRecipe,
    LearningRate {
        rate: f32,
    },
    Layers {
        count: usize,
    },
    FrozenLayers {
        count: usize,
    },
    Epochs {
        count: usize,
    },
    BatchSize {
        count: usize,
    },

    ScoresHeading,
    ScoresNote,
    ModelColumn,
    PrecisionColumn,
    RecallColumn,
    F1Column,
    GainColumn,
    UnseenRecallColumn,
    Interval {
        low: String,
        high: String,
    },

    TypesHeading,
    TypeColumn,
    EntityCountColumn,
    PrecisionAndRecall {
        precision: String,
        recall: String,
    },

    CurvesHeading,
    EpochAxis,
    DevF1Axis,

    MismatchesHeading,
    MismatchesNote,
    MismatchCount {
        kind: MismatchKind,
        count: usize,
    },
    TextNumberColumn,
    MismatchColumn,
    ExpectedColumn,
    PredictedColumn,
    MoreMismatches {
        count: usize,
    },
}
