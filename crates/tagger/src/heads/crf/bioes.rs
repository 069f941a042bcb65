//! The BIOES tag set: tag 0 is outside, and each entity type then has one tag for each [`BiesTag`].

use std::iter::once;

use lexsmith_ops::TransitionConstraints;
use lexsmith_text::Span;

use crate::preprocessing::BiesTag;

pub(super) const OUTSIDE_TAG: usize = 0;

pub(super) fn count_tags(type_count: usize) -> usize {
    1 + BiesTag::COUNT * type_count
}

pub(super) fn encode_tag(type_index: usize, position: BiesTag) -> usize {
    count_tags(type_index) + position as usize
}

/// Returns the type index and the position of `tag`, or `None` for [`OUTSIDE_TAG`].
fn decode_tag(tag: usize) -> Option<(usize, BiesTag)> {
    let index = tag.checked_sub(1)?;
    Some((index / BiesTag::COUNT, BiesTag::ALL[index % BiesTag::COUNT]))
}

/// Returns the type of the entity that is unfinished after `tag`.
fn get_open_type(tag: usize) -> Option<usize> {
    let (type_index, position) = decode_tag(tag)?;
    matches!(position, BiesTag::Begin | BiesTag::Inside).then_some(type_index)
}

/// Returns the type of the entity that must be unfinished before `tag`.
fn get_continued_type(tag: usize) -> Option<usize> {
    let (type_index, position) = decode_tag(tag)?;
    matches!(position, BiesTag::Inside | BiesTag::End).then_some(type_index)
}

/// Creates the constraints that allow exactly the well-formed tag sequences.
pub(super) fn create_constraints(type_count: usize) -> TransitionConstraints {
    let tag_count = count_tags(type_count);
    let list_predecessors = |tag| {
        (0..tag_count)
            .filter(|&previous| get_open_type(previous) == get_continued_type(tag))
            .collect()
    };
    TransitionConstraints {
        predecessors: Vec::from_fn(tag_count, list_predecessors),
        can_start: Vec::from_fn(tag_count, |tag| get_continued_type(tag).is_none()),
        can_end: Vec::from_fn(tag_count, |tag| get_open_type(tag).is_none()),
    }
}

/// Creates the constraints that allow every tag sequence.
pub(super) fn create_empty_constraints(type_count: usize) -> TransitionConstraints {
    let tag_count = count_tags(type_count);
    TransitionConstraints {
        predecessors: vec![(0..tag_count).collect(); tag_count],
        can_start: vec![true; tag_count],
        can_end: vec![true; tag_count],
    }
}

/// Returns the former index of each tag, given the former index of each type.
pub(super) fn map_tags(old_type_indices: &[Option<usize>]) -> Vec<Option<usize>> {
    let entity_tags = old_type_indices
        .iter()
        .flat_map(|&old_index| BiesTag::ALL.map(|position| Some(encode_tag(old_index?, position))));
    once(Some(OUTSIDE_TAG)).chain(entity_tags).collect()
}

/// Returns the tags of `token_count` tokens. Each of `entities` is a token span and a type index.
/// An entity that overlaps an earlier one is omitted.
pub(super) fn encode_entities(
    entities: impl IntoIterator<Item = (Span, usize)>,
    token_count: usize,
) -> Vec<usize> {
    let mut path = vec![OUTSIDE_TAG; token_count];
    for (span, type_index) in entities {
        if path[span.range()].iter().all(|&tag| tag == OUTSIDE_TAG) {
            for index in span.range() {
                path[index] = encode_tag(type_index, BiesTag::from_index(index, span));
            }
        }
    }
    path
}
