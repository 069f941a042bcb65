//! Groups and classifies the differences between predicted and expected entities.

use lexsmith_task::Message;
use lexsmith_text::{Entity, Span};

/// The category of an [`EntityMismatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Message)]
#[message(prefix = "compare-mismatch")]
pub(crate) enum MismatchKind {
    /// An expected entity overlaps no prediction.
    Missed,
    /// A prediction overlaps no expected entity.
    Spurious,
    /// Predicted and expected entities overlap, but their spans differ.
    WrongBoundary,
    /// A prediction has the expected span but another label.
    WrongType,
}

impl MismatchKind {
    pub(crate) const ALL: [Self; 4] = [
        Self::Missed,
        Self::Spurious,
        Self::WrongBoundary,
        Self::WrongType,
    ];
}

/// A maximal group of overlapping false negatives and false positives in one text.
pub(crate) struct EntityMismatch<'a> {
    /// The union of the entities' spans.
    pub span: Span,
    pub expected: Vec<&'a Entity>,
    pub predicted: Vec<&'a Entity>,
}

impl EntityMismatch<'_> {
    pub(crate) fn kind(&self) -> MismatchKind {
        match (&self.expected[..], &self.predicted[..]) {
            (_, []) => MismatchKind::Missed,
            ([], _) => MismatchKind::Spurious,
            ([expected], [predicted]) if expected.span == predicted.span => MismatchKind::WrongType,
            _ => MismatchKind::WrongBoundary,
        }
    }
}

/// Returns the mismatches between the entities of one text, ordered by offset.
pub(crate) fn find_mismatches<'a>(
    expected: &'a [Entity],
    predicted: &'a [Entity],
) -> Vec<EntityMismatch<'a>> {
    let false_negatives = expected.iter().filter(|entity| !predicted.contains(entity));
    let false_positives = predicted.iter().filter(|entity| !expected.contains(entity));
    let mut unmatched_entities: Vec<_> = false_negatives
        .map(|entity| (entity, true))
        .chain(false_positives.map(|entity| (entity, false)))
        .collect();
    unmatched_entities.sort_unstable();

    let mut mismatches: Vec<EntityMismatch> = Vec::new();
    for (entity, is_expected) in unmatched_entities {
        let mismatch = match mismatches.last_mut() {
            Some(previous) if previous.span.overlaps(entity.span) => previous,
            _ => mismatches.push_mut(EntityMismatch {
                span: entity.span,
                expected: Vec::new(),
                predicted: Vec::new(),
            }),
        };
        mismatch.span.end = mismatch.span.end.max(entity.span.end);
        if is_expected {
            mismatch.expected.push(entity);
        } else {
            mismatch.predicted.push(entity);
        }
    }
    mismatches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_entity((start, end, label): (usize, usize, &str)) -> Entity {
        Entity {
            span: Span::new(start, end),
            label: label.into(),
        }
    }

    #[test]
    fn find_mismatches_merges_overlapping_entities() {
        let expected = [
            (0, 2, "A"),
            (2, 4, "A"),
            (4, 8, "A"),
            (8, 9, "A"),
            (12, 13, "A"),
        ];
        let predicted = [
            (0, 2, "A"),
            (4, 6, "A"),
            (6, 8, "B"),
            (8, 9, "B"),
            (10, 12, "A"),
        ];
        let (expected, predicted) = (expected.map(create_entity), predicted.map(create_entity));
        let mismatches: Vec<_> = find_mismatches(&expected, &predicted)
            .iter()
            .map(|mismatch| (mismatch.span.range(), mismatch.kind()))
            .collect();
        assert_eq!(
            mismatches,
            [
                (2..4, MismatchKind::Missed),
                (4..8, MismatchKind::WrongBoundary),
                (8..9, MismatchKind::WrongType),
                (10..12, MismatchKind::Spurious),
                (12..13, MismatchKind::Missed),
            ]
        );
    }
}
