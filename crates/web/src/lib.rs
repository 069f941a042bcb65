//! The HTTP server and the browser front end of the review page.
//!
//! A [`ReviewServer`] exposes a [`ReviewSession`](lexsmith_review::ReviewSession) as a JSON API,
//! and serves the page that uses it. The caller provides the tokio runtime and the shutdown signal.
//!
//! ```
//! use lexsmith_lexicon::EntityTypes;
//! use lexsmith_review::ReviewSession;
//! use lexsmith_task::TaskContext;
//! use lexsmith_termbase::Termbase;
//! use lexsmith_web::{ReviewServer, ServerOptions};
//!
//! let directory = tempfile::tempdir()?;
//! let termbase = Termbase::new(directory.path(), EntityTypes::default());
//! let session = ReviewSession::open(termbase, &TaskContext::default())?;
//! let options = ServerOptions { port: Some(0), ..ServerOptions::default() };
//! let server = ReviewServer::bind(session, options)?;
//! assert!(server.urls()[0].starts_with("http://127.0.0.1:"));
//!
//! let shutdown = async {}; // A program would wait for Ctrl-C.
//! tokio::runtime::Runtime::new()?.block_on(server.serve(shutdown))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api_error;
mod api_types;
mod auth;
mod error;
mod listener;
mod page;
mod routes;
mod server;
mod shared_session;

pub use error::Error;
pub use server::{ReviewServer, ServerOptions};
