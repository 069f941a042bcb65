//! The error of the annotation parsers, which do not have the path of their input.

use crate::line_error::InputLineError;

#[derive(Debug)]
pub(super) struct AnnotationParseError {
    /// The line number, from 1.
    pub line: usize,
    pub reason: InputLineError,
}
