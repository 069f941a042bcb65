//! The CoNLL format: one character and its tag per line, and a blank line after each text.

use std::mem;

use lexsmith_text::{Entity, Span, is_han};

use super::annotated_text::AnnotatedText;
use super::parse_error::AnnotationParseError;
use crate::line_error::InputLineError;

const COLUMN_SEPARATORS: [char; 2] = [' ', '\t'];
/// The number of characters of an invalid line that an error quotes.
const MAX_EXCERPT_CHARS: usize = 30;

/// A tag in any of the schemes BIO, BMES, BIOES and BILOU.
enum SequenceTag<'a> {
    Outside,
    Entity {
        label: &'a str,
        is_begin: bool,
        is_end: bool,
    },
}

/// Parses `content` as strictly as it is scored: an inside or end tag that does not continue an
/// entity of its type is ignored.
pub(super) fn parse_conll(content: &str) -> Result<Vec<AnnotatedText>, AnnotationParseError> {
    let mut texts = Vec::new();
    let mut current = AnnotatedText::default();
    let mut char_count = 0;
    let mut is_in_entity = false;
    let mut orphan_tag_lines = Vec::new();
    let mut entity_count = 0;
    for (row, line) in content.lines().chain([""]).zip(1..) {
        if row.trim().is_empty() || row.starts_with("-DOCSTART-") {
            if char_count > 0 {
                texts.push(mem::take(&mut current));
            }
            (char_count, is_in_entity) = (0, false);
            continue;
        }
        let (token, tag) =
            parse_row(row).map_err(|reason| AnnotationParseError { line, reason })?;
        let span = Span::new(char_count, char_count + token.chars().count());
        current.text.push_str(token);
        char_count = span.end;
        let SequenceTag::Entity {
            label,
            is_begin,
            is_end,
        } = tag
        else {
            is_in_entity = false;
            continue;
        };
        let last_entity = current.entities.last_mut();
        let continued_entity = last_entity.filter(|entity| is_in_entity && entity.label == label);
        is_in_entity = !is_end;
        if is_begin {
            let label = label.to_owned();
            current.entities.push(Entity { span, label });
            entity_count += 1;
        } else if let Some(entity) = continued_entity {
            entity.span.end = span.end;
        } else {
            orphan_tag_lines.push(line);
            is_in_entity = false;
        }
    }
    // A few orphan tags are annotation errors. More than there are entities indicates an
    // unsupported scheme, such as IO.
    if orphan_tag_lines.len() > entity_count {
        return Err(AnnotationParseError {
            line: orphan_tag_lines[0],
            reason: InputLineError::MissingBeginTags,
        });
    }
    Ok(texts)
}

/// Returns the first column of `row` as the token and the last as the tag. If there is only a tag,
/// the token is a space.
fn parse_row(row: &str) -> Result<(&str, SequenceTag<'_>), InputLineError> {
    let mut columns = row
        .split(COLUMN_SEPARATORS)
        .filter(|column| !column.is_empty());
    let Some(tag) = columns.next_back().and_then(parse_tag) else {
        let excerpt = row.chars().take(MAX_EXCERPT_CHARS).collect();
        return Err(InputLineError::MissingTag { excerpt });
    };
    let token = columns.next().unwrap_or(" ");
    if token.chars().nth(1).is_some() && token.chars().any(is_han) {
        let token = token.to_owned();
        return Err(InputLineError::MultiCharacterToken { token });
    }
    Ok((token, tag))
}

fn parse_tag(tag: &str) -> Option<SequenceTag<'_>> {
    if tag.eq_ignore_ascii_case("O") {
        return Some(SequenceTag::Outside);
    }
    let (prefix, label) = tag.split_once(['-', '_'])?;
    let (is_begin, is_end) = match prefix.to_ascii_uppercase().as_str() {
        "B" => (true, false),
        "I" | "M" => (false, false),
        "E" | "L" => (false, true),
        "S" | "U" => (true, true),
        _ => return None,
    };
    (!label.is_empty()).then_some(SequenceTag::Entity {
        label,
        is_begin,
        is_end,
    })
}
