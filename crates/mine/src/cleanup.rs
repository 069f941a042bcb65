//! Removal of text that is not content: numbering, and the artifacts of format conversion.

use std::borrow::Cow;
use std::sync::LazyLock;

use lexsmith_text::{ListMarker, MarkerDelimiter};
use regex::Regex;

use crate::numerals::CHINESE_NUMERALS;

static ARTIFACT_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let escaped_line_break = r"\\[nr]";
    // Anchored to the start of a line, because 第二节流阀 elsewhere means "second throttle valve".
    let heading_number =
        format!(r"(?m:^|{escaped_line_break})[\s#]*第[{CHINESE_NUMERALS}\d ]+[条章节]");
    let word_field =
        r"(?-u:\b)(?:HYPERLINK|PAGEREF|MERGEFORMAT|INCLUDEPICTURE|EMBED |TOC \\|eq \\)[ -~]*";
    // Some converters preserve the control character that starts a Word field code.
    let delimited_word_field = r"\x13[ -~]*";
    let url = r"(?:https?://|www\.)[!-~]+";
    let html_space = "&nbsp;";
    let alternatives = [
        &heading_number,
        escaped_line_break,
        word_field,
        delimited_word_field,
        url,
        html_space,
    ];
    Regex::new(&alternatives.join("|")).expect("the pattern is valid")
});

/// Replaces each literal `\n`, article number, Word field code, URL and `&nbsp;` in `text` with a
/// line break.
pub(crate) fn remove_artifacts(text: &str) -> Cow<'_, str> {
    ARTIFACT_PATTERN.replace_all(text, "\n")
}

/// Strips a leading number, such as `4.2.1`, `(3)` or `b)`, from the normalized `sentence`.
pub(crate) fn strip_list_number(sentence: &[char]) -> &[char] {
    // A multi-level number is not a `ListMarker`, so digits and punctuation are skipped as a run.
    let is_number_part = |character: &&char| {
        character.is_numeric()
            || character.is_ascii_punctuation()
            || matches!(character, '、' | ' ')
    };
    let (number, remainder) = sentence.split_at(sentence.iter().take_while(is_number_part).count());
    match remainder.split_first_chunk() {
        Some((marker, item)) if is_single_character_marker(marker) => item,
        // A number without a delimiter is part of the sentence: 2号泵 differs from 3号泵.
        _ if number.iter().all(char::is_ascii_digit) => sentence,
        _ => remainder,
    }
}

/// Returns whether `chars` is a list marker such as `b)` or `三、`. `a.` is excluded, because it
/// also starts an abbreviation.
fn is_single_character_marker(chars: &[char; 2]) -> bool {
    ListMarker::parse(&String::from_iter(chars)).is_some_and(|marker| {
        matches!(
            marker.delimiter,
            MarkerDelimiter::ClosingParenthesis | MarkerDelimiter::EnumerationComma
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strip_number(sentence: &str) -> String {
        String::from_iter(strip_list_number(&Vec::from_iter(sentence.chars())))
    }

    #[test]
    fn strip_list_number_removes_delimited_numbers() {
        for number in ["4.2.1", "(3)", "3、", "b)", "(b)", "三、", "(十)", "2.a)"] {
            assert_eq!(strip_number(&format!("{number}换油")), "换油", "{number}");
        }
    }

    #[test]
    fn strip_list_number_keeps_undelimited_numbers_and_words() {
        for sentence in ["2号泵", "a.c电源", "泵、阀", "三通"] {
            assert_eq!(strip_number(sentence), sentence);
        }
    }
}
