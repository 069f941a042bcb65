//! Sentence splitting.

use std::iter;

use crate::Span;

/// Splits normalized text after each `。`, `!`, `?`, `;` or line break.
///
/// Closing quotes and brackets stay with their sentence, and the spans cover the whole input.
pub fn split_sentences(chars: &[char]) -> impl Iterator<Item = Span> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = &chars[start..];
        let body_length = rest.iter().take_while(|&&c| !is_terminator(c)).count();
        let terminator_length = rest[body_length..]
            .iter()
            .take_while(|&&c| is_terminator(c) || is_closing_punctuation(c))
            .count();
        let sentence = Span::new(start, start + body_length + terminator_length);
        start = sentence.end;
        (!sentence.is_empty()).then_some(sentence)
    })
}

fn is_terminator(c: char) -> bool {
    matches!(c, '。' | '!' | '?' | ';' | '\n')
}

fn is_closing_punctuation(c: char) -> bool {
    matches!(c, '”' | '’' | '」' | '』' | '》' | '】' | ')' | ']')
}
