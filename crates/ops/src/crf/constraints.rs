//! The tag sequences that a CRF allows.

/// The legal transitions, first tags and last tags. Each field is indexed by tag.
pub struct TransitionConstraints {
    /// The tags that may precede each tag.
    pub predecessors: Vec<Vec<usize>>,
    /// Whether a text may start with each tag.
    pub can_start: Vec<bool>,
    /// Whether a text may end with each tag.
    pub can_end: Vec<bool>,
}

impl TransitionConstraints {
    pub(super) fn tag_count(&self) -> usize {
        self.can_start.len()
    }

    /// Iterates over the legal transitions as `(source, target)` tags.
    pub(super) fn iter_transitions(&self) -> impl Iterator<Item = (usize, usize)> {
        let targets = self.predecessors.iter().enumerate();
        targets.flat_map(|(target, sources)| sources.iter().map(move |&source| (source, target)))
    }
}
