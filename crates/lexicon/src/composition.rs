//! Composition of vectors for terms that are too rare to train.

use lexsmith_text::{NormalizedText, Span, is_han, remove_overlaps_by_length, to_key};
use rustc_hash::FxHashMap;

use crate::vector_math::{add_scaled_vector, normalize_vector};
use crate::vectors::Vectors;

/// The maximum length of a subword, which keeps the search linear in the length of a term.
const MAX_SUBWORD_CHARS: usize = 16;

/// A term's longest substrings that have trained vectors, and the Chinese characters outside them.
struct TermDecomposition<'a> {
    subwords: Vec<(Span, &'a [f32])>,
    uncovered_chars: Vec<char>,
}

/// The sum of the trained vectors of the words that contain a character.
struct CharVectorSum {
    sum: Vec<f32>,
    count: f32,
}

impl Vectors {
    /// Adds a composed vector for each of `terms` that has no vector.
    #[must_use]
    pub fn with_composed<'t>(self, terms: impl IntoIterator<Item = &'t str>) -> Self {
        let keyed_terms: Vec<_> = terms.into_iter().map(|term| (to_key(term), term)).collect();
        let composed_vectors =
            self.compose_vectors(keyed_terms.iter().map(|(key, _)| key.as_str()));
        let mut builder = self.to_builder();
        for (key, term) in &keyed_terms {
            if let Some(vector) = composed_vectors.get(key.as_str()) {
                builder.push_row(term, vector, true);
            }
        }
        builder.build()
    }

    /// Returns the untrained `keys` that have no trained subword, and no Chinese character of a
    /// trained word. Their composed vectors are hashes, which reflect only shared characters.
    pub fn find_uncomposable_keys<'k>(&self, keys: impl Iterator<Item = &'k str>) -> Vec<&'k str> {
        self.compose_from_subwords(keys)
            .into_iter()
            .filter_map(|(key, vector)| vector.is_none().then_some(key))
            .collect()
    }

    /// Composes a unit vector for each of `keys` that has no trained vector.
    pub(crate) fn compose_vectors<'k>(
        &self,
        keys: impl Iterator<Item = &'k str>,
    ) -> FxHashMap<&'k str, Vec<f32>> {
        self.compose_from_subwords(keys)
            .into_iter()
            .filter_map(|(key, vector)| {
                let vector = vector.or_else(|| hash_chars_to_vector(key, self.dimension()))?;
                Some((key, vector))
            })
            .collect()
    }

    /// Sums one vector per character for each untrained key: that of the subword that covers the
    /// character, or else the mean of the trained words that contain it.
    fn compose_from_subwords<'k>(
        &self,
        keys: impl Iterator<Item = &'k str>,
    ) -> Vec<(&'k str, Option<Vec<f32>>)> {
        let decompositions: Vec<_> = keys
            .filter(|key| self.get_trained_vector(key).is_none())
            .map(|key| (key, self.decompose_key(key)))
            .collect();
        let uncovered_chars = decompositions
            .iter()
            .flat_map(|(_, decomposition)| &decomposition.uncovered_chars);
        let char_sums = self.sum_vectors_by_char(uncovered_chars.copied());
        let compose_vector = |decomposition: &TermDecomposition<'_>| {
            let mut composed = vec![0.0; self.dimension()];
            for (span, vector) in &decomposition.subwords {
                add_scaled_vector(&mut composed, span.len() as f32, vector);
            }
            for c in &decomposition.uncovered_chars {
                let CharVectorSum { sum, count } = &char_sums[c];
                add_scaled_vector(&mut composed, 1.0 / count.max(1.0), sum);
            }
            normalize_vector(&composed).map(Vec::from_iter)
        };
        decompositions
            .iter()
            .map(|(key, decomposition)| (*key, compose_vector(decomposition)))
            .collect()
    }

    fn decompose_key(&self, key: &str) -> TermDecomposition<'_> {
        let text = NormalizedText::new(key);
        let chars = text.chars();
        let spans = (0..chars.len()).flat_map(|start| {
            let max_end = chars.len().min(start + MAX_SUBWORD_CHARS);
            (start + 1..=max_end).map(move |end| Span::new(start, end))
        });
        let trained_spans = spans
            .filter(|span| !text.splits_word(span.start) && !text.splits_word(span.end))
            .filter_map(|span| {
                let substring = String::from_iter(&chars[span.range()]);
                Some((span, self.get_trained_vector(&substring)?))
            });
        let subwords = remove_overlaps_by_length(trained_spans.collect(), |&(span, _)| span);
        let mut uncovered_chars = chars.to_vec();
        for (span, _) in &subwords {
            uncovered_chars[span.range()].fill(' ');
        }
        uncovered_chars.retain(|&c| is_han(c));
        TermDecomposition {
            subwords,
            uncovered_chars,
        }
    }

    fn sum_vectors_by_char(
        &self,
        chars: impl Iterator<Item = char>,
    ) -> FxHashMap<char, CharVectorSum> {
        let create_empty_sum = || CharVectorSum {
            sum: vec![0.0; self.dimension()],
            count: 0.0,
        };
        let mut char_sums: FxHashMap<_, _> = chars.map(|c| (c, create_empty_sum())).collect();
        if char_sums.is_empty() {
            return char_sums;
        }
        // Rounding depends on the summation order. Key order makes the result the same for a
        // vector file and for the lexicon compiled from it.
        let mut words: Vec<_> = self.iter_trained().collect();
        words.sort_unstable_by_key(|&(key, ..)| key);
        for (key, _, vector) in words {
            for c in key.chars() {
                if let Some(CharVectorSum { sum, count }) = char_sums.get_mut(&c) {
                    add_scaled_vector(sum, 1.0, vector);
                    *count += 1.0;
                }
            }
        }
        char_sums
    }
}

/// Returns the normalized sum of a deterministic pseudorandom vector for each character of `key`.
fn hash_chars_to_vector(key: &str, dimension: usize) -> Option<Vec<f32>> {
    let (mut sum, mut hash_bytes) = (vec![0.0; dimension], vec![0; dimension]);
    for c in key.chars() {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&u32::from(c).to_le_bytes());
        hasher.finalize_xof().fill(&mut hash_bytes);
        for (total, &byte) in sum.iter_mut().zip(&hash_bytes) {
            *total += f32::from(byte) - 127.5;
        }
    }
    normalize_vector(&sum).map(Vec::from_iter)
}
