//! The search page, on which an operator looks up cases by symptom.
//!
//! Opening the page decompresses only the [`SearchIndex`]. The cases are stored in small gzipped
//! chunks, each of which is decompressed when one of its cases is first shown.

mod chunk;
mod search_index;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use lexsmith_page::{Page, Script, include_modules};
use lexsmith_task::{Language, Message};
use maud::{Html, html};
use rayon::prelude::*;
use serde::Serialize;

use self::chunk::build_chunk;
use self::search_index::SearchIndex;
use crate::graph::FaultGraph;

/// Large enough to compress well, and small enough that a list of results loads without delay.
const CASES_PER_CHUNK: usize = 50;
const GZIP_LEVEL: u32 = 3;

const SCRIPT: Script = Script {
    modules: include_modules!(
        "graph": "main", "components", "data", "diagram", "facets", "search", "views"
    ),
    message_prefix: "graph-script-",
};

/// The text of the page's static markup.
#[derive(Message)]
#[message(prefix = "graph-page")]
enum SearchPageText {
    DefaultTitle,
    QueryLabel,
    QueryPlaceholder,
    ResultsLabel,
    Loading,
    ShowMore,
}

pub fn write_page(
    graph: &FaultGraph,
    title: Option<&str>,
    language: Language,
    output: &mut dyn Write,
) -> io::Result<()> {
    let title = title.map_or_else(
        || SearchPageText::DefaultTitle.render(language),
        str::to_owned,
    );
    let index = SearchIndex::new(graph, CASES_PER_CHUNK);
    let chunks: Vec<String> = graph
        .symptoms
        .par_chunks(CASES_PER_CHUNK)
        .map(|symptoms| compress_json(&build_chunk(graph, &index, symptoms)))
        .collect::<io::Result<_>>()?;
    let page = Page {
        title: &title,
        language,
        style: include_str!("style.css"),
        body: html! {
            (render_layout(&title, language))
            script #search-index type="application/gzip" { (compress_json(&index)?) }
            @for chunk in chunks {
                script.case-chunk type="application/gzip" { (chunk) }
            }
        },
        script: Some(SCRIPT),
    };
    output.write_all(page.render().as_bytes())
}

/// Encodes `value` as gzipped JSON in base64, so that user text cannot end its `<script>` element.
fn compress_json(value: &impl Serialize) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(GZIP_LEVEL));
    encoder.write_all(&serde_json::to_vec(value)?)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

fn render_layout(title: &str, language: Language) -> Html {
    html! {
        header {
            h1 { (title) }
            input #query type="search" autofocus autocomplete="off" maxlength="200"
                aria-label=(SearchPageText::QueryLabel.render(language))
                placeholder=(SearchPageText::QueryPlaceholder.render(language));
            div #filter-menus {}
        }
        main #main {
            nav #result-pane aria-label=(SearchPageText::ResultsLabel.render(language)) {
                p #status.muted role="status" { (SearchPageText::Loading.render(language)) }
                div #active-filters {}
                div #common-causes {}
                ol #results {}
                button #show-more hidden { (SearchPageText::ShowMore.render(language)) }
            }
            article #case-details {}
        }
    }
}
