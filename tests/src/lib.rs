//! Path resolution for the tests of the frozen formats and the examples.

use std::path::{Path, PathBuf};

/// Resolves `path` against the root of the repository.
pub fn resolve_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
