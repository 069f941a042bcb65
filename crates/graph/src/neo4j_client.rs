//! Loading of a graph into a Neo4j server, over Bolt.

use std::pin::pin;
use std::time::Duration;

use lexsmith_task::{Activity, Cancelled, TaskContext};
use neo4rs::{Config, ConfigBuilder, Query};
use tokio::time;

use crate::cypher::{build_case_row, build_constraint_statements, build_merge_clauses};
use crate::cypher_value::CypherValue;
use crate::error::{Error, Neo4jError, Neo4jRequestError};
use crate::graph::FaultGraph;
use crate::label_prefix::LabelPrefix;

/// The environment variable that holds the password, as it does for `cypher-shell`.
pub const PASSWORD_VARIABLE: &str = "NEO4J_PASSWORD";

const CASES_PER_TRANSACTION: usize = 500;
/// A server that has just started takes several seconds to authenticate.
const LOGIN_TIMEOUT: Duration = Duration::from_secs(15);
/// A server's first statement is slow, and creating a constraint scans every node with the label.
const STATEMENT_TIMEOUT: Duration = Duration::from_mins(10);
const CANCELLATION_POLL_INTERVAL: Duration = Duration::from_millis(100);
const CONSTRAINT_VIOLATION_CODE: &str = "Neo.ClientError.Schema.ConstraintValidationFailed";

/// The address of a Neo4j database, and the credentials for it.
///
/// It does not implement `Debug`, so that the password cannot be logged.
#[derive(Clone, Copy)]
pub struct ConnectionOptions<'a> {
    /// The Bolt address, such as `bolt://localhost:7687`.
    pub url: &'a str,
    /// The user name.
    pub user: &'a str,
    /// The password; empty if the server requires none.
    pub password: &'a str,
    /// The name of the database; `None` for the user's home database.
    pub database: Option<&'a str>,
}

/// An authenticated connection to a Neo4j database.
///
/// Its methods must all run on the same Tokio runtime, with I/O and time enabled.
pub struct Neo4jClient {
    driver: neo4rs::Graph,
}

impl Neo4jClient {
    /// Authenticates and checks access to the database, without changing it.
    ///
    /// # Errors
    ///
    /// If the URL is invalid, the connection or the login fails, or `context` is cancelled.
    pub async fn connect(
        options: &ConnectionOptions<'_>,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        // This only parses the URL: the driver connects on its first request.
        let driver = neo4rs::Graph::connect(options.to_driver_config()?).await;
        let driver = driver.map_err(|error| match error {
            neo4rs::Error::UrlParseError(_) | neo4rs::Error::UnsupportedScheme(_) => {
                Neo4jError::InvalidUrl
            }
            error => options.to_connection_error(to_request_error(error)),
        })?;
        let client = Self { driver };
        run_until_cancelled(client.check_access(), context)
            .await?
            .map_err(|reason| options.to_connection_error(reason))?;
        Ok(client)
    }

    /// Creates or updates the cases of `graph` in the database, and changes no other data.
    ///
    /// Each transaction holds whole cases, so an interrupted load leaves none incomplete, and can
    /// be repeated. The client is consumed, because an abandoned request makes it unusable.
    ///
    /// # Errors
    ///
    /// If a statement fails or times out, or `context` is cancelled.
    pub async fn load(
        self,
        graph: &FaultGraph,
        label_prefix: &LabelPrefix,
        context: &TaskContext,
    ) -> Result<(), Error> {
        let case_count = graph.symptoms.len();
        context.report_progress(Activity::Loading, 0, case_count as u64)?;
        for statement in build_constraint_statements(label_prefix) {
            run_until_cancelled(self.run_query(Query::new(statement)), context)
                .await?
                .map_err(|reason| to_load_error(reason, 0, case_count))?;
        }
        let merge_query = Query::new(format!(
            "UNWIND $cases {}",
            build_merge_clauses(label_prefix)
        ));
        let mut loaded_count = 0;
        for batch in graph.symptoms.chunks(CASES_PER_TRANSACTION) {
            let rows = batch
                .iter()
                .map(|symptom| build_case_row(graph, symptom))
                .collect();
            let query = merge_query.clone().param("cases", CypherValue::List(rows));
            run_until_cancelled(self.run_query(query), context)
                .await?
                .map_err(|reason| to_load_error(reason, loaded_count, case_count))?;
            loaded_count += batch.len();
            context.report_progress(Activity::Loading, loaded_count as u64, case_count as u64)?;
        }
        Ok(())
    }

    async fn check_access(&self) -> Result<(), Neo4jRequestError> {
        // Outside a transaction the driver retries for a minute. That would delay the error for an
        // unreachable server, and lock the account of a user who mistyped the password.
        let transaction =
            run_with_timeout(LOGIN_TIMEOUT, self.driver.start_txn_on("system")).await?;
        run_with_timeout(STATEMENT_TIMEOUT, transaction.rollback()).await?;
        self.run_query("RETURN 1".into()).await
    }

    async fn run_query(&self, query: Query) -> Result<(), Neo4jRequestError> {
        run_with_timeout(STATEMENT_TIMEOUT, self.driver.run(query)).await
    }
}

impl ConnectionOptions<'_> {
    fn to_driver_config(self) -> Result<Config, Neo4jError> {
        // The driver uses only the host and the port. It would silently ignore a database in the
        // path, and error messages would show a password in the URL.
        let address = self
            .url
            .split_once("://")
            .map_or(self.url, |(_, address)| address);
        if address.trim_end_matches('/').contains(['@', '/', '?', '#']) {
            return Err(Neo4jError::UnsupportedUrlComponent);
        }
        if address.is_empty() {
            return Err(Neo4jError::InvalidUrl);
        }
        let builder = ConfigBuilder::new()
            .uri(self.url)
            .user(self.user)
            .password(self.password)
            // In Bolt, an empty name selects the home database.
            .db(self.database.unwrap_or_default());
        Ok(builder
            .build()
            .expect("the URI, the user and the password are set"))
    }

    fn to_connection_error(self, reason: Neo4jRequestError) -> Neo4jError {
        let url = self.url.to_owned();
        match reason {
            Neo4jRequestError::Unauthorized { .. } => Neo4jError::AuthenticationFailed {
                url,
                user: self.user.to_owned(),
                reason,
            },
            Neo4jRequestError::Rejected { .. } => Neo4jError::DatabaseUnavailable { url, reason },
            _ => Neo4jError::Unreachable { url, reason },
        }
    }
}

/// Awaits `future`, or drops it if `context` is cancelled first.
async fn run_until_cancelled<T>(
    future: impl Future<Output = T>,
    context: &TaskContext,
) -> Result<T, Cancelled> {
    let mut future = pin!(future);
    loop {
        context.check_cancelled()?;
        if let Ok(output) = time::timeout(CANCELLATION_POLL_INTERVAL, &mut future).await {
            return Ok(output);
        }
    }
}

/// Awaits `request` for at most `timeout`. The driver has no timeouts of its own.
async fn run_with_timeout<T>(
    timeout: Duration,
    request: impl Future<Output = neo4rs::Result<T>>,
) -> Result<T, Neo4jRequestError> {
    match time::timeout(timeout, request).await {
        Ok(result) => result.map_err(to_request_error),
        Err(_) => Err(Neo4jRequestError::TimedOut {
            seconds: timeout.as_secs(),
        }),
    }
}

fn to_request_error(error: neo4rs::Error) -> Neo4jRequestError {
    // The text is embedded in another sentence.
    let to_detail = |message: &str| message.trim_end_matches('.').to_owned();
    match error {
        neo4rs::Error::IOError { detail } => Neo4jRequestError::Io { source: detail },
        neo4rs::Error::UnsupportedVersion(_) => Neo4jRequestError::UnsupportedProtocol,
        neo4rs::Error::AuthenticationError(message) => Neo4jRequestError::Unauthorized {
            detail: to_detail(&message),
        },
        neo4rs::Error::Neo4j(error) => Neo4jRequestError::Rejected {
            status_code: error.code().to_owned(),
            detail: to_detail(error.message()),
        },
        error => Neo4jRequestError::Driver {
            detail: to_detail(&error.to_string()),
        },
    }
}

fn to_load_error(reason: Neo4jRequestError, loaded_count: usize, case_count: usize) -> Neo4jError {
    match reason {
        Neo4jRequestError::Rejected {
            status_code,
            detail,
        } if status_code == CONSTRAINT_VIOLATION_CODE => Neo4jError::ConstraintViolated { detail },
        reason => Neo4jError::LoadInterrupted {
            loaded_count,
            case_count,
            reason,
        },
    }
}

#[cfg(test)]
mod tests {
    use std::{assert_matches, future};

    use super::*;

    #[tokio::test]
    async fn run_with_timeout_abandons_pending_request() {
        let result = run_with_timeout::<()>(Duration::from_millis(1), future::pending()).await;
        assert_matches!(result, Err(Neo4jRequestError::TimedOut { .. }));
    }
}
