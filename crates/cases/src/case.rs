//! The fault case record, which is stored as one line of JSON.

use serde::{Deserialize, Serialize};

/// One fault: its symptom, its diagnosis and its repair.
///
/// The strings have no stray spaces, line wraps or page headers, and are empty where the case has
/// no such section. Every offset counts code points in the document that [`source`](Self::source)
/// names. Deserialization defaults missing keys and ignores unknown ones.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FaultCase {
    /// The number in the book, such as `12`. A 类似故障 has the number of the case before it.
    pub number: String,
    /// The title, without the number. Several cases may share one.
    pub title: String,
    /// The text under a device heading, or else the clauses of the symptom that name the equipment.
    pub device: String,
    /// The observed behaviour.
    pub symptom: String,
    /// The description of the diagnosis.
    pub analysis: String,
    /// The text under a measure heading, or else the joined [`measures`](Self::measures).
    pub measure: String,
    /// Remarks, such as 维修体会.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The distinct control systems.
    pub systems: Vec<CaseItem>,
    /// The distinct machine types.
    pub machines: Vec<CaseItem>,
    /// The distinct parts at which the fault was observed.
    pub positions: Vec<CaseItem>,
    /// The confirmed causes.
    pub causes: Vec<CaseItem>,
    /// The causes that were considered but not confirmed.
    pub suspected_causes: Vec<CaseItem>,
    /// The steps that located the fault, in order.
    #[serde(rename = "locating")]
    pub locating_steps: Vec<CaseItem>,
    /// The measures that fixed the fault.
    pub measures: Vec<CaseItem>,
    /// The measures that were tried and did not fix it.
    pub failed_measures: Vec<CaseItem>,
    /// The location of the case.
    pub source: SourceLocation,
    /// The offsets of the title and of the text under each heading.
    pub sections: Vec<CaseSection>,
}

/// A span of a document that names equipment, a cause, a locating step or a measure.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseItem {
    /// The text of the span, verbatim.
    pub text: String,
    /// The offset of the first character.
    #[serde(default)]
    pub start_offset: usize,
    /// The offset after the last character.
    #[serde(default)]
    pub end_offset: usize,
    /// The canonical form of equipment, or the cleaned text of any other item.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub canonical: Option<String>,
    /// A model's probability that the item is correct; `None` for a rule or a lexicon match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f32>,
}

impl CaseItem {
    /// Returns the name by which the item is shown and merged: `canonical`, or else `text`.
    pub fn name(&self) -> &str {
        self.canonical.as_deref().unwrap_or(&self.text)
    }
}

/// A span of a document: a text file, a JSON line's `text`, or a row's cells joined by `\n`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceLocation {
    /// The path of the file as the caller gave it, or `-` for standard input.
    pub file: String,
    /// The name of the sheet, if the file is a workbook.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub sheet: String,
    /// The one-based line or row on which the span starts; 0 if unknown.
    pub line: usize,
    /// The offset of the first character.
    pub start_offset: usize,
    /// The offset after the last character.
    pub end_offset: usize,
}

/// The span of a title, or of the text under one heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseSection {
    /// The kind of content.
    #[serde(rename = "part")]
    pub kind: SectionKind,
    /// The offset of the first character.
    pub start_offset: usize,
    /// The offset after the last character.
    pub end_offset: usize,
}

/// The kind of content in a [`CaseSection`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SectionKind {
    /// The title.
    Title,
    /// The equipment.
    Device,
    /// The observed behaviour.
    Symptom,
    /// The diagnosis, which often includes the repair.
    Analysis,
    /// Only the cause.
    Cause,
    /// Only the repair.
    Measure,
    /// Remarks, from which no item is extracted.
    Note,
}

impl SectionKind {
    /// Returns whether the section precedes the diagnosis, and so may name the equipment.
    pub(crate) fn is_description(self) -> bool {
        matches!(self, Self::Title | Self::Device | Self::Symptom)
    }

    /// Returns whether causes, locating steps and measures are extracted from the section.
    pub(crate) fn is_diagnosis(self) -> bool {
        matches!(self, Self::Analysis | Self::Cause | Self::Measure)
    }
}
