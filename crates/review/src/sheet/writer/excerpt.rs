//! Truncation of a context to one line of a cell, with the term highlighted.

use lexsmith_text::{NormalizedText, Span, to_key};

/// The length of an excerpt without its ellipses, unless the term is longer.
const MAX_EXCERPT_CHARS: usize = 32;

/// A non-empty part of an excerpt that has one font.
pub(super) struct TextRun {
    pub text: String,
    pub is_term: bool,
}

/// Returns the part of `context` around the first occurrence of `term` in any spelling. An
/// ellipsis marks each truncated end.
pub(super) fn create_excerpt(context: &str, term: &str) -> Vec<TextRun> {
    let (text, char_count) = (NormalizedText::new(context), context.chars().count());
    let occurrences: Vec<_> = text.find(&to_key(term)).collect();
    let first_occurrence = occurrences.first().copied().unwrap_or(Span::new(0, 0));
    let Span { start, end } = select_window(first_occurrence, char_count);

    let mut runs = Vec::new();
    let mut push_run = |text: &str, is_term| {
        if !text.is_empty() {
            let text = text.to_owned();
            runs.push(TextRun { text, is_term });
        }
    };
    if start > 0 {
        push_run("…", false);
    }
    let mut offset = start;
    for span in occurrences.into_iter().filter(|span| span.end <= end) {
        push_run(text.slice(Span::new(offset, span.start)), false);
        push_run(text.slice(span), true);
        offset = span.end;
    }
    push_run(text.slice(Span::new(offset, end)), false);
    if end < char_count {
        push_run("…", false);
    }
    runs
}

/// Returns the span of the excerpt, centred on `occurrence`, in a text of `char_count` characters.
fn select_window(occurrence: Span, char_count: usize) -> Span {
    let width = MAX_EXCERPT_CHARS.max(occurrence.len());
    let centred_start = occurrence
        .start
        .saturating_sub((width - occurrence.len()) / 2);
    let end = char_count.min(centred_start + width);
    let start = end.saturating_sub(width);
    // Replacing a single character with an ellipsis would not shorten the excerpt.
    Span::new(
        if start == 1 { 0 } else { start },
        if end + 1 == char_count {
            char_count
        } else {
            end
        },
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn list_highlights(context: &str, term: &str) -> Vec<String> {
        let runs = create_excerpt(context, term).into_iter();
        runs.filter(|run| run.is_term).map(|run| run.text).collect()
    }

    #[test]
    fn create_excerpt_highlights_each_spelling_at_word_boundaries() {
        assert_eq!(
            list_highlights("𠮷Ｘ 軸抖动，x轴发热", "X轴"),
            ["Ｘ 軸", "x轴"]
        );
        assert_eq!(list_highlights("PLCSIM与plc", "PLC"), ["plc"]);
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn create_excerpt_returns_bounded_substring_containing_term(
            prefix in "[主轴𠮷㎜a ，]{0,50}",
            term in "罐[耳道]{0,40}",
            suffix in "[罐耳𠮷㎜a ，]{0,50}",
        ) {
            let context = format!("{prefix}{term}{suffix}");
            let runs = create_excerpt(&context, &term);
            let excerpt: String = runs.into_iter().map(|run| run.text).collect();
            let substring = excerpt.trim_matches('…');
            prop_assert!(context.contains(substring));
            prop_assert_eq!(excerpt.contains('…'), substring != context);
            let max_chars = MAX_EXCERPT_CHARS.max(term.chars().count()) + 2;
            prop_assert!(excerpt.chars().count() <= max_chars);
            prop_assert_eq!(&list_highlights(&context, &term)[0], &term);
        }
    }
}
