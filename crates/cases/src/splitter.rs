//! The state machine that splits running text into cases, and each case into sections.

use std::mem;
use std::ops::Range;

use crate::case::SectionKind;
use crate::case_labels::{CaseLabel, MAX_TITLE_BYTES, find_case_labels};
use crate::case_sections::{CaseSections, SectionRange, find_analysis_start};
use crate::cue_lists::CueLists;
use crate::headings::{HeadingCandidate, find_heading_candidates};
use crate::normalized_document::{DocumentForm, NormalizedDocument};
use crate::punctuation::SENTENCE_TERMINATORS;

/// Returns the cases of `document`, and the offset of the last one that inherits no title.
pub fn split_cases(
    document: &NormalizedDocument,
    cues: &CueLists,
) -> (Vec<CaseSections>, Option<usize>) {
    let headings = find_heading_candidates(document, cues);
    let labels = find_case_labels(document, &headings);
    let chapter_headings = document.chapter_headings.iter().cloned();
    let mut boundaries: Vec<_> = chapter_headings
        .map(SectionBoundary::ChapterHeading)
        .chain(labels.into_iter().map(SectionBoundary::Label))
        .chain(headings.into_iter().map(SectionBoundary::Heading))
        .collect();
    boundaries.sort_by_key(|boundary| boundary.range().start);

    let mut splitter = CaseSplitter::new(document, cues);
    for boundary in boundaries {
        splitter.handle_boundary(boundary);
    }
    splitter.flush_text(document.text.len());
    splitter.finish_case();
    (splitter.cases, splitter.resume_offset)
}

/// Text that may end one section and start another.
enum SectionBoundary {
    Label(CaseLabel),
    Heading(HeadingCandidate),
    ChapterHeading(Range<usize>),
}

impl SectionBoundary {
    fn range(&self) -> &Range<usize> {
        let (Self::Label(CaseLabel { range, .. })
        | Self::Heading(HeadingCandidate { range, .. })
        | Self::ChapterHeading(range)) = self;
        range
    }
}

/// The interpretation of the pending text, which is the text since the last boundary.
#[derive(Clone, Copy, PartialEq)]
enum SplitterState {
    OutsideCase,
    /// The text is a title, possibly followed by text under no heading.
    AfterLabel,
    InSection {
        kind: SectionKind,
        has_colon: bool,
    },
}

struct CaseSplitter<'a> {
    document: &'a NormalizedDocument,
    cues: &'a CueLists,
    cases: Vec<CaseSections>,
    current_case: CaseSections,
    state: SplitterState,
    /// The offset at which the pending text starts.
    pending_start: usize,
    /// The title that the following cases inherit.
    current_title: Option<Range<usize>>,
    /// The label of `current_title`.
    current_label: Option<CaseLabel>,
    /// The start of the last case that inherits no title.
    resume_offset: Option<usize>,
}

impl<'a> CaseSplitter<'a> {
    fn new(document: &'a NormalizedDocument, cues: &'a CueLists) -> Self {
        Self {
            document,
            cues,
            cases: Vec::new(),
            current_case: CaseSections::default(),
            state: SplitterState::OutsideCase,
            pending_start: 0,
            current_title: None,
            current_label: None,
            resume_offset: None,
        }
    }

    fn handle_boundary(&mut self, boundary: SectionBoundary) {
        let range = boundary.range().clone();
        if range.start < self.pending_start {
            return;
        }
        match boundary {
            SectionBoundary::ChapterHeading(_) => {
                self.flush_text(range.start);
                self.inherit_title();
                (self.current_label, self.current_title) = (None, None);
                self.state = SplitterState::OutsideCase;
            }
            SectionBoundary::Label(label) => self.handle_label(label),
            SectionBoundary::Heading(heading) if self.is_heading(&heading) => {
                self.handle_heading(&heading);
            }
            SectionBoundary::Heading(_) => return,
        }
        self.pending_start = range.end;
    }

    fn handle_label(&mut self, label: CaseLabel) {
        self.flush_text(label.range.start);
        let parse_number = |number: &str| number.parse::<u32>().ok();
        let current_label = self.current_label.as_ref();
        let last_number = current_label.and_then(|label| parse_number(label.last_number.as_ref()?));
        // 例31 is in the range 例30~例31, and inherits its title.
        let is_in_range = label.last_number.is_none()
            && parse_number(&label.number).is_some_and(|number| Some(number) <= last_number);
        let follows_title =
            current_label.is_some_and(|label| label.range.end == self.pending_start);
        if is_in_range && follows_title {
            self.current_case.convert_symptoms_to_notes();
        } else {
            self.finish_case();
            self.current_case.range.start = label.range.start;
        }
        self.current_case.number.clone_from(&label.number);
        if !is_in_range {
            self.resume_offset = Some(label.range.start);
            (self.current_label, self.current_title) = (Some(label), None);
        }
        self.state = SplitterState::AfterLabel;
    }

    /// Returns whether `candidate` is a heading, given the case so far.
    fn is_heading(&self, candidate: &HeadingCandidate) -> bool {
        match candidate.kind {
            SectionKind::Device | SectionKind::Title => {
                candidate.has_colon
                    && (candidate.starts_line
                        || candidate.starts_sentence && !self.has_section(SectionKind::Symptom))
            }
            kind if candidate.has_colon => {
                let ends_symptom = self.pending_kind() == Some(SectionKind::Symptom)
                    && kind != SectionKind::Symptom;
                !candidate.is_short
                    || candidate.is_at_boundary()
                    || ends_symptom
                    || self.state == SplitterState::OutsideCase
            }
            SectionKind::Symptom => self.is_symptom_heading_without_colon(candidate),
            _ => self.is_heading_without_colon(candidate),
        }
    }

    /// Accepts 故障现象 where a symptom is expected, or where it clearly starts another case.
    fn is_symptom_heading_without_colon(&self, candidate: &HeadingCandidate) -> bool {
        let is_inside_case =
            self.state == SplitterState::AfterLabel || self.document.form == DocumentForm::Report;
        let is_expected =
            is_inside_case && !self.has_section(SectionKind::Symptom) && !self.has_diagnosis();
        let starts_paragraph =
            candidate.starts_line && (candidate.starts_sentence || self.pending_kind().is_none());
        let before = &self.document.text[..candidate.range.start];
        let follows_title = self.cues.title_ending.is_suffix_of(before);
        is_expected || follows_title || starts_paragraph && !candidate.has_continuation
    }

    fn is_heading_without_colon(&self, candidate: &HeadingCandidate) -> bool {
        // Many sentences of an analysis start with 故障原因.
        let is_distinctive = candidate.starts_sentence && candidate.kind != SectionKind::Cause;
        match self.state {
            SplitterState::InSection { .. } if self.has_section(candidate.kind) => false,
            SplitterState::InSection {
                has_colon: false, ..
            } => !candidate.has_continuation || is_distinctive,
            // If headings have colons, a cue without one is more likely part of a sentence.
            SplitterState::InSection { kind, .. } => {
                let is_expected = kind == SectionKind::Symptom && candidate.is_at_boundary();
                let starts_paragraph = candidate.starts_line && candidate.starts_sentence;
                !candidate.has_continuation && (is_expected || is_distinctive || starts_paragraph)
            }
            SplitterState::OutsideCase | SplitterState::AfterLabel => {
                candidate.range.start == 0
                    || candidate.is_at_boundary() && !candidate.has_continuation
            }
        }
    }

    fn pending_kind(&self) -> Option<SectionKind> {
        match self.state {
            SplitterState::InSection { kind, .. } => Some(kind),
            SplitterState::OutsideCase | SplitterState::AfterLabel => None,
        }
    }

    /// Returns whether the current case has a section of `kind`, including the pending one.
    fn has_section(&self, kind: SectionKind) -> bool {
        self.current_case.has_section(kind) || self.pending_kind() == Some(kind)
    }

    fn has_diagnosis(&self) -> bool {
        self.current_case.has_diagnosis()
            || self.pending_kind().is_some_and(SectionKind::is_diagnosis)
    }

    fn handle_heading(&mut self, heading: &HeadingCandidate) {
        if self.is_case_start(heading) {
            self.start_unlabelled_case(heading);
        } else {
            self.flush_text(heading.range.start);
        }
        if self.state == SplitterState::AfterLabel && heading.kind == SectionKind::Symptom {
            self.current_case.convert_symptoms_to_notes();
        }
        self.current_case.range.end = heading.range.end;
        self.state = SplitterState::InSection {
            kind: heading.kind,
            has_colon: heading.has_colon,
        };
    }

    /// Returns whether `heading` starts a new case instead of continuing the current one.
    fn is_case_start(&self, heading: &HeadingCandidate) -> bool {
        let has_pending_text = self
            .document
            .has_words(self.pending_start..heading.range.start);
        let has_symptom = self.current_case.has_section(SectionKind::Symptom)
            || self.pending_kind() == Some(SectionKind::Symptom) && has_pending_text;
        match self.state {
            SplitterState::OutsideCase => {
                heading.kind.is_description()
                    || self.current_case.has_section(heading.kind)
                    || !has_symptom
            }
            SplitterState::AfterLabel => false,
            SplitterState::InSection { .. } if heading.kind == SectionKind::Device => {
                self.has_diagnosis()
                    || has_symptom && self.current_case.has_section(SectionKind::Device)
            }
            SplitterState::InSection { .. } => {
                heading.kind.is_description() && (has_symptom || self.has_diagnosis())
            }
        }
    }

    fn start_unlabelled_case(&mut self, heading: &HeadingCandidate) {
        let heading_start = heading.range.start;
        if self.state == SplitterState::OutsideCase
            && self.document.form == DocumentForm::Report
            && heading.kind.is_diagnosis()
        {
            // A report may start with a symptom that has no heading.
            self.add_section(SectionKind::Symptom, self.pending_start..heading_start);
            return;
        }
        let title = self.find_title_before(heading_start);
        let case_start = title.as_ref().map_or(heading_start, |title| title.start);
        let previous_number = self.current_case.number.clone();
        self.flush_text(case_start);
        self.finish_case();
        self.current_case.range.start = case_start;
        if title.is_some() || self.current_label.is_none() {
            self.resume_offset = Some(case_start);
            self.current_label = None;
            self.current_title = title.map(|title| self.document.trim_separators(title));
        } else {
            self.current_case.number = previous_number;
        }
    }

    /// Returns the unnumbered title before `end`: the previous line, or the start of this one.
    fn find_title_before(&self, end: usize) -> Option<Range<usize>> {
        let (document, cues) = (self.document, self.cues);
        let start = document.find_line(end.checked_sub(1)?).start;
        let text = document.text[start..end].trim_end_matches(['\n', ':']);
        let is_possible_case_end =
            text.contains([',', ':']) || cues.success.is_match(text) || cues.measure.is_match(text);
        let is_standalone = document.text[..start].ends_with(SENTENCE_TERMINATORS)
            && start > self.pending_start
            && !is_possible_case_end;
        let is_title = start >= self.pending_start
            && (self.state == SplitterState::OutsideCase
                || is_standalone
                || cues.title_ending.is_suffix_of(text))
            && text.len() <= MAX_TITLE_BYTES
            && !text.contains(['。', ';'])
            && document.has_words(start..end);
        is_title.then_some(start..end)
    }

    /// Adds the pending text, up to `end`, to the current case.
    fn flush_text(&mut self, end: usize) {
        let range = self.pending_start..end;
        match self.state {
            SplitterState::InSection { kind, .. } => self.add_section(kind, range),
            SplitterState::AfterLabel => {
                let title_end = self.find_title_end(range.clone());
                self.set_title(range.start..title_end);
                self.add_section(SectionKind::Symptom, title_end..end);
            }
            SplitterState::OutsideCase => {
                if self.document.form == DocumentForm::Report
                    && find_analysis_start(self.document, range.clone(), self.cues).is_some()
                {
                    self.add_section(SectionKind::Symptom, range);
                }
            }
        }
    }

    /// Replaces the title of the current case, unless `range` has no words.
    fn set_title(&mut self, range: Range<usize>) {
        if self.document.has_words(range.clone()) {
            let range = self.document.trim_separators(range);
            let sections = &mut self.current_case.sections;
            sections.retain(|section| section.kind != SectionKind::Title);
            sections.push(SectionRange::new(SectionKind::Title, range.clone()));
            self.current_title.get_or_insert(range);
        }
    }

    /// Appends a section to the current case, unless `range` has no words.
    fn add_section(&mut self, kind: SectionKind, range: Range<usize>) {
        if self.document.has_words(range.clone()) {
            let start = self.document.trim_separators(range.clone()).start;
            let text = self.document.text[start..range.end].trim_end_matches(['\n', ' ', '#', '*']);
            let end = start + text.len();
            self.current_case
                .sections
                .push(SectionRange::new(kind, start..end));
            self.current_case.range.end = end;
        }
    }

    /// Returns the offset at which the title ends in `range`, the text after a label.
    fn find_title_end(&self, range: Range<usize>) -> usize {
        let text = &self.document.text;
        let is_possible_end = |end: usize| {
            let title = text[range.start..end].trim_end_matches(['。', '\n']);
            title.len() <= MAX_TITLE_BYTES && !title.contains('。')
        };
        let line_end = self.document.find_line(range.start).end.min(range.end);
        let (first_line, later_lines) = (&text[range.start..line_end], &text[line_end..range.end]);
        if is_possible_end(range.end) && !later_lines.contains(',') {
            range.end
        } else if is_possible_end(line_end)
            && (!first_line.contains(',')
                || self.cues.title_ending.is_suffix_of(first_line.trim_end()))
        {
            line_end
        } else {
            range.start
        }
    }

    /// Copies `current_title` to the current case, unless that has a title.
    fn inherit_title(&mut self) {
        if let Some(title) = &self.current_title
            && !self.current_case.has_section(SectionKind::Title)
        {
            let section = SectionRange::new(SectionKind::Title, title.clone());
            self.current_case.sections.insert(0, section);
        }
    }

    /// Moves the current case to `cases` if it is complete enough, and starts an empty one.
    fn finish_case(&mut self) {
        self.inherit_title();
        let mut case = mem::take(&mut self.current_case);
        case.split_off_analysis(self.document, self.cues);
        // General advice in a book has causes and measures too, but no symptom and no number.
        let is_known_case = self.document.form == DocumentForm::Report || !case.number.is_empty();
        if case.has_section(SectionKind::Symptom) || is_known_case && case.has_diagnosis() {
            self.cases.push(case);
        }
    }
}
