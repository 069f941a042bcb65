//! The output of the document parsers.

use std::path::Path;
use std::sync::Arc;

use lexsmith_text::is_han;

use crate::error::Error;
use crate::extraction_error::ExtractionError;
use crate::skip_warning::SkipWarning;

#[derive(Debug, Default)]
pub(crate) struct ExtractedText {
    /// The paragraphs, each trimmed, non-blank and followed by `\n`.
    text: String,
    pub(super) unreadable_pages: Vec<UnreadablePages>,
    /// The content of each `<meta name="generator">` tag.
    pub html_generators: Vec<String>,
}

/// The pages of a PDF that have no text for the same reason.
#[derive(Debug)]
pub(super) struct UnreadablePages {
    pub reason: ExtractionError,
    /// The page numbers, from 1 and in ascending order.
    pub page_numbers: Vec<usize>,
}

impl ExtractedText {
    /// Appends each non-blank line of `text` as a paragraph.
    pub(super) fn push_paragraphs(&mut self, text: &str) {
        for line in text.split(|c: char| c.is_control() && c != '\t') {
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            if !line.is_empty() {
                self.text.push_str(line);
                self.text.push('\n');
            }
        }
    }

    /// Returns the UTF-8 text, and warnings about the unreadable pages of the file at `path`. An
    /// empty text is an error.
    pub fn into_text(self, path: &Path) -> Result<(Arc<[u8]>, Vec<SkipWarning>), Error> {
        if self.text.is_empty() {
            return Err(Error::from_extraction(path, ExtractionError::NoText));
        }
        let warnings = self
            .unreadable_pages
            .into_iter()
            .map(|pages| SkipWarning::from_pages(path, &pages.page_numbers, pages.reason));
        Ok((self.text.into_bytes().into(), warnings.collect()))
    }
}

/// Returns whether `c` is a Chinese character or full-width punctuation. A line can wrap next to
/// one where the text has no space.
pub(super) fn is_full_width(c: char) -> bool {
    is_han(c) || matches!(c, '\u{3000}'..='\u{303F}' | '\u{FF00}'..='\u{FFEF}' | '“' | '”')
}
