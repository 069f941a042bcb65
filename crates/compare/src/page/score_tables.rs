//! Renders the tables of overall scores and of scores by entity type.

use std::collections::BTreeMap;

use lexsmith_tagger::PrfCounts;
use lexsmith_task::{Language, Message};
use maud::{Html, html};

use super::legend::render_legend_entry;
use super::text::ReportText;
use crate::bootstrap::IntervalEstimate;
use crate::report::ComparisonReport;

pub(super) fn render_overall_scores(report: &ComparisonReport, language: Language) -> Html {
    let rows = &report.rows;
    let best_f1 = rows.iter().map(|row| row.f1.value).fold(0.0, f64::max);
    let has_gains = rows.iter().any(|row| row.f1_gain.is_some());
    html! {
        section.card #scores {
            h2 { (ReportText::ScoresHeading.render(language)) }
            table.scores {
                tr {
                    th { (ReportText::ModelColumn.render(language)) }
                    th { (ReportText::PrecisionColumn.render(language)) }
                    th { (ReportText::RecallColumn.render(language)) }
                    th { (ReportText::F1Column.render(language)) }
                    @if has_gains { th { (ReportText::GainColumn.render(language)) } }
                    th { (ReportText::UnseenRecallColumn.render(language)) }
                }
                @for (row_index, row) in rows.iter().enumerate() {
                    tr.best[row.f1.value == best_f1] {
                        td { (render_legend_entry(row_index, &row.name, language)) }
                        @for score in [row.precision, row.recall, row.f1] {
                            (render_score_cell(Some(score), language))
                        }
                        @if has_gains { (render_gain_cell(row.f1_gain, language)) }
                        (render_score_cell(row.unseen_recall, language))
                    }
                }
            }
            p.muted { (ReportText::ScoresNote.render(language)) }
        }
    }
}

pub(super) fn render_type_scores(report: &ComparisonReport, language: Language) -> Html {
    let mut entity_counts = BTreeMap::<_, usize>::new();
    for entity in report.split.test.iter().flat_map(|text| &text.entities) {
        *entity_counts.entry(&entity.label).or_default() += 1;
    }
    html! {
        section.card #types {
            h2 { (ReportText::TypesHeading.render(language)) }
            table.scores {
                tr {
                    th { (ReportText::TypeColumn.render(language)) }
                    th { (ReportText::EntityCountColumn.render(language)) }
                    @for row in &report.rows { th { (row.name.render(language)) } }
                }
                @for (label, entity_count) in entity_counts {
                    tr {
                        td { (label) }
                        td { (entity_count) }
                        @for row in &report.rows {
                            @let counts = row.type_scores.by_type.get(label).copied();
                            (render_type_cell(counts.unwrap_or_default(), language))
                        }
                    }
                }
            }
        }
    }
}

fn render_score_cell(score: Option<IntervalEstimate>, language: Language) -> Html {
    html! {
        td { @if let Some(score) = score { (render_estimate(score, format_percentage, language)) } }
    }
}

/// Renders an F1 difference, coloured if its interval excludes zero.
fn render_gain_cell(gain: Option<IntervalEstimate>, language: Language) -> Html {
    html! {
        @if let Some(gain) = gain {
            td.better[gain.low > 0.0].worse[gain.high < 0.0] {
                (render_estimate(gain, format_signed_percentage, language))
            }
        } @else {
            td {}
        }
    }
}

fn render_type_cell(counts: PrfCounts, language: Language) -> Html {
    let details = ReportText::PrecisionAndRecall {
        precision: format_percentage(counts.precision()),
        recall: format_percentage(counts.recall()),
    };
    html! { td { (format_percentage(counts.f1())) small { (details.render(language)) } } }
}

fn render_estimate(
    estimate: IntervalEstimate,
    format_number: fn(f64) -> String,
    language: Language,
) -> Html {
    let interval = ReportText::Interval {
        low: format_number(estimate.low),
        high: format_number(estimate.high),
    };
    html! { (format_number(estimate.value)) small { (interval.render(language)) } }
}

fn format_percentage(ratio: f64) -> String {
    format!("{:.1}", 100.0 * ratio)
}

fn format_signed_percentage(ratio: f64) -> String {
    format!("{:+.1}", 100.0 * ratio)
}
