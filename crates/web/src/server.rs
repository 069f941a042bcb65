//! The server's options and life cycle.

use std::net::TcpListener;

use axum::serve::ListenerExt;
use lexsmith_review::ReviewSession;
use lexsmith_task::Language;

use crate::auth::AccessPolicy;
use crate::error::Error;
use crate::listener::{bind_listener, list_reachable_addresses};
use crate::page::ReviewPageConfig;
use crate::routes::{AppState, build_router};
use crate::shared_session::SharedSession;

/// The options of a [`ReviewServer`].
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// The address or host name to listen on, in which case requests need a token. If `None`, the
    /// server listens on 127.0.0.1 and needs no token.
    pub host: Option<String>,
    /// The port to listen on, or 0 for a free one. If `None`, 8765 or else a free one.
    pub port: Option<u16>,
    /// The reviewer's initial name. If `None`, the page prompts for it.
    pub reviewer: Option<String>,
    /// The initial language of the page. The default is Chinese.
    pub language: Language,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            host: None,
            port: None,
            reviewer: None,
            language: Language::Chinese,
        }
    }
}

/// A server that is bound to its port. It handles requests once [`serve`](Self::serve) is awaited.
pub struct ReviewServer {
    listener: TcpListener,
    urls: Vec<String>,
    state: AppState,
}

impl ReviewServer {
    /// Binds a server for `session`. This does not require a runtime.
    ///
    /// # Errors
    ///
    /// If `options.reviewer` is invalid, if the address cannot be bound, or if the operating system
    /// fails to resolve the lexicon directory or to generate a token.
    pub fn bind(session: ReviewSession, options: ServerOptions) -> Result<Self, Error> {
        let (directory, reviewer) = (session.termbase().directory(), options.reviewer.as_deref());
        let page_config = ReviewPageConfig::new(directory, reviewer, options.language)?;
        let listener = bind_listener(options.host.as_deref(), options.port)?;
        let access_policy = AccessPolicy::new(options.host)?;
        let urls = list_reachable_addresses(listener.local_addr()?)?
            .into_iter()
            .map(|address| access_policy.format_url(address))
            .collect();
        let state = AppState {
            session: SharedSession::new(session),
            page_config,
            access_policy,
        };
        Ok(Self {
            listener,
            urls,
            state,
        })
    }

    /// Returns the URL of the page on each network that the server listens on: at least one.
    pub fn urls(&self) -> &[String] {
        &self.urls
    }

    /// Handles requests until `shutdown` completes, then waits for pending writes to finish.
    ///
    /// # Errors
    ///
    /// If the socket cannot be registered with the runtime.
    ///
    /// # Panics
    ///
    /// If it is not polled in a tokio runtime with I/O and time enabled.
    pub async fn serve(self, shutdown: impl Future<Output = ()>) -> Result<(), Error> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?
            .tap_io(|stream| _ = stream.set_nodelay(true));
        let session = self.state.session.clone();
        // axum's graceful shutdown is not used, because one stalled client would block it forever.
        tokio::select! {
            result = axum::serve(listener, build_router(self.state)) => result?,
            () = shutdown => {}
        }
        session.wait_until_idle().await;
        Ok(())
    }
}
