//! The properties of nodes and relations: one schema for the CSV files, the script and the client.

use crate::cypher_value::CypherValue;
use crate::graph::{CaseRelation, SymptomNode};

/// The key of each node. Other applications' nodes lack it, so constraints and merges ignore them.
pub const ID_PROPERTY: &str = "lexsmith_id";
/// Stores [`CaseRelation::order`], and likewise identifies the relations that lexsmith created.
pub const ORDER_PROPERTY: &str = "lexsmith_order";

/// Returns the value of a property, or `None` if it is empty or unknown.
type PropertyGetter<T> = for<'a> fn(&'a T) -> Option<CypherValue<'a>>;

/// The definition of one property of a `T`.
pub struct PropertySchema<T> {
    pub name: &'static str,
    /// The type in the heading of a CSV column.
    pub csv_type: &'static str,
    pub get_value: PropertyGetter<T>,
}

impl<T> PropertySchema<T> {
    const fn new(name: &'static str, csv_type: &'static str, get_value: PropertyGetter<T>) -> Self {
        Self {
            name,
            csv_type,
            get_value,
        }
    }
}

/// `name` must be first, because it is the only property that shared nodes also have.
pub const SYMPTOM_PROPERTIES: [PropertySchema<SymptomNode>; 11] = [
    PropertySchema::new("name", "string", |node| to_text(&node.name)),
    PropertySchema::new("number", "string", |node| to_text(&node.number)),
    PropertySchema::new("title", "string", |node| to_text(&node.title)),
    PropertySchema::new("device", "string", |node| to_text(&node.device)),
    PropertySchema::new("measure", "string", |node| to_text(&node.measure)),
    PropertySchema::new("note", "string", |node| to_text(&node.note)),
    PropertySchema::new("file", "string", |node| to_text(&node.source.file)),
    PropertySchema::new("sheet", "string", |node| to_text(&node.source.sheet)),
    PropertySchema::new("line", "long", |node| to_nonzero_integer(node.source.line)),
    PropertySchema::new("start_offset", "long", |node| {
        to_start_offset(node.source.start_offset, node.source.end_offset)
    }),
    PropertySchema::new("end_offset", "long", |node| {
        to_nonzero_integer(node.source.end_offset)
    }),
];

pub const RELATION_PROPERTIES: [PropertySchema<CaseRelation>; 4] = [
    PropertySchema::new("text", "string", |relation| to_text(&relation.item.text)),
    PropertySchema::new("start_offset", "long", |relation| {
        to_start_offset(relation.item.start_offset, relation.item.end_offset)
    }),
    PropertySchema::new("end_offset", "long", |relation| {
        to_nonzero_integer(relation.item.end_offset)
    }),
    PropertySchema::new("confidence", "double", |relation| {
        to_probability(relation.item.confidence?)
    }),
];

fn to_text(text: &str) -> Option<CypherValue<'_>> {
    (!text.is_empty()).then(|| CypherValue::Text(text.into()))
}

/// Converts a `number` for which 0 means unknown.
fn to_nonzero_integer(number: usize) -> Option<CypherValue<'static>> {
    let number = i64::try_from(number).ok()?;
    (number > 0).then_some(CypherValue::Integer(number))
}

/// Converts `start_offset`, which may be 0, and so is known only if `end_offset` is.
fn to_start_offset(start_offset: usize, end_offset: usize) -> Option<CypherValue<'static>> {
    let start_offset = i64::try_from(start_offset).ok()?;
    (end_offset > 0).then_some(CypherValue::Integer(start_offset))
}

/// Rounds `probability` to four digits, because widening turns 0.9 into 0.8999999761581421.
fn to_probability(probability: f32) -> Option<CypherValue<'static>> {
    let rounded = (f64::from(probability) * 1e4).round() / 1e4;
    (0.0..=1.0)
        .contains(&rounded)
        .then_some(CypherValue::Float(rounded))
}
