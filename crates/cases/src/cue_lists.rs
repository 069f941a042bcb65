//! The compiled cue lists, and the tests on text that combine several of them.

use std::path::Path;

use lexsmith_corpus::read_text;
use lexsmith_text::to_key;

use crate::case::SectionKind;
use crate::cue_file::{WordsByList, parse_cue_file, parse_default_cues};
use crate::cue_matcher::CueMatcher;
use crate::error::Error;

const HEADING_LISTS: [(&str, SectionKind); 7] = [
    ("heading.title", SectionKind::Title),
    ("heading.device", SectionKind::Device),
    ("heading.symptom", SectionKind::Symptom),
    ("heading.analysis", SectionKind::Analysis),
    ("heading.cause", SectionKind::Cause),
    ("heading.measure", SectionKind::Measure),
    ("heading.note", SectionKind::Note),
];
/// Replaces each byte of an ignored word.
const IGNORED_MASK: &str = "_";
/// Replaces each byte of an ignored word that is also a filler, so that it can still be trimmed.
/// Normalized text never contains it.
const FILLER_MASK: &str = "\0";
/// The number of characters before a cue in which a negation applies to it.
const NEGATION_WINDOW_CHARS: usize = 4;

/// The words that mark headings, causes, locating steps and measures.
///
/// [`DEFAULT_CUES`](crate::DEFAULT_CUES) documents each list.
#[derive(Debug, Clone)]
pub struct CueLists {
    pub(crate) headings: Vec<(String, SectionKind)>,
    pub(crate) any_heading: CueMatcher,
    pub(crate) number_heading: CueMatcher,
    pub(crate) blank_cell: CueMatcher,
    pub(crate) non_heading_prefix: CueMatcher,
    pub(crate) non_heading_suffix: CueMatcher,
    pub(crate) title_ending: CueMatcher,
    pub(crate) cause_lead_in: CueMatcher,
    pub(crate) cause_opener: CueMatcher,
    pub(crate) cause_closer: CueMatcher,
    pub(crate) uncertainty: CueMatcher,
    pub(crate) denial: CueMatcher,
    pub(crate) non_cause_suffix: CueMatcher,
    pub(crate) defect: CueMatcher,
    pub(crate) locating_lead_in: CueMatcher,
    pub(crate) inspection: CueMatcher,
    pub(crate) finding: CueMatcher,
    pub(crate) conclusion: CueMatcher,
    pub(crate) normal_state: CueMatcher,
    pub(crate) measure: CueMatcher,
    pub(crate) test_run: CueMatcher,
    pub(crate) success: CueMatcher,
    pub(crate) failure: CueMatcher,
    pub(crate) outcome_subject: CueMatcher,
    pub(crate) device_lead_in: CueMatcher,
    pub(crate) same_device: CueMatcher,
    pub(crate) machine_prefix: CueMatcher,
    pub(crate) unlisted_machine: CueMatcher,
    pub(crate) drive: CueMatcher,
    pub(crate) system_types: CueMatcher,
    pub(crate) machine_types: CueMatcher,
    pub(crate) position_types: CueMatcher,
    pub(crate) negation: CueMatcher,
    pub(crate) filler: CueMatcher,
    ignored: CueMatcher,
}

impl Default for CueLists {
    fn default() -> Self {
        Self::from_words(&parse_default_cues())
    }
}

impl CueLists {
    /// Reads the cue file at `path`. Each list in it replaces the default list of that name.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or one of its lines is invalid.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut lists = parse_default_cues();
        let overrides = parse_cue_file(path, &read_text(path, None)?, Some(&lists))?;
        lists.extend(overrides);
        Ok(Self::from_words(&lists))
    }

    fn from_words(lists: &WordsByList) -> Self {
        let compile_list = |name: &str| CueMatcher::new(lists[name].clone());
        let headings: Vec<_> = HEADING_LISTS
            .iter()
            .flat_map(|&(name, kind)| lists[name].iter().map(move |word| (word.clone(), kind)))
            .collect();
        Self {
            any_heading: CueMatcher::new(headings.iter().map(|(word, _)| word.clone()).collect()),
            headings,
            number_heading: compile_list("heading.number"),
            blank_cell: compile_list("table.blank"),
            non_heading_prefix: compile_list("heading.not-after"),
            non_heading_suffix: compile_list("heading.not-before"),
            title_ending: compile_list("title.ending"),
            cause_lead_in: compile_list("cause.lead-in"),
            cause_opener: compile_list("cause.opener"),
            cause_closer: compile_list("cause.closer"),
            uncertainty: compile_list("cause.doubt"),
            denial: compile_list("cause.denial"),
            non_cause_suffix: compile_list("cause.not-ending"),
            defect: compile_list("cause.defect"),
            locating_lead_in: compile_list("locating.lead-in"),
            inspection: compile_list("locating.word"),
            finding: compile_list("locating.finding"),
            conclusion: compile_list("locating.verdict"),
            normal_state: compile_list("locating.normal"),
            measure: compile_list("measure.word"),
            test_run: compile_list("measure.trial"),
            success: compile_list("measure.success"),
            failure: compile_list("measure.failure"),
            outcome_subject: compile_list("measure.subject"),
            device_lead_in: compile_list("device.lead-in"),
            same_device: compile_list("device.same"),
            machine_prefix: compile_list("machine.prefix"),
            unlisted_machine: compile_list("machine.unlisted"),
            drive: compile_list("system.drive"),
            system_types: compile_list("type.system"),
            machine_types: compile_list("type.machine"),
            position_types: compile_list("type.position"),
            negation: compile_list("negation"),
            filler: CueMatcher::new([&lists["filler"][..], &[FILLER_MASK.to_owned()]].concat()),
            ignored: compile_list("ignore"),
        }
    }

    /// Returns the names of the `[type.…]` lists that contain none of `entity_types`.
    ///
    /// A recognizer with only those types contributes no equipment of such a list's kind.
    pub fn find_unmatched_type_lists(&self, entity_types: &[String]) -> Vec<&'static str> {
        let type_lists = [
            ("[type.system]", &self.system_types),
            ("[type.machine]", &self.machine_types),
            ("[type.position]", &self.position_types),
        ];
        type_lists
            .into_iter()
            .filter(|(_, list)| !entity_types.iter().any(|name| list.has_word(&to_key(name))))
            .map(|(list_name, _)| list_name)
            .collect()
    }

    /// Overwrites the words of `[ignore]` in `text`, preserving every byte offset.
    pub(crate) fn mask_ignored_words(&self, text: &str) -> String {
        let mut masked_text = text.to_owned();
        for range in self.ignored.find_all(text) {
            let is_filler = self.filler.has_word(&text[range.clone()]);
            let mask = if is_filler { FILLER_MASK } else { IGNORED_MASK };
            masked_text.replace_range(range.clone(), &mask.repeat(range.len()));
        }
        masked_text
    }

    /// Returns the kind of section that `heading` introduces.
    pub(crate) fn get_section_kind(&self, heading: &str) -> Option<SectionKind> {
        self.headings
            .iter()
            .find_map(|(word, kind)| (word == heading).then_some(*kind))
    }

    /// Returns whether a negation closely precedes byte `offset`, as in 未发现 or 没有明显松动.
    pub(crate) fn is_negated(&self, text: &str, offset: usize) -> bool {
        let preceding_chars = text[..offset].char_indices().rev();
        let window_start = preceding_chars.take(NEGATION_WINDOW_CHARS).last();
        window_start.is_some_and(|(start, _)| self.negation.is_match(&text[start..offset]))
    }

    /// Returns whether `text` has a normal-state cue, and the last one is not negated.
    pub(crate) fn has_normal_state(&self, text: &str) -> bool {
        let cue = self.normal_state.find_last(text);
        cue.is_some_and(|cue| !self.is_negated(text, cue.start))
    }

    /// Returns whether `text` has a defect cue, and the first one is not negated.
    pub(crate) fn has_defect(&self, text: &str) -> bool {
        let cue = self.defect.find_first(text);
        cue.is_some_and(|cue| !self.is_negated(text, cue.start))
    }

    /// Returns whether `text` has a cue for an inspection, a finding or a conclusion.
    pub(crate) fn has_locating_cue(&self, text: &str) -> bool {
        self.inspection.is_match(text) || self.has_result_cue(text)
    }

    /// Returns whether `text` describes a locating step. In a measure section, an inspection with
    /// no result is only advice.
    pub(crate) fn is_locating_step(&self, text: &str, section_kind: SectionKind) -> bool {
        self.has_result_cue(text)
            || section_kind != SectionKind::Measure && self.inspection.is_match(text)
    }

    fn has_result_cue(&self, text: &str) -> bool {
        self.finding.is_match(text) || self.conclusion.is_match(text)
    }
}
