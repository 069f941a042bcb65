//! Percentile bootstrap confidence intervals, from resampling both the test texts and the seeds.
//!
//! With a single seed, an interval does not include the variance between seeds.

use lexsmith_tagger::PrfCounts;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

const RESAMPLE_COUNT: usize = 1000;
/// The number of resamples beyond each bound of a 95% interval.
const TAIL_COUNT: usize = RESAMPLE_COUNT / 40;

/// A point estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct IntervalEstimate {
    /// The value on the original test texts, with all seeds pooled.
    pub value: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl IntervalEstimate {
    fn new(value: f64, resampled_values: impl Iterator<Item = f64>) -> Self {
        let mut sorted_values = Vec::from_iter(resampled_values);
        sorted_values.sort_unstable_by(f64::total_cmp);
        Self {
            value,
            low: sorted_values[TAIL_COUNT],
            high: sorted_values[RESAMPLE_COUNT - 1 - TAIL_COUNT],
        }
    }
}

/// One model's total counts on the test texts, and on each resample of them.
pub(crate) struct BootstrapDistribution {
    observed: PrfCounts,
    resamples: Vec<PrfCounts>,
}

impl BootstrapDistribution {
    /// Resamples `counts_by_seed`, which has the counts of each test text for each seed.
    ///
    /// Every call draws the same texts. The resamples of two models are therefore paired, and their
    /// difference does not depend on the difficulty of the drawn texts.
    pub(crate) fn new(counts_by_seed: &[Vec<PrfCounts>]) -> Self {
        let [mut text_rng, mut seed_rng] = [0, 1].map(Xoshiro256PlusPlus::seed_from_u64);
        let text_count = counts_by_seed.first().map_or(0, Vec::len);
        let resamples = Vec::from_fn(RESAMPLE_COUNT, |_| {
            let text_indices = Vec::from_fn(text_count, |_| text_rng.random_range(0..text_count));
            (0..counts_by_seed.len())
                .filter_map(|_| counts_by_seed.choose(&mut seed_rng))
                .flat_map(|counts| text_indices.iter().map(|&index| counts[index]))
                .sum()
        });
        Self {
            observed: counts_by_seed.iter().flatten().copied().sum(),
            resamples,
        }
    }

    pub(crate) fn estimate_metric(&self, metric: fn(PrfCounts) -> f64) -> IntervalEstimate {
        let resampled_values = self.resamples.iter().copied().map(metric);
        IntervalEstimate::new(metric(self.observed), resampled_values)
    }

    /// Estimates this model's F1 minus the F1 of `baseline`.
    pub(crate) fn estimate_f1_gain(&self, baseline: &Self) -> IntervalEstimate {
        let gains = std::iter::zip(&self.resamples, &baseline.resamples)
            .map(|(counts, baseline_counts)| counts.f1() - baseline_counts.f1());
        IntervalEstimate::new(self.observed.f1() - baseline.observed.f1(), gains)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT_COUNT: usize = 400;

    /// Returns one seed's counts for texts with one entity each, of which the first
    /// `correct_count` are predicted correctly.
    fn create_counts(correct_count: usize) -> Vec<PrfCounts> {
        Vec::from_fn(TEXT_COUNT, |index| PrfCounts {
            correct: usize::from(index < correct_count),
            predicted: 1,
            expected: 1,
        })
    }

    #[test]
    fn estimate_metric_approximates_binomial_interval() {
        let distribution = BootstrapDistribution::new(&[create_counts(200)]);
        let IntervalEstimate { value, low, high } = distribution.estimate_metric(PrfCounts::f1);
        assert_eq!(value, 0.5);
        let expected_margin = 1.96 * (0.25 / TEXT_COUNT as f64).sqrt();
        assert!((value - low - expected_margin).abs() < 0.008);
        assert!((high - value - expected_margin).abs() < 0.008);
    }

    #[test]
    fn estimate_f1_gain_excludes_zero_only_if_seeds_agree() {
        let baseline = BootstrapDistribution::new(&[create_counts(200)]);
        let [low_variance, high_variance] = [[210, 210], [180, 240]].map(|correct_counts| {
            BootstrapDistribution::new(&correct_counts.map(create_counts))
                .estimate_f1_gain(&baseline)
        });
        assert_eq!(low_variance.value, high_variance.value);
        assert!(low_variance.low > 0.0);
        assert!(high_variance.low < 0.0);
    }
}
