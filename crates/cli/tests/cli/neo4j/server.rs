//! Runs a Neo4j server and its command-line tools from the jars that `tests/neo4j/pom.xml` fetches.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;
use tokio::runtime::Runtime;

pub const PASSWORD: &str = "only-for-tests";
const USERNAME: &str = "neo4j";
const BASE_CONFIG: &str = include_str!("../../../../../tests/neo4j/neo4j.conf");

/// The home directory of a server that has not been started.
pub struct Neo4jHome {
    directory: PathBuf,
    url: String,
}

/// A running server, which is killed on drop.
pub struct Neo4jServer {
    pub url: String,
    driver: neo4rs::Graph,
    runtime: Runtime,
    _process: ChildGuard,
}

/// Kills the child process on drop.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

impl Neo4jHome {
    /// Configures a server in `directory`, with a free loopback port and [`PASSWORD`].
    pub fn new(directory: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let home = Self {
            directory,
            url: format!("bolt://{address}"),
        };
        let config = format!("{BASE_CONFIG}server.bolt.listen_address={address}\n");
        fs::create_dir_all(home.get_config_directory()).unwrap();
        fs::write(home.get_config_directory().join("neo4j.conf"), config).unwrap();
        home.run_admin_tool(&["dbms", "set-initial-password", PASSWORD]);
        home
    }

    /// Runs `neo4j-admin` with `arguments`, and asserts that it succeeds.
    pub fn run_admin_tool(&self, arguments: &[&str]) {
        create_java_command("server", "org.neo4j.cli.AdminTool")
            .args(arguments)
            .env("NEO4J_HOME", &self.directory)
            .env("NEO4J_CONF", self.get_config_directory())
            .current_dir(&self.directory)
            .assert()
            .success();
    }

    /// Starts the server, and waits until it accepts connections.
    pub fn start_server(self) -> Neo4jServer {
        let mut command = create_java_command("server", "org.neo4j.server.Neo4jCommunity");
        command.arg("--home-dir").arg(&self.directory);
        command.arg("--config-dir").arg(self.get_config_directory());
        command.arg("--console-mode").stdout(Stdio::piped());
        let mut process = ChildGuard(command.spawn().unwrap());
        let has_started = BufReader::new(process.0.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap)
            .inspect(|line| println!("{line}"))
            .any(|line| line.ends_with("Started."));
        assert!(has_started, "Neo4j exited before it logged `Started.`");

        let runtime = Runtime::new().unwrap();
        let connection = neo4rs::Graph::new(&self.url, USERNAME, PASSWORD);
        Neo4jServer {
            driver: runtime.block_on(connection).unwrap(),
            url: self.url,
            runtime,
            _process: process,
        }
    }

    fn get_config_directory(&self) -> PathBuf {
        self.directory.join("conf")
    }
}

impl Neo4jServer {
    /// Runs the file at `script_path` through `cypher-shell`, and asserts that it succeeds.
    pub fn run_script(&self, script_path: &Path) {
        create_java_command("shell", "org.neo4j.shell.Main")
            .args(["--address", &self.url, "--username", USERNAME, "--file"])
            .arg(script_path)
            .env("NEO4J_PASSWORD", PASSWORD)
            .assert()
            .success();
    }

    /// Executes `statement`, and returns the column `x` of its result.
    pub fn run_query(&self, statement: &str) -> Vec<Value> {
        self.runtime.block_on(async {
            let mut rows = self.driver.execute(statement.into()).await.unwrap();
            let mut values = Vec::new();
            while let Some(row) = rows.next().await.unwrap() {
                values.push(row.get("x").unwrap());
            }
            values
        })
    }
}

/// Returns a command that runs `main_class` with the jars of `maven_module` as its class path.
fn create_java_command(maven_module: &str, main_class: &str) -> Command {
    let jar_directory = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../target/neo4j")
        .join(maven_module);
    assert!(
        jar_directory.is_dir(),
        "{} does not exist; run `mvn --file tests/neo4j/pom.xml`",
        jar_directory.display()
    );
    let mut command = Command::new("java");
    // The processes are too short-lived to benefit from the optimizing JIT compiler.
    command.arg("-XX:TieredStopAtLevel=1");
    // The importer accesses direct byte buffers by reflection.
    command.arg("--add-opens=java.base/java.nio=ALL-UNNAMED");
    // JNA loads a native library.
    command.arg("--enable-native-access=ALL-UNNAMED");
    command.arg("--class-path").arg(jar_directory.join("*"));
    command.arg(main_class);
    command
}
