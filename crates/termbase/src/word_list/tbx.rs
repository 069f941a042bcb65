//! The parser of TBX termbases: version 3 in both styles, version 2 (`martif`) and TBX-Min.

use std::collections::BTreeSet;
use std::mem;

use lexsmith_corpus::find_line_number;
use lexsmith_lexicon::{EntityTypes, Status, Term};
use lexsmith_task::Activity;
use lexsmith_text::to_key;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::list::{WordList, WordListFormat};
use super::source_file::SourceFile;
use crate::error::{Error, TermRowError, WordListError};

const XML_PREFIXES: [&str; 4] = ["<?xml", "<!doctype", "<tbx", "<martif"];
const CHINESE_LANGUAGE_CODES: [&str; 4] = ["zh", "zho", "chi", "cmn"];
/// The lower-case prefixes of the statuses of terms that must not be used.
const DEPRECATED_STATUSES: [&str; 5] = [
    "deprecated",
    "superseded",
    "notrecommended",
    "obsolete",
    "forbidden",
];
const BYTES_PER_PROGRESS_REPORT: u64 = 1 << 20;

/// Returns whether `content` starts like an XML document.
pub(super) fn is_xml(content: &str) -> bool {
    let content = content.trim_start();
    XML_PREFIXES.iter().any(|prefix| {
        let start = content.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}

/// Parses the Chinese terms in `content`. The preferred term of a concept becomes the canonical
/// form of the others.
pub(super) fn parse_tbx(file: SourceFile<'_>, content: &str) -> Result<WordList, Error> {
    let mut reader = Reader::from_str(content);
    let mut parser = TbxParser::new(file.entity_types);
    let mut next_report_offset = 0;
    loop {
        let offset = reader.buffer_position();
        if offset >= next_report_offset {
            file.context
                .report_progress(Activity::Reading, offset, content.len() as u64)?;
            next_report_offset = offset + BYTES_PER_PROGRESS_REPORT;
        }
        let result = match reader.read_event() {
            Ok(Event::Eof) if parser.element_stack.is_empty() => break,
            Ok(event) => parser.handle_event(event),
            Err(source) => Err(TermRowError::MalformedXml { source }),
        };
        result.map_err(|reason| {
            file.create_line_error(
                find_line_number(content, reader.buffer_position() as usize),
                reason,
            )
        })?;
    }
    let (list, languages) = (parser.list, parser.languages);
    if languages.is_empty() {
        Err(file.create_file_error(WordListError::NotTbx))
    } else if list.terms.is_empty() && list.unaccepted_count == 0 {
        Err(file.create_file_error(WordListError::NoChineseTerms { languages }))
    } else {
        Ok(list)
    }
}

/// The role of an element, independent of its name in each TBX version.
#[derive(Clone, Copy, PartialEq)]
enum TbxElement {
    Concept,
    LanguageSection,
    TermSection,
    Term,
    SubjectField,
    Status,
    Source,
    Note,
    Other,
}

impl TbxElement {
    fn from_start_tag(tag: &BytesStart<'_>) -> Self {
        // One style writes `<descrip type="subjectField">`, and the other `<min:subjectField>`.
        let data_category = match tag.local_name().into_inner() {
            "descrip" | "termNote" | "admin" => &get_attribute(tag, "type"),
            name => name,
        };
        match data_category {
            "conceptEntry" | "termEntry" => Self::Concept,
            "langSec" | "langSet" | "langGroup" => Self::LanguageSection,
            "termSec" | "tig" | "ntig" | "termGroup" => Self::TermSection,
            "term" => Self::Term,
            "subjectField" => Self::SubjectField,
            "administrativeStatus" | "normativeAuthorization" | "termStatus" => Self::Status,
            "source" => Self::Source,
            "note" => Self::Note,
            _ => Self::Other,
        }
    }
}

/// The fields of one term section.
#[derive(Default)]
struct TbxTerm {
    spelling: String,
    status: String,
    source: String,
    note: String,
}

impl TbxTerm {
    fn has_status(&self, prefix: &str) -> bool {
        self.status.to_lowercase().starts_with(prefix)
    }

    fn is_deprecated(&self) -> bool {
        DEPRECATED_STATUSES
            .iter()
            .any(|prefix| self.has_status(prefix))
    }
}

struct TbxParser<'a> {
    entity_types: &'a EntityTypes,
    list: WordList,
    /// The language tags of all language sections so far.
    languages: BTreeSet<String>,
    /// The open elements, innermost last.
    element_stack: Vec<TbxElement>,
    text_buffer: String,
    is_chinese_section: bool,
    subject_field: String,
    current_term: TbxTerm,
    /// The Chinese terms of the current concept.
    concept_terms: Vec<TbxTerm>,
}

impl<'a> TbxParser<'a> {
    fn new(entity_types: &'a EntityTypes) -> Self {
        Self {
            entity_types,
            list: WordList::new(WordListFormat::Tbx),
            languages: BTreeSet::new(),
            element_stack: Vec::new(),
            text_buffer: String::new(),
            is_chinese_section: false,
            subject_field: String::new(),
            current_term: TbxTerm::default(),
            concept_terms: Vec::new(),
        }
    }

    fn handle_event(&mut self, event: Event<'_>) -> Result<(), TermRowError> {
        match event {
            Event::Start(tag) => self.start_element(&tag),
            Event::End(_) => self.end_element()?,
            Event::Text(text) => self.text_buffer += &text.xml10_content(),
            Event::CData(text) => self.text_buffer += &text.xml10_content(),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                self.text_buffer +=
                    &unescape(&reference).map_err(|error| TermRowError::MalformedXml {
                        source: error.into(),
                    })?;
            }
            Event::Eof => return Err(TermRowError::TruncatedXml),
            _ => {}
        }
        Ok(())
    }

    fn start_element(&mut self, tag: &BytesStart<'_>) {
        let element = TbxElement::from_start_tag(tag);
        match element {
            TbxElement::Concept => self.subject_field.clear(),
            TbxElement::LanguageSection => {
                let language = get_attribute(tag, "lang").to_lowercase();
                let primary_subtag = language.split(['-', '_']).next().unwrap_or_default();
                self.is_chinese_section = CHINESE_LANGUAGE_CODES.contains(&primary_subtag);
                self.languages.insert(language);
            }
            // An unknown element can be inline markup in the text of a term.
            TbxElement::TermSection | TbxElement::Other => {}
            _ => self.text_buffer.clear(),
        }
        self.element_stack.push(element);
    }

    fn end_element(&mut self) -> Result<(), TermRowError> {
        let element = self.element_stack.pop().unwrap_or(TbxElement::Other);
        let is_in_term_section = || self.element_stack.contains(&TbxElement::TermSection);
        // A more deeply nested source or note belongs to a definition or a context.
        let is_direct_child = self.element_stack.last() == Some(&TbxElement::TermSection);
        let field = match element {
            TbxElement::Concept => {
                self.end_concept();
                return Ok(());
            }
            TbxElement::TermSection => return self.end_term_section(),
            TbxElement::SubjectField => &mut self.subject_field,
            TbxElement::Term if is_in_term_section() => &mut self.current_term.spelling,
            TbxElement::Status if is_in_term_section() => &mut self.current_term.status,
            TbxElement::Source if is_direct_child => &mut self.current_term.source,
            TbxElement::Note if is_direct_child => &mut self.current_term.note,
            _ => return Ok(()),
        };
        let lines: Vec<_> = self.text_buffer.trim().lines().map(str::trim).collect();
        *field = lines.join(" ");
        Ok(())
    }

    fn end_term_section(&mut self) -> Result<(), TermRowError> {
        let term = mem::take(&mut self.current_term);
        if self.is_chinese_section && !to_key(&term.spelling).is_empty() {
            Term::validate_text(&term.spelling)?;
            self.concept_terms.push(term);
        }
        Ok(())
    }

    fn end_concept(&mut self) {
        let (deprecated_terms, terms): (Vec<_>, Vec<_>) = self
            .concept_terms
            .drain(..)
            .partition(TbxTerm::is_deprecated);
        self.list.unaccepted_count += deprecated_terms.len();
        let preferred = terms.iter().find(|term| term.has_status("preferred"));
        let canonical = preferred
            .or(terms.first())
            .map(|term| term.spelling.clone());
        // The subject field is usually a discipline, so an unlisted name is not an error.
        let entity_type = self.entity_types.resolve_name(&self.subject_field);
        let entity_type = entity_type.ok().flatten();
        for term in terms {
            self.list.terms.push(Term {
                entity_type: entity_type.clone(),
                canonical: canonical
                    .clone()
                    .filter(|form| to_key(form) != to_key(&term.spelling)),
                source: term.source,
                note: term.note,
                ..Term::new(term.spelling, Status::Accepted)
            });
        }
    }
}

/// Returns the value of the attribute whose local name is `name`, or an empty string.
fn get_attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = tag.attributes().flatten();
    let attribute = attributes.find(|attribute| attribute.key.local_name().into_inner() == name);
    attribute.map_or_default(|attribute| attribute.value.into_owned())
}
