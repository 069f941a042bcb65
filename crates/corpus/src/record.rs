//! One text to match or tag, with the fields that accompany it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use crate::line_error::InputLineError;
use crate::table::{SheetSchema, TextRow, to_heading_key};

/// The fields of the input that are dropped, because new entities would contradict them.
const ANNOTATION_FIELDS: [&str; 5] = ["entities", "label", "labels", "annotations", "relations"];

pub(crate) type JsonFields = BTreeMap<String, Box<RawValue>>;

/// One line, paragraph or row of input.
#[derive(Clone, Debug)]
pub struct Record {
    /// The original text.
    pub text: String,
    /// The number, from 1, of its line, paragraph or row; 0 if it was not read from an input.
    pub line: usize,
    /// The fields that are copied verbatim to the output, such as `id`.
    pub(crate) fields: JsonFields,
    /// The schema and the cells of a row. Cells can contain personal data, and are never output.
    table_row: Option<(Arc<SheetSchema>, Vec<String>)>,
}

impl Record {
    /// Creates a record that has only `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            line: 0,
            fields: JsonFields::new(),
            table_row: None,
        }
    }

    pub(crate) fn from_row(TextRow { schema, row, text }: TextRow) -> Self {
        let sheet_field = (!schema.name.is_empty()).then(|| ("sheet", to_raw_value(&schema.name)));
        let fields = [("row", to_raw_value(&row.line))]
            .into_iter()
            .chain(sheet_field)
            .filter_map(|(name, value)| Some((name.to_owned(), value.ok()?)));
        Self {
            text,
            line: row.line,
            fields: fields.collect(),
            table_row: Some((schema, row.cells)),
        }
    }

    pub(crate) fn from_json(json: &str) -> Result<Self, InputLineError> {
        let mut fields: JsonFields =
            serde_json::from_str(json).map_err(|error| InputLineError::InvalidJsonObject {
                column: error.column(),
            })?;
        let text: String = fields
            .remove("text")
            .and_then(|value| serde_json::from_str(value.get()).ok())
            .ok_or(InputLineError::MissingText)?;
        fields.retain(|name, _| !ANNOTATION_FIELDS.contains(&name.as_str()));
        Ok(Self {
            fields,
            ..Self::new(text)
        })
    }

    /// Returns the JSON field called `name`, or else the cell whose heading is `name`.
    ///
    /// A JSON string is unquoted, `null` gives `None`, and any other value is returned verbatim.
    pub fn get_field(&self, name: &str) -> Option<String> {
        match self.fields.get(name) {
            Some(value) => {
                serde_json::from_str(value.get()).unwrap_or_else(|_| Some(value.get().to_owned()))
            }
            None => self.get_cell(name),
        }
    }

    /// Returns the names that [`get_field`](Self::get_field) accepts.
    pub fn field_names(&self) -> impl Iterator<Item = &String> {
        self.table_row
            .iter()
            .flat_map(|(schema, _)| &schema.heading_keys)
            .chain(self.fields.keys())
            .filter(|name| !name.is_empty())
    }

    fn get_cell(&self, heading: &str) -> Option<String> {
        let (schema, cells) = self.table_row.as_ref()?;
        let heading_key = to_heading_key(heading);
        let column = (schema.heading_keys.iter()).position(|key| *key == heading_key)?;
        Some(cells.get(column).cloned().unwrap_or_default())
    }
}
