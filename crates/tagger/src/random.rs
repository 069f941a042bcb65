//! Seeding of random number generators.

use std::fmt::Display;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Creates the generator of one `stream`, such as `step 17` or the name of a parameter.
///
/// Streams are independent, so no result depends on the order of execution, and a checkpoint stores
/// no generator state. Renaming a stream changes the weights that a seed produces.
pub(crate) fn create_rng(seed: u64, stream: impl Display) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::from_seed(blake3::hash(format!("{seed} {stream}").as_bytes()).into())
}
