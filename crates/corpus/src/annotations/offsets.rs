//! Validation of an annotation tool's offsets, and their conversion to code points.

use lexsmith_text::{Entity, Span};

use crate::line_error::AnnotationError;

/// A span whose offsets count either code points or UTF-16 code units.
pub(super) struct RawSpan<'a> {
    pub start: usize,
    pub end: usize,
    pub label: &'a str,
    /// The text of the span, if the tool exports it.
    pub quote: Option<&'a str>,
}

impl RawSpan<'_> {
    /// Converts the offsets to indices of `chars` with `to_index`, and validates the result.
    fn to_entity(
        &self,
        chars: &[char],
        to_index: impl Fn(usize) -> Option<usize>,
    ) -> Result<Entity, AnnotationError> {
        let Self { start, end, .. } = *self;
        (start < end).ok_or(AnnotationError::EmptySpan { start, end })?;
        let span = match (to_index(start), to_index(end)) {
            (Some(start), Some(end)) if end <= chars.len() => Span::new(start, end),
            _ => {
                return Err(AnnotationError::SpanOutOfRange {
                    start,
                    end,
                    char_count: chars.len(),
                });
            }
        };
        let actual = String::from_iter(&chars[span.range()]);
        if let Some(expected) = self.quote
            && remove_whitespace(expected) != remove_whitespace(&actual)
        {
            return Err(AnnotationError::QuoteMismatch {
                start,
                end,
                expected: expected.to_owned(),
                actual,
            });
        }
        let label = self.label.to_owned();
        Ok(Entity { span, label })
    }
}

/// Converts the `spans` of `text` to entities.
///
/// Browser-based tools may count UTF-16 code units. That interpretation is used only if the offsets
/// are invalid as code points, and it applies to all spans of the text.
pub(super) fn resolve_spans(
    text: &str,
    spans: &[RawSpan<'_>],
) -> Result<Vec<Entity>, AnnotationError> {
    let chars: Vec<char> = text.chars().collect();
    let entities = spans.iter().map(|span| span.to_entity(&chars, Some));
    entities
        .collect::<Result<_, _>>()
        .or_else(|error| resolve_utf16_spans(&chars, spans).ok_or(error))
}

fn resolve_utf16_spans(chars: &[char], spans: &[RawSpan<'_>]) -> Option<Vec<Entity>> {
    let mut utf16_offsets = vec![0];
    for (index, c) in chars.iter().enumerate() {
        utf16_offsets.push(utf16_offsets[index] + c.len_utf16());
    }
    let to_index = |offset| utf16_offsets.binary_search(&offset).ok();
    let entities = spans
        .iter()
        .map(|span| span.to_entity(chars, to_index).ok());
    entities.collect()
}

/// Removes whitespace and literal `\n`, because Label Studio trims quotes and escapes newlines.
fn remove_whitespace(text: &str) -> String {
    text.replace("\\n", "").split_whitespace().collect()
}
