//! The messages of the `embed` stage.

use std::path::Path;

use lexsmith_embed::{EmbeddingDiagnostics, EmbeddingSummary};
use lexsmith_task::{Message, TaskContext};

/// Below this share of inherited vectors, the others can drift out of the base vectors' space.
const MIN_INHERITED_RATIO: f64 = 0.1;

#[derive(Message)]
#[message(prefix = "pipeline-embed")]
pub(super) enum EmbedMessage<'a> {
    NewSpace,
    ReadingBase {
        path: &'a Path,
    },
    DimensionIgnored {
        dimension: usize,
    },
    OptionsNotSaved {
        config_path: &'a Path,
    },
    MapWritten {
        path: &'a Path,
    },
    HeaderRows {
        path: &'a Path,
        #[message(items)]
        rows: &'a [String],
    },
    Trained {
        vector_count: usize,
        epoch_count: usize,
        token_count: u64,
        min_count: u64,
        token_coverage: f64,
    },
    Inherited {
        count: usize,
    },
    FewInherited {
        count: usize,
    },
    Diagnostics {
        path: &'a Path,
        #[message(items)]
        measures: Vec<QualityMeasure>,
    },
    Collapsed,
    UncomposableTerms {
        #[message(items)]
        terms: &'a [String],
    },
}

#[derive(Message)]
#[message(prefix = "pipeline-embed-measure")]
pub(super) enum QualityMeasure {
    Coverage {
        trained_count: usize,
        composed_count: usize,
    },
    Isotropy {
        effective_dimension: f32,
        dimension: usize,
    },
    NeighbourPurity {
        observed: f32,
        baseline: f32,
    },
    Drift {
        neighbour_overlap: f32,
        mean_cosine: Option<f32>,
    },
}

pub(super) fn report_training(summary: &EmbeddingSummary, context: &TaskContext) {
    context.info(EmbedMessage::Trained {
        vector_count: summary.trained_count,
        epoch_count: summary.epochs,
        token_count: summary.token_count,
        min_count: summary.min_count,
        token_coverage: summary.token_coverage,
    });
    match summary.inherited_count {
        0 => {}
        count if (count as f64) < MIN_INHERITED_RATIO * summary.trained_count as f64 => {
            context.warn(EmbedMessage::FewInherited { count });
        }
        count => context.info(EmbedMessage::Inherited { count }),
    }
}

pub(super) fn report_diagnostics(
    diagnostics: &EmbeddingDiagnostics,
    path: &Path,
    context: &TaskContext,
) {
    let EmbeddingDiagnostics {
        coverage,
        isotropy,
        neighbour_purity,
        drift,
    } = diagnostics;
    let mut measures = vec![
        QualityMeasure::Coverage {
            trained_count: coverage.trained_count,
            composed_count: coverage.composed_count,
        },
        QualityMeasure::Isotropy {
            effective_dimension: isotropy.effective_dimension,
            dimension: isotropy.dimension,
        },
    ];
    measures.extend(
        neighbour_purity
            .as_ref()
            .map(|purity| QualityMeasure::NeighbourPurity {
                observed: purity.observed,
                baseline: purity.baseline,
            }),
    );
    measures.extend(drift.as_ref().map(|drift| QualityMeasure::Drift {
        neighbour_overlap: drift.neighbour_overlap,
        mean_cosine: drift.mean_cosine,
    }));
    context.info(EmbedMessage::Diagnostics { path, measures });
    if isotropy.is_collapsed {
        context.warn(EmbedMessage::Collapsed);
    }
    context.warn(EmbedMessage::UncomposableTerms {
        terms: &coverage.uncomposable_terms,
    });
}
