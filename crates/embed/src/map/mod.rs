//! An interactive scatter plot of the terms, laid out by t-SNE and coloured by entity type.

mod tsne;

use std::collections::BTreeSet;

use lexsmith_lexicon::{EntityTypes, Term, Vectors};
use lexsmith_page::{Page, SERIES_COLOURS, Script, embed_json, include_modules};
use lexsmith_task::{Language, TaskContext};
use lexsmith_text::to_key;
use maud::html;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::tsne::{Vector2, compute_layout};
use crate::error::Error;
use crate::nearest_neighbours::{ScoredIndex, find_nearest_neighbours};

/// The layout takes quadratic time, and more points would be indistinguishable on a screen.
const MAX_PLOTTED_TERMS: usize = 5000;
/// The number of neighbours that attract a term in the layout.
const LAYOUT_NEIGHBOUR_COUNT: usize = 30;
/// The number of neighbours that the page lists for a term.
const LISTED_NEIGHBOUR_COUNT: usize = 10;

const SCRIPT: Script = Script {
    modules: include_modules!("embed": "main", "data", "plot"),
    message_prefix: "embed-map-",
};

/// The JSON that `js/data.js` reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MapData<'a> {
    /// The display names of the entity types.
    type_names: Vec<&'a str>,
    colour_count: usize,
    points: Vec<MapPoint<'a>>,
    omitted_count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MapPoint<'a> {
    term: &'a str,
    type_index: Option<usize>,
    is_composed: bool,
    position: Vector2,
    neighbours: &'a [ScoredIndex],
}

/// A term in use that has a vector.
struct EmbeddedTerm<'a> {
    term: &'a Term,
    vector: &'a [f32],
    /// The index among the trained words, or `None` if the vector is composed.
    frequency_rank: Option<usize>,
}

/// Renders a self-contained HTML page that plots the `terms` in use that have a vector, or the
/// 5,000 most frequent of them. The page's text follows the language of the browser.
///
/// # Errors
///
/// If `context` is cancelled.
pub fn render_term_map(
    title: &str,
    terms: &[Term],
    entity_types: &EntityTypes,
    vectors: &Vectors,
    context: &TaskContext,
) -> Result<String, Error> {
    let mut terms = rank_terms(terms, vectors);
    let omitted_count = terms.len().saturating_sub(MAX_PLOTTED_TERMS);
    terms.truncate(MAX_PLOTTED_TERMS);

    let term_vectors: Vec<_> = terms.iter().map(|embedded| embedded.vector).collect();
    let neighbours: Vec<_> = (0..terms.len())
        .into_par_iter()
        .map(|index| find_nearest_neighbours(&term_vectors, index, LAYOUT_NEIGHBOUR_COUNT))
        .collect();
    let positions = compute_layout(&neighbours, context)?;

    let type_names: BTreeSet<_> = terms
        .iter()
        .filter_map(|embedded| embedded.term.entity_type.as_deref())
        .collect();
    let points = terms.iter().zip(positions).zip(&neighbours);
    let points = points.map(|((embedded, position), neighbours)| MapPoint {
        term: &embedded.term.term,
        type_index: type_names
            .iter()
            .position(|&name| Some(name) == embedded.term.entity_type.as_deref()),
        is_composed: embedded.frequency_rank.is_none(),
        position,
        neighbours: &neighbours[..neighbours.len().min(LISTED_NEIGHBOUR_COUNT)],
    });
    let data = MapData {
        type_names: type_names
            .iter()
            .map(|name| entity_types.get_display_name(name))
            .collect(),
        colour_count: SERIES_COLOURS.len(),
        points: points.collect(),
        omitted_count,
    };
    Ok(render_page(title, &data))
}

/// Returns the `terms` in use that have a vector: trained ones by frequency, then composed ones.
fn rank_terms<'a>(terms: &'a [Term], vectors: &'a Vectors) -> Vec<EmbeddedTerm<'a>> {
    let trained_keys = vectors.iter_trained().map(|(key, ..)| key);
    let rank_by_key: FxHashMap<_, _> = trained_keys.zip(0_usize..).collect();
    let mut embedded_terms: Vec<_> = terms
        .iter()
        .filter(|term| term.status.is_used())
        .filter_map(|term| {
            let key = to_key(&term.term);
            Some(EmbeddedTerm {
                term,
                vector: vectors.get_vector(&key)?,
                frequency_rank: rank_by_key.get(key.as_str()).copied(),
            })
        })
        .collect();
    embedded_terms.sort_by_key(|embedded| embedded.frequency_rank.unwrap_or(usize::MAX));
    embedded_terms
}

/// Renders the empty layout. The script selects the language and fills in the text.
fn render_page(title: &str, data: &MapData<'_>) -> String {
    let body = html! {
        aside {
            h1 { (title) }
            p #summary .muted {}
            input #search type="search";
            div #legend {}
            h2 #list-heading {}
            ol #term-list {}
            p #hint .muted {}
        }
        svg #map { g #edges {} g #points {} g #labels {} }
        (embed_json("map-data", data).expect("`MapData` serializes to JSON"))
    };
    let page = Page {
        title,
        language: Language::Chinese,
        style: include_str!("map.css"),
        body,
        script: Some(SCRIPT),
    };
    page.render()
}
