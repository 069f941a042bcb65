//! A temporary working directory for the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::command_output::CommandOutput;

/// A directory that is deleted on drop. Each `name` is a path relative to it, and each `arguments`
/// is a command line that is split at whitespace.
pub struct TestDirectory(TempDir);

/// Resolves `path` against the root of the repository.
pub fn resolve_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Reads every file below `root`, keyed by its path relative to `root`.
pub fn read_file_tree(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut pending_directories) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(directory) = pending_directories.pop() {
        for entry in directory.read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                pending_directories.push(path);
            } else {
                let content = fs::read(&path).unwrap();
                files.insert(path.strip_prefix(root).unwrap().to_owned(), content);
            }
        }
    }
    files
}

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn resolve_path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn has_path(&self, name: &str) -> bool {
        self.resolve_path(name).exists()
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.resolve_path(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.resolve_path(name)).unwrap()
    }

    /// Writes the file `name`, and creates its parent directories.
    pub fn write_file(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.resolve_path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Replaces every occurrence of `pattern` in the file `name`, and asserts that there is one.
    #[track_caller]
    pub fn replace_in_file(&self, name: &str, pattern: &str, replacement: &str) {
        let content = self.read_file(name);
        assert!(content.contains(pattern), "{name} lacks {pattern:?}");
        self.write_file(name, content.replace(pattern, replacement));
    }

    /// Copies the repository's file or directory at `source` to `name`.
    pub fn copy_from_repository(&self, source: &str, name: &str) {
        let source = resolve_repository_path(source);
        if source.is_dir() {
            for (path, content) in read_file_tree(&source) {
                self.write_file(Path::new(name).join(path), content);
            }
        } else {
            self.write_file(name, fs::read(source).unwrap());
        }
    }

    /// Creates a command that runs in this directory, in the C locale.
    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lexsmith"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("LANGUAGE")
            .env_remove("LC_ALL")
            .env_remove("LC_MESSAGES")
            .env("LANG", "C")
            // With no endpoint and an empty cache, an unintended download fails without a request.
            .env("HF_ENDPOINT", "")
            .env("HF_HOME", self.resolve_path("huggingface"));
        command
    }

    /// Runs a command, and asserts that it succeeds.
    #[track_caller]
    pub fn run_command(&self, arguments: &str) -> CommandOutput {
        self.run_with_input(arguments, "")
    }

    /// Runs a command with `input` on standard input, and asserts that it succeeds.
    #[track_caller]
    pub fn run_with_input(&self, arguments: &str, input: &str) -> CommandOutput {
        CommandOutput::capture_command(self.create_command(arguments), input, 0)
    }

    /// Runs a command, and asserts that it exits with `exit_code`.
    #[track_caller]
    pub fn run_with_exit_code(&self, arguments: &str, exit_code: i32) -> CommandOutput {
        CommandOutput::capture_command(self.create_command(arguments), "", exit_code)
    }

    /// Runs a command with `--json`, and returns the report on standard output.
    #[track_caller]
    pub fn run_for_report(&self, arguments: &str) -> Value {
        self.run_command(&format!("{arguments} --json"))
            .parse_stdout()
    }

    /// Asserts that a command exits with 1, and that its error has or nests `code`. Returns the
    /// arguments of the diagnostic with that code.
    #[track_caller]
    pub fn assert_input_error(&self, arguments: &str, code: &str) -> Value {
        self.run_with_exit_code(&format!("{arguments} --json"), 1)
            .get_error_arguments(code)
    }

    /// Like [`assert_input_error`](Self::assert_input_error), for the exit code 2.
    #[track_caller]
    pub fn assert_usage_error(&self, arguments: &str, code: &str) -> Value {
        self.run_with_exit_code(&format!("{arguments} --json"), 2)
            .get_error_arguments(code)
    }

    /// Executes `run lex`, and returns the stages that it does not skip.
    #[track_caller]
    pub fn run_stale_stages(&self) -> Vec<&'static str> {
        let report = self.run_for_report("run lex");
        let stages = ["mine", "embed", "compile", "train"].into_iter();
        stages.filter(|stage| report[stage].is_object()).collect()
    }
}
