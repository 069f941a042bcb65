//! Slicing a text by the spans of its mentions.

use lexsmith_text::Mention;

/// Pairs each of `mentions` with its slice of `text`, in one pass if they are in text order.
pub(super) fn slice_mentions<'a>(
    text: &'a str,
    mentions: &'a [Mention],
) -> impl Iterator<Item = (&'a Mention, &'a str)> {
    let (mut suffix, mut suffix_start) = (text, 0);
    mentions.iter().map(move |mention| {
        let span = mention.entity.span;
        if span.start < suffix_start {
            (suffix, suffix_start) = (text, 0);
        }
        suffix = &suffix[to_byte_offset(suffix, span.start - suffix_start)..];
        suffix_start = span.start;
        (mention, &suffix[..to_byte_offset(suffix, span.len())])
    })
}

fn to_byte_offset(text: &str, char_index: usize) -> usize {
    let entry = text.char_indices().nth(char_index);
    entry.map_or(text.len(), |(offset, _)| offset)
}
