//! Extraction of the systems, machine types and fault positions in a section.

use std::ops::Range;

use lexsmith_text::{Mention, is_han, to_key};

use crate::case::SectionKind;
use crate::clauses::ClauseList;
use crate::cue_lists::CueLists;
use crate::cue_matcher::trim_trailing_cues;
use crate::normalized_document::NormalizedDocument;
use crate::systems::{SystemMention, SystemRecognizer};

/// The number of bytes after a system in which a cue can mark it as a drive.
const DRIVE_WINDOW_BYTES: usize = 18;

/// A system, a machine type or a part, at a byte range of the document.
#[derive(Debug, Clone)]
pub struct EquipmentMention {
    pub range: Range<usize>,
    pub canonical: String,
    pub confidence: Option<f32>,
}

/// The equipment that one section names, in text order.
#[derive(Debug, Default)]
pub struct SectionEquipment {
    /// Control systems with a model.
    pub controllers: Vec<EquipmentMention>,
    /// Makers without a model, and their drives.
    pub makers: Vec<EquipmentMention>,
    pub machines: Vec<EquipmentMention>,
    pub positions: Vec<EquipmentMention>,
}

impl SectionEquipment {
    /// Classifies and extends the `mentions` that an entity recognizer found in `section`.
    pub fn new(
        document: &NormalizedDocument,
        section: Range<usize>,
        mentions: Vec<Mention>,
        system_recognizer: &SystemRecognizer,
        cues: &CueLists,
    ) -> Self {
        let text = &document.text[section.clone()];
        let byte_offsets: Vec<_> = text
            .char_indices()
            .map(|(offset, _)| offset)
            .chain([text.len()])
            .collect();
        let to_document_range =
            |range: &Range<usize>| section.start + range.start..section.start + range.end;

        let mut equipment = Self::default();
        let mut system_mentions = Vec::new();
        let mut system_confidences = Vec::new();
        for Mention {
            entity,
            canonical,
            confidence,
            ..
        } in mentions
        {
            let range = byte_offsets[entity.span.start]..byte_offsets[entity.span.end];
            let canonical =
                canonical.unwrap_or_else(|| document.extract_clean_text(to_document_range(&range)));
            let entity_type = to_key(&entity.label);
            if cues.system_types.has_word(&entity_type) {
                system_confidences.push((range.start, confidence));
                system_mentions.push(SystemMention {
                    range,
                    canonical,
                    has_model: true,
                });
                continue;
            }
            let mention = EquipmentMention {
                range: to_document_range(&range),
                canonical,
                confidence,
            };
            if cues.machine_types.has_word(&entity_type) {
                equipment.add_machine(mention, &text[..range.start], cues);
            } else if cues.position_types.has_word(&entity_type) {
                equipment.add_position(mention);
            }
        }

        for system in system_recognizer.find_systems(text, system_mentions, cues) {
            let is_controller = system.has_model && !has_drive_cue(&text[system.range.end..], cues);
            let mention = EquipmentMention {
                range: to_document_range(&system.range),
                canonical: system.canonical,
                confidence: system_confidences
                    .iter()
                    .find(|&&(start, _)| start == system.range.start)
                    .and_then(|&(_, confidence)| confidence),
            };
            if is_controller {
                equipment.controllers.push(mention);
            } else {
                equipment.makers.push(mention);
            }
        }
        for range in cues.unlisted_machine.find_all(text) {
            equipment.add_unlisted_machine(document, to_document_range(&range));
        }
        equipment
    }

    /// Adds `machine` with the modifiers that end `preceding_text`: 数控立式车床 is a distinct type.
    fn add_machine(
        &mut self,
        mut machine: EquipmentMention,
        preceding_text: &str,
        cues: &CueLists,
    ) {
        let modifier_start = trim_trailing_cues(preceding_text, &[&cues.machine_prefix]).len();
        let modifiers = &preceding_text[modifier_start..];
        machine.canonical.insert_str(0, modifiers);
        machine.range.start -= modifiers.len();
        self.machines.push(machine);
    }

    /// Adds a machine type such as 数控花键铣床, of which the recognizer found only 铣床, or nothing.
    fn add_unlisted_machine(&mut self, document: &NormalizedDocument, range: Range<usize>) {
        let name = &document.text[range.clone()];
        let is_overlapping = |machine: &EquipmentMention| {
            machine.range.start < range.end && range.start < machine.range.end
        };
        let is_recognized = self
            .machines
            .iter()
            .any(|machine| is_overlapping(machine) && machine.range.len() >= range.len());
        let is_phrase = !name.chars().all(is_han) || name.contains('的') || name.contains("系统");
        let ends_in_position = self
            .positions
            .iter()
            .any(|position| position.range.contains(&(range.end - 1)));
        if is_recognized || is_phrase || ends_in_position {
            return;
        }
        self.machines.retain(|machine| !is_overlapping(machine));
        let index = self
            .machines
            .partition_point(|machine| machine.range.start < range.start);
        let machine = EquipmentMention {
            range,
            canonical: name.to_owned(),
            confidence: None,
        };
        self.machines.insert(index, machine);
    }

    /// Adds `position`, merging adjacent lexicon matches such as X轴 and 伺服电机 into one part.
    fn add_position(&mut self, position: EquipmentMention) {
        match self.positions.last_mut() {
            Some(previous)
                if previous.range.end == position.range.start && position.confidence.is_none() =>
            {
                previous.range.end = position.range.end;
                previous.canonical.push_str(&position.canonical);
            }
            _ => self.positions.push(position),
        }
    }

    /// Returns the leading clauses that name the equipment. `symptom` is the range of this section.
    pub fn find_device_description(
        &self,
        document: &NormalizedDocument,
        symptom: Range<usize>,
        cues: &CueLists,
    ) -> Option<Range<usize>> {
        let section = ClauseList::new(document, symptom, SectionKind::Symptom);
        let mut description: Option<Range<usize>> = None;
        for index in section.find_sentence(0) {
            let clause = section.clauses[index];
            let is_in_clause =
                |mention: &&EquipmentMention| clause.range().contains(&mention.range.start);
            let machine_end = self
                .machines
                .iter()
                .find(is_in_clause)
                .map(|machine| machine.range.end);
            let systems = self.controllers.iter().chain(&self.makers);
            let system_end = systems
                .filter(is_in_clause)
                .map(|system| system.range.end)
                .max();
            // The last clause describes the symptom itself.
            let has_lead_in =
                index + 1 < section.clauses.len() && cues.device_lead_in.is_prefix_of(clause.text);
            let end = match (machine_end, system_end) {
                (Some(end), _) if system_end < machine_end => end,
                _ if has_lead_in => clause.end(),
                (_, Some(end)) => end,
                _ if description.is_some() => break,
                _ => continue,
            };
            description = Some(description.map_or(clause.start, |range| range.start)..end);
        }
        description
    }
}

/// Returns whether `following_text` marks the system before it as a drive, as 伺服驱动 does.
fn has_drive_cue(following_text: &str, cues: &CueLists) -> bool {
    let window = &following_text[..following_text.floor_char_boundary(DRIVE_WINDOW_BYTES)];
    let phrase = window
        .split(['的', ',', '、', '。'])
        .next()
        .unwrap_or_default();
    cues.drive
        .is_match(phrase.split("系统").next().unwrap_or_default())
}
