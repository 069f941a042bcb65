//! Renders the sizes of the data sets and the options of the comparison.

use lexsmith_tagger::TrainingRecipe;
use lexsmith_task::{Language, Message};
use maud::{Html, html};

use super::text::ReportText;
use crate::options::CompareOptions;
use crate::report::ComparisonReport;

pub(super) fn render_summary(report: &ComparisonReport, language: Language) -> Html {
    let split = &report.split;
    let dataset_sizes = ReportText::DatasetSizes {
        train_count: split.train.len(),
        dev_count: split.dev.len(),
        test_count: split.test.len(),
    };
    let entity_counts = ReportText::EntityCounts {
        entity_count: split.test.iter().map(|text| text.entities.len()).sum(),
        unseen_count: report.unseen_entity_count,
    };
    html! {
        p.muted { (dataset_sizes.render(language)) br; (entity_counts.render(language)) }
        p.settings {
            @if let Some(bert) = &report.options.bert { span.chip { (bert) } }
            @for text in describe_options(&report.options) { span.chip { (text.render(language)) } }
        }
    }
}

/// Describes the seeds, and each hyperparameter that is not the default.
fn describe_options(options: &CompareOptions) -> impl Iterator<Item = ReportText> {
    let seeds = options.select_seeds();
    let texts = [
        Some(ReportText::Seeds { seeds }),
        (options.recipe == TrainingRecipe::Paper).then_some(ReportText::PaperRecipe),
        (options.learning_rate).map(|rate| ReportText::LearningRate { rate }),
        (options.layers).map(|count| ReportText::Layers { count }),
        (options.freeze).map(|count| ReportText::FrozenLayers { count }),
        (options.epochs).map(|count| ReportText::Epochs { count }),
        (options.batch_size).map(|count| ReportText::BatchSize { count }),
    ];
    texts.into_iter().flatten()
}
