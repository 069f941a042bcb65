//! Tokens, and the conversion between character spans and token spans.

use lexsmith_text::Span;

/// A vocabulary id, with its span of the normalized text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EncodedToken {
    pub id: u32,
    pub span: Span,
}

/// Returns the indices of the `tokens` that overlap `char_span`.
pub(crate) fn to_token_span(tokens: &[EncodedToken], char_span: Span) -> Span {
    Span::new(
        tokens.partition_point(|token| token.span.end <= char_span.start),
        tokens.partition_point(|token| token.span.start < char_span.end),
    )
}

/// Returns the characters that `tokens` cover. `tokens` must not be empty.
pub(crate) fn to_char_span(tokens: &[EncodedToken]) -> Span {
    Span::new(tokens[0].span.start, tokens[tokens.len() - 1].span.end)
}
