//! Detection of whether a text file is a book or has one report per line.

use lexsmith_text::to_key;

use crate::case::SectionKind;
use crate::case_numbers::has_leading_case_number;
use crate::cue_lists::CueLists;
use crate::headings::MIN_DISTINCTIVE_CHARS;

/// The arrangement of the cases in a text file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CasebookLayout {
    /// A case spans any number of lines.
    Book,
    /// Each line is a separate report.
    Lines,
}

/// Infers the layout of a file from a sample of its first `lines`.
pub fn detect_layout<'a>(lines: impl Iterator<Item = &'a str>, cues: &CueLists) -> CasebookLayout {
    let lines: Vec<_> = lines.map(to_key).filter(|line| !line.is_empty()).collect();
    // For each line that has a heading, whether it has a symptom heading.
    let symptom_flags: Vec<_> = lines
        .iter()
        .filter_map(|line| {
            find_heading_kinds(line, cues)
                .map(|kind| kind == SectionKind::Symptom)
                .max()
        })
        .collect();
    let title_count = lines
        .iter()
        .filter(|line| has_leading_case_number(line))
        .count();
    let symptom_count = symptom_flags
        .iter()
        .filter(|&&is_symptom| is_symptom)
        .count();
    let multiline_case_count = symptom_flags
        .array_windows()
        .filter(|&&pair| pair == [true, false])
        .count();

    let has_many_titles = 4 * title_count > symptom_count;
    let has_sparse_headings = 2 * symptom_flags.len() <= lines.len();
    let has_mostly_multiline_cases = 4 * multiline_case_count >= 3 * symptom_count;
    if has_many_titles || symptom_count > 0 && (has_sparse_headings || has_mostly_multiline_cases) {
        CasebookLayout::Book
    } else {
        CasebookLayout::Lines
    }
}

fn find_heading_kinds(line: &str, cues: &CueLists) -> impl Iterator<Item = SectionKind> {
    cues.any_heading.find_all(line).filter_map(|range| {
        let (heading, after) = (&line[range.clone()], &line[range.end..]);
        let is_heading = heading.chars().count() >= MIN_DISTINCTIVE_CHARS || after.starts_with(':');
        cues.get_section_kind(heading).filter(|_| is_heading)
    })
}
