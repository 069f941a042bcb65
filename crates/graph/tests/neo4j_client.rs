//! Connection errors and cancellation, against mock servers on the loopback interface.

#![cfg(test)]

use std::assert_matches;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use lexsmith_graph::{
    ConnectionOptions, Error, FaultGraph, LabelPrefix, Neo4jClient, Neo4jError, Neo4jRequestError,
};
use lexsmith_task::TaskContext;

const BOLT_HANDSHAKE_BYTES: usize = 20;

/// Returns a listener on a free port, and its host and port.
fn bind_listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// Connects to `url` and loads an empty graph. Spawning checks that both futures are `Send`.
async fn load_empty_graph(url: String, context: TaskContext) -> Result<(), Error> {
    let task = tokio::spawn(async move {
        let options = ConnectionOptions {
            url: &url,
            user: "neo4j",
            password: "",
            database: None,
        };
        let client = Neo4jClient::connect(&options, &context).await?;
        client
            .load(&FaultGraph::default(), &LabelPrefix::default(), &context)
            .await
    });
    task.await.unwrap()
}

#[tokio::test]
async fn connect_rejects_other_scheme() {
    let (_listener, address) = bind_listener();
    let result = load_empty_graph(format!("http://{address}"), TaskContext::default()).await;
    assert_matches!(result, Err(Error::Neo4j(Neo4jError::InvalidUrl)));
}

#[tokio::test]
async fn connect_rejects_password_and_path_in_url() {
    let (_listener, address) = bind_listener();
    for url in [
        format!("bolt://neo4j:secret@{address}"),
        format!("bolt://{address}/cases"),
    ] {
        let result = load_empty_graph(url, TaskContext::default()).await;
        assert_matches!(
            result,
            Err(Error::Neo4j(Neo4jError::UnsupportedUrlComponent))
        );
    }
}

#[tokio::test]
async fn connect_reports_http_server_as_unsupported_protocol() {
    let (listener, address) = bind_listener();
    let server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.read_exact(&mut [0; BOLT_HANDSHAKE_BYTES]).unwrap();
        stream.write_all(b"HTTP/1.1 400 Bad Request\r\n").unwrap();
    });
    assert_matches!(
        load_empty_graph(format!("bolt://{address}"), TaskContext::default()).await,
        Err(Error::Neo4j(Neo4jError::Unreachable {
            reason: Neo4jRequestError::UnsupportedProtocol,
            ..
        }))
    );
    server.join().unwrap();
}

#[tokio::test]
async fn connect_stops_when_cancelled_during_request() {
    let (listener, address) = bind_listener();
    let context = TaskContext::default();
    let server_context = context.clone();
    // The thread returns the stream, which stays open without a response until it is joined.
    let server = thread::spawn(move || {
        let (stream, _) = listener.accept().unwrap();
        server_context.cancel();
        stream
    });
    let result = load_empty_graph(format!("bolt://{address}"), context).await;
    assert_matches!(result, Err(Error::Cancelled(_)));
    server.join().unwrap();
}
