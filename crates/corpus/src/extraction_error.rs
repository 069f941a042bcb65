//! The reasons why no text can be extracted from a file.

use std::fmt::Display;
use std::io;

use lexsmith_task::{Argument, Message, ToArgument};

/// The reason why a file, or a page of it, has no readable text.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Message)]
#[message(prefix = "corpus-extraction")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum ExtractionError {
    /// The pages are images.
    Scanned,
    /// The fonts do not map their glyphs to Unicode.
    UnmappedGlyphs,
    /// The file is valid, but contains no text.
    NoText,
    /// The file requires a password.
    Encrypted,
    /// The file is a word processor's document in a format other than `.docx`.
    LegacyDocument,
    /// The file is an archive, such as `.zip` or `.tar`.
    Archive,
    /// The file is truncated or corrupt, or its content does not match its extension.
    Corrupt {
        format: FileFormat,
        detail: CorruptionDetail,
    },
    /// The parser panicked, which usually means that the file is corrupt.
    ParserPanicked { format: FileFormat, message: String },
    /// The bytes cannot be read or decoded; `cause` is the `io::Error`.
    ReadFailed { cause: Box<Argument> },
    /// The file is too large to load into memory.
    TooLarge { max_mib: usize },
    /// The decompressed content is too large to load into memory.
    DecompressedTooLarge { max_mib: usize },
    /// The compression ratio of a `.gz` file is far higher than that of text.
    CompressionRatioTooHigh { max_ratio: u64 },
    /// The table has too many cells to load into memory.
    TooManyCells { max_cells: usize },
}

/// A file format that has its own parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Message)]
#[message(prefix = "corpus-format")]
pub enum FileFormat {
    /// A `.docx` document.
    Word,
    /// A PDF document.
    Pdf,
    /// A web page.
    Html,
    /// An Excel or OpenDocument workbook.
    Workbook,
    /// A gzip stream.
    Gzip,
}

/// The defect of a [corrupt](ExtractionError::Corrupt) file.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
#[message(prefix = "corpus-corruption")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum CorruptionDetail {
    /// A third-party parser returned an error.
    ParserError { message: String },
    /// The end of the file is missing.
    Truncated,
    /// A document does not start with the signature of its format.
    MissingDocumentSignature,
    /// A workbook is neither a zip archive nor a compound file.
    MissingWorkbookSignature,
    /// XML elements are nested too deeply.
    NestedTooDeeply { max_depth: usize },
    /// A Word document has no body part.
    MissingBody,
    /// A PDF has no valid page tree.
    MissingPages,
    /// The content stream of a PDF page cannot be decoded.
    InvalidPageContent,
}

impl ExtractionError {
    pub(crate) fn from_corruption(format: FileFormat, detail: CorruptionDetail) -> Self {
        Self::Corrupt { format, detail }
    }

    pub(crate) fn from_parser_error(format: FileFormat, error: impl Display) -> Self {
        let message = error.to_string();
        Self::from_corruption(format, CorruptionDetail::ParserError { message })
    }
}

impl From<io::Error> for ExtractionError {
    fn from(error: io::Error) -> Self {
        let cause = Box::new(error.to_argument());
        Self::ReadFailed { cause }
    }
}
