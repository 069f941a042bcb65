//! Detection of labels: the case numbers that start a case, as opposed to cross-references.

use std::ops::Range;

use crate::case::SectionKind;
use crate::case_numbers::{CaseNumberMatch, find_case_numbers};
use crate::headings::HeadingCandidate;
use crate::normalized_document::NormalizedDocument;
use crate::punctuation::SENTENCE_TERMINATORS;

pub const MAX_TITLE_BYTES: usize = 200;
/// A case number after one of these is a cross-reference, as in 同例12.
const REFERENCE_PREFIXES: &str = "同见与如和照考在上本前比据于按的及";
/// An undelimited case number before one of these is a cross-reference, as in 例12中.
const REFERENCE_SUFFIXES: [char; 6] = ['的', '中', '所', '相', '类', ')'];

/// The number, or the range of numbers, that precedes a title.
#[derive(Debug, Clone)]
pub struct CaseLabel {
    pub range: Range<usize>,
    pub number: String,
    /// The last number, if the label is a range.
    pub last_number: Option<String>,
}

/// Returns the labels of `document`, in order. `headings` are its heading candidates.
pub fn find_case_labels(
    document: &NormalizedDocument,
    headings: &[HeadingCandidate],
) -> Vec<CaseLabel> {
    find_case_numbers(&document.text)
        .filter(|case_number| is_label(case_number, document, headings))
        .map(|case_number| CaseLabel {
            range: case_number.range(),
            number: case_number.parse_full_number(),
            last_number: case_number.parse_last_number(),
        })
        .collect()
}

fn is_label(
    case_number: &CaseNumberMatch,
    document: &NormalizedDocument,
    headings: &[HeadingCandidate],
) -> bool {
    let (text, range) = (&document.text, case_number.range());
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let number_text = &text[range.clone()];
    let starts_line = document.is_line_start(range.start);
    let starts_sentence = before.is_empty() || before.ends_with(SENTENCE_TERMINATORS);
    let has_delimiter = number_text.ends_with(['.', '、', ':', '】', ']', '·']);

    let is_reference = before.ends_with(|c| REFERENCE_PREFIXES.contains(c))
        && !(starts_line && has_delimiter)
        || !has_delimiter && after.starts_with(REFERENCE_SUFFIXES);
    if is_reference {
        return false;
    }

    let next_index = headings.partition_point(|heading| heading.range.start < range.end);
    let precedes_first_heading = headings.get(next_index).is_some_and(|heading| {
        let title = &text[range.end..heading.range.start];
        matches!(heading.kind, SectionKind::Symptom | SectionKind::Device)
            && title.len() <= MAX_TITLE_BYTES
            && !title.trim_end_matches('。').contains('。')
    });
    if case_number.has_misread_keyword() {
        starts_line && precedes_first_heading
    } else if starts_line {
        has_delimiter
            || precedes_first_heading
            || starts_sentence && !number_text.ends_with([',', '。'])
    } else {
        precedes_first_heading && (has_delimiter || starts_sentence)
            || starts_sentence && has_delimiter
    }
}
