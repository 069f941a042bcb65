//! Errors of reading, exporting and loading a graph. None of them contains a password.

use std::io;

use lexsmith_corpus::InputPath;
use lexsmith_task::{Cancelled, Message};

/// An error of a graph operation.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "graph")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Error {
    /// A file cannot be read or written.
    #[error(transparent)]
    Corpus(#[from] lexsmith_corpus::Error),
    /// The input is blank, or is a table from which cases must first be extracted.
    NoCases { path: InputPath },
    /// A line of the input is not a case.
    InvalidCase {
        path: InputPath,
        line: usize,
        reason: CaseParseError,
    },
    /// Connecting to Neo4j or loading it failed.
    #[error(transparent)]
    Neo4j(#[from] Neo4jError),
    /// The task was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The reason that a line of JSON Lines is not a case.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "graph-case")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum CaseParseError {
    /// The line does not start with `{`.
    NotAnObject,
    /// The line is not valid JSON, or a value has the wrong type.
    InvalidJson { byte_offset: usize, detail: String },
    /// The object has none of the keys that describe a fault.
    NoContent,
}

/// An error of connecting to a Neo4j server, or of loading a graph into it.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "graph-neo4j")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Neo4jError {
    /// The URL is not a Bolt address.
    InvalidUrl,
    /// The URL has more than a host and a port. It may contain a password, so it is not a field.
    UnsupportedUrlComponent,
    /// No Bolt server responded.
    Unreachable {
        url: String,
        reason: Neo4jRequestError,
    },
    /// The server rejected the user name or the password.
    AuthenticationFailed {
        url: String,
        user: String,
        reason: Neo4jRequestError,
    },
    /// The server cannot open the database, or denies the user access to it.
    DatabaseUnavailable {
        url: String,
        reason: Neo4jRequestError,
    },
    /// A node violates a constraint that another application defined on the same label.
    ConstraintViolated { detail: String },
    /// A transaction failed, after `loaded_count` cases were committed.
    LoadInterrupted {
        loaded_count: usize,
        case_count: usize,
        reason: Neo4jRequestError,
    },
}

/// The reason that one request to Neo4j failed.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "graph-request")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum Neo4jRequestError {
    /// The connection failed.
    Io { source: io::Error },
    /// The server did not respond within the timeout.
    TimedOut { seconds: u64 },
    /// The server does not support the driver's version of Bolt.
    UnsupportedProtocol,
    /// The server rejected the credentials.
    Unauthorized { detail: String },
    /// The server returned an error, with a status code such as `Neo.ClientError.…`.
    Rejected { status_code: String, detail: String },
    /// The driver failed for another reason.
    Driver { detail: String },
}
