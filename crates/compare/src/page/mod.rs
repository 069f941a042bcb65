//! Renders a report as one HTML page.

mod learning_curves;
mod legend;
mod mismatch_tables;
mod score_tables;
mod summary;
mod text;

use lexsmith_page::Page;
use lexsmith_task::{Language, Message};
use maud::html;

use self::learning_curves::render_learning_curves;
use self::mismatch_tables::render_mismatch_tables;
use self::score_tables::{render_overall_scores, render_type_scores};
use self::summary::render_summary;
use self::text::ReportText;
use crate::error::Error;
use crate::report::ComparisonReport;

impl ComparisonReport {
    /// Renders the scores, learning curves and prediction errors as a self-contained HTML page in
    /// `language`.
    ///
    /// # Errors
    ///
    /// If the learning curves cannot be drawn.
    pub fn render_page(&self, language: Language) -> Result<String, Error> {
        let title = ReportText::Title.render(language);
        let body = html! {
            main.report {
                h1 { (title) }
                (render_summary(self, language))
                (render_overall_scores(self, language))
                (render_type_scores(self, language))
                (render_learning_curves(self, language)?)
                (render_mismatch_tables(self, language))
            }
        };
        let page = Page {
            title: &title,
            language,
            style: include_str!("style.css"),
            body,
            script: None,
        };
        Ok(page.render())
    }
}
