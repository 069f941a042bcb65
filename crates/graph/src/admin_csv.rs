//! The CSV files for `neo4j-admin database import`.
//!
//! The importer reads every cell verbatim, so the files have no byte order mark, and cells that a
//! spreadsheet would evaluate as formulas are not escaped.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::cypher_value::CypherValue;
use crate::graph::FaultGraph;
use crate::label_prefix::LabelPrefix;
use crate::ontology::NodeKind;
use crate::properties::{
    ID_PROPERTY, ORDER_PROPERTY, PropertySchema, RELATION_PROPERTIES, SYMPTOM_PROPERTIES,
};

pub fn write_nodes(
    graph: &FaultGraph,
    label_prefix: &LabelPrefix,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    let id_heading = format!("{ID_PROPERTY}:ID");
    write_row(
        &mut writer,
        &[&id_heading, ":LABEL"],
        format_headings(&SYMPTOM_PROPERTIES),
    )?;
    let symptom_label = label_prefix.format_label(NodeKind::Symptom);
    for symptom in &graph.symptoms {
        let cells = format_cells(&SYMPTOM_PROPERTIES, symptom);
        write_row(
            &mut writer,
            &[&symptom.id.to_string(), &symptom_label],
            cells,
        )?;
    }
    for node in &graph.shared_nodes {
        let (id, label) = (node.id.to_string(), label_prefix.format_label(node.kind));
        let blank_cells = SYMPTOM_PROPERTIES[1..].iter().map(|_| "");
        write_row(&mut writer, &[&id, &label, &node.name], blank_cells)?;
    }
    writer.flush()
}

pub fn write_relationships(graph: &FaultGraph, output: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    let key_headings = [
        ":START_ID",
        ":END_ID",
        ":TYPE",
        &format!("{ORDER_PROPERTY}:long"),
    ];
    write_row(
        &mut writer,
        &key_headings,
        format_headings(&RELATION_PROPERTIES),
    )?;
    for symptom in &graph.symptoms {
        let start_id = symptom.id.to_string();
        for relation in &symptom.relations {
            let end_id = graph.get_target(relation).id.to_string();
            let key_cells = [
                &start_id,
                &end_id,
                relation.kind.type_name(),
                &relation.order.to_string(),
            ];
            write_row(
                &mut writer,
                &key_cells,
                format_cells(&RELATION_PROPERTIES, relation),
            )?;
        }
    }
    writer.flush()
}

fn write_row(
    writer: &mut csv::Writer<&mut dyn Write>,
    key_cells: &[&str],
    mut property_cells: impl Iterator<Item: AsRef<str>>,
) -> csv::Result<()> {
    key_cells
        .iter()
        .try_for_each(|cell| writer.write_field(cell))?;
    property_cells.try_for_each(|cell| writer.write_field(cell.as_ref()))?;
    writer.write_record(None::<&[u8]>)
}

fn format_headings<T>(properties: &[PropertySchema<T>]) -> impl Iterator<Item = String> {
    properties
        .iter()
        .map(|property| format!("{}:{}", property.name, property.csv_type))
}

fn format_cells<'a, T>(
    properties: &[PropertySchema<T>],
    element: &'a T,
) -> impl Iterator<Item = Cow<'a, str>> {
    properties
        .iter()
        .map(move |property| match (property.get_value)(element) {
            Some(CypherValue::Text(text)) => text,
            Some(number) => number.to_string().into(),
            None => "".into(),
        })
}
