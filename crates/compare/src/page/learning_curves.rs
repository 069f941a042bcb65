//! Renders the chart of dev F1 by epoch.

use lexsmith_page::SERIES_COLOURS;
use lexsmith_task::{Language, Message};
use maud::{Html, html};
use plotters::prelude::*;

use super::legend::{get_colour_index, render_legend_entry};
use super::text::ReportText;
use crate::error::Error;
use crate::report::{ComparisonReport, ModelScores};

/// The width and height of the chart, in pixels.
const CHART_SIZE: (u32, u32) = (1000, 360);

/// Renders the chart and its legend, or nothing if no model was trained.
pub(super) fn render_learning_curves(
    report: &ComparisonReport,
    language: Language,
) -> Result<Html, Error> {
    let curves = Vec::from_iter(report.rows.iter().map(ModelScores::compute_learning_curve));
    Ok(html! {
        @if curves.iter().any(|curve| !curve.is_empty()) {
            section.card #epochs {
                h2 { (ReportText::CurvesHeading.render(language)) }
                (Html::from_already_escaped(draw_chart(&curves, language)?))
                p.settings {
                    @for (row_index, row) in report.rows.iter().enumerate() {
                        @if !curves[row_index].is_empty() {
                            (render_legend_entry(row_index, &row.name, language))
                        }
                    }
                }
            }
        }
    })
}

/// Draws `curves`, one for each row of the report, as SVG. The SVG contains no user text, so it can
/// be embedded without escaping.
fn draw_chart(curves: &[Vec<f64>], language: Language) -> Result<String, Error> {
    let last_epoch = curves.iter().map(Vec::len).max().unwrap_or(0).max(2);
    let percentages = curves.iter().flatten().map(|f1| 100.0 * f1);
    let min_percentage = percentages.clone().fold(100.0, f64::min);
    let max_percentage = percentages.fold(0.0, f64::max);
    let f1_range = (min_percentage - 1.0).max(0.0)..(max_percentage + 1.0).min(100.0);

    let mut svg = String::new();
    {
        let drawing_area = SVGBackend::with_string(&mut svg, CHART_SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&drawing_area)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(56)
            .build_cartesian_2d(1..last_epoch, f1_range)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .axis_style(BLACK.mix(0.3))
            .label_style(("sans-serif", 16))
            .x_desc(ReportText::EpochAxis.render(language))
            .y_desc(ReportText::DevF1Axis.render(language))
            .draw()?;
        for (row_index, curve) in curves.iter().enumerate() {
            let [_, red, green, blue] = SERIES_COLOURS[get_colour_index(row_index)].to_be_bytes();
            let style = RGBColor(red, green, blue).filled().stroke_width(2);
            let points = (1..).zip(curve.iter().map(|f1| 100.0 * f1));
            chart.draw_series(LineSeries::new(points, style).point_size(3))?;
        }
        drawing_area.present()?;
    }
    Ok(svg)
}
