//! The synonym file of Solr, which Elasticsearch also reads.

use std::io::{self, Write};
use std::iter;

use lexsmith_lexicon::Term;
use lexsmith_task::TaskContext;

use super::report::{ExportWarning, WriteSummary};
use super::synonym_groups::group_synonyms;
use crate::progress::track_writing;

/// The first line, by which corpus discovery recognizes the file.
const HEADER: &str = "# Written by lexsmith. Each line is a standard form, then its variants.";

pub(super) fn write_synonyms(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    writeln!(writer, "{HEADER}")?;
    let mut omitted_terms = Vec::new();
    for group in track_writing(group_synonyms(terms), context) {
        let group = group?;
        if group.variants.is_empty() {
            omitted_terms.push(group.canonical.term.clone());
            continue;
        }
        let members = iter::once(&*group.canonical).chain(group.variants);
        let synonyms: Vec<String> = members.map(|term| escape_synonym(&term.term)).collect();
        writeln!(writer, "{}", synonyms.join(", "))?;
    }
    let entry_count = terms.len() - omitted_terms.len();
    let warning = ExportWarning::NoSynonym {
        terms: omitted_terms,
    };
    Ok(WriteSummary::new(entry_count, [warning]))
}

/// Escapes Solr's syntax: `,` separates synonyms, `=>` defines a mapping and `#` starts a comment.
fn escape_synonym(synonym: &str) -> String {
    let mut escaped = String::with_capacity(synonym.len());
    for c in synonym.chars() {
        if matches!(c, '\\' | ',' | '=' | '#') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
