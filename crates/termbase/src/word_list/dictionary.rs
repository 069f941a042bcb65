//! The lines of segmenter dictionaries and frequency lists.
//!
//! A single line such as `报警 401` can be a term or a word with its frequency, so the format is
//! detected from the whole file.

use lexsmith_lexicon::EntityTypes;
use lexsmith_text::{is_han, to_key};
use rustc_hash::FxHashSet;

use super::list::WordListFormat;

/// The groups of equivalent field separators in a line without tabs, in descending priority.
const SEPARATOR_GROUPS: [&[char]; 4] = [
    &[' ', '\u{3000}', '\u{a0}'],
    &[',', '，'],
    &[';', '；'],
    &[':', '：'],
];
/// The minimum number of Chinese words that makes a file of mixed lines ambiguous, and not a list.
const MIN_AMBIGUOUS_WORDS: usize = 3;

/// A parsed dictionary line.
pub(super) struct DictionaryEntry<'a> {
    pub word: &'a str,
    pub entity_type: Option<String>,
    /// Whether the frequency is 0, which makes jieba always split the word.
    pub is_disabled: bool,
    /// Whether the line cannot be a single term, as `报警 401` can.
    is_unambiguous: bool,
}

impl<'a> DictionaryEntry<'a> {
    /// Creates an entry without a frequency or a tag.
    pub fn from_word(word: &'a str) -> Self {
        Self {
            word,
            entity_type: None,
            is_disabled: false,
            is_unambiguous: false,
        }
    }

    /// Parses a `line` whose fields are separated by tabs, spaces, commas, semicolons or colons.
    pub fn parse(line: &'a str, entity_types: &EntityTypes) -> Option<Self> {
        let has_tab = line.contains('\t');
        let separator_groups: &[&[char]] = if has_tab {
            &[&['\t']]
        } else {
            &SEPARATOR_GROUPS
        };
        let mut entry = separator_groups.iter().find_map(|&separators| {
            let fields = line.contains(separators).then(|| line.split(separators))?;
            let fields = Vec::from_iter(fields.map(str::trim).filter(|field| !field.is_empty()));
            let first_field = fields.first()?;
            // `1,2号泵` and `3 号泵` are terms, so only a tab can separate a leading number.
            let has_leading_number = !has_tab && fields.len() == 2 && is_number(first_field);
            let has_other_separator = first_field.ends_with([',', '，', ';', '；', ':', '：']);
            Self::from_fields(&fields, entity_types)
                .filter(|_| !has_leading_number && !has_other_separator)
        })?;
        entry.is_unambiguous |= has_tab;
        Some(entry)
    }

    /// Parses a `line` of a file that is known to be a dictionary. Unlike [`parse`](Self::parse),
    /// accepts a word that contains spaces or has no other field.
    pub fn parse_leniently(line: &'a str, entity_types: &EntityTypes) -> Self {
        let parse_at_offset = |(offset, _)| {
            let (word, suffix) = line.split_at(offset);
            let mut fields = vec![word.trim_end()];
            fields.extend(suffix.split_whitespace());
            Self::from_fields(&fields, entity_types)
        };
        let last_spaces = line.rmatch_indices(' ').take(2);
        Self::parse(line, entity_types)
            .or_else(|| last_spaces.filter_map(parse_at_offset).last())
            .unwrap_or_else(|| Self::from_word(line))
    }

    /// Parses `word frequency tag` (jieba), `word tag frequency` with optional further pairs
    /// (HanLP), either of them without one field, or `frequency word`.
    pub fn from_fields(fields: &[&'a str], entity_types: &EntityTypes) -> Option<Self> {
        let is_listed = |tag: &str| is_listed_type(tag, entity_types);
        let is_tag = |field: &str| is_identifier(field) || is_listed(field);
        let is_known_tag = |tag: &str| is_part_of_speech(tag) || is_listed(tag);
        let is_tag_frequency_pair =
            |pair: &[&str]| matches!(pair, [tag, frequency] if is_tag(tag) && is_number(frequency));
        let (word, tag) = match *fields {
            [word, frequency] if is_number(frequency) => (word, None),
            [frequency, word] if is_number(frequency) => (word, None),
            [word, tag] if !word.is_ascii() && is_known_tag(tag) => (word, Some(tag)),
            [word, frequency, tag] if is_number(frequency) && is_tag(tag) => (word, Some(tag)),
            [word, tag, _, ..] if fields[1..].chunks(2).all(is_tag_frequency_pair) => {
                (word, Some(tag))
            }
            _ => return None,
        };
        Some(Self {
            word,
            entity_type: tag.and_then(|tag| resolve_tag(tag, entity_types)),
            is_disabled: fields.get(1) == Some(&"0"),
            is_unambiguous: fields.len() > 2 && tag.is_some_and(is_known_tag),
        })
    }
}

/// Detects whether `lines` are a dictionary or a plain list. Returns `None` if that is ambiguous.
pub(super) fn detect_line_format<'a>(
    lines: impl ExactSizeIterator<Item = &'a str>,
    entity_types: &EntityTypes,
) -> Option<WordListFormat> {
    let line_count = lines.len();
    let entries: Vec<_> = lines
        .filter_map(|line| DictionaryEntry::parse(line, entity_types))
        .collect();
    let has_unambiguous_entry = entries.iter().any(|entry| entry.is_unambiguous);
    let words: FxHashSet<_> = entries.iter().map(|entry| entry.word).collect();
    let chinese_word_count = words.iter().filter(|word| word.contains(is_han)).count();
    // Model names (SIEMENS 802) are not Chinese, and a series of codes (报警 401) repeats its word.
    let has_dictionary_words = chinese_word_count > 0 && 2 * words.len() > entries.len();
    if !(has_unambiguous_entry || has_dictionary_words) || 2 * entries.len() <= line_count {
        Some(WordListFormat::List)
    } else if has_unambiguous_entry || entries.len() == line_count {
        Some(WordListFormat::Dictionary)
    } else {
        (chinese_word_count < MIN_AMBIGUOUS_WORDS).then_some(WordListFormat::List)
    }
}

/// Returns the entity type that `tag` names: one of `entity_types` or, if that list is empty, any
/// upper-case tag.
pub(super) fn resolve_tag(tag: &str, entity_types: &EntityTypes) -> Option<String> {
    let is_upper_case = tag
        .bytes()
        .all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let name = entity_types.resolve_name(tag).ok()?;
    name.filter(|_| is_upper_case || !entity_types.is_empty())
}

/// Returns whether `field` is a count or a weight in any common spreadsheet format: `1200`,
/// `1,200`, `0.35` or `1.2E+03`.
pub(super) fn is_number(field: &str) -> bool {
    let digits = to_key(field).replace([',', ' ', '\''], "");
    digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}

fn is_listed_type(tag: &str, entity_types: &EntityTypes) -> bool {
    !entity_types.is_empty() && resolve_tag(tag, entity_types).is_some()
}

fn is_identifier(field: &str) -> bool {
    let is_identifier_byte = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    field.starts_with(char::is_alphabetic) && field.bytes().all(is_identifier_byte)
}

fn is_part_of_speech(tag: &str) -> bool {
    tag.len() <= 3 && tag.bytes().all(|byte| byte.is_ascii_lowercase())
}
