//! The reasons why a line of input is invalid.

use lexsmith_task::Message;

/// The reason for an [`Error::InvalidLine`](crate::Error::InvalidLine).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "corpus-line")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum InputLineError {
    /// A line of text exceeds the size limit.
    TooLong { max_mib: usize },
    /// A CSV row exceeds the size limit.
    RowTooLong { max_mib: usize },
    /// A CSV row has too many cells.
    TooManyColumns { max_columns: usize },
    /// A quoted CSV cell extends to the end of the file.
    UnclosedQuote,
    /// A line of JSON Lines is not one JSON object.
    InvalidJsonObject { column: usize },
    /// A line of JSON Lines has no string in its `text` field.
    MissingText,
    /// A line of a CoNLL file does not end with a tag.
    MissingTag { excerpt: String },
    /// A line of a CoNLL file has one tag for several Chinese characters.
    MultiCharacterToken { token: String },
    /// Most entities of a CoNLL file have no begin tag.
    MissingBeginTags,
    /// An annotation file is not valid JSON.
    InvalidJson { message: String },
    /// A record of a JSON annotation file, numbered from 1, is invalid.
    InvalidRecord {
        record_number: usize,
        reason: Box<AnnotationError>,
    },
    /// No record of a JSON annotation file has a field for spans.
    NoSpanField,
    /// An annotation file has no annotated text.
    NoAnnotatedText,
}

/// The defect of one record in a JSON annotation file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "corpus-annotation")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum AnnotationError {
    /// The record exceeds a limit of the JSON parser, such as the range of a number.
    InvalidJson { message: String },
    /// The record has no text field.
    MissingText,
    /// A field for spans has a value of another type.
    InvalidSpanList { value: String },
    /// An offset of a span is missing, or is not a non-negative integer.
    InvalidOffset { span: String, field: &'static str },
    /// A label is a numeric id, not a name.
    NumericLabel { label: String },
    /// A span has no label.
    MissingLabel { span: String },
    /// A span does not end after its start.
    EmptySpan { start: usize, end: usize },
    /// A span ends after the end of the text.
    SpanOutOfRange {
        start: usize,
        end: usize,
        char_count: usize,
    },
    /// The text at a span's offsets differs from the text that the span quotes.
    QuoteMismatch {
        start: usize,
        end: usize,
        expected: String,
        actual: String,
    },
}
