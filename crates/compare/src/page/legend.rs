//! Assigns each model one colour for the score table and the chart.

use lexsmith_page::SERIES_COLOURS;
use lexsmith_task::{Language, Message};
use maud::{Html, html};

use crate::model_name::ModelName;

/// Returns the index in [`SERIES_COLOURS`] for the report's row at `row_index`.
pub(super) fn get_colour_index(row_index: usize) -> usize {
    row_index % SERIES_COLOURS.len()
}

/// Renders `name` after a marker in the colour of the row at `row_index`.
pub(super) fn render_legend_entry(row_index: usize, name: &ModelName, language: Language) -> Html {
    let style = format!("--colour: var(--series-{})", get_colour_index(row_index));
    html! { span.legend style=(style) { (name.render(language)) } }
}
