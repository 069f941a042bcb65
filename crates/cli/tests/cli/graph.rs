//! `graph`, without a Neo4j server.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use tokio::net::TcpSocket;

use crate::diagnostics::{assert_has_code, get_arguments};
use crate::fixture::CASES;
use crate::test_directory::TestDirectory;

const BOLT_HANDSHAKE_BYTES: usize = 20;

/// Binds a loopback port without listening, so that connections to it are refused and no other
/// process can take it. Returns the socket, and its host and port.
fn reserve_closed_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    (socket, address)
}

#[test]
fn graph_ignores_bom_crlf_blank_lines_and_duplicates() {
    let directory = TestDirectory::new();
    let output = directory.run_with_input("graph --out from-stdin --json", CASES);
    let expected_prefix = r#"{"cases":3,"repeats":0,"nodes":{"CncSystem":2,"#;
    assert!(output.stdout.starts_with(expected_prefix));

    let windows_content = format!("\u{feff}{}", CASES.replace('\n', "\r\n\r\n"));
    directory.write_file("cases.jsonl", windows_content.repeat(2));
    let report = directory.run_for_report("graph cases.jsonl --out from-file");
    assert_eq!(
        get_arguments(&report, "pipeline-graph-duplicates")["count"],
        3
    );
    for name in [
        "index.html",
        "graph.cypher",
        "nodes.csv",
        "relationships.csv",
    ] {
        let [expected, actual] = ["from-stdin", "from-file"]
            .map(|output_directory| directory.read_file(&format!("{output_directory}/{name}")));
        assert_eq!(actual, expected, "{name}");
    }
}

#[test]
fn graph_reports_line_of_invalid_case_and_writes_nothing() {
    let directory = TestDirectory::new();
    // `detail` is the JSON parser's message, which is not in the catalog.
    for (line, expected_code, expected_detail) in [
        ("例1.主轴不转", "graph-case-not-an-object", ""),
        (
            r#"{"symptom": "主轴"#,
            "graph-case-invalid-json",
            "EOF while parsing a string",
        ),
        (
            r#"{"symptom": "不转", "causes": "皮带"}"#,
            "graph-case-invalid-json",
            "invalid type",
        ),
        (r#"{"text": "主轴不转"}"#, "graph-case-no-content", ""),
    ] {
        directory.write_file("cases.jsonl", format!("{CASES}{line}\n"));
        let error =
            directory.assert_input_error("graph cases.jsonl --out out", "graph-invalid-case");
        assert_eq!(error["path"], "cases.jsonl");
        assert_eq!(error["line"], 4);
        let detail = get_arguments(&error, expected_code)["detail"].as_str();
        assert!(
            detail.unwrap_or_default().starts_with(expected_detail),
            "{error}"
        );
    }
    let error = directory.assert_input_error("graph --out out", "graph-no-cases");
    assert_has_code(&error, "corpus-standard-input");
    assert!(!directory.has_path("out"));
}

#[test]
fn graph_requires_destination() {
    TestDirectory::new().assert_usage_error("graph cases.jsonl", "cli-usage-missing-arguments");
}

#[test]
fn graph_rejects_invalid_url_without_printing_its_password() {
    let (directory, (_socket, address)) = (TestDirectory::new(), reserve_closed_port());
    directory.assert_input_error(
        &format!("graph --neo4j http://{address}"),
        "graph-neo4j-invalid-url",
    );
    for output_option in ["--json", "--verbose"] {
        let command = format!("graph --neo4j bolt://neo4j:s3cret@{address} {output_option}");
        let stderr = directory.run_with_exit_code(&command, 1).stderr;
        assert!(stderr.contains("graph-neo4j-unsupported-url-component"));
        assert!(!stderr.contains("s3cret"), "{stderr}");
    }
}

#[test]
fn graph_reports_http_server_as_unsupported_protocol() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let command = format!("graph --neo4j bolt://{}", listener.local_addr().unwrap());
    let http_server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.read_exact(&mut [0; BOLT_HANDSHAKE_BYTES]).unwrap();
        stream.write_all(b"HTTP/1.1 400 Bad Request\r\n").unwrap();
    });
    TestDirectory::new().assert_input_error(&command, "graph-request-unsupported-protocol");
    http_server.join().unwrap();
}

#[test]
fn graph_reports_closed_port_as_unreachable() {
    let (_socket, address) = reserve_closed_port();
    let url = format!("bolt://{address}");
    let error = TestDirectory::new()
        .assert_input_error(&format!("graph --neo4j {url}"), "graph-neo4j-unreachable");
    assert_eq!(error["url"], url);
    assert_ne!(
        error["reason"]["code"],
        "graph-request-unsupported-protocol"
    );
}
