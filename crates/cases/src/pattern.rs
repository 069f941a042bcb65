//! Compilation of the regular expressions that the rules use.

use regex::Regex;

/// Compiles `source`, which must be a valid pattern.
pub fn compile_pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
