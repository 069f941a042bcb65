//! Splits a line into codes, punctuation and the words of jieba's dictionary.
//!
//! jieba's HMM for out-of-vocabulary words is disabled. It often merges a term's first or last
//! character into an adjacent word, whereas n-gram counting reassembles single characters.

use lexsmith_lexicon::JIEBA;
use lexsmith_text::{NormalizedText, Span, is_han};

/// Returns the token spans of `line`. An empty span marks a wide gap that normalization removed.
pub(crate) fn tokenize_line(line: &NormalizedText) -> Vec<Span> {
    let (chars, mut remaining_text) = (line.chars(), line.normalized());
    let mut tokens = Vec::with_capacity(chars.len() * 2 / 3);
    let mut push_token = |token: Span| {
        if is_after_wide_gap(line, token.start) {
            tokens.push(Span::new(token.start, token.start));
        }
        tokens.push(token);
    };
    let mut start = 0;
    while let Some(&first_char) = chars.get(start) {
        let han_count = chars[start..]
            .iter()
            .take_while(|&&character| is_han(character))
            .count();
        let run_length = han_count.max(count_code_chars(&chars[start..])).max(1);
        let run = Span::new(start, start + run_length);
        let byte_count = chars[run.range()].iter().copied().map(char::len_utf8).sum();
        let run_text;
        (run_text, remaining_text) = remaining_text.split_at(byte_count);
        if is_han(first_char) {
            for word in JIEBA.cut(run_text, false) {
                push_token(Span::new(start + word.start, start + word.end));
            }
        } else {
            push_token(run);
        }
        start = run.end;
    }
    tokens
}

/// Returns whether the original text has a full-width space or several spaces before the normalized
/// `index`, as between table cells. One ASCII space is typically an OCR artifact, and is ignored.
fn is_after_wide_gap(line: &NormalizedText, index: usize) -> bool {
    let Some(previous_index) = index.checked_sub(1) else {
        return false;
    };
    let original_span = line.to_original(Span::new(previous_index, index + 1));
    if original_span.len() <= 2 {
        return false;
    }
    let gap = line.slice(Span::new(original_span.start + 1, original_span.end - 1));
    gap.contains('\u{3000}') || gap.matches(char::is_whitespace).count() > 1
}

/// Returns the length of the Latin word, number or model number at the start of `chars`.
fn count_code_chars(chars: &[char]) -> usize {
    // The Latin, Greek and Cyrillic blocks end before U+0530.
    let is_code_char = |character: char| character < '\u{530}' && character.is_alphanumeric();
    let mut length = 0;
    loop {
        length += match chars[length..] {
            [character, ..] if is_code_char(character) => 1,
            ['-' | '/' | '.' | '+', character, ..] if length > 0 && is_code_char(character) => 2,
            // A manufacturer followed by a model number, as in FANUC 0i.
            [' ', '0'..='9', ..]
                if length > 2 && chars[..length].iter().all(char::is_ascii_alphabetic) =>
            {
                2
            }
            _ => return length,
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn tokenize_line_partitions_text(text in "[主轴承的𠮷〇abcΦ0-3 \u{3000}\u{200B}㎜℃，./+-]{0,30}") {
            let line = NormalizedText::new(text);
            let mut offset = 0;
            for token in tokenize_line(&line) {
                prop_assert_eq!(token.start, offset);
                offset = token.end;
            }
            prop_assert_eq!(offset, line.chars().len());
        }
    }
}
