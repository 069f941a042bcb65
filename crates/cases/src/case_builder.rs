//! Construction of a [`FaultCase`] from its sections and their equipment.

use std::ops::Range;

use crate::case::{CaseItem, CaseSection, FaultCase, SectionKind};
use crate::case_sections::CaseSections;
use crate::causes::extract_causes;
use crate::clauses::ClauseList;
use crate::cue_lists::CueLists;
use crate::equipment::{EquipmentMention, SectionEquipment};
use crate::measures::extract_measures;
use crate::normalized_document::NormalizedDocument;
use crate::steps::extract_steps;

/// Selects one kind of mention from the equipment of a section.
type MentionSelector = fn(&SectionEquipment) -> &[EquipmentMention];

const CONTROLLERS: MentionSelector = |equipment| &equipment.controllers;
const MAKERS: MentionSelector = |equipment| &equipment.makers;
const MACHINES: MentionSelector = |equipment| &equipment.machines;
const POSITIONS: MentionSelector = |equipment| &equipment.positions;

/// The sources of a case's systems, in order of preference.
const SYSTEM_SOURCES: [(SectionKind, MentionSelector); 7] = [
    (SectionKind::Device, CONTROLLERS),
    (SectionKind::Symptom, CONTROLLERS),
    (SectionKind::Title, CONTROLLERS),
    (SectionKind::Device, MAKERS),
    (SectionKind::Symptom, MAKERS),
    (SectionKind::Title, MAKERS),
    (SectionKind::Analysis, CONTROLLERS),
];
/// The sources of a case's machine type, in order of preference.
const MACHINE_SOURCES: [(SectionKind, MentionSelector); 3] = [
    (SectionKind::Device, MACHINES),
    (SectionKind::Symptom, MACHINES),
    (SectionKind::Title, MACHINES),
];

/// The inputs from which one case is built.
pub struct CaseBuilder<'a> {
    pub document: &'a NormalizedDocument,
    pub segmented_case: &'a CaseSections,
    /// The equipment of each section of `segmented_case`, in the same order.
    pub equipment: Vec<SectionEquipment>,
    pub cues: &'a CueLists,
}

impl CaseBuilder<'_> {
    pub fn build(self) -> FaultCase {
        let join_sections = |kind| self.join_clean_texts(self.segmented_case.iter_ranges(kind));
        let sections = self.segmented_case.sections.iter().map(|section| {
            let location = self.document.locate_range(section.range.clone());
            CaseSection {
                kind: section.kind,
                start_offset: location.start_offset,
                end_offset: location.end_offset,
            }
        });
        let mut case = FaultCase {
            number: self.segmented_case.number.clone(),
            title: join_sections(SectionKind::Title),
            device: join_sections(SectionKind::Device),
            symptom: join_sections(SectionKind::Symptom),
            note: join_sections(SectionKind::Note),
            source: self
                .document
                .locate_range(self.segmented_case.range.clone()),
            sections: sections.collect(),
            ..FaultCase::default()
        };
        self.add_equipment(&mut case);
        self.add_diagnosis(&mut case);
        case
    }

    fn add_equipment(&self, case: &mut FaultCase) {
        let description = self.find_device_description();
        if case.device.is_empty()
            && let Some(range) = &description
        {
            case.device = self.document.extract_clean_text(range.clone());
        }
        case.systems = self.collect_preferred_items(&SYSTEM_SOURCES);
        case.machines = self.collect_preferred_items(&MACHINE_SOURCES);
        // Later mentions abbreviate the first one: 立式加工中心, and then 加工中心.
        case.machines.truncate(1);

        let description = description.unwrap_or_default();
        let positions = self
            .iter_mentions(SectionKind::Symptom, POSITIONS)
            .filter(|position| !description.contains(&position.range.start));
        case.positions = self.create_distinct_items(positions);
        if case.positions.is_empty() {
            case.positions =
                self.create_distinct_items(self.iter_mentions(SectionKind::Title, POSITIONS));
        }
    }

    fn add_diagnosis(&self, case: &mut FaultCase) {
        let (document, cues) = (self.document, self.cues);
        let mut clause_lists = Vec::new();
        let (mut analysis_ranges, mut repair_ranges) = (Vec::new(), Vec::new());
        let (mut explicit_measures, mut inferred_measures) = (Vec::new(), Vec::new());
        let sections = self.segmented_case.sections.iter();
        for section in sections.filter(|section| section.kind.is_diagnosis()) {
            let clause_list = clause_lists.push_mut(ClauseList::new(
                document,
                section.range.clone(),
                section.kind,
            ));
            let measures = extract_measures(clause_list, cues);
            let steps = extract_steps(clause_list, &measures.successful, cues);
            case.locating_steps.extend(self.create_items(steps));

            let is_measure_section = section.kind == SectionKind::Measure;
            // A measure section that also reports failed measures is really an analysis.
            if is_measure_section && measures.failed.is_empty() {
                repair_ranges.push(section.range.clone());
            } else {
                analysis_ranges.push(section.range.clone());
            }
            if is_measure_section {
                explicit_measures.extend(measures.successful);
            } else {
                inferred_measures.extend(measures.successful);
            }
            case.failed_measures
                .extend(self.create_items(measures.failed));
        }

        let measures = if explicit_measures.is_empty() {
            inferred_measures
        } else {
            explicit_measures
        };
        let title = self.segmented_case.iter_ranges(SectionKind::Title).next();
        let causes = extract_causes(document, title, &clause_lists, &measures, cues);
        case.causes = self.create_items(causes.confirmed);
        case.suspected_causes = self.create_items(causes.suspected);
        case.measures = self.create_items(measures);
        case.analysis = self.join_clean_texts(analysis_ranges);
        case.measure = if repair_ranges.is_empty() {
            Vec::from_iter(case.measures.iter().map(CaseItem::name)).join("；")
        } else {
            self.join_clean_texts(repair_ranges)
        };
    }

    /// Returns the clauses of the first symptom section that name the equipment.
    fn find_device_description(&self) -> Option<Range<usize>> {
        let mut sections = self.segmented_case.sections.iter().zip(&self.equipment);
        let (symptom, equipment) =
            sections.find(|(section, _)| section.kind == SectionKind::Symptom)?;
        equipment.find_device_description(self.document, symptom.range.clone(), self.cues)
    }

    fn iter_mentions(
        &self,
        kind: SectionKind,
        selector: MentionSelector,
    ) -> impl Iterator<Item = &EquipmentMention> {
        let sections = self.segmented_case.sections.iter().zip(&self.equipment);
        sections
            .filter(move |(section, _)| section.kind == kind)
            .flat_map(move |(_, equipment)| selector(equipment))
    }

    /// Returns the items of the first of `sources` that has any.
    fn collect_preferred_items(&self, sources: &[(SectionKind, MentionSelector)]) -> Vec<CaseItem> {
        sources
            .iter()
            .map(|&(kind, selector)| self.create_distinct_items(self.iter_mentions(kind, selector)))
            .find(|items| !items.is_empty())
            .unwrap_or_default()
    }

    /// Creates an item for the first of `mentions` with each canonical form.
    fn create_distinct_items<'m>(
        &self,
        mentions: impl Iterator<Item = &'m EquipmentMention>,
    ) -> Vec<CaseItem> {
        let mut items: Vec<CaseItem> = Vec::new();
        for mention in mentions {
            if items.iter().all(|item| item.name() != mention.canonical) {
                items.push(CaseItem {
                    canonical: Some(mention.canonical.clone()),
                    confidence: mention.confidence,
                    ..self.document.create_item(mention.range.clone())
                });
            }
        }
        items
    }

    fn create_items(&self, ranges: Vec<Range<usize>>) -> Vec<CaseItem> {
        ranges
            .into_iter()
            .map(|range| self.document.create_item(range))
            .collect()
    }

    fn join_clean_texts(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
        let texts = ranges
            .into_iter()
            .map(|range| self.document.extract_clean_text(range));
        Vec::from_iter(texts).join("\n")
    }
}
