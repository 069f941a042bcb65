//! A deterministic two-dimensional t-SNE layout of a nearest-neighbour graph.

use std::array;

use lexsmith_task::{Activity, Cancelled, TaskContext};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::nearest_neighbours::ScoredIndex;
use crate::simd::BLOCK_LANES;

const STEP_COUNT: usize = 500;
/// The initial ratio of attraction to repulsion, which lets clusters form before they spread out.
const EARLY_EXAGGERATION: f32 = 12.0;
/// The number of steps over which the exaggeration decays linearly to 1.
const EXAGGERATION_STEP_COUNT: usize = 200;
const MOMENTUM: f32 = 0.8;
/// The limit on each velocity component. Without it, a small layout oscillates and diverges.
const MAX_VELOCITY: f32 = 1.0;
/// The noise added in each step. Without it, the points of a tight cluster coincide permanently.
const MAX_JITTER: f32 = 0.01;
const MIN_POINTS_PER_TASK: usize = 64;

/// The coordinates `[x, y]` of a position, a velocity or a force.
pub type Vector2 = [f32; 2];
/// The index of an adjacent point, and the weight of its attraction.
type WeightedEdge = (usize, f32);

/// The forces on one point in one step.
struct PointForces {
    attraction: Vector2,
    /// Not yet divided by the sum of `similarity_sum` over all points.
    repulsion: Vector2,
    /// The sum of the point's similarities to all other points.
    similarity_sum: f32,
}

/// Computes a position in the unit square for each point, given its `neighbours`, nearest first.
/// Progress is in steps.
pub fn compute_layout(
    neighbours: &[Vec<ScoredIndex>],
    context: &TaskContext,
) -> Result<Vec<Vector2>, Cancelled> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample_jitter = || rng.random_range(-MAX_JITTER..MAX_JITTER);
    let mut points: Vec<Vector2> =
        Vec::from_fn(neighbours.len(), |_| array::from_fn(|_| sample_jitter()));
    let mut velocities = vec![[0.0; 2]; points.len()];
    let adjacency = build_adjacency(neighbours);
    for step in 0..STEP_COUNT {
        let remaining_steps = EXAGGERATION_STEP_COUNT.saturating_sub(step);
        let remaining_fraction = remaining_steps as f32 / EXAGGERATION_STEP_COUNT as f32;
        let exaggeration = 1.0 + (EARLY_EXAGGERATION - 1.0) * remaining_fraction;
        let forces = compute_forces(&points, &adjacency);
        let normalizer: f32 = forces.iter().map(|forces| forces.similarity_sum).sum();
        let repulsion_scale = points.len() as f32 / normalizer.max(f32::EPSILON) / exaggeration;
        for ((point, velocity), forces) in points.iter_mut().zip(&mut velocities).zip(forces) {
            for axis in 0..2 {
                let unclamped = MOMENTUM * velocity[axis]
                    + forces.attraction[axis]
                    + repulsion_scale * forces.repulsion[axis];
                velocity[axis] = unclamped.clamp(-MAX_VELOCITY, MAX_VELOCITY);
                point[axis] += velocity[axis] + sample_jitter();
            }
        }
        context.report_progress(Activity::Writing, step as u64 + 1, STEP_COUNT as u64)?;
    }
    scale_to_unit_square(&mut points);
    Ok(points)
}

/// Builds symmetric adjacency lists. An edge's weight depends on the neighbour's rank, and the
/// weights of a point sum to 1 on average.
fn build_adjacency(neighbours: &[Vec<ScoredIndex>]) -> Vec<Vec<WeightedEdge>> {
    let to_weight = |rank: usize| 1.0 / (rank + 2) as f32;
    // In a small graph all points are neighbours, and a complete graph has no structure to show.
    let max_neighbour_count = neighbours.len().div_ceil(3);
    let mut adjacency = vec![Vec::new(); neighbours.len()];
    for (index, nearest) in neighbours.iter().enumerate() {
        let nearest = &nearest[..nearest.len().min(max_neighbour_count)];
        let normalizer = 2.0 * (0..nearest.len()).map(to_weight).sum::<f32>();
        for (rank, &(other_index, _)) in nearest.iter().enumerate() {
            adjacency[index].push((other_index, to_weight(rank) / normalizer));
            adjacency[other_index].push((index, to_weight(rank) / normalizer));
        }
    }
    adjacency
}

fn compute_forces(points: &[Vector2], adjacency: &[Vec<WeightedEdge>]) -> Vec<PointForces> {
    let coordinates = [0, 1].map(|axis| Vec::from_iter(points.iter().map(|point| point[axis])));
    points
        .par_iter()
        .zip(adjacency)
        .with_min_len(MIN_POINTS_PER_TASK)
        .map(|(&point, edges)| {
            let (repulsion, similarity_sum) = compute_repulsion(point, &coordinates);
            PointForces {
                attraction: compute_attraction(point, edges, points),
                repulsion,
                similarity_sum,
            }
        })
        .collect()
}

/// Evaluates the Student's t kernel for the displacement `(dx, dy)`.
fn compute_similarity(dx: f32, dy: f32) -> f32 {
    1.0 / (1.0 + dx * dx + dy * dy)
}

fn compute_attraction([x, y]: Vector2, edges: &[WeightedEdge], points: &[Vector2]) -> Vector2 {
    edges.iter().fold([0.0; 2], |force, &(index, weight)| {
        let (dx, dy) = (points[index][0] - x, points[index][1] - y);
        let strength = weight * compute_similarity(dx, dy);
        [force[0] + strength * dx, force[1] + strength * dy]
    })
}

/// Returns the repulsion of all points on `[x, y]`, and the sum of its similarities to the others.
fn compute_repulsion([x, y]: Vector2, [xs, ys]: &[Vec<f32>; 2]) -> (Vector2, f32) {
    let mut lane_sums = [[0.0; BLOCK_LANES]; 3];
    let mut accumulate_block = |xs: &[f32], ys: &[f32]| {
        for (lane, (other_x, other_y)) in xs.iter().zip(ys).enumerate() {
            let (dx, dy) = (x - other_x, y - other_y);
            let similarity = compute_similarity(dx, dy);
            lane_sums[0][lane] += similarity * similarity * dx;
            lane_sums[1][lane] += similarity * similarity * dy;
            lane_sums[2][lane] += similarity;
        }
    };
    let (x_blocks, x_remainder) = xs.as_chunks::<BLOCK_LANES>();
    let (y_blocks, y_remainder) = ys.as_chunks::<BLOCK_LANES>();
    for (xs, ys) in x_blocks.iter().zip(y_blocks) {
        accumulate_block(xs, ys);
    }
    accumulate_block(x_remainder, y_remainder);
    let [force_x, force_y, similarity_sum] = lane_sums.map(|lanes| lanes.iter().sum::<f32>());
    // The sum includes the point's similarity of 1 to itself.
    ([force_x, force_y], similarity_sum - 1.0)
}

fn scale_to_unit_square(points: &mut [Vector2]) {
    for axis in 0..2 {
        let values = points.iter().map(|point| point[axis]);
        let min = values.clone().fold(f32::INFINITY, f32::min);
        let extent = values.fold(min, f32::max) - min;
        for point in points.iter_mut() {
            point[axis] = if extent > 0.0 {
                (point[axis] - min) / extent
            } else {
                0.5
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compute_layout_keeps_clusters_together() {
        const POINT_COUNT: usize = 100;
        const CLUSTER_COUNT: usize = 5;
        let iter_others = |index| (0..POINT_COUNT).filter(move |&other| other != index);
        let neighbours = Vec::from_fn(POINT_COUNT, |index| {
            iter_others(index)
                .filter(|other| other % CLUSTER_COUNT == index % CLUSTER_COUNT)
                .map(|other| (other, 1.0))
                .collect()
        });
        let points = compute_layout(&neighbours, &TaskContext::default()).unwrap();
        for (index, [x, y]) in points.iter().enumerate() {
            assert!((0.0..=1.0).contains(x) && (0.0..=1.0).contains(y));
            let (distance, nearest_index) = iter_others(index)
                .map(|other| ((points[other][0] - x).hypot(points[other][1] - y), other))
                .min_by(|left, right| left.0.total_cmp(&right.0))
                .unwrap();
            assert_eq!(nearest_index % CLUSTER_COUNT, index % CLUSTER_COUNT);
            assert!(distance > 0.0);
        }
    }

    #[test]
    fn compute_layout_centres_single_point() {
        let points = compute_layout(&[Vec::new()], &TaskContext::default());
        assert_eq!(points.unwrap(), [[0.5, 0.5]]);
    }
}
