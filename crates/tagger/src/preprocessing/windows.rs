//! Splitting of a long text into windows that fit the encoder.

use std::cmp::Reverse;
use std::iter::once;

use lexsmith_text::{Span, split_sentences};

use super::tokens::{EncodedToken, to_token_span};

/// A window of a text, in token indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TokenWindow {
    /// The tokens that the encoder receives.
    pub span: Span,
    /// The part of `span` whose predictions are used. The cores of all windows partition the text.
    pub core: Span,
}

/// The kind of boundary between two tokens, from the least to the most suitable for a split.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TokenBoundary {
    WithinClause,
    ClauseEnd,
    SentenceEnd,
}

/// Splits `tokens` into windows of similar length and at most `max_tokens`, preferably at sentence
/// ends. At any other boundary the windows overlap, so that both sides are encoded with context.
pub(super) fn split_windows(
    chars: &[char],
    tokens: &[EncodedToken],
    max_tokens: usize,
) -> Vec<TokenWindow> {
    let boundaries = classify_boundaries(chars, tokens);
    let get_overlap = |index: usize| match boundaries[index] {
        TokenBoundary::SentenceEnd => 0,
        TokenBoundary::ClauseEnd => max_tokens / 16,
        TokenBoundary::WithinClause => max_tokens / 8,
    };

    let (mut windows, mut core_start) = (Vec::new(), 0);
    while core_start < tokens.len() {
        let start = core_start.saturating_sub(get_overlap(core_start));
        let (remaining_count, max_end) = (tokens.len() - core_start, start + max_tokens);
        let balanced_end =
            core_start + remaining_count / remaining_count.div_ceil(max_end - core_start);
        let core_end = (core_start + max_tokens / 4..=max_end)
            .filter(|&end| max_end < tokens.len() && end + max_tokens / 8 <= tokens.len())
            .filter(|&end| end + get_overlap(end) <= max_end)
            .max_by_key(|&end| (boundaries[end], Reverse(end.abs_diff(balanced_end))))
            .unwrap_or(tokens.len());
        windows.push(TokenWindow {
            span: Span::new(start, core_end + get_overlap(core_end)),
            core: Span::new(core_start, core_end),
        });
        core_start = core_end;
    }
    windows
}

/// Returns the boundary before each token, and after the last.
fn classify_boundaries(chars: &[char], tokens: &[EncodedToken]) -> Vec<TokenBoundary> {
    let token_ends = tokens.iter().map(|token| match chars[token.span.start] {
        ',' | ':' => TokenBoundary::ClauseEnd,
        _ => TokenBoundary::WithinClause,
    });
    let mut boundaries: Vec<_> = once(TokenBoundary::SentenceEnd).chain(token_ends).collect();
    for sentence in split_sentences(chars) {
        boundaries[to_token_span(tokens, sentence).end] = TokenBoundary::SentenceEnd;
    }
    boundaries
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::create_proptest_config;

    fn split_text(text: &str, max_tokens: usize) -> Vec<TokenWindow> {
        let chars: Vec<_> = text.chars().collect();
        let tokens = Vec::from_fn(chars.len(), |index| EncodedToken {
            id: 0,
            span: Span::new(index, index + 1),
        });
        split_windows(&chars, &tokens, max_tokens)
    }

    #[test]
    fn split_windows_balances_lengths_and_overlaps_only_inside_sentence() {
        let get_ranges = |text: String| {
            let windows = split_text(&text, 32);
            Vec::from_iter(windows.iter().map(|window| window.span.range()))
        };
        assert_eq!(get_ranges("正常。".repeat(12)), [0..18, 18..36]);
        assert_eq!(get_ranges("正常".repeat(18)), [0..22, 14..36]);
    }

    proptest! {
        #![proptest_config(create_proptest_config())]

        #[test]
        fn split_windows_respects_limit_and_cores_partition_text(
            text in "(轴{0,40}[。,]{0,2}){0,12}",
            max_tokens in 8..70usize,
        ) {
            let (windows, token_count) = (split_text(&text, max_tokens), text.chars().count());
            prop_assert!(windows.iter().flat_map(|window| window.core.range()).eq(0..token_count));
            for TokenWindow { span, core } in windows {
                prop_assert!(span.len() <= max_tokens && !core.is_empty());
                prop_assert!(span.start <= core.start && core.end <= span.end);
                prop_assert!(span.end <= token_count);
            }
        }
    }
}
