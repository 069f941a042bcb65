//! Exhaustive nearest-neighbour search among a few thousand unit vectors.

use lexsmith_lexicon::compute_dot_product;

/// The index of a vector, and its cosine similarity to the query.
pub type ScoredIndex = (usize, f32);

/// Returns the `count` other `vectors` that are nearest to `vectors[query_index]`, nearest first.
pub fn find_nearest_neighbours(
    vectors: &[&[f32]],
    query_index: usize,
    count: usize,
) -> Vec<ScoredIndex> {
    let mut neighbours: Vec<_> = vectors
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != query_index)
        .map(|(index, vector)| (index, compute_dot_product(vectors[query_index], vector)))
        .collect();
    let compare_by_distance = |left: &ScoredIndex, right: &ScoredIndex| {
        right.1.total_cmp(&left.1).then(left.0.cmp(&right.0))
    };
    if count < neighbours.len() {
        neighbours.select_nth_unstable_by(count, compare_by_distance);
        // Unlike `truncate`, a copy releases the allocation for all the other vectors.
        neighbours = neighbours[..count].to_vec();
    }
    neighbours.sort_unstable_by(compare_by_distance);
    neighbours
}
