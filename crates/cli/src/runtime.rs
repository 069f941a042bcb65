//! The async runtime for the review server and the Neo4j client.

use tokio::runtime::{Builder, Runtime};

use crate::error::{Error, Result};

/// Builds a single-threaded runtime. CPU-bound work runs on rayon or on blocking threads.
pub fn build_runtime() -> Result<Runtime> {
    let runtime = Builder::new_current_thread().enable_all().build();
    runtime.map_err(|source| Error::AsyncRuntime { source })
}
