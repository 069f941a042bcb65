//! Spans, labelled spans, and the removal of overlaps.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

/// A half-open range of text, in code points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Span {
    /// The index of the first character.
    pub start: usize,
    /// The index after the last character.
    pub end: usize,
}

impl Span {
    /// Creates the span from `start` up to, but not including, `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Returns the number of characters.
    pub const fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    /// Returns whether the span has no character.
    pub const fn is_empty(self) -> bool {
        self.end <= self.start
    }

    /// Returns the span as a range, for indexing a slice of characters.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Returns whether the span shares a character with `other`.
    pub fn overlaps(self, other: Self) -> bool {
        self.start.max(other.start) < self.end.min(other.end)
    }
}

/// A labelled span of an original text.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Entity {
    /// The span in the original text.
    pub span: Span,
    /// The entity type.
    pub label: String,
}

/// Removes overlaps: the longest entity wins, then the leftmost. The result is in text order.
pub fn flatten_entities(mut entities: Vec<Entity>) -> Vec<Entity> {
    entities.retain(|entity| !entity.span.is_empty());
    entities.sort_unstable();
    remove_overlaps_by_length(entities, |entity| entity.span)
}

/// Removes overlaps from items in text order: the longest wins, then the leftmost.
pub fn remove_overlaps_by_length<T>(mut items: Vec<T>, span: impl Fn(&T) -> Span) -> Vec<T> {
    items.sort_by_key(|item| Reverse(span(item).len()));
    remove_overlaps_by_order(items, span)
}

/// Removes each item that overlaps an earlier one that was kept. The result is in text order.
pub fn remove_overlaps_by_order<T>(mut items: Vec<T>, span: impl Fn(&T) -> Span) -> Vec<T> {
    let mut is_covered = vec![false; items.iter().map(|item| span(item).end).max().unwrap_or(0)];
    items.retain(|item| {
        let coverage = &mut is_covered[span(item).range()];
        let is_disjoint = !coverage.contains(&true);
        if is_disjoint {
            coverage.fill(true);
        }
        is_disjoint
    });
    items.sort_unstable_by_key(|item| span(item).start);
    items
}
