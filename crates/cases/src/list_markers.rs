//! Detection of numbered lists in running text.
//!
//! [`ListMarker`] parses the syntax. This module decides which markers count in a casebook, where
//! `F1、F2`, `图4.` and `2号` resemble markers, and where OCR drops punctuation and reads 1 as `l`.

use std::iter;
use std::ops::Range;

use lexsmith_text::{ListMarker, MarkerDelimiter, MarkerNumbering, is_han};

const CHINESE_NUMERALS: [char; 10] = ['一', '二', '三', '四', '五', '六', '七', '八', '九', '十'];
/// A bare number before one of these is a quantity.
const MEASURE_WORDS: &str = "号个次年月日天分秒时米毫伏安度档挡缸轴相根只台位级倍万脚路组种";
/// A numeral after one of these, or after a letter or a digit, is part of an identifier.
const IDENTIFIER_PREFIXES: &str = "-./~图表例第";
/// The length of the longest supported marker, `(12 )`.
const MAX_MARKER_CHARS: usize = 5;

/// Returns whether the normalized `line` starts with a list marker.
pub fn has_leading_marker(line: &str) -> bool {
    parse_supported_marker(line).is_some_and(|marker| {
        let (marker_text, rest) = line.split_at(marker.byte_count);
        // 第一步 is complete without its punctuation, which then separates it from a digit.
        let has_separator = marker_text.trim_suffix('步').contains('步');
        has_separator || !rest.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Returns the normalized `text` without the list marker at its end, if it has one.
pub fn trim_trailing_marker(text: &str) -> &str {
    let is_marker = |suffix: &str| {
        parse_supported_marker(suffix).is_some_and(|marker| marker.byte_count == suffix.len())
    };
    let offsets = text.char_indices().rev().map(|(offset, _)| offset);
    let marker_start = offsets
        .take(MAX_MARKER_CHARS)
        .filter(|&offset| is_marker(&text[offset..]))
        .last();
    marker_start.map_or(text, |start| &text[..start])
}

/// Returns the byte ranges of the markers in the normalized `text`, grouped by list.
pub fn find_numbered_lists(text: &str) -> Vec<Vec<Range<usize>>> {
    let mut lists: Vec<Vec<ItemMarker>> = Vec::new();
    for marker in find_item_markers(text) {
        // A list may continue after a nested list, or after a number that was not a marker.
        let continued_index = (lists.len().saturating_sub(2)..lists.len()).rfind(|&index| {
            let last_marker = lists[index].last();
            last_marker.is_some_and(|previous| marker.is_successor_of(previous))
        });
        match continued_index {
            Some(index) => {
                let nested_lists = lists.split_off(index + 1).into_iter();
                let nested_markers = nested_lists.filter(|list| is_list(list)).flatten();
                lists[index].extend(nested_markers.chain([marker]));
            }
            None if marker.ordinal == 1 || marker.is_unambiguous => lists.push(vec![marker]),
            None => {}
        }
    }
    lists
        .into_iter()
        .filter(|list| is_list(list))
        .map(|list| list.into_iter().map(|marker| marker.range).collect())
        .collect()
}

/// A list marker or a bare number that its context allows to start a list item.
struct ItemMarker {
    range: Range<usize>,
    ordinal: usize,
    /// Whether it is a marker even if its list has no other item.
    is_unambiguous: bool,
    /// Whether it is only digits, with no delimiter.
    is_bare: bool,
}

impl ItemMarker {
    /// Checks the context of `marker`, which is at `range` of `text`.
    fn from_list_marker(text: &str, range: Range<usize>, marker: ListMarker) -> Option<Self> {
        let before = &text[..range.start];
        let next_char = text[range.end..].chars().next()?;
        let is_unambiguous = marker.numbering == MarkerNumbering::Enclosed
            || before.is_empty()
            || before.ends_with(['。', ';', ':', '!', '?', '\n']);
        // In F1、F2 and 一、二档, the comma separates the members of an enumeration.
        let is_enumeration = text[range.clone()].ends_with('、')
            && (next_char.is_ascii_alphanumeric() || CHINESE_NUMERALS.contains(&next_char));
        let is_valid = is_unambiguous
            || marker.delimiter == MarkerDelimiter::Parentheses
            || !is_enumeration && !has_identifier_suffix(before);
        is_valid.then_some(Self {
            range,
            ordinal: marker.ordinal,
            is_unambiguous,
            is_bare: false,
        })
    }

    /// Checks the context of the digits at `range` of `text`.
    fn from_bare_number(text: &str, range: Range<usize>) -> Option<Self> {
        let next_char = text[range.end..].chars().next()?;
        let ordinal = text[range.clone()].parse::<u8>().ok()?;
        let is_valid = is_han(next_char)
            && !MEASURE_WORDS.contains(next_char)
            && !has_identifier_suffix(&text[..range.start]);
        is_valid.then_some(Self {
            range,
            ordinal: ordinal.into(),
            is_unambiguous: false,
            is_bare: true,
        })
    }

    fn is_successor_of(&self, previous: &Self) -> bool {
        self.ordinal == previous.ordinal + 1 && self.is_bare == previous.is_bare
    }
}

fn is_list(markers: &[ItemMarker]) -> bool {
    markers.len() > 1 || markers.iter().any(|marker| marker.is_unambiguous)
}

fn has_identifier_suffix(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_alphanumeric() || IDENTIFIER_PREFIXES.contains(c))
}

/// Scans `text` once. A marker or a number that its context rejects is skipped as a whole.
fn find_item_markers(text: &str) -> impl Iterator<Item = ItemMarker> {
    let mut offset = 0;
    let candidates = iter::from_fn(move || {
        let start = offset + text[offset..].find(is_possible_marker_start)?;
        let rest = &text[start..];
        if let Some(marker) = parse_supported_marker(rest) {
            offset = start + marker.byte_count;
            return Some(ItemMarker::from_list_marker(text, start..offset, marker));
        }
        let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digit_count > 0 {
            offset = start + digit_count;
            return Some(ItemMarker::from_bare_number(text, start..offset));
        }
        offset = text.ceil_char_boundary(start + 1);
        Some(None)
    });
    candidates.flatten()
}

/// Rejects most characters of Chinese text at less cost than the parser does.
fn is_possible_marker_start(c: char) -> bool {
    if is_han(c) {
        c == '第' || CHINESE_NUMERALS.contains(&c)
    } else {
        c == '(' || c.is_ascii_lowercase() || c.is_numeric()
    }
}

/// Parses the marker at the start of `text`, if its numeral is plausible for a list in a case.
fn parse_supported_marker(text: &str) -> Option<ListMarker> {
    use MarkerDelimiter::{ClosingParenthesis, OrdinalPrefix, Parentheses};

    let marker = ListMarker::parse(text)?;
    let numeral = text[..marker.byte_count].trim_matches(|c| "()、.,: 第步".contains(c));
    let is_supported = match (marker.numbering, marker.delimiter) {
        (MarkerNumbering::Letter, Parentheses | ClosingParenthesis) if numeral == "l" => {
            return Some(ListMarker {
                ordinal: 1,
                ..marker
            });
        }
        (MarkerNumbering::Bullet, _) => false,
        (MarkerNumbering::Enclosed, _) => true,
        (MarkerNumbering::Letter, _) => ("a"..="h").contains(&numeral),
        (MarkerNumbering::Chinese, _) | (_, OrdinalPrefix) => numeral.chars().count() == 1,
        (MarkerNumbering::Arabic, _) => numeral.len() <= 2,
    };
    is_supported.then_some(marker)
}
