//! doccano JSON Lines output.

use std::io::{self, Write};

use lexsmith_text::{Entity, Mention};
use serde::Serialize;

use super::mention_text::slice_mentions;
use crate::record::{JsonFields, Record};

#[derive(Serialize)]
struct DoccanoRecord<'a> {
    text: &'a str,
    entities: Vec<DoccanoEntity<'a>>,
    #[serde(flatten)]
    fields: &'a JsonFields,
}

#[derive(Serialize)]
struct DoccanoEntity<'a> {
    start_offset: usize,
    end_offset: usize,
    label: &'a str,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_lexicon: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    canonical: Option<&'a str>,
}

impl Record {
    /// Writes the record and its `mentions` to `writer`, as one line of doccano JSON Lines.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_jsonl(&self, writer: &mut impl Write, mentions: &[Mention]) -> io::Result<()> {
        let entities = slice_mentions(&self.text, mentions).map(|(mention, text)| {
            let Entity { span, label } = &mention.entity;
            DoccanoEntity {
                start_offset: span.start,
                end_offset: span.end,
                label,
                text,
                confidence: mention.confidence,
                // Omitted for a lexicon match, for which it is always true.
                in_lexicon: mention.confidence.map(|_| mention.in_lexicon),
                canonical: mention.canonical.as_deref().filter(|&form| form != text),
            }
        });
        let record = DoccanoRecord {
            text: &self.text,
            entities: entities.collect(),
            fields: &self.fields,
        };
        serde_json::to_writer(&mut *writer, &record)?;
        writer.write_all(b"\n")
    }
}
