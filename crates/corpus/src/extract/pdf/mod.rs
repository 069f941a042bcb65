//! Extraction of paragraphs from a PDF, which stores only glyphs and their positions.
//!
//! hayro parses the file and provides Adobe's CMaps. The text is interpreted here, because joining
//! wrapped lines requires glyph positions and table borders; extractors that keep every line break
//! split the terms that wrap.
//!
//! 1. [`interpreter`] executes the content streams, and decodes their strings with [`font`].
//! 2. [`layout`] groups the glyphs of each page into lines.
//! 3. [`header_footer`] removes running headers, footers and page numbers.
//! 4. [`paragraphs`] joins the wrapped lines.

mod font;
mod font_cache;
mod header_footer;
mod interpreter;
mod layout;
mod matrix;
mod paragraphs;
mod streams;

use hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use self::interpreter::DocumentInterpreter;
use self::layout::PageLayout;
use super::extracted_text::{ExtractedText, UnreadablePages};
use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};

/// The maximum distance of `%%EOF` from the end. Some programs append padding or a signature.
const MAX_TRAILING_BYTES: usize = 64 << 10;

pub(super) fn parse_pdf(bytes: Vec<u8>) -> Result<ExtractedText, ExtractionError> {
    let pdf = load_pdf(bytes)?;
    let mut interpreter = DocumentInterpreter::default();
    let pages = pdf
        .pages()
        .iter()
        .map(|page| interpreter.interpret_page(page));
    let mut pages = pages.collect::<Result<Vec<_>, _>>()?;

    let unreadable_pages = group_unreadable_pages(&pages);
    let is_readable = |page: &PageLayout| page.detect_error().is_none() && !page.lines.is_empty();
    if !pages.iter().any(is_readable)
        && let Some(first_group) = unreadable_pages.first()
    {
        return Err(first_group.reason.clone());
    }
    for page in &mut pages {
        if page.detect_error() == Some(ExtractionError::UnmappedGlyphs) {
            page.lines.clear();
        }
    }
    header_footer::remove_headers_and_footers(&mut pages);
    let mut output = ExtractedText::default();
    output.push_paragraphs(&paragraphs::join_lines(&pages));
    output.unreadable_pages = unreadable_pages;
    Ok(output)
}

fn load_pdf(bytes: Vec<u8>) -> Result<Pdf, ExtractionError> {
    let format = FileFormat::Pdf;
    // hayro would recover the first pages of a truncated file without reporting the rest.
    let suffix = &bytes[bytes.len().saturating_sub(MAX_TRAILING_BYTES)..];
    if memmem::rfind(suffix, b"%%EOF").is_none() {
        let detail = CorruptionDetail::Truncated;
        return Err(ExtractionError::Corrupt { format, detail });
    }
    streams::check_index_stream_sizes(&bytes)?;
    Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ExtractionError::Encrypted,
        LoadPdfError::Invalid => ExtractionError::Corrupt {
            format,
            detail: CorruptionDetail::MissingPages,
        },
    })
}

/// Groups the unreadable `pages` by reason, in order of first occurrence.
fn group_unreadable_pages(pages: &[PageLayout]) -> Vec<UnreadablePages> {
    let mut groups: Vec<UnreadablePages> = Vec::new();
    for (page, page_number) in pages.iter().zip(1..) {
        let Some(reason) = page.detect_error() else {
            continue;
        };
        match groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => group.page_numbers.push(page_number),
            None => groups.push(UnreadablePages {
                reason,
                page_numbers: vec![page_number],
            }),
        }
    }
    groups
}
