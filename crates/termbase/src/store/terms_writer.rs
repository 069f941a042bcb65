//! Serialization of `terms.tsv`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use lexsmith_corpus::write_atomically;
use lexsmith_lexicon::{EntityTypes, Term};

use super::state::StoreState;
use crate::header_mapping::REVISION_PREFIX;

/// Replaces the file at `path` with `terms`, and names `revision` in its header.
pub(crate) fn write_terms_file<'a>(
    path: &Path,
    revision: u64,
    terms: impl Iterator<Item = &'a Term>,
) -> Result<(), lexsmith_corpus::Error> {
    write_atomically(path, |writer| serialize_terms(writer, revision, terms))
}

/// Returns whether parsing the file at `path` would return exactly the terms of `state`. Comparing
/// bytes is much faster than parsing.
pub(super) fn is_unmodified(path: &Path, state: &StoreState, entity_types: &EntityTypes) -> bool {
    let is_listed = |name: &str| entity_types.iter().any(|listed| listed.name() == name);
    let mut type_names = state.terms().filter_map(|term| term.entity_type.as_deref());
    let mut expected = Vec::new();
    (entity_types.is_empty() || type_names.all(is_listed))
        && serialize_terms(&mut expected, state.committed_revision(), state.terms()).is_ok()
        && fs::read(path).is_ok_and(|actual| actual == expected)
}

fn serialize_terms<'a>(
    writer: &mut dyn Write,
    revision: u64,
    terms: impl Iterator<Item = &'a Term>,
) -> io::Result<()> {
    let headings = Term::HEADINGS.join("\t");
    writeln!(writer, "{headings}\t{REVISION_PREFIX}{revision}")?;
    let mut table_writer = csv::WriterBuilder::new()
        .delimiter(b'\t')
        .from_writer(writer);
    for term in terms {
        table_writer.write_record(term.to_cells())?;
    }
    table_writer.flush()
}
