//! Counts of the cases, nodes and relations in a graph.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::graph::FaultGraph;
use crate::ontology::{NodeKind, RelationKind};

/// The size of a [`FaultGraph`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct GraphStats {
    /// The number of cases.
    #[serde(rename = "cases")]
    pub case_count: usize,
    /// The number of cases that were skipped, because they had already been added.
    #[serde(rename = "repeats")]
    pub duplicate_count: usize,
    /// The number of nodes with each [`NodeKind::label`].
    #[serde(rename = "nodes")]
    pub node_counts: BTreeMap<&'static str, usize>,
    /// The number of relations with each [`RelationKind::type_name`].
    #[serde(rename = "relations")]
    pub relation_counts: BTreeMap<&'static str, usize>,
}

impl FaultGraph {
    /// Counts the cases, and the nodes and relations of each kind.
    pub fn compute_stats(&self) -> GraphStats {
        let count_nodes = |kind| match kind {
            NodeKind::Symptom => self.symptoms.len(),
            _ => self
                .shared_nodes
                .iter()
                .filter(|node| node.kind == kind)
                .count(),
        };
        let count_relations = |kind| {
            let relations = self.symptoms.iter().flat_map(|symptom| &symptom.relations);
            relations.filter(|relation| relation.kind == kind).count()
        };
        GraphStats {
            case_count: self.symptoms.len(),
            duplicate_count: self.duplicate_count,
            node_counts: NodeKind::ALL
                .map(|kind| (kind.label(), count_nodes(kind)))
                .into(),
            relation_counts: RelationKind::ALL
                .map(|kind| (kind.type_name(), count_relations(kind)))
                .into(),
        }
    }
}
