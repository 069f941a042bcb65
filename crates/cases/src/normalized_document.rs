//! A document as running text: normalized, with wrapped lines joined and page headers removed.
//!
//! The rules operate on byte ranges of this text. Only this module maps them to the original.

use std::ops::Range;

use lexsmith_text::{NormalizedText, Span};

use crate::case::{CaseItem, SourceLocation};
use crate::cue_lists::CueLists;
use crate::line_classifier::{LineKind, classify_lines};
use crate::list_markers::has_leading_marker;
use crate::punctuation::SEPARATORS;

/// The kind of input that a [`NormalizedDocument`] is created from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DocumentForm {
    /// Part of a book, which has pages, chapters and text other than cases.
    Book,
    /// A line, a row or a JSON line. All of it has one line number, even if it has line breaks.
    Report,
}

/// The running text of a document, and its alignment with the original.
pub struct NormalizedDocument {
    pub form: DocumentForm,
    pub text: String,
    /// `text` with the ignored words masked, at the same byte offsets.
    pub masked_text: String,
    /// The byte ranges in `text` of the book's chapter and section headings.
    pub chapter_headings: Vec<Range<usize>>,
    /// The offset in `text` at which each original line starts.
    line_starts: Vec<usize>,
    source: NormalizedText,
    /// The location at which `source` starts.
    origin: SourceLocation,
    /// The character index of each line break in the original text.
    line_breaks: Vec<usize>,
    /// For each byte of `text`, the index of its character in the normalized `source`.
    source_indices: Vec<u32>,
    /// The spans in the normalized `source` of page numbers, running headers and captions.
    header_footer_spans: Vec<Span>,
}

impl NormalizedDocument {
    /// Normalizes `original`, which starts at `origin` in its file.
    pub fn new(
        original: String,
        origin: SourceLocation,
        form: DocumentForm,
        cues: &CueLists,
    ) -> Self {
        let line_breaks = original
            .chars()
            .enumerate()
            .filter_map(|(index, c)| (c == '\n').then_some(index))
            .collect();
        let source = NormalizedText::new(original);
        let lines: Vec<&str> = source.normalized().split('\n').collect();
        let line_kinds = match form {
            DocumentForm::Book => classify_lines(&lines, cues),
            DocumentForm::Report => vec![LineKind::Body; lines.len()],
        };
        let has_full_stops = source.normalized().contains('。');

        let mut text = String::new();
        let mut source_indices = Vec::new();
        let mut line_starts = Vec::new();
        let mut chapter_headings = Vec::new();
        let mut header_footer_spans = Vec::new();
        let mut next_index = 0;
        for (line, kind) in lines.into_iter().zip(line_kinds) {
            let span = Span::new(next_index, next_index + line.chars().count());
            next_index = span.end + 1;
            if kind == LineKind::HeaderFooter {
                header_footer_spans.push(span);
                continue;
            }
            if let Some(separator) = choose_line_separator(&text, line, has_full_stops) {
                text.push(separator);
                source_indices.push(span.start as u32 - 1);
            }
            line_starts.push(text.len());
            if kind == LineKind::ChapterHeading {
                chapter_headings.push(text.len()..text.len() + line.len());
            }
            text.push_str(line);
            for (c, index) in line.chars().zip(span.start as u32..) {
                source_indices.resize(source_indices.len() + c.len_utf8(), index);
            }
        }
        Self {
            form,
            masked_text: cues.mask_ignored_words(&text),
            text,
            chapter_headings,
            line_starts,
            source,
            origin,
            line_breaks,
            source_indices,
            header_footer_spans,
        }
    }

    pub fn line_starts(&self) -> &[usize] {
        &self.line_starts
    }

    pub fn is_line_start(&self, offset: usize) -> bool {
        self.line_starts.binary_search(&offset).is_ok()
    }

    /// Returns the range of the line that contains byte `offset`.
    pub fn find_line(&self, offset: usize) -> Range<usize> {
        let next_index = self.line_starts.partition_point(|&start| start <= offset);
        let start = next_index
            .checked_sub(1)
            .map_or(0, |index| self.line_starts[index]);
        start..*self.line_starts.get(next_index).unwrap_or(&self.text.len())
    }

    /// Returns `range` without the [`SEPARATORS`] at its ends.
    pub fn trim_separators(&self, range: Range<usize>) -> Range<usize> {
        let rest = self.text[range.clone()].trim_start_matches(SEPARATORS);
        let start = range.end - rest.len();
        start..start + rest.trim_end_matches(SEPARATORS).len()
    }

    /// Returns `range`, which must not be blank, without the whitespace at its ends.
    pub fn trim_whitespace(&self, range: Range<usize>) -> Range<usize> {
        let text = &self.text[range.clone()];
        range.end - text.trim_start().len()..range.start + text.trim_end().len()
    }

    /// Returns whether `range` contains a letter, a digit or a Chinese character.
    pub fn has_words(&self, range: Range<usize>) -> bool {
        self.text[range].chars().any(char::is_alphanumeric)
    }

    /// Returns the original characters of `range`, without spurious spaces, line wraps and page headers.
    pub fn extract_clean_text(&self, range: Range<usize>) -> String {
        let mut clean_text = String::with_capacity(range.len());
        let mut previous_span = None;
        for (offset, c) in self.text[range.clone()].char_indices() {
            let index = self.source_indices[range.start + offset] as usize;
            let span = self.source.to_original(Span::new(index, index + 1));
            if c.is_whitespace() {
                clean_text.push(c);
            } else if previous_span.replace(span) != Some(span) {
                clean_text.push_str(self.source.slice(span));
            }
        }
        clean_text
    }

    /// Creates the item for `range`, with the clean text as its canonical form.
    pub fn create_item(&self, range: Range<usize>) -> CaseItem {
        let span = self.to_original_span(range.clone());
        CaseItem {
            text: self.source.slice(span).to_owned(),
            start_offset: self.origin.start_offset + span.start,
            end_offset: self.origin.start_offset + span.end,
            canonical: Some(self.extract_clean_text(range)),
            confidence: None,
        }
    }

    pub fn locate_range(&self, range: Range<usize>) -> SourceLocation {
        self.locate_span(self.to_original_span(range))
    }

    /// Returns the location and the original text of `range`.
    pub fn get_excerpt(&self, range: Range<usize>) -> (SourceLocation, &str) {
        let span = self.to_original_span(range);
        (self.locate_span(span), self.source.slice(span))
    }

    /// Returns the location of byte `offset`, and all the original text from there on.
    pub fn get_remainder(&self, offset: usize) -> (SourceLocation, &str) {
        let start = self.to_original_span(offset..self.text.len()).start;
        let remainder = self.source.slice(Span::new(start, usize::MAX));
        (self.locate_span(Span::new(start, start)), remainder)
    }

    /// Returns the location and the original text of each page number, running header and caption.
    pub fn iter_headers_and_footers(&self) -> impl Iterator<Item = (SourceLocation, &str)> {
        self.header_footer_spans
            .iter()
            .map(|&span| self.source.to_original(span))
            .map(|span| (self.locate_span(span), self.source.slice(span)))
    }

    /// Discards the headers and footers that follow byte `offset`.
    pub fn truncate_headers_and_footers(&mut self, offset: usize) {
        let end_index = self.source_indices[offset] as usize;
        self.header_footer_spans
            .retain(|span| span.start < end_index);
    }

    /// Maps `original_span` to a range of `text`, or to `None` if normalization removed all of it.
    pub fn to_byte_range(&self, original_span: Span) -> Option<Range<usize>> {
        let span = self.source.to_normalized(original_span)?;
        let to_offset = |index| {
            self.source_indices
                .partition_point(|&source_index| (source_index as usize) < index)
        };
        Some(to_offset(span.start)..to_offset(span.end))
    }

    /// Maps `range`, which must not be empty, to the original text.
    fn to_original_span(&self, range: Range<usize>) -> Span {
        let first_index = self.source_indices[range.start] as usize;
        let last_index = self.source_indices[range.end - 1] as usize;
        self.source
            .to_original(Span::new(first_index, last_index + 1))
    }

    fn locate_span(&self, original_span: Span) -> SourceLocation {
        let preceding_line_count = match self.form {
            DocumentForm::Book => self
                .line_breaks
                .partition_point(|&index| index < original_span.start),
            DocumentForm::Report => 0,
        };
        SourceLocation {
            line: self.origin.line + preceding_line_count,
            start_offset: self.origin.start_offset + original_span.start,
            end_offset: self.origin.start_offset + original_span.end,
            ..self.origin.clone()
        }
    }
}

/// Returns the character that replaces the line break between `text` and `line`, if any.
///
/// In a document without full stops, line breaks are the only sentence boundaries, so they stay.
fn choose_line_separator(text: &str, line: &str, has_full_stops: bool) -> Option<char> {
    let (before, after) = (text.chars().next_back()?, line.chars().next()?);
    if !SEPARATORS.contains(&before) && (!has_full_stops || has_leading_marker(line)) {
        Some('\n')
    } else {
        (before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric()).then_some(' ')
    }
}
