//! Extraction of complete cases from the batches of a casebook.

use std::collections::HashMap;

use lexsmith_lexicon::Lexicon;
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::{EntityRecognizer, Mention, to_key};
use rayon::prelude::*;

use crate::batch::CaseBatch;
use crate::case::{CaseItem, FaultCase};
use crate::case_builder::CaseBuilder;
use crate::case_numbers::find_case_numbers;
use crate::case_sections::{CaseSections, SectionRange};
use crate::cue_lists::CueLists;
use crate::equipment::SectionEquipment;
use crate::error::Error;
use crate::normalized_document::NormalizedDocument;
use crate::systems::SystemRecognizer;

/// Extracts the equipment, causes, locating steps and measures of segmented cases.
pub struct CaseExtractor<'a, R> {
    cues: &'a CueLists,
    recognizer: &'a R,
    system_recognizer: SystemRecognizer,
    equipment_history: EquipmentHistory,
}

impl<'a, R: EntityRecognizer> CaseExtractor<'a, R> {
    /// Creates an extractor that finds entities with `recognizer`, which may be `lexicon` itself.
    ///
    /// `lexicon` supplies the makers of control systems and the canonical forms of their models.
    pub fn new(cues: &'a CueLists, lexicon: &Lexicon, recognizer: &'a R) -> Self {
        Self {
            cues,
            recognizer,
            system_recognizer: SystemRecognizer::new(lexicon, cues),
            equipment_history: EquipmentHistory::default(),
        }
    }

    /// Returns the cases of `batch`, in order.
    ///
    /// Pass the batches of a casebook in order, because a case may refer to the equipment of an
    /// earlier one. Progress is the caller's to report, from
    /// [`bytes_read`](crate::CasebookReader::bytes_read).
    ///
    /// # Errors
    ///
    /// If the recognizer fails, or `context` is cancelled.
    pub fn extract_cases(
        &mut self,
        batch: &CaseBatch,
        context: &TaskContext,
    ) -> Result<Vec<FaultCase>, Error> {
        let segmented_cases: Vec<_> = batch
            .documents
            .iter()
            .flat_map(|segmented| {
                segmented
                    .cases
                    .iter()
                    .map(|case| (&segmented.document, case))
            })
            .collect();
        let mentions = self.find_section_mentions(&segmented_cases);
        // Checked first, so that a cancelled recognizer is not reported as having failed.
        context.check_cancelled()?;
        let mentions = mentions.map_err(|error| Error::Recognizer(error.to_diagnostic()))?;

        let mut cases: Vec<_> = segmented_cases
            .into_par_iter()
            .zip(mentions)
            .map(|((document, case), mentions)| self.build_case(document, case, mentions))
            .collect();
        if batch.starts_document {
            self.equipment_history = EquipmentHistory::default();
        }
        if batch.is_single_document {
            for case in &mut cases {
                self.equipment_history.resolve_reference(case, self.cues);
                self.equipment_history.record_case(case);
            }
        }
        Ok(cases)
    }

    /// Returns the mentions in each section of each of `cases`.
    ///
    /// The recognizer may be slow, so it is called once, on only the sections that name equipment.
    fn find_section_mentions(
        &self,
        cases: &[(&NormalizedDocument, &CaseSections)],
    ) -> Result<Vec<Vec<Vec<Mention>>>, R::Error> {
        let texts = cases.iter().flat_map(|(document, case)| {
            case.sections
                .iter()
                .filter(|section| section.kind.is_description())
                .map(|section| &document.text[section.range.clone()])
        });
        let mut mentions = self
            .recognizer
            .find_mentions(&Vec::from_iter(texts))?
            .into_iter();
        let mut take_mentions = |section: &SectionRange| {
            if section.kind.is_description() {
                mentions.next().unwrap_or_default()
            } else {
                Vec::new()
            }
        };
        let mentions_by_case = cases
            .iter()
            .map(|(_, case)| case.sections.iter().map(&mut take_mentions).collect());
        Ok(mentions_by_case.collect())
    }

    fn build_case(
        &self,
        document: &NormalizedDocument,
        segmented_case: &CaseSections,
        mentions_by_section: Vec<Vec<Mention>>,
    ) -> FaultCase {
        let sections = segmented_case.sections.iter().zip(mentions_by_section);
        let equipment = sections.map(|(section, mentions)| {
            let range = section.range.clone();
            SectionEquipment::new(
                document,
                range,
                mentions,
                &self.system_recognizer,
                self.cues,
            )
        });
        let builder = CaseBuilder {
            document,
            segmented_case,
            equipment: equipment.collect(),
            cues: self.cues,
        };
        builder.build()
    }
}

/// The items that a case can inherit from an earlier one.
#[derive(Clone, Default)]
struct CaseEquipment {
    systems: Vec<CaseItem>,
    machines: Vec<CaseItem>,
}

/// The equipment of the earlier cases of a document, for references such as 同上 and 机型同例30.
#[derive(Default)]
struct EquipmentHistory {
    by_case_number: HashMap<String, CaseEquipment>,
    previous: CaseEquipment,
}

impl EquipmentHistory {
    /// Copies the missing systems and machines of `case` from the case that it refers to, if any.
    fn resolve_reference(&self, case: &mut FaultCase, cues: &CueLists) {
        if (case.systems.is_empty() || case.machines.is_empty())
            && let Some(referenced) = self.find_referenced_equipment(case, cues)
        {
            if case.systems.is_empty() {
                case.systems.clone_from(&referenced.systems);
            }
            if case.machines.is_empty() {
                case.machines.clone_from(&referenced.machines);
            }
        }
    }

    fn find_referenced_equipment(
        &self,
        case: &FaultCase,
        cues: &CueLists,
    ) -> Option<&CaseEquipment> {
        let description = format!("{}{}", case.device, case.symptom);
        let first_sentence = to_key(description.split('。').next()?);
        let cue = cues.same_device.find_first(&first_sentence)?;
        match find_case_numbers(&first_sentence[cue.start..]).next() {
            Some(case_number) => self.by_case_number.get(&case_number.parse_first_number()),
            None => Some(&self.previous),
        }
    }

    fn record_case(&mut self, case: &FaultCase) {
        self.previous = CaseEquipment {
            systems: case.systems.clone(),
            machines: case.machines.clone(),
        };
        if !case.number.is_empty() && !self.by_case_number.contains_key(&case.number) {
            self.by_case_number
                .insert(case.number.clone(), self.previous.clone());
        }
    }
}
