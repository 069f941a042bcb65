//! Character-level BIO output.

use std::io::{self, Write};

use lexsmith_text::{Mention, flatten_entities};

/// Writes each character of `text` with its tag. Of overlapping `mentions` only the longest is
/// written, because a character has one tag.
pub(super) fn write_tags(
    writer: &mut impl Write,
    text: &str,
    mentions: &[Mention],
) -> io::Result<()> {
    let entities = mentions.iter().map(|mention| mention.entity.clone());
    let mut entities = flatten_entities(entities.collect());
    for entity in &mut entities {
        entity.label = entity.label.replace(char::is_whitespace, "_");
    }
    let mut entities = entities.iter().peekable();
    for (index, c) in text.chars().enumerate() {
        // A reader could drop these or parse them as line endings. A space preserves the offsets.
        let is_reserved = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}');
        let c = if is_reserved { ' ' } else { c };
        entities.next_if(|entity| entity.span.end <= index);
        match entities.peek() {
            Some(entity) if entity.span.start == index => {
                writeln!(writer, "{c} B-{}", entity.label)
            }
            Some(entity) if entity.span.start < index => writeln!(writer, "{c} I-{}", entity.label),
            _ => writeln!(writer, "{c} O"),
        }?;
    }
    writeln!(writer)
}
