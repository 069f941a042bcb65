//! A document that is segmented into cases and the text between them.

use std::ops::Range;

use crate::case_sections::CaseSections;
use crate::cue_lists::CueLists;
use crate::normalized_document::NormalizedDocument;
use crate::splitter::split_cases;

/// A document with the byte ranges of its cases.
pub struct SegmentedDocument {
    pub document: NormalizedDocument,
    pub cases: Vec<CaseSections>,
    /// The text that is in no case.
    pub unassigned_ranges: Vec<Range<usize>>,
    /// The start of the last case that inherits no title. Segmentation can resume there.
    pub resume_offset: Option<usize>,
}

impl SegmentedDocument {
    /// Segments `document` by its labels and headings.
    pub fn new(document: NormalizedDocument, cues: &CueLists) -> Self {
        let (cases, resume_offset) = split_cases(&document, cues);
        Self {
            unassigned_ranges: find_unassigned_ranges(&document, &cases),
            document,
            cases,
            resume_offset,
        }
    }

    /// Treats all of `document` as unassigned text.
    pub fn from_unassigned(document: NormalizedDocument) -> Self {
        Self {
            unassigned_ranges: find_unassigned_ranges(&document, &[]),
            document,
            cases: Vec::new(),
            resume_offset: None,
        }
    }

    /// Discards the cases and the unassigned text from byte `end` on.
    pub fn truncate(&mut self, end: usize) {
        self.cases.retain(|case| case.range.start < end);
        self.unassigned_ranges.retain(|range| range.start < end);
        for range in &mut self.unassigned_ranges {
            range.end = range.end.min(end);
        }
        self.document.truncate_headers_and_footers(end);
    }
}

fn find_unassigned_ranges(
    document: &NormalizedDocument,
    cases: &[CaseSections],
) -> Vec<Range<usize>> {
    let starts = [0]
        .into_iter()
        .chain(cases.iter().map(|case| case.range.end));
    let ends = cases
        .iter()
        .map(|case| case.range.start)
        .chain([document.text.len()]);
    starts
        .zip(ends)
        .filter(|&(start, end)| start < end && document.has_words(start..end))
        .map(|(start, end)| document.trim_whitespace(start..end))
        .collect()
}
