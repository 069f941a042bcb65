//! The zip archive of XML parts that a `.docx`, `.xlsx` or `.ods` file is.

use std::fmt::Display;
use std::io::{BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};
use crate::limits::ByteBudget;

/// The maximum nesting of elements, which is far deeper than that of any nested tables.
const MAX_XML_DEPTH: usize = 1000;

pub(crate) enum XmlEvent<'a> {
    Start(&'a BytesStart<'a>),
    Text(&'a str),
    /// The end of the element with this local name.
    End(&'a str),
}

pub(crate) struct OfficeArchive<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    format: FileFormat,
}

impl<'a> OfficeArchive<'a> {
    /// Opens `bytes`, and checks the declared sizes of its parts against the limit. The zip reader
    /// fails if a part exceeds its declared size.
    pub fn open(bytes: &'a [u8], format: FileFormat) -> Result<Self, ExtractionError> {
        let convert_error = |error| ExtractionError::from_parser_error(format, error);
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(convert_error)?;
        let mut budget = ByteBudget::default();
        for index in 0..archive.len() {
            let declared_size = archive.by_index_raw(index).map_err(convert_error)?.size();
            budget.consume_bytes(declared_size.try_into().unwrap_or(usize::MAX))?;
        }
        Ok(Self { archive, format })
    }

    pub fn has_part(&self, part_name: &str) -> bool {
        self.archive.index_for_name(part_name).is_some()
    }

    /// Parses the part called `part_name`, and passes each event to `handle_event`.
    pub fn parse_part(
        &mut self,
        part_name: &str,
        mut handle_event: impl FnMut(XmlEvent<'_>) -> Result<(), ExtractionError>,
    ) -> Result<(), ExtractionError> {
        let format = self.format;
        let convert_error = |error: &dyn Display| ExtractionError::from_parser_error(format, error);
        let part = self
            .archive
            .by_name(part_name)
            .map_err(|error| convert_error(&error))?;
        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let mut depth = 0_usize;
        let detail = loop {
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            match event.map_err(|error| convert_error(&error))? {
                Event::Start(_) if depth == MAX_XML_DEPTH => {
                    break CorruptionDetail::NestedTooDeeply { max_depth: depth };
                }
                Event::Start(element) => {
                    depth += 1;
                    handle_event(XmlEvent::Start(&element))?;
                }
                Event::End(element) => {
                    depth -= 1;
                    handle_event(XmlEvent::End(element.local_name().into_inner()))?;
                }
                Event::Text(text) => handle_event(XmlEvent::Text(&text.xml10_content()))?,
                Event::CData(text) => handle_event(XmlEvent::Text(&text.xml10_content()))?,
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.xml10_content());
                    let text = unescape(&reference).map_err(|error| convert_error(&error))?;
                    handle_event(XmlEvent::Text(&text))?;
                }
                Event::Eof if depth > 0 => break CorruptionDetail::Truncated,
                Event::Eof => return Ok(()),
                _ => {}
            }
        };
        Err(ExtractionError::from_corruption(format, detail))
    }
}

/// Returns the unescaped value of the attribute of `element` that has `local_name`.
pub(crate) fn get_attribute(element: &BytesStart<'_>, local_name: &str) -> Option<String> {
    let attribute = element
        .attributes()
        .flatten()
        .find(|attribute| attribute.key.local_name().into_inner() == local_name)?;
    Some(unescape(&attribute.value).ok()?.into_owned())
}

/// Parses the attribute of `element` that has `local_name` as a non-negative integer.
pub(crate) fn parse_integer_attribute(element: &BytesStart<'_>, local_name: &str) -> Option<usize> {
    get_attribute(element, local_name)?.parse().ok()
}
