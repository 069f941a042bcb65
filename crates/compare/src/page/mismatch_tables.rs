//! Renders each model's prediction errors in their surrounding text.

use std::iter::zip;
use std::mem;

use lexsmith_corpus::AnnotatedText;
use lexsmith_task::{Language, Message};
use lexsmith_text::{Entity, NormalizedText, Span};
use maud::{Html, html};

use super::text::ReportText;
use crate::error_analysis::{EntityMismatch, MismatchKind, find_mismatches};
use crate::report::{ComparisonReport, ModelScores};

/// The maximum number of rows for one model, which limits the size of the page.
const MAX_LISTED_MISMATCHES: usize = 500;
/// The number of characters that are shown on each side of a mismatch.
const CONTEXT_CHARS: usize = 9;

pub(super) fn render_mismatch_tables(report: &ComparisonReport, language: Language) -> Html {
    html! {
        section.card #mismatches {
            h2 { (ReportText::MismatchesHeading.render(language)) }
            p.muted { (ReportText::MismatchesNote.render(language)) }
            @for row in &report.rows {
                (render_model_mismatches(row, &report.split.test, language))
            }
        }
    }
}

/// Renders a collapsed table of the mismatches of `model` with its first seed.
fn render_model_mismatches(
    model: &ModelScores,
    test_texts: &[AnnotatedText],
    language: Language,
) -> Html {
    let mut mismatches = Vec::new();
    let predictions = &model.trial_results[0].predictions;
    for (text_index, (example, predicted)) in zip(test_texts, predictions).enumerate() {
        for mismatch in find_mismatches(&example.entities, predicted) {
            mismatches.push((text_index, mismatch));
        }
    }
    let kind_counts = MismatchKind::ALL.map(|kind| {
        let kinds = mismatches.iter().map(|(_, mismatch)| mismatch.kind());
        let count = kinds.filter(|&other| other == kind).count();
        ReportText::MismatchCount { kind, count }
    });
    let (listed, omitted) = mismatches.split_at(mismatches.len().min(MAX_LISTED_MISMATCHES));
    html! {
        details {
            summary {
                b { (model.name.render(language)) }
                @for kind_count in kind_counts { " " span.chip { (kind_count.render(language)) } }
            }
            table {
                tr {
                    th { (ReportText::TextNumberColumn.render(language)) }
                    th { (ReportText::MismatchColumn.render(language)) }
                    th { (ReportText::ExpectedColumn.render(language)) }
                    th { (ReportText::PredictedColumn.render(language)) }
                }
                @for (text_index, mismatch) in listed {
                    (render_mismatch_row(*text_index, &test_texts[*text_index], mismatch, language))
                }
            }
            @if !omitted.is_empty() {
                p.muted { (ReportText::MoreMismatches { count: omitted.len() }.render(language)) }
            }
        }
    }
}

fn render_mismatch_row(
    text_index: usize,
    example: &AnnotatedText,
    mismatch: &EntityMismatch,
    language: Language,
) -> Html {
    let text = NormalizedText::new(example.text.as_str());
    html! {
        tr {
            td.muted { (text_index + 1) }
            td.kind { (mismatch.kind().render(language)) }
            td.expected lang="zh" { (render_excerpt(&text, mismatch.span, &mismatch.expected)) }
            td.predicted lang="zh" { (render_excerpt(&text, mismatch.span, &mismatch.predicted)) }
        }
    }
}

/// Renders `span` of `text` with its context, and marks `entities`, which are sorted and disjoint.
fn render_excerpt(text: &NormalizedText, span: Span, entities: &[&Entity]) -> Html {
    let mut offset = span.start.saturating_sub(CONTEXT_CHARS);
    html! {
        @for entity in entities {
            @let gap = Span::new(mem::replace(&mut offset, entity.span.end), entity.span.start);
            (text.slice(gap))
            mark data-type=(entity.label) { (text.slice(entity.span)) }
        }
        (text.slice(Span::new(offset, span.end.saturating_add(CONTEXT_CHARS))))
    }
}
