//! `graph` against a Neo4j server. The server is slow to start, so one test runs every scenario.

mod server;

use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use self::server::{Neo4jHome, Neo4jServer, PASSWORD};
use crate::command_output::CommandOutput;
use crate::fixture::CASES;
use crate::test_directory::TestDirectory;

/// The number of request bytes after which the connection is in the second transaction.
const MAX_PROXIED_BYTES: u64 = 110_000;

#[test]
#[ignore = "requires Java, and the Neo4j that .ci/run fetches"]
fn graph_loads_into_neo4j() {
    let directory = TestDirectory::new();
    directory.write_file("cases.jsonl", CASES);
    directory.run_command("graph cases.jsonl --out neo4j/import");
    let home = Neo4jHome::new(directory.resolve_path("neo4j"));
    home.run_admin_tool(&[
        "database",
        "import",
        "full",
        "--multiline-fields=true",
        "--nodes=import/nodes.csv",
        "--relationships=import/relationships.csv",
    ]);
    let fixture = Neo4jFixture {
        server: home.start_server(),
        directory,
    };

    check_csv_script_and_load_are_equivalent(&fixture);
    for check_scenario in [
        check_load_stores_case_properties,
        check_load_preserves_unrelated_data,
        check_reload_removes_only_generated_relations,
        check_interrupted_load_is_repeatable,
        check_label_prefix_avoids_constraint_violation,
        check_wrong_password_and_database_are_reported,
    ] {
        fixture.clear_database();
        check_scenario(&fixture);
    }
}

/// Requires that the database hold the result of the CSV import.
fn check_csv_script_and_load_are_equivalent(fixture: &Neo4jFixture) {
    let expected = fixture.dump_graph();
    fixture.load_cases("cases.jsonl", 0);
    assert_eq!(fixture.dump_graph(), expected, "load after CSV import");

    fixture.clear_database();
    let script_path = fixture.directory.resolve_path("neo4j/import/graph.cypher");
    fixture.server.run_script(&script_path);
    assert_eq!(fixture.dump_graph(), expected, "Cypher script");

    fixture.clear_database();
    fixture.load_cases("cases.jsonl", 0);
    assert_eq!(fixture.dump_graph(), expected, "load into empty database");
    let transaction_id = fixture.get_last_transaction_id();
    fixture.load_cases("cases.jsonl", 0);
    assert_eq!(
        fixture.get_last_transaction_id(),
        transaction_id,
        "repeated load"
    );
}

fn check_load_stores_case_properties(fixture: &Neo4jFixture) {
    fixture.load_cases("cases.jsonl", 0);
    let query_first_case = |relation_type: &str, expression: &str| {
        fixture.server.run_query(&format!(
            "MATCH (s:FaultSymptom {{number: '1'}})-[r:{relation_type}]->(n) \
             RETURN {expression} AS x ORDER BY r.lexsmith_order"
        ))
    };
    let case = parse_first_case();
    assert_eq!(
        query_first_case("HAS_ANALYSIS", "[s.name, s.file, s.line, n.name]"),
        [json!([
            case["symptom"],
            "D:\\案例\\book.txt",
            3,
            case["analysis"]
        ])]
    );
    assert_eq!(
        query_first_case("HAS_SYSTEM", "[n.name, r.text, r.end_offset, r.confidence]"),
        [json!(["FANUC 0TD", "FANUC - OTD", 12, 0.9])]
    );
    for (relation_type, expected_names) in [
        ("HAS_LOCATING", &["试转", "查看 C:\\users\\", "试转"][..]),
        ("HAS_CAUSE", &["皮带断裂"]),
        ("SUSPECTED_CAUSE", &["=K7继电器\"粘连\""]),
        ("FAILED_MEASURE", &["更换\n继电器"]),
    ] {
        assert_eq!(query_first_case(relation_type, "n.name"), expected_names);
    }
}

fn check_load_preserves_unrelated_data(fixture: &Neo4jFixture) {
    let server = &fixture.server;
    server.run_query(
        "UNWIND [1, 2] AS copy \
         CREATE (:FaultSymptom {id: 1})-[:HAS_CAUSE]->(:FaultCause {name: '皮带断裂'})",
    );
    let expected = fixture.dump_graph();
    fixture.load_cases("cases.jsonl", 0);
    server.run_query("MATCH (n) WHERE n.lexsmith_id IS NOT NULL DETACH DELETE n");
    assert_eq!(fixture.dump_graph(), expected);
}

fn check_reload_removes_only_generated_relations(fixture: &Neo4jFixture) {
    fixture.load_cases("cases.jsonl", 0);
    fixture.server.run_query(
        "MATCH (s:FaultSymptom {number: '1'}), (m:MachineType), \
               (c:FaultCause) WHERE c.name STARTS WITH '=' \
         CREATE (s)-[:HAS_CAUSE {by: '王工'}]->(c) SET s.checked = true, m.maker = '甲厂'",
    );
    let mut case = parse_first_case();
    case["machines"] = json!([{"text": "数控车床"}]);
    case["locating"] = json!([{"text": "试转"}]);
    case["causes"] = json!([]);
    let directory = &fixture.directory;
    directory.write_file("changed.jsonl", case.to_string());
    fixture.load_cases("changed.jsonl", 0);

    let target_names = fixture.server.run_query(
        "MATCH ({checked: true})-[:HAS_MACHINE|HAS_LOCATING|HAS_CAUSE]->(n) \
         RETURN n.name AS x ORDER BY x",
    );
    assert_eq!(target_names, ["=K7继电器\"粘连\"", "数控车床", "试转"]);
    let labels = ["FaultSymptom", "MachineType", "FaultLocating", "FaultCause"];
    assert_eq!(labels.map(|label| fixture.count_nodes(label)), [3, 2, 1, 2]);
}

fn check_interrupted_load_is_repeatable(fixture: &Neo4jFixture) {
    let (server, directory) = (&fixture.server, &fixture.directory);
    let cases = (0..1200).map(|index| {
        let case = json!({"symptom": format!("{index}号报警"), "causes": [{"text": "松动"}]});
        format!("{case}\n")
    });
    directory.write_file("large.jsonl", String::from_iter(cases));

    let (proxy_url, proxy) = start_disconnecting_proxy(&server.url);
    let output = fixture.run_graph(&format!("large.jsonl --neo4j {proxy_url}"), PASSWORD, 1);
    proxy.join().unwrap();
    let error = output.get_error_arguments("graph-neo4j-load-interrupted");
    assert_eq!([&error["loaded_count"], &error["case_count"]], [500, 1200]);
    assert_eq!(fixture.count_nodes("FaultSymptom"), 500);

    fixture.load_cases("large.jsonl", 0);
    let relation_count = server.run_query("MATCH ()-[r]->() RETURN count(r) AS x");
    assert_eq!(relation_count, [1200]);
    assert_eq!(fixture.count_nodes("FaultSymptom|FaultCause"), 1201);
}

fn check_label_prefix_avoids_constraint_violation(fixture: &Neo4jFixture) {
    let server = &fixture.server;
    server.run_query("CREATE CONSTRAINT FOR (n:MachineType) REQUIRE n.name IS UNIQUE");
    server.run_query("CREATE (:MachineType {name: '车床'})");
    let output = fixture.load_cases("cases.jsonl", 1);
    output.assert_error_code("graph-neo4j-constraint-violated");
    fixture.load_cases("cases.jsonl --label-prefix Our", 0);
    let labels = ["MachineType", "OurMachineType", "FaultSymptom"];
    assert_eq!(labels.map(|label| fixture.count_nodes(label)), [1, 1, 0]);
}

fn check_wrong_password_and_database_are_reported(fixture: &Neo4jFixture) {
    let arguments = format!("cases.jsonl --neo4j {}", fixture.server.url);
    let output = fixture.run_graph(&arguments, "mistyped", 1);
    let error = output.get_error_arguments("graph-neo4j-authentication-failed");
    assert_eq!(error["user"], "neo4j");
    let output = fixture.load_cases("cases.jsonl --database missing", 1);
    output.assert_error_code("graph-neo4j-database-unavailable");
    assert_eq!(fixture.count_nodes("FaultSymptom"), 0);
}

fn parse_first_case() -> Value {
    serde_json::from_str(CASES.lines().next().unwrap()).unwrap()
}

/// Starts a proxy to `server_url` that closes its one connection after [`MAX_PROXIED_BYTES`].
/// Returns its URL and its thread.
fn start_disconnecting_proxy(server_url: &str) -> (String, JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("bolt://{}", listener.local_addr().unwrap());
    let server = TcpStream::connect(server_url.trim_prefix("bolt://")).unwrap();
    let proxy = thread::spawn(move || {
        let (client, _) = listener.accept().unwrap();
        thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &server, &mut &client));
            io::copy(&mut (&client).take(MAX_PROXIED_BYTES), &mut &server).unwrap();
            server.shutdown(Shutdown::Both).unwrap();
            client.shutdown(Shutdown::Both).unwrap();
        });
    });
    (url, proxy)
}

struct Neo4jFixture {
    /// Declared first, so that the server stops before its directory is deleted.
    server: Neo4jServer,
    directory: TestDirectory,
}

impl Neo4jFixture {
    /// Runs `graph` with `arguments` against the server, and asserts the exit code.
    #[track_caller]
    fn load_cases(&self, arguments: &str, exit_code: i32) -> CommandOutput {
        let arguments = format!("{arguments} --neo4j {}", self.server.url);
        self.run_graph(&arguments, PASSWORD, exit_code)
    }

    /// Runs `graph` with `arguments`, and asserts the exit code and that `password` is not printed.
    #[track_caller]
    fn run_graph(&self, arguments: &str, password: &str, exit_code: i32) -> CommandOutput {
        let arguments = format!("graph {arguments} --json --verbose");
        let mut command = self.directory.create_command(&arguments);
        command
            .env("NEO4J_PASSWORD", password)
            .env_remove("NEO4J_USERNAME");
        let output = CommandOutput::capture_command(command, "", exit_code);
        assert!(!output.stdout.contains(password) && !output.stderr.contains(password));
        output
    }

    /// Returns every node and relation, with all its properties.
    fn dump_graph(&self) -> Vec<Value> {
        self.server.run_query(
            "MATCH (n) OPTIONAL MATCH (n)-[r]->(m) \
             RETURN [labels(n), properties(n), type(r), properties(r), m.lexsmith_id] AS x \
             ORDER BY n.lexsmith_id, labels(n), type(r), r.lexsmith_order",
        )
    }

    fn count_nodes(&self, label: &str) -> Value {
        let query = format!("MATCH (n:{label}) RETURN count(n) AS x");
        self.server.run_query(&query).remove(0)
    }

    /// Returns the id of the last transaction that changed the database.
    fn get_last_transaction_id(&self) -> Value {
        let query = "SHOW DATABASE neo4j YIELD lastCommittedTxn AS x";
        self.server.run_query(query).remove(0)
    }

    fn clear_database(&self) {
        self.server.run_query("MATCH (n) DETACH DELETE n");
    }
}
