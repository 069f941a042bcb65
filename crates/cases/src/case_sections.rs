//! A case that is split into sections, before any item is extracted from them.

use std::ops::Range;

use crate::case::SectionKind;
use crate::clauses::ClauseList;
use crate::cue_lists::CueLists;
use crate::measures::find_last_successful_measure;
use crate::normalized_document::NormalizedDocument;

/// A section, as a byte range of a [`NormalizedDocument`].
#[derive(Debug, Clone)]
pub struct SectionRange {
    pub kind: SectionKind,
    pub range: Range<usize>,
}

impl SectionRange {
    pub fn new(kind: SectionKind, range: Range<usize>) -> Self {
        Self { kind, range }
    }
}

/// A case, as byte ranges of a [`NormalizedDocument`].
#[derive(Debug, Clone, Default)]
pub struct CaseSections {
    pub number: String,
    /// The whole case, excluding a title that it inherits from an earlier case.
    pub range: Range<usize>,
    pub sections: Vec<SectionRange>,
}

impl CaseSections {
    /// Returns the ranges of the sections of `kind`.
    pub fn iter_ranges(&self, kind: SectionKind) -> impl Iterator<Item = Range<usize>> {
        self.sections
            .iter()
            .filter(move |section| section.kind == kind)
            .map(|section| section.range.clone())
    }

    pub fn has_section(&self, kind: SectionKind) -> bool {
        self.sections.iter().any(|section| section.kind == kind)
    }

    pub fn has_diagnosis(&self) -> bool {
        self.sections
            .iter()
            .any(|section| section.kind.is_diagnosis())
    }

    /// Reclassifies the text after the title, which is only a preamble if the symptom follows it.
    pub fn convert_symptoms_to_notes(&mut self) {
        for section in &mut self.sections {
            if section.kind == SectionKind::Symptom {
                section.kind = SectionKind::Note;
            }
        }
    }

    /// Separates the symptom from an analysis that follows it without a heading.
    pub fn split_off_analysis(&mut self, document: &NormalizedDocument, cues: &CueLists) {
        let is_symptom = |section: &SectionRange| section.kind == SectionKind::Symptom;
        if !self.has_diagnosis()
            && let Some(index) = self.sections.iter().position(is_symptom)
            && let symptom = &mut self.sections[index].range
            && let Some(start) = find_analysis_start(document, symptom.clone(), cues)
        {
            let analysis = SectionRange::new(SectionKind::Analysis, start..symptom.end);
            symptom.end = start;
            self.sections.insert(index + 1, analysis);
        }
    }
}

/// Returns the offset at which the analysis starts, if `range` describes a symptom and its repair.
pub fn find_analysis_start(
    document: &NormalizedDocument,
    range: Range<usize>,
    cues: &CueLists,
) -> Option<usize> {
    let section = ClauseList::new(document, range, SectionKind::Analysis);
    let measure = find_last_successful_measure(&section, cues)?;
    // Without a measure cue, 抖几下后恢复正常 describes an intermittent symptom.
    let is_repair = cues
        .measure
        .is_match(&document.masked_text[measure.clone()]);
    section
        .clauses
        .iter()
        .skip(1)
        .take_while(|clause| clause.start <= measure.start)
        .find(|clause| {
            cues.inspection.is_match(clause.text)
                || cues.cause_lead_in.is_match(clause.text)
                || is_repair && clause.end() > measure.start
        })
        .map(|clause| clause.start)
}
