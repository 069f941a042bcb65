//! Content-derived node ids, which make loading idempotent.
//!
//! Users' databases store these ids. If one changed, the next load would duplicate its node.

use std::fmt;

use lexsmith_cases::{FaultCase, SectionKind};
use lexsmith_text::to_key;

use crate::ontology::NodeKind;

/// Terminates each hashed field. UTF-8 never contains this byte.
const FIELD_TERMINATOR: u8 = 0xFF;

/// A 128-bit digest of a node's content, for which collisions are negligible.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u128);

impl NodeId {
    /// Returns the id that all spellings of `name` share, or `None` if it is only punctuation.
    pub fn from_name(kind: NodeKind, name: &str) -> Option<Self> {
        let key = to_key(name);
        let key = key.trim_end_matches(['。', '.', ',', ';', '、', '!', ':', ' ', '\n']);
        (!key.is_empty()).then(|| Self::from_fields([kind.label(), key]))
    }

    /// Returns the digest of the text of `case`.
    ///
    /// It excludes the source location and all extracted fields, so it is the same after the book
    /// is moved, extended or extracted with another lexicon.
    pub fn from_case_text(case: &FaultCase) -> Self {
        // Without sections, extracted fields cannot be distinguished from original text.
        let lacks_sections = case.sections.is_empty();
        let keep_if_original = |kind, text| {
            let is_original =
                lacks_sections || case.sections.iter().any(|section| section.kind == kind);
            if is_original { text } else { "" }
        };
        let texts = [
            &case.number,
            &case.title,
            keep_if_original(SectionKind::Device, &case.device),
            &case.symptom,
            &case.analysis,
            keep_if_original(SectionKind::Measure, &case.measure),
            &case.note,
        ];
        let item_texts = [&case.systems, &case.machines, &case.causes, &case.measures]
            .into_iter()
            .filter(|_| lacks_sections)
            .flatten()
            .map(|item| item.text.as_str());
        Self::from_fields(texts.into_iter().chain(item_texts))
    }

    /// Returns the id of a symptom node. `occurrence_index` is the number of earlier cases with the
    /// same `text_digest`, which is common among the rows of a log.
    pub fn from_case_occurrence(text_digest: Self, occurrence_index: usize) -> Self {
        Self::from_fields([
            NodeKind::Symptom.label(),
            &text_digest.to_string(),
            &occurrence_index.to_string(),
        ])
    }

    fn from_fields<'a>(fields: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hasher = blake3::Hasher::new();
        for field in fields {
            hasher.update(field.as_bytes()).update(&[FIELD_TERMINATOR]);
        }
        let mut digest = [0; 16];
        hasher.finalize_xof().fill(&mut digest);
        Self(u128::from_be_bytes(digest))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}
