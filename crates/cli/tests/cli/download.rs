//! Download of a pretrained model from a mock Hugging Face Hub.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::{env, fs, thread};

use crate::command_output::CommandOutput;
use crate::fixture::create_training_fixture;

const WEIGHTS_FILE_NAME: &str = "model.safetensors";

/// A loopback server for the repository `tiny/bert`. It runs until the test process exits.
struct MockHub {
    endpoint: String,
    requested_names: Receiver<String>,
}

impl MockHub {
    /// Serves the files in `directory`. Of the weights, it sends only the share `weights_ratio`.
    fn start_server(directory: PathBuf, weights_ratio: f64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requested_names) = mpsc::channel();
        thread::spawn(move || {
            for stream in listener.incoming().map(Result::unwrap) {
                let name = read_requested_name(&stream);
                let path = directory.join(&name);
                sender.send(name).unwrap();
                write_response(stream, &path, weights_ratio);
            }
        });
        Self {
            endpoint,
            requested_names,
        }
    }

    /// Returns the names of the files that were requested since the previous call.
    fn take_requested_names(&self) -> Vec<String> {
        self.requested_names.try_iter().collect()
    }
}

fn read_requested_name(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let name = head[0].strip_circumfix("GET /tiny/bert/resolve/main/", " HTTP/1.1");
    name.unwrap().to_owned()
}

fn write_response(mut stream: TcpStream, path: &Path, weights_ratio: f64) {
    let (status, mut body) = match fs::read(path) {
        Ok(body) => ("200 OK", body),
        Err(_) => ("404 Not Found", Vec::new()),
    };
    let length = body.len();
    if path.ends_with(WEIGHTS_FILE_NAME) {
        body.truncate((length as f64 * weights_ratio) as usize);
    }
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    stream
        .write_all(&[head.as_bytes(), &body].concat())
        .unwrap();
}

#[test]
fn train_discards_truncated_download_and_caches_complete_one() {
    let directory = create_training_fixture();
    let train_with_hub = |hub: &MockHub, exit_code| {
        let mut command = directory
            .create_command("train --train labels.jsonl --bert tiny/bert --epochs 1 --out model");
        // Clearing the environment removes any proxy. Windows needs SYSTEMROOT to open a socket.
        command
            .arg("--json")
            .env_clear()
            .envs(env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)))
            .env("HF_HOME", directory.resolve_path("cache"))
            .env("HF_ENDPOINT", &hub.endpoint);
        CommandOutput::capture_command(command, "", exit_code)
    };
    let truncating_hub = MockHub::start_server(directory.resolve_path("bert"), 0.5);
    let error = train_with_hub(&truncating_hub, 1).get_error_arguments("tagger-download");
    assert_eq!(error["model"], "tiny/bert");

    let hub = MockHub::start_server(directory.resolve_path("bert"), 1.0);
    train_with_hub(&hub, 0);
    assert_eq!(hub.take_requested_names(), [WEIGHTS_FILE_NAME]);
    train_with_hub(&hub, 0);
    assert!(hub.take_requested_names().is_empty());
}
