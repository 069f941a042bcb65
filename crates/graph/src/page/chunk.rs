//! The case records that the page loads on demand.

use serde::Serialize;

use super::search_index::SearchIndex;
use crate::graph::{FaultGraph, SymptomNode};
use crate::ontology::RelationKind;

/// The displayed fields of a case: `CaseRecord` in `data.js`.
#[derive(Serialize)]
pub struct CaseRecord<'a> {
    symptom: &'a str,
    number: &'a str,
    title: &'a str,
    device: &'a str,
    measure: &'a str,
    note: &'a str,
    file: &'a str,
    sheet: &'a str,
    line: usize,
    relations: Vec<RelationRecord<'a>>,
}

/// A relation and the name of its target: `RelationRecord` in `data.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RelationRecord<'a> {
    kind: RelationKind,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    facet_id: Option<usize>,
}

pub fn build_chunk<'a>(
    graph: &'a FaultGraph,
    index: &SearchIndex,
    symptoms: &'a [SymptomNode],
) -> Vec<CaseRecord<'a>> {
    symptoms
        .iter()
        .map(|symptom| CaseRecord::new(graph, index, symptom))
        .collect()
}

impl<'a> CaseRecord<'a> {
    fn new(graph: &'a FaultGraph, index: &SearchIndex, symptom: &'a SymptomNode) -> Self {
        let relations = symptom.relations.iter().map(|relation| RelationRecord {
            kind: relation.kind,
            name: &graph.get_target(relation).name,
            facet_id: index.get_facet_id(relation),
        });
        Self {
            symptom: &symptom.name,
            number: &symptom.number,
            title: &symptom.title,
            device: &symptom.device,
            measure: &symptom.measure,
            note: &symptom.note,
            file: &symptom.source.file,
            sheet: &symptom.source.sheet,
            line: symptom.source.line,
            relations: relations.collect(),
        }
    }
}
