//! The errors of starting and running the server.

use std::io;
use std::path::PathBuf;

use lexsmith_review::VoteError;
use lexsmith_task::Message;

/// A failure to start or run a [`ReviewServer`](crate::ReviewServer).
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "web")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// Another program listens on the requested port.
    PortInUse { port: u16 },
    /// The host is not an address of this computer, or the port is privileged.
    Bind { host: String, source: io::Error },
    /// The operating system's random number generator failed.
    TokenGeneration {
        #[message(display)]
        reason: getrandom::Error,
    },
    /// The path of the lexicon directory could not be made canonical.
    ResolveDirectory { path: PathBuf, source: io::Error },
    /// An operation on the socket, or the listing of network interfaces, failed.
    Network {
        #[from]
        source: io::Error,
    },
    /// The default reviewer's name is invalid.
    #[error(transparent)]
    InvalidReviewer(#[from] VoteError),
}
