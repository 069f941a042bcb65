//! The formats that have one JSON object per term.

use std::io::{self, Write};

use lexsmith_lexicon::Term;
use lexsmith_task::TaskContext;
use serde::Serialize;

use super::report::WriteSummary;
use crate::progress::track_writing;

#[derive(Serialize)]
struct SpacyPattern<'a> {
    label: &'a str,
    /// A string, which spaCy tokenizes like the text. A list of tokens would match only one of its
    /// Chinese segmenters.
    pattern: &'a str,
    /// The canonical form.
    id: &'a str,
}

pub(super) fn write_spacy_patterns(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    let patterns = terms.iter().map(|term| SpacyPattern {
        label: term.label(),
        pattern: &term.term,
        id: term.canonical.as_deref().unwrap_or(&term.term),
    });
    write_objects(patterns, writer, context)
}

pub(super) fn write_objects(
    objects: impl ExactSizeIterator<Item: Serialize>,
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    let entry_count = objects.len();
    for object in track_writing(objects, context) {
        serde_json::to_writer(&mut *writer, &object?)?;
        writer.write_all(b"\n")?;
    }
    Ok(WriteSummary::new(entry_count, []))
}
