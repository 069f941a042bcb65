//! The data with which the page searches and filters all cases.

use std::collections::{BTreeMap, BTreeSet};

use lexsmith_text::to_key;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::graph::{CaseRelation, FaultGraph, SymptomNode};
use crate::ontology::{NodeKind, RelationKind};

/// The searchable text and the facets of a graph: `SearchIndex` in `data.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchIndex<'a> {
    cases_per_chunk: usize,
    /// One normalized line per case.
    text: String,
    /// The folded form of each character, with which the page normalizes a query.
    char_folds: BTreeMap<char, String>,
    /// The canonical form of each variant spelling of equipment, both normalized.
    canonical_forms: BTreeMap<String, String>,
    facets: Vec<SearchFacet<'a>>,
    #[serde(skip)]
    facet_id_by_node: FxHashMap<usize, usize>,
}

/// A shared node by which cases can be filtered. Its id is its index in `facets`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SearchFacet<'a> {
    kind: NodeKind,
    name: &'a str,
    /// Sorted. Cases in which the node is a suspected cause or a failed measure are excluded.
    case_ids: Vec<usize>,
}

impl<'a> SearchIndex<'a> {
    pub fn new(graph: &'a FaultGraph, cases_per_chunk: usize) -> Self {
        let lines = graph
            .symptoms
            .par_iter()
            .map(|symptom| build_searchable_line(graph, symptom));
        let text = lines.collect::<Vec<_>>().join("\n");
        let canonical_forms = collect_canonical_forms(graph);

        let (mut facets, mut facet_id_by_node) = (Vec::new(), FxHashMap::default());
        for (node_index, case_ids) in group_cases_by_node(graph) {
            let node = &graph.shared_nodes[node_index];
            if node.kind.is_equipment() || case_ids.len() > 1 {
                facet_id_by_node.insert(node_index, facets.len());
                facets.push(SearchFacet {
                    kind: node.kind,
                    name: &node.name,
                    case_ids,
                });
            }
        }
        Self {
            cases_per_chunk,
            char_folds: collect_char_folds(canonical_forms.keys().chain([&text])),
            text,
            canonical_forms,
            facets,
            facet_id_by_node,
        }
    }

    /// Returns the id of the facet for the target of `relation`, if it has one.
    pub fn get_facet_id(&self, relation: &CaseRelation) -> Option<usize> {
        self.facet_id_by_node.get(&relation.target_index).copied()
    }
}

fn is_equipment_relation(relation: &CaseRelation) -> bool {
    relation.kind.target_kind().is_equipment()
}

/// Joins the fields that an operator knows before diagnosis, and the causes, which name the part.
///
/// An analysis also names everything that was ruled out. It and the measures are therefore included
/// only if the case has no name, and could not otherwise be found.
fn build_searchable_line(graph: &FaultGraph, symptom: &SymptomNode) -> String {
    let node_names = symptom
        .relations
        .iter()
        .filter(|relation| match relation.kind {
            RelationKind::Cause => true,
            RelationKind::Analysis | RelationKind::Measure => symptom.name.is_empty(),
            _ => is_equipment_relation(relation),
        })
        .map(|relation| &graph.get_target(relation).name);
    let mut line = String::new();
    for field in [&symptom.name, &symptom.title, &symptom.device]
        .into_iter()
        .chain(node_names)
    {
        let key = to_key(field).replace('\n', "|");
        if !line.contains(&key) {
            line.extend([&key, "|"]);
        }
    }
    line
}

fn collect_canonical_forms(graph: &FaultGraph) -> BTreeMap<String, String> {
    let spellings: BTreeSet<_> = graph
        .symptoms
        .iter()
        .flat_map(|symptom| &symptom.relations)
        .filter(|relation| is_equipment_relation(relation))
        .map(|relation| (&relation.item.text, relation.target_index))
        .collect();
    spellings
        .into_iter()
        .map(|(spelling, node_index)| {
            (
                to_key(spelling),
                to_key(&graph.shared_nodes[node_index].name),
            )
        })
        .filter(|(spelling, canonical)| !spelling.is_empty() && spelling != canonical)
        .collect()
}

/// Returns the folds that produce only characters of `texts`. No other fold can lead to a match.
fn collect_char_folds<'a>(texts: impl Iterator<Item = &'a String>) -> BTreeMap<char, String> {
    let alphabet: FxHashSet<char> = texts.flat_map(|text| text.chars()).collect();
    ('!'..='\u{FFFF}')
        .map(|c| (c, to_key(c.encode_utf8(&mut [0; 4]))))
        .filter(|(c, folded)| !c.is_whitespace() && !folded.chars().eq([*c]))
        .filter(|(_, folded)| folded.chars().all(|c| alphabet.contains(&c)))
        .collect()
}

/// Maps each equipment node, confirmed cause and successful measure to the ids of its cases.
fn group_cases_by_node(graph: &FaultGraph) -> BTreeMap<usize, Vec<usize>> {
    let mut case_ids_by_node = BTreeMap::<_, Vec<_>>::new();
    for (case_id, symptom) in graph.symptoms.iter().enumerate() {
        for relation in &symptom.relations {
            if is_equipment_relation(relation)
                || matches!(relation.kind, RelationKind::Cause | RelationKind::Measure)
            {
                case_ids_by_node
                    .entry(relation.target_index)
                    .or_default()
                    .push(case_id);
            }
        }
    }
    case_ids_by_node
}
