//! The Cypher statements that store cases, for both the client and the script.

use std::io::{self, Write};
use std::iter;

use crate::cypher_value::CypherValue;
use crate::graph::{CaseRelation, FaultGraph, SymptomNode};
use crate::label_prefix::LabelPrefix;
use crate::node_id::NodeId;
use crate::ontology::{NodeKind, RelationKind};
use crate::properties::{
    ID_PROPERTY, ORDER_PROPERTY, PropertySchema, RELATION_PROPERTIES, SYMPTOM_PROPERTIES,
};

/// A server parses literals far more slowly than parameters, and holds a whole statement in memory.
const CASES_PER_SCRIPT_STATEMENT: usize = 100;

const SCRIPT_HEADER: &str = "\
// Written by lexsmith. Run it with: cypher-shell -u neo4j -f FILE
// It can be run again: it changes only what lexsmith loaded for these cases.
";

/// Builds a uniqueness constraint on the ids of each label, which also indexes them.
pub fn build_constraint_statements(label_prefix: &LabelPrefix) -> [String; NodeKind::ALL.len()] {
    NodeKind::ALL.map(|kind| {
        let label = label_prefix.format_label(kind);
        format!(
            "CREATE CONSTRAINT {ID_PROPERTY}_{label} IF NOT EXISTS \
             FOR (n:{label}) REQUIRE n.{ID_PROPERTY} IS UNIQUE"
        )
    })
}

/// Builds the clauses that follow `UNWIND` and a list of rows from [`build_case_row`].
///
/// The subquery deletes the relations that an earlier load created for a case and that it no longer
/// has. It then deletes the nodes that this orphans, unless a user has added a property or a label.
pub fn build_merge_clauses(label_prefix: &LabelPrefix) -> String {
    let symptom_label = label_prefix.format_label(NodeKind::Symptom);
    let symptom_assignments = format_assignments(&SYMPTOM_PROPERTIES, "s", "c");
    let mut clauses = format!(
        "AS c
MERGE (s:{symptom_label} {{{ID_PROPERTY}: c.id}})
SET {symptom_assignments}
WITH s, c
CALL {{
  WITH s, c
  MATCH (s)-[r]->(n)
  WHERE r.{ORDER_PROPERTY} IS NOT NULL AND \
    coalesce(c[type(r)][r.{ORDER_PROPERTY} - 1].id, '') <> n.{ID_PROPERTY}
  DELETE r
  WITH DISTINCT n
  WHERE NOT EXISTS {{ MATCH (n)--() }} AND size(keys(n)) = 2 AND size(labels(n)) = 1
  DELETE n
}}"
    );
    let relation_assignments = format_assignments(&RELATION_PROPERTIES, "r", "l");
    for kind in RelationKind::ALL {
        let (type_name, label) = (
            kind.type_name(),
            label_prefix.format_label(kind.target_kind()),
        );
        clauses += &format!(
            "
FOREACH (l IN c.{type_name} |
  MERGE (n:{label} {{{ID_PROPERTY}: l.id}}) ON CREATE SET n.name = l.name
  MERGE (s)-[r:{type_name} {{{ORDER_PROPERTY}: l.order}}]->(n)
  SET {relation_assignments})"
        );
    }
    clauses
}

/// Formats `target.name = source.name` for each of `properties`.
fn format_assignments<T>(properties: &[PropertySchema<T>], target: &str, source: &str) -> String {
    let assignments = properties
        .iter()
        .map(|PropertySchema { name, .. }| format!("{target}.{name} = {source}.{name}"));
    Vec::from_iter(assignments).join(", ")
}

/// Builds the map for one case: its properties, and a list of relations under each type name.
pub fn build_case_row<'a>(graph: &'a FaultGraph, symptom: &'a SymptomNode) -> CypherValue<'a> {
    let mut entries = collect_map_entries(symptom.id, &SYMPTOM_PROPERTIES, symptom);
    for relations in symptom
        .relations
        .chunk_by(|left, right| left.kind == right.kind)
    {
        let rows = relations
            .iter()
            .map(|relation| build_relation_row(graph, relation));
        entries.push((
            relations[0].kind.type_name(),
            CypherValue::List(rows.collect()),
        ));
    }
    CypherValue::Map(entries)
}

fn build_relation_row<'a>(graph: &'a FaultGraph, relation: &'a CaseRelation) -> CypherValue<'a> {
    let target = graph.get_target(relation);
    let mut entries = collect_map_entries(target.id, &RELATION_PROPERTIES, relation);
    entries.push(("name", CypherValue::Text(target.name.as_str().into())));
    entries.push(("order", CypherValue::Integer(relation.order as i64)));
    CypherValue::Map(entries)
}

/// Returns `id`, followed by each of `properties` that `element` has.
fn collect_map_entries<'a, T>(
    id: NodeId,
    properties: &[PropertySchema<T>],
    element: &'a T,
) -> Vec<(&'static str, CypherValue<'a>)> {
    let id_entry = ("id", CypherValue::Text(id.to_string().into()));
    let property_entries = properties
        .iter()
        .filter_map(|property| Some((property.name, (property.get_value)(element)?)));
    iter::once(id_entry).chain(property_entries).collect()
}

/// Writes a script with one case per line. It is plain Cypher, with no client-specific commands.
pub fn write_script(
    graph: &FaultGraph,
    label_prefix: &LabelPrefix,
    output: &mut dyn Write,
) -> io::Result<()> {
    output.write_all(SCRIPT_HEADER.as_bytes())?;
    for statement in build_constraint_statements(label_prefix) {
        writeln!(output, "{statement};")?;
    }
    let merge_clauses = build_merge_clauses(label_prefix);
    for batch in graph.symptoms.chunks(CASES_PER_SCRIPT_STATEMENT) {
        let mut row_prefix = "\nUNWIND [";
        for symptom in batch {
            write!(output, "{row_prefix}\n{}", build_case_row(graph, symptom))?;
            row_prefix = ",";
        }
        writeln!(output, "\n] {merge_clauses};")?;
    }
    Ok(())
}
