//! Exhaustive nearest-neighbour search over the vectors of a lexicon.

use rayon::prelude::*;

use crate::entry::{EntryId, LexiconEntry};
use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::vector_math::{add_scaled_vector, compute_dot_product, normalize_vector};

/// A result of [`Lexicon::find_neighbours`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// The term or plain word.
    pub entry_id: EntryId,
    /// The cosine similarity to the query.
    pub similarity: f32,
}

impl Lexicon {
    /// Returns the `count` entries that satisfy `predicate` and are nearest to the mean vector of
    /// `query_ids`, nearest first. The result is empty if none of `query_ids` has a vector.
    ///
    /// Entries with composed vectors are excluded: they are close to any entry with the same
    /// substrings, and would outrank the words that occur in similar contexts.
    ///
    /// # Errors
    ///
    /// If a block of vectors is corrupted.
    pub fn find_neighbours(
        &self,
        query_ids: &[EntryId],
        count: usize,
        predicate: impl Fn(LexiconEntry<'_>) -> bool + Sync,
    ) -> Result<Vec<Neighbour>, Error> {
        let mut sum = vec![0.0; self.dimension()];
        for &id in query_ids {
            add_scaled_vector(&mut sum, 1.0, self.get_vector(id)?.unwrap_or_default());
        }
        let Some(query) = normalize_vector(&sum).map(Vec::from_iter) else {
            return Ok(Vec::new());
        };
        let entry_ids = (0..self.len() as u32).into_par_iter().map(EntryId);
        let mut neighbours = entry_ids
            .filter(|&id| {
                let entry = self.get_entry(id);
                !entry.is_composed && !query_ids.contains(&id) && predicate(entry)
            })
            .filter_map(|entry_id| {
                let vector = self.get_vector(entry_id).transpose()?;
                Some(vector.map(|vector| Neighbour {
                    entry_id,
                    similarity: compute_dot_product(&query, vector),
                }))
            })
            .collect::<Result<Vec<_>, _>>()?;
        neighbours.par_sort_by(|left, right| right.similarity.total_cmp(&left.similarity));
        neighbours.truncate(count);
        Ok(neighbours)
    }
}
