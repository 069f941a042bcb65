//! TBX-Basic version 3 (ISO 30042:2019), with data categories as attributes.

use std::io::{self, Write};

use lexsmith_lexicon::Term;
use lexsmith_task::TaskContext;
use quick_xml::escape::escape;

use super::report::{ExportWarning, WriteSummary, filter_spellings};
use super::synonym_groups::{SynonymGroup, group_synonyms};
use crate::progress::track_writing;

const DOCUMENT_HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tbx type="TBX-Basic" style="dca" xml:lang="zh" xmlns="urn:iso:std:iso:30042:ed-2">
  <tbxHeader>
    <fileDesc><sourceDesc><p>Written by lexsmith</p></sourceDesc></fileDesc>
  </tbxHeader>
  <text>
    <body>"#;
const DOCUMENT_FOOTER: &str = "    </body>\n  </text>\n</tbx>";

pub(super) fn write_tbx(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    writeln!(writer, "{DOCUMENT_HEADER}")?;
    let mut retyped_terms = Vec::new();
    for (concept_id, group) in (1..).zip(track_writing(group_synonyms(terms), context)) {
        let group = group?;
        write_concept(writer, concept_id, &group)?;
        let retyped_variants = group
            .variants
            .iter()
            .filter(|variant| variant.entity_type != group.canonical.entity_type);
        retyped_terms.extend(retyped_variants.map(|variant| variant.term.clone()));
    }
    writeln!(writer, "{DOCUMENT_FOOTER}")?;
    let warnings = [
        ExportWarning::InheritedType {
            terms: retyped_terms,
        },
        ExportWarning::InvalidXmlCharacter {
            terms: filter_spellings(terms, |spelling| spelling.contains(is_invalid_xml_char)),
        },
    ];
    Ok(WriteSummary::new(terms.len(), warnings))
}

fn write_concept(writer: &mut dyn Write, id: usize, group: &SynonymGroup<'_>) -> io::Result<()> {
    writeln!(writer, r#"      <conceptEntry id="c{id}">"#)?;
    if let Some(name) = group.canonical.entity_type.as_deref().map(escape_text) {
        writeln!(
            writer,
            r#"        <descrip type="subjectField">{name}</descrip>"#
        )?;
    }
    writeln!(writer, r#"        <langSec xml:lang="zh">"#)?;
    write_term_section(writer, &group.canonical, "preferredTerm-admn-sts")?;
    for variant in &group.variants {
        write_term_section(writer, variant, "admittedTerm-admn-sts")?;
    }
    writeln!(writer, "        </langSec>\n      </conceptEntry>")
}

fn write_term_section(writer: &mut dyn Write, term: &Term, status: &str) -> io::Result<()> {
    writeln!(writer, "          <termSec>")?;
    for (name, attributes, text) in [
        ("term", "", term.term.as_str()),
        ("termNote", r#" type="administrativeStatus""#, status),
        ("admin", r#" type="source""#, &term.source),
        ("note", "", &term.note),
    ] {
        if !text.is_empty() {
            let text = escape_text(text);
            writeln!(writer, "            <{name}{attributes}>{text}</{name}>")?;
        }
    }
    writeln!(writer, "          </termSec>")
}

fn escape_text(text: &str) -> String {
    escape(text.replace(is_invalid_xml_char, "")).into_owned()
}

fn is_invalid_xml_char(c: char) -> bool {
    c < ' ' || matches!(c, '\u{FFFE}' | '\u{FFFF}')
}
