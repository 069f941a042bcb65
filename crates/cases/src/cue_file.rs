//! The parser of cue files: lists of words, each under a name in brackets.

use std::collections::BTreeMap;
use std::path::Path;

use lexsmith_text::to_key;

use crate::error::{CueSyntaxError, Error};

/// The default cue file, including the comments that document each list.
pub const DEFAULT_CUES: &str = include_str!("cues.txt");

const MAX_WORDS_PER_LIST: usize = 1000;
const MAX_WORD_CHARS: usize = 30;

/// Normalized cue words, by list name.
pub type WordsByList = BTreeMap<String, Vec<String>>;

pub fn parse_default_cues() -> WordsByList {
    parse_cue_file(Path::new("cues.txt"), DEFAULT_CUES, None).expect("the default cues are valid")
}

/// Parses the `content` of the file at `path`. If `known_lists` is given, only its names are valid.
pub fn parse_cue_file(
    path: &Path,
    content: &str,
    known_lists: Option<&WordsByList>,
) -> Result<WordsByList, Error> {
    let mut lists = WordsByList::new();
    let mut current_list = None;
    for (line, line_number) in content.lines().zip(1..) {
        let to_error = |reason| Error::InvalidCueFile {
            path: path.to_owned(),
            line: line_number,
            reason,
        };
        let mut text = line.split(['#', '＃']).next().unwrap_or_default().trim();
        if let Some(after_bracket) = text.strip_prefix(['[', '［', '【']) {
            let (name, rest) = parse_list_name(after_bracket, known_lists).map_err(to_error)?;
            (current_list, text) = (Some(lists.entry(name).or_default()), rest);
        }
        for word in split_words(text) {
            add_word(current_list.as_deref_mut(), word).map_err(to_error)?;
        }
    }
    Ok(lists)
}

/// Splits the text after an opening bracket into the normalized list name and the rest of the line.
fn parse_list_name<'a>(
    text: &'a str,
    known_lists: Option<&WordsByList>,
) -> Result<(String, &'a str), CueSyntaxError> {
    let (name, rest) = text
        .split_once([']', '］', '】'])
        .ok_or(CueSyntaxError::UnclosedListName)?;
    let name = to_key(name);
    match known_lists {
        Some(lists) if !lists.contains_key(&name) => Err(CueSyntaxError::UnknownList {
            name,
            known_names: lists.keys().cloned().collect(),
        }),
        _ => Ok((name, rest)),
    }
}

fn split_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| c.is_whitespace() || ",，;；、".contains(c))
        // A Chinese input method types the ellipsis twice.
        .map(|word| to_key(word).replace("...", "…").replace("……", "…"))
        .filter(|word| word.chars().any(char::is_alphanumeric))
}

fn add_word(list: Option<&mut Vec<String>>, word: String) -> Result<(), CueSyntaxError> {
    let Some(list) = list else {
        return Err(CueSyntaxError::WordOutsideList { word });
    };
    let char_count = word.chars().count();
    (char_count <= MAX_WORD_CHARS).ok_or(CueSyntaxError::WordTooLong {
        char_count,
        max_chars: MAX_WORD_CHARS,
    })?;
    (list.len() < MAX_WORDS_PER_LIST).ok_or(CueSyntaxError::TooManyWords {
        max_words: MAX_WORDS_PER_LIST,
    })?;
    list.push(word);
    Ok(())
}
