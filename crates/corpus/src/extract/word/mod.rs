//! Extraction of the paragraphs of a `.docx` file, with all tracked changes accepted.

mod numbering;

use self::numbering::{DocumentNumbering, NumberingProperties};
use super::extracted_text::ExtractedText;
use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};
use crate::office_archive::{OfficeArchive, XmlEvent};

/// The names of the main part. Word for the web uses the second.
const BODY_PARTS: [&str; 2] = ["word/document.xml", "word/document2.xml"];
const NOTE_PARTS: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];
/// In order: deleted text, the source of moved text, the compatibility copy of a text box, ruby
/// text, the former properties of a paragraph, and tab stops, which contain `tab` elements.
const IGNORED_ELEMENTS: [&str; 6] = ["del", "moveFrom", "Fallback", "rt", "pPrChange", "tabs"];

pub(super) fn parse_docx(bytes: &[u8]) -> Result<ExtractedText, ExtractionError> {
    let mut archive = OfficeArchive::open(bytes, FileFormat::Word)?;
    let body_part = BODY_PARTS.into_iter().find(|name| archive.has_part(name));
    let body_part = body_part.ok_or(ExtractionError::Corrupt {
        format: FileFormat::Word,
        detail: CorruptionDetail::MissingBody,
    })?;
    let mut extractor = DocxExtractor {
        numbering: DocumentNumbering::from_archive(&mut archive)?,
        ..DocxExtractor::default()
    };
    for part_name in [body_part].into_iter().chain(NOTE_PARTS) {
        if archive.has_part(part_name) {
            archive.parse_part(part_name, |event| {
                extractor.handle_event(event);
                Ok(())
            })?;
        }
    }
    Ok(extractor.output)
}

#[derive(Default)]
struct DocxExtractor {
    output: ExtractedText,
    /// A stack, because the paragraphs of a text box are nested in the paragraph that anchors it,
    /// and must not split that paragraph.
    open_paragraphs: Vec<OpenParagraph>,
    numbering: DocumentNumbering,
    ignored_depth: usize,
    is_in_text_element: bool,
}

#[derive(Default)]
struct OpenParagraph {
    text: String,
    properties: NumberingProperties,
}

impl DocxExtractor {
    fn handle_event(&mut self, event: XmlEvent<'_>) {
        match event {
            XmlEvent::Start(element) => match element.local_name().into_inner() {
                name if self.ignored_depth > 0 || IGNORED_ELEMENTS.contains(&name) => {
                    self.ignored_depth += 1;
                }
                "p" => self.open_paragraphs.push(OpenParagraph::default()),
                "t" => self.is_in_text_element = true,
                "tab" | "ptab" => self.append_text("\t"),
                "br" | "cr" => self.append_text("\n"),
                "noBreakHyphen" => self.append_text("-"),
                _ if let Some(paragraph) = self.open_paragraphs.last_mut() => {
                    paragraph.properties.apply_element(element);
                }
                _ => {}
            },
            XmlEvent::End(_) if self.ignored_depth > 0 => self.ignored_depth -= 1,
            XmlEvent::End("p") => self.end_paragraph(),
            XmlEvent::End(_) => self.is_in_text_element = false,
            XmlEvent::Text(text) if self.is_in_text_element => self.append_text(text),
            XmlEvent::Text(_) => {}
        }
    }

    fn end_paragraph(&mut self) {
        // A deleted paragraph is empty, and does not advance its list's counter.
        if let Some(OpenParagraph { text, properties }) = self.open_paragraphs.pop()
            && !text.is_empty()
        {
            let marker = self
                .numbering
                .assign_marker(&properties)
                .unwrap_or_default();
            self.output.push_paragraphs(&format!("{marker} {text}"));
        }
    }

    fn append_text(&mut self, text: &str) {
        if let Some(paragraph) = self.open_paragraphs.last_mut() {
            paragraph.text.push_str(text);
        }
    }
}
