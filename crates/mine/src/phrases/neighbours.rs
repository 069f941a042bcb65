//! The distribution of the words adjacent to a phrase.

use super::word_class::WordClass;
use super::word_interner::{BOUNDARY_ID, InternedWord, WordId};

/// Counts of the words on one side of a phrase, over all its occurrences.
pub(super) struct NeighbourStats {
    class_counts: [u32; WordClass::COUNT],
    pub distinct_word_count: u32,
    /// The most frequent neighbour that could extend the phrase, or [`BOUNDARY_ID`] if none could.
    pub top_extension_id: WordId,
    pub top_extension_count: u32,
}

impl NeighbourStats {
    pub fn new() -> Self {
        Self {
            class_counts: [0; WordClass::COUNT],
            distinct_word_count: 0,
            top_extension_id: BOUNDARY_ID,
            top_extension_count: 0,
        }
    }

    /// Records all `count` occurrences of the neighbour `word`.
    pub fn add_neighbour(&mut self, word_id: WordId, word: &InternedWord, count: u32) {
        self.class_counts[word.class as usize] += count;
        self.distinct_word_count += 1;
        let can_extend = word.class > WordClass::Auxiliary && !word.is_stop_word;
        if can_extend && count > self.top_extension_count {
            (self.top_extension_id, self.top_extension_count) = (word_id, count);
        }
    }

    /// Returns the smoothed fraction of the neighbours that are phrase delimiters.
    pub fn compute_delimiter_ratio(&self) -> f32 {
        let delimiter_count = self.class_counts[..WordClass::Auxiliary as usize]
            .iter()
            .sum();
        self.compute_smoothed_ratio(delimiter_count)
    }

    /// Returns the sum over `classes` of the square root of each one's smoothed fraction of the
    /// neighbours. The square root amplifies small fractions.
    pub fn score_classes(&self, classes: &[WordClass]) -> f32 {
        classes
            .iter()
            .map(|&class| {
                self.compute_smoothed_ratio(self.class_counts[class as usize])
                    .sqrt()
            })
            .sum()
    }

    /// Returns the smoothed fraction of the neighbours that are `top_extension_id`.
    pub fn compute_nesting_ratio(&self) -> f32 {
        self.compute_smoothed_ratio(self.top_extension_count)
    }

    /// Divides `count` by the total plus 1, so that a few occurrences cannot give a ratio near 1.
    fn compute_smoothed_ratio(&self, count: u32) -> f32 {
        count as f32 / (self.class_counts.iter().sum::<u32>() + 1) as f32
    }
}
