//! Text extraction from Word, PDF and HTML documents. No other module depends on those formats.

mod extracted_text;
mod html;
mod pdf;
mod word;

use std::io::{self, Cursor};
use std::path::Path;

use memchr::memmem;

use self::extracted_text::ExtractedText;
use crate::byte_reader::read_bytes;
use crate::decoder::TextDecoder;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};
use crate::file_kind::{get_extension, has_html_extension};
use crate::panic_guard::catch_parser_panic;
use crate::signature::{COMPOUND_FILE_MAGIC, ZIP_MAGIC, is_encrypted_package};

/// The length of the prefix in which the signature of a PDF, RTF or HTML file is searched for.
const SIGNATURE_SEARCH_BYTES: usize = 1024;

/// Extracts the paragraphs of the document at `path`. Its content determines the format, and
/// `encoding` applies only to HTML.
pub(crate) fn extract_text(
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<ExtractedText, Error> {
    parse_document(read_bytes(path)?, path, encoding)
        .map_err(|reason| Error::from_extraction(path, reason))
}

fn parse_document(
    bytes: Vec<u8>,
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<ExtractedText, ExtractionError> {
    let prefix = bytes[..bytes.len().min(SIGNATURE_SEARCH_BYTES)].to_ascii_lowercase();
    let has_signature = |signature: &[u8]| memmem::find(&prefix, signature).is_some();
    let is_compound_file = bytes.starts_with(COMPOUND_FILE_MAGIC);
    if bytes.is_empty() {
        Err(ExtractionError::NoText)
    } else if is_compound_file && is_encrypted_package(&bytes) {
        Err(ExtractionError::Encrypted)
    } else if is_compound_file || has_signature(b"{\\rtf") || has_signature(b"opendocument.text") {
        Err(ExtractionError::LegacyDocument)
    } else if bytes.starts_with(ZIP_MAGIC) {
        catch_parser_panic(FileFormat::Word, || word::parse_docx(&bytes))
    } else if has_signature(b"%pdf-") {
        catch_parser_panic(FileFormat::Pdf, || pdf::parse_pdf(bytes))
    } else if has_html_extension(path)
        || (has_signature(b"<html") && !has_signature(b"mime-version"))
    {
        let html = io::read_to_string(TextDecoder::from_reader(Cursor::new(bytes), encoding))?;
        catch_parser_panic(FileFormat::Html, || Ok(html::parse_html(&html)))
    } else {
        let format = match get_extension(path).as_str() {
            "pdf" => FileFormat::Pdf,
            "docx" | "docm" => FileFormat::Word,
            _ => return Err(ExtractionError::LegacyDocument),
        };
        let detail = CorruptionDetail::MissingDocumentSignature;
        Err(ExtractionError::Corrupt { format, detail })
    }
}
