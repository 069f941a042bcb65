//! Creation and comparison of test tensors.

use candle_core::{Device, Tensor};
use lexsmith_ops::Backend;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub const COMPOSED_BACKEND: Backend = Backend::Composed(Device::Cpu);

/// Returns a tensor whose elements are uniform in `-1.0..1.0`.
pub fn create_random_tensor(shape: &[usize], seed: u64) -> Tensor {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let values: Vec<f32> = Vec::from_fn(shape.iter().product(), |_| {
        generator.random_range(-1.0..1.0)
    });
    Tensor::from_vec(values, shape, &Device::Cpu).unwrap()
}

pub fn flatten_tensor(tensor: &Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

/// Asserts element-wise equality within `tolerance`, which is relative where `|expected| > 1`.
#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!(
            (actual - expected).abs() <= tolerance * expected.abs().max(1.0),
            "element {index} is {actual}, expected {expected}"
        );
    }
}
