//! Tests of the server's life cycle and response formats. `tests/browser` covers the rest.

#![cfg(test)]

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{assert_matches, thread};

use lexsmith_lexicon::{Candidate, CandidateContext, EntityTypes};
use lexsmith_review::{ReviewSession, VoteError};
use lexsmith_task::{Language, TaskContext, look_up_message};
use lexsmith_termbase::Termbase;
use lexsmith_web::{Error, ReviewServer, ServerOptions};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::oneshot;

fn bind_server(directory: &TempDir, options: ServerOptions) -> Result<ReviewServer, Error> {
    let termbase = Termbase::new(directory.path(), EntityTypes::default());
    let candidate = Candidate {
        term: "罐耳".to_owned(),
        frequency: 3,
        document_count: 2,
        contexts: vec![CandidateContext {
            text: "检查罐耳。".to_owned(),
            file: "log.txt".to_owned(),
            line: 7,
        }],
        ..Candidate::default()
    };
    termbase.write_candidates(&[candidate]).unwrap();
    let session = ReviewSession::open(termbase, &TaskContext::default()).unwrap();
    ReviewServer::bind(session, options)
}

/// Serves on a free loopback port while `run_client` runs with the server's address, then shuts
/// the server down. The result of `run_client` is dropped only after that.
fn run_with_server<T>(host: Option<&str>, run_client: impl FnOnce(&str) -> T) {
    let directory = tempfile::tempdir().unwrap();
    let options = ServerOptions {
        host: host.map(str::to_owned),
        port: Some(0),
        ..ServerOptions::default()
    };
    let server = bind_server(&directory, options).unwrap();
    let address = server.urls()[0].split('/').nth(2).unwrap().to_owned();
    let (shutdown_sender, shutdown_receiver) = oneshot::channel::<()>();
    let server_thread = thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(server.serve(async { _ = shutdown_receiver.await }))
    });
    let _client_state = run_client(&address);
    drop(shutdown_sender);
    server_thread.join().unwrap().unwrap();
}

/// Returns the status code and the body of the response. `method_and_path` is as in `GET /`.
fn send_request(address: &str, method_and_path: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let request = format!(
        "{method_and_path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (
        head.split(' ').nth(1).unwrap().parse().unwrap(),
        body.to_owned(),
    )
}

fn fetch_json(address: &str, method_and_path: &str, body: &str) -> Value {
    serde_json::from_str(&send_request(address, method_and_path, body).1).unwrap()
}

#[test]
fn bind_fails_if_port_is_in_use() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let used_port = listener.local_addr().unwrap().port();
    let options = ServerOptions {
        port: Some(used_port),
        ..ServerOptions::default()
    };
    let error = bind_server(&tempfile::tempdir().unwrap(), options).err();
    assert_matches!(error, Some(Error::PortInUse { port }) if port == used_port);
}

#[test]
fn bind_rejects_blank_reviewer() {
    let options = ServerOptions {
        port: Some(0),
        reviewer: Some(" ".to_owned()),
        ..ServerOptions::default()
    };
    let error = bind_server(&tempfile::tempdir().unwrap(), options).err();
    assert_matches!(
        error,
        Some(Error::InvalidReviewer(VoteError::InvalidReviewer { .. }))
    );
}

#[test]
fn serve_shuts_down_despite_incomplete_request() {
    run_with_server(None, |address| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        assert_eq!(send_request(address, "GET /", "").0, 200);
        stream
    });
}

#[test]
fn api_responses_have_stable_keys() {
    run_with_server(None, |address| {
        let decision = json!({"term": "罐耳", "seen": 0, "verdict": {"status": "accepted"}});
        let request = json!({"reviewer": "甲", "decisions": [decision]}).to_string();
        let vote = json!({
            "reviewer": "甲", "term": "罐耳", "seen": 0,
            "status": "accepted", "type": null, "canonical": null, "note": "",
        });
        let row = json!({
            "term": "罐耳", "seen": 1,
            "status": "accepted", "type": null, "canonical": null, "note": "",
            "votes": [vote], "frequency": 3, "documents": 2, "suggestedType": null,
        });
        let progress = json!({
            "revision": 1,
            "counts": {"pending": 0, "accepted": 1, "rejected": 0, "conflict": 0},
            "types": [{"name": "", "display": "", "terms": 1, "coverage": null}],
            "hasFixedTypes": false, "isSampled": false,
        });
        assert_eq!(
            fetch_json(address, "POST /api/votes", &request),
            json!({"rows": [row], "undo": [vote], "overruled": [], "progress": progress})
        );

        let listing = fetch_json(address, "GET /api/terms?limit=1", "");
        let is_ranking = listing["isRanking"].as_bool().unwrap();
        assert_eq!(
            listing,
            json!({"rows": [row], "total": 1, "progress": progress, "isRanking": is_ranking})
        );

        let context =
            json!({"text": "检查罐耳。", "start": 2, "end": 4, "file": "log.txt", "line": 7});
        assert_eq!(
            fetch_json(address, "GET /api/term?term=%E7%BD%90%E8%80%B3", ""),
            json!({
                "row": row, "contexts": [context],
                "longer": [], "shorter": [], "variants": [], "similar": [],
            })
        );
    });
}

#[test]
fn api_error_has_code_and_page_error_is_bilingual_text() {
    let code = "web-api-invalid-token";
    let [english, chinese] = Language::ALL.map(|language| look_up_message(code, language).unwrap());
    run_with_server(Some("127.0.0.1"), |address| {
        let expected = json!({
            "code": code, "arguments": {}, "message": english,
            "translations": {"en": english, "zh-CN": chinese},
        });
        assert_eq!(fetch_json(address, "GET /api/terms?limit=1", ""), expected);
        assert_eq!(
            send_request(address, "GET /", ""),
            (403, format!("{chinese}\n{english}"))
        );
    });
}
