//! The design matrix of the reranker, with one row per candidate.
//!
//! All weights have the same L2 penalty, so the scale of a column determines how far decisions can
//! change its effect on the score.

use std::array;

use lexsmith_lexicon::Candidate;
use rustc_hash::FxHashMap;

use super::char_features::visit_char_features;
use crate::phrases::{REGION_COUNT, SCORED_FEATURE_COUNT};

const DENSE_COLUMN_COUNT: usize = SCORED_FEATURE_COUNT + REGION_COUNT;
/// The scaled value of a scored feature that is one standard deviation above its mean.
const SCORED_FEATURE_SCALE: f32 = 0.05;
const REGION_FEATURE_SCALE: f32 = 0.35;
/// The number of top candidates from which means and deviations are estimated: approximately those
/// that a reviewer reaches.
const MAX_STANDARDIZATION_ROWS: usize = 5000;
const LANE_COUNT: usize = 4;

type DenseRow = [f32; DENSE_COLUMN_COUNT];

/// A matrix whose dense columns are the mined features, and whose sparse columns are the character
/// features.
#[derive(Debug)]
pub(super) struct FeatureMatrix {
    dense_rows: Vec<DenseRow>,
    /// The `(column, value)` entries of all rows, concatenated.
    sparse_entries: Vec<(u32, f32)>,
    /// The start of each row in `sparse_entries`, and finally the end of the last row.
    row_offsets: Vec<usize>,
    column_count: usize,
}

impl FeatureMatrix {
    /// Builds the rows of `candidates`, whose keys are `keys`.
    pub fn new(candidates: &[Candidate], keys: &[String]) -> Self {
        let mut column_by_feature = FxHashMap::default();
        let (mut sparse_entries, mut row_offsets) = (Vec::new(), vec![0]);
        for key in keys {
            visit_char_features(key, |feature, value| {
                let next_column = (DENSE_COLUMN_COUNT + column_by_feature.len()) as u32;
                sparse_entries.push((
                    *column_by_feature.entry(feature).or_insert(next_column),
                    value,
                ));
            });
            row_offsets.push(sparse_entries.len());
        }
        Self {
            dense_rows: standardize_features(candidates),
            sparse_entries,
            row_offsets,
            column_count: DENSE_COLUMN_COUNT + column_by_feature.len(),
        }
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    pub fn compute_dot_product(&self, row_index: usize, weights: &[f32]) -> f32 {
        // The lanes are explicit, because the compiler may not reassociate a floating-point sum.
        const { assert!(DENSE_COLUMN_COUNT.is_multiple_of(LANE_COUNT)) };
        let mut lane_sums = [0.0; LANE_COUNT];
        let (value_chunks, _) = self.dense_rows[row_index].as_chunks::<LANE_COUNT>();
        let (weight_chunks, _) = weights.as_chunks::<LANE_COUNT>();
        for (values, weights) in value_chunks.iter().zip(weight_chunks) {
            for lane in 0..LANE_COUNT {
                lane_sums[lane] += values[lane] * weights[lane];
            }
        }
        let sparse_products = self
            .get_sparse_row(row_index)
            .iter()
            .map(|&(column, value)| value * weights[column as usize]);
        lane_sums.into_iter().chain(sparse_products).sum()
    }

    pub fn compute_squared_norm(&self, row_index: usize) -> f32 {
        let sparse_values = self
            .get_sparse_row(row_index)
            .iter()
            .map(|(_, value)| value);
        self.dense_rows[row_index]
            .iter()
            .chain(sparse_values)
            .map(|value| value * value)
            .sum()
    }

    /// Adds `scale` times the row at `row_index` to `weights`.
    pub fn add_scaled_row(&self, row_index: usize, scale: f32, weights: &mut [f32]) {
        for (weight, value) in weights.iter_mut().zip(&self.dense_rows[row_index]) {
            *weight += scale * value;
        }
        for &(column, value) in self.get_sparse_row(row_index) {
            weights[column as usize] += scale * value;
        }
    }

    fn get_sparse_row(&self, row_index: usize) -> &[(u32, f32)] {
        &self.sparse_entries[self.row_offsets[row_index]..self.row_offsets[row_index + 1]]
    }
}

/// Centres and scales the mined features. A candidate without them gets the mean of each.
fn standardize_features(candidates: &[Candidate]) -> Vec<DenseRow> {
    let get_row = |candidate: &Candidate| DenseRow::try_from(&candidate.features[..]).ok();
    let sample: Vec<_> = candidates
        .iter()
        .filter_map(get_row)
        .take(MAX_STANDARDIZATION_ROWS)
        .collect();
    let compute_mean = |get_value: &dyn Fn(&DenseRow) -> f32| {
        sample.iter().map(get_value).sum::<f32>() / sample.len() as f32
    };
    let means: DenseRow = array::from_fn(|column| compute_mean(&|row| row[column]));
    let scales: DenseRow = array::from_fn(|column| match column {
        ..SCORED_FEATURE_COUNT => {
            let deviation = compute_mean(&|row| (row[column] - means[column]).powi(2)).sqrt();
            // The added constant bounds the scale of a nearly constant feature.
            SCORED_FEATURE_SCALE / (deviation + 0.1)
        }
        _ => REGION_FEATURE_SCALE,
    });
    candidates
        .iter()
        .map(|candidate| match get_row(candidate) {
            Some(row) => array::from_fn(|column| (row[column] - means[column]) * scales[column]),
            None => [0.0; DENSE_COLUMN_COUNT],
        })
        .collect()
}
