//! The sufficient statistics of a distribution over tag paths.

/// The expected number of occurrences of each tag and each transition in one sequence.
pub struct ExpectedCounts {
    /// A matrix with one row per token and one column per tag.
    pub tags: Vec<f32>,
    /// A matrix with one row per source tag and one column per target tag.
    pub transitions: Vec<f32>,
}

impl ExpectedCounts {
    /// Returns the counts of the single `path`, whose tags are less than `tag_count`.
    pub fn from_path(path: &[usize], tag_count: usize) -> Self {
        let mut counts = Self::new_zeroed(path.len(), tag_count);
        for (token_index, tag) in path.iter().enumerate() {
            counts.tags[token_index * tag_count + tag] = 1.0;
        }
        for [source, target] in path.array_windows() {
            counts.transitions[source * tag_count + target] += 1.0;
        }
        counts
    }

    pub(super) fn new_zeroed(token_count: usize, tag_count: usize) -> Self {
        Self {
            tags: vec![0.0; token_count * tag_count],
            transitions: vec![0.0; tag_count * tag_count],
        }
    }
}
