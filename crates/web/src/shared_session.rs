//! Access to the blocking review session from concurrent requests.

use std::sync::Arc;

use lexsmith_review::{Error as SessionError, ReviewSession};
use tokio::sync::Mutex;

use crate::api_error::ApiError;

/// A review session that runs one operation at a time. tokio's mutex is fair, so operations run in
/// the order of their requests.
#[derive(Clone)]
pub(crate) struct SharedSession(Arc<Mutex<ReviewSession>>);

impl SharedSession {
    pub fn new(session: ReviewSession) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    /// Runs `operation` on a blocking thread. Once started, it completes even if the client
    /// disconnects.
    pub async fn run_operation<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut ReviewSession) -> Result<T, SessionError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let mut session = Arc::clone(&self.0).lock_owned().await;
        let task = tokio::task::spawn_blocking(move || operation(&mut session));
        Ok(task.await.map_err(ApiError::from_internal)??)
    }

    /// Waits for the running operation and the queued ones to complete.
    pub async fn wait_until_idle(&self) {
        drop(self.0.lock().await);
    }
}
