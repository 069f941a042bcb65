//! Conversion of a parser's panic to an error, so that one corrupt file does not end the process.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::extraction_error::{ExtractionError, FileFormat};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Returns whether a panic on this thread would be caught, and returned as
/// [`ExtractionError::ParserPanicked`].
///
/// The panic hook runs before a panic is caught. An application's hook can call this function to
/// avoid printing a panic that is then reported as an error.
pub fn is_in_guarded_parser() -> bool {
    IS_GUARDED.get()
}

/// Calls `parse`, the parser of `format`, and converts its panic to an error.
pub(crate) fn catch_parser_panic<T>(
    format: FileFormat,
    parse: impl FnOnce() -> Result<T, ExtractionError>,
) -> Result<T, ExtractionError> {
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|payload| {
        let message = get_panic_message(&*payload).to_owned();
        Err(ExtractionError::ParserPanicked { format, message })
    })
}

fn get_panic_message(payload: &(dyn Any + Send)) -> &str {
    match payload.downcast_ref::<String>() {
        Some(message) => message,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn catch_parser_panic_returns_the_panic_message() {
        let index = std::hint::black_box(7);
        let literal = catch_parser_panic::<()>(FileFormat::Pdf, || panic!("index 7"));
        let formatted = catch_parser_panic::<()>(FileFormat::Pdf, || panic!("index {index}"));
        let expected = Err(ExtractionError::ParserPanicked {
            format: FileFormat::Pdf,
            message: "index 7".into(),
        });
        assert_eq!(literal, expected);
        assert_eq!(formatted, expected);
        assert!(!is_in_guarded_parser());
    }

    #[test]
    fn is_in_guarded_parser_is_true_during_parsing() {
        let result = catch_parser_panic(FileFormat::Word, || Ok(is_in_guarded_parser()));
        assert_eq!(result, Ok(true));
    }
}
