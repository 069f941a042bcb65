//! The precision of the numbers in `candidates.tsv`.

/// Rounds `score` to four decimal places, which removes floating-point noise.
pub(crate) fn round_score(score: f64) -> f64 {
    (score * 1e4).round() / 1e4
}

/// Rounds `value` to two decimal places, which suffices for ranking and keeps the file small.
pub(crate) fn round_feature(value: f32) -> f32 {
    // Adding 0 converts -0 to 0.
    (value * 100.0).round() / 100.0 + 0.0
}
