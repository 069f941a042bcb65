//! Terms in JSON: the `jsonl` export, spaCy patterns, or an array of terms.

use lexsmith_corpus::{TableRow, find_line_number};
use lexsmith_lexicon::{Status, Term, UNTYPED_LABEL};
use serde::Deserialize;
use serde_json::Deserializer;

use super::source_file::SourceFile;
use crate::error::{Error, TermRowError};

/// The keys of an exported term and of a spaCy pattern.
#[derive(Default, Deserialize)]
struct JsonTerm {
    term: Option<String>,
    status: Option<String>,
    #[serde(rename = "type", alias = "label")]
    entity_type: Option<String>,
    canonical: Option<String>,
    source: Option<String>,
    note: Option<String>,
    pattern: Option<String>,
    /// The canonical form of `pattern`.
    id: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ArrayElement {
    Spelling(String),
    Object(JsonTerm),
}

impl From<ArrayElement> for JsonTerm {
    fn from(element: ArrayElement) -> Self {
        match element {
            ArrayElement::Spelling(spelling) => Self {
                term: Some(spelling),
                ..Self::default()
            },
            ArrayElement::Object(object) => object,
        }
    }
}

impl JsonTerm {
    /// Converts the object to a row with the columns [`Term::HEADINGS`], if it has a term.
    fn into_row(self, line: usize) -> Option<TableRow> {
        let id = self.id.as_ref().and_then(|id| id.as_str());
        let id = id.filter(|&id| self.pattern.as_ref().is_some_and(|pattern| pattern != id));
        let cells = [
            Some(self.term.or(self.pattern)?),
            self.status
                .or_else(|| Some(Status::Accepted.name().to_owned())),
            self.entity_type.filter(|name| name != UNTYPED_LABEL),
            self.canonical.or_else(|| id.map(str::to_owned)),
            self.source,
            self.note,
        ];
        let cells = cells.map(Option::unwrap_or_default).into();
        Some(TableRow { line, cells })
    }
}

/// Converts the JSON terms in `content` to a table with a header. Returns `None` if `content` does
/// not start with a JSON term.
pub(super) fn parse_json_rows(
    file: SourceFile<'_>,
    content: &str,
) -> Result<Option<Vec<TableRow>>, Error> {
    let mut rows = vec![TableRow {
        line: 0,
        cells: Term::HEADINGS.map(str::to_owned).into(),
    }];
    if let Ok(elements) = serde_json::from_str::<Vec<ArrayElement>>(content) {
        let body = elements
            .into_iter()
            .map(|element| JsonTerm::from(element).into_row(1));
        return Ok(rows.into_iter().map(Some).chain(body).collect());
    }
    let mut objects = Deserializer::from_str(content).into_iter::<JsonTerm>();
    let (mut line, mut previous_offset) = (1, 0);
    while let Some(object) = objects.next() {
        // This is the end of the object or, after an error, its start.
        let offset = objects.byte_offset();
        line += find_line_number(&content[previous_offset..], offset - previous_offset) - 1;
        previous_offset = offset;
        match object.ok().and_then(|object| object.into_row(line)) {
            Some(row) => rows.push(row),
            None if rows.len() == 1 => break,
            None => return Err(file.create_line_error(line, TermRowError::InvalidJsonTerm)),
        }
    }
    Ok((rows.len() > 1).then_some(rows))
}
