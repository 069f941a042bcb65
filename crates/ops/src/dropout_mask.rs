//! Dropout masks that are a hash of a seed and an element index.
//!
//! A mask is never stored, does not depend on the thread count, and has no generator state that a
//! checkpoint would have to save.

use multiversion::multiversion;

/// A mask that zeroes each element with probability `rate`.
#[derive(Clone, Copy)]
pub(crate) struct DropoutMask {
    seed: u64,
    rate: f32,
}

impl DropoutMask {
    pub(crate) fn new(seed: u64, rate: f32) -> Self {
        Self { seed, rate }
    }

    /// Returns an independent mask of the same rate, seeded by output `index` of SplitMix64.
    pub(crate) fn derive_mask(self, index: u64) -> Self {
        let mut seed = self
            .seed
            .wrapping_add((index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        seed = (seed ^ (seed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        seed = (seed ^ (seed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self {
            seed: seed ^ (seed >> 31),
            ..self
        }
    }

    /// Zeroes the masked elements of `values` and scales the others by `1 / (1 - rate)`. `offset`
    /// is the index of `values[0]` in the whole tensor.
    pub(crate) fn apply(self, values: &mut [f32], offset: usize) {
        let first_counter = (self.seed as u32).wrapping_add(offset as u32);
        apply_hashed_mask(values, first_counter, (self.seed >> 32) as u32, self.rate);
    }

    /// Returns the factors by which [`Self::apply`] multiplies the first `element_count` elements.
    pub(crate) fn compute_factors(self, element_count: usize) -> Vec<f32> {
        let mut factors = vec![1.0; element_count];
        self.apply(&mut factors, 0);
        factors
    }
}

#[multiversion(targets = "simd")]
fn apply_hashed_mask(values: &mut [f32], first_counter: u32, salt: u32, rate: f32) {
    let threshold = (f64::from(rate) * f64::from(u32::MAX)) as u32;
    let scale = 1.0 / (1.0 - rate);
    for (index, value) in values.iter_mut().enumerate() {
        let mut hash = first_counter.wrapping_add(index as u32);
        hash = (hash ^ (hash >> 16)).wrapping_mul(0x85EB_CA6B) ^ salt;
        hash = (hash ^ (hash >> 13)).wrapping_mul(0xC2B2_AE35);
        *value *= if hash ^ (hash >> 16) < threshold {
            0.0
        } else {
            scale
        };
    }
}
