//! Word's automatic paragraph numbers, which are not stored in the text. They carry structure:
//! `例3.` starts a case, and `(2)` a step.

use std::collections::HashMap;
use std::iter;

use quick_xml::events::BytesStart;

use crate::extraction_error::ExtractionError;
use crate::office_archive::{OfficeArchive, XmlEvent, get_attribute, parse_integer_attribute};

const LEVEL_COUNT: usize = 9;
/// The maximum length of a marker template. A longer one is not a number, and would be copied to
/// every paragraph.
const MAX_TEMPLATE_BYTES: usize = 64;
/// The maximum length of a chain of `basedOn` styles, which can be cyclic.
const MAX_STYLE_DEPTH: usize = 16;

/// The list properties of a paragraph or a style.
#[derive(Default)]
pub(super) struct NumberingProperties {
    /// The style from which unset properties are inherited.
    parent_style_id: Option<String>,
    list_id: Option<String>,
    level_index: Option<usize>,
}

impl NumberingProperties {
    /// Sets the property that `element` defines, if any.
    pub fn apply_element(&mut self, element: &BytesStart<'_>) {
        match element.local_name().into_inner() {
            "pStyle" | "basedOn" => self.parent_style_id = get_attribute(element, "val"),
            "numId" => self.list_id = get_attribute(element, "val"),
            "ilvl" => self.level_index = parse_integer_attribute(element, "val"),
            _ => {}
        }
    }
}

/// One level of an `abstractNum` element, with its counter.
#[derive(Default)]
struct ListLevel {
    start: usize,
    number_format: String,
    /// A template such as `%1.%2`, in which `%n` is the counter of level `n`.
    template: String,
    /// `None` before its first paragraph, and again after each paragraph of an outer level.
    counter: Option<usize>,
}

/// A `num` element. Lists with the same `abstractNum` share its counters, unless they restart one.
#[derive(Default)]
struct ListInstance {
    abstract_list_id: String,
    start_overrides: [Option<usize>; LEVEL_COUNT],
}

/// The kind and the id of a top-level element in `numbering.xml` or `styles.xml`.
enum DefinitionId {
    AbstractList(String),
    List(String),
    Style(String),
}

impl DefinitionId {
    fn from_element(element: &BytesStart<'_>) -> Option<Self> {
        match element.local_name().into_inner() {
            "abstractNum" => get_attribute(element, "abstractNumId").map(Self::AbstractList),
            "num" => get_attribute(element, "numId").map(Self::List),
            "style" => get_attribute(element, "styleId").map(Self::Style),
            _ => None,
        }
    }
}

/// The list definitions of a document, by id, and their current counters.
#[derive(Default)]
pub(super) struct DocumentNumbering {
    abstract_lists: HashMap<String, [ListLevel; LEVEL_COUNT]>,
    lists: HashMap<String, ListInstance>,
    styles: HashMap<String, NumberingProperties>,
}

impl DocumentNumbering {
    pub fn from_archive(archive: &mut OfficeArchive<'_>) -> Result<Self, ExtractionError> {
        let mut numbering = Self::default();
        let mut current_definition = None;
        let mut level_index = 0;
        for part_name in ["word/numbering.xml", "word/styles.xml"] {
            // Without list definitions, the styles are not needed.
            if !archive.has_part(part_name) {
                break;
            }
            archive.parse_part(part_name, |event| {
                let XmlEvent::Start(element) = event else {
                    return Ok(());
                };
                if let Some(index) = parse_integer_attribute(element, "ilvl") {
                    level_index = index.min(LEVEL_COUNT - 1);
                }
                if let Some(definition) = DefinitionId::from_element(element) {
                    current_definition = Some(definition);
                } else if let Some(definition) = &current_definition {
                    numbering.update_definition(definition, level_index, element);
                }
                Ok(())
            })?;
        }
        Ok(numbering)
    }

    /// Applies `element`, a descendant of `definition`, to the level at `level_index`.
    fn update_definition(
        &mut self,
        definition: &DefinitionId,
        level_index: usize,
        element: &BytesStart<'_>,
    ) {
        let get_value = || get_attribute(element, "val").unwrap_or_default();
        let parse_value = || parse_integer_attribute(element, "val");
        match (definition, element.local_name().into_inner()) {
            (DefinitionId::AbstractList(id), name) => {
                let level = &mut self.abstract_lists.entry(id.clone()).or_default()[level_index];
                match name {
                    "start" => level.start = parse_value().unwrap_or(1),
                    "numFmt" => level.number_format = get_value(),
                    "lvlText" if get_value().len() <= MAX_TEMPLATE_BYTES => {
                        level.template = get_value();
                    }
                    _ => {}
                }
            }
            (DefinitionId::List(id), "abstractNumId") => {
                self.lists.entry(id.clone()).or_default().abstract_list_id = get_value();
            }
            (DefinitionId::List(id), "startOverride") => {
                let list = self.lists.entry(id.clone()).or_default();
                list.start_overrides[level_index] = parse_value();
            }
            (DefinitionId::List(_), _) => {}
            (DefinitionId::Style(id), _) => {
                let style = self.styles.entry(id.clone()).or_default();
                style.apply_element(element);
            }
        }
    }

    /// Advances the counter for a paragraph with `properties`, and returns its marker. Returns
    /// `None` for a bullet, or for a paragraph that is not in a list.
    pub fn assign_marker(&mut self, properties: &NumberingProperties) -> Option<String> {
        let style_chain = iter::successors(Some(properties), |child| {
            self.styles.get(child.parent_style_id.as_ref()?)
        });
        let mut style_chain = style_chain.take(MAX_STYLE_DEPTH);
        let list_id = style_chain
            .clone()
            .find_map(|style| style.list_id.as_ref())?;
        let level_index = style_chain.find_map(|style| style.level_index).unwrap_or(0);
        let list = self.lists.get_mut(list_id)?;
        let levels = self.abstract_lists.get_mut(&list.abstract_list_id)?;

        let (level, inner_levels) = levels.get_mut(level_index..)?.split_first_mut()?;
        let next_value = level
            .counter
            .map_or(level.start, |value| value.saturating_add(1));
        level.counter = list.start_overrides[level_index]
            .take()
            .or(Some(next_value));
        for inner_level in inner_levels {
            inner_level.counter = None;
        }

        let template = (level.number_format != "bullet").then(|| level.template.clone())?;
        Some((1..).zip(levels).fold(template, |marker, (number, level)| {
            marker.replace(&format!("%{number}"), &level.format_counter())
        }))
    }
}

impl ListLevel {
    /// Formats the counter in `number_format`. Rare formats, such as Roman, fall back to digits.
    fn format_counter(&self) -> String {
        let value = self.counter.unwrap_or(self.start);
        let format_from = |first: char| String::from_iter((first..).nth(value - 1));
        match (self.number_format.as_str(), value) {
            ("none", _) => String::new(),
            ("lowerLetter", 1..=26) => format_from('a'),
            ("upperLetter", 1..=26) => format_from('A'),
            (format, 1..=20) if format.starts_with("decimalEnclosedCircle") => format_from('①'),
            (format, 1..100) if format.contains("Counting") => format_chinese_numeral(value),
            _ => value.to_string(),
        }
    }
}

/// Formats a `value` from 1 to 99.
fn format_chinese_numeral(value: usize) -> String {
    const DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    match (value / 10, DIGITS[value % 10]) {
        (0, units) => units.to_owned(),
        (1, units) => format!("十{units}"),
        (tens, units) => format!("{}十{units}", DIGITS[tens]),
    }
}
