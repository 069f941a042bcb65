//! The output of a finished command, parsed as JSON or as `--verbose` messages.

use std::process::Command;

use lexsmith_task::{Language, look_up_message};
use serde_json::Value;

use crate::diagnostics::get_arguments;

pub struct CommandOutput {
    pub stdout: String,
    pub stderr: String,
}

/// A message that `--verbose` printed as `[code] text`.
pub struct VerboseMessage {
    pub code: String,
    /// The rendered message, with all its lines.
    pub text: String,
}

impl CommandOutput {
    /// Runs `command` with `input` on standard input, and asserts that it exits with `exit_code`.
    #[track_caller]
    pub fn capture_command(command: Command, input: &str, exit_code: i32) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let assertion = command.write_stdin(input).assert().code(exit_code);
        let output = assertion.get_output();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8(bytes.clone()).unwrap());
        Self { stdout, stderr }
    }

    /// Parses standard output as one JSON value.
    #[track_caller]
    pub fn parse_stdout(&self) -> Value {
        parse_json(&self.stdout)
    }

    /// Parses standard output as JSON Lines.
    #[track_caller]
    pub fn parse_stdout_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(parse_json).collect()
    }

    /// Parses the last line of standard error, where `--json` puts an error, and the report of a
    /// command that streams data to standard output.
    #[track_caller]
    pub fn parse_stderr_json(&self) -> Value {
        parse_json(self.stderr.lines().last().unwrap_or_default())
    }

    /// Returns the arguments of the diagnostic with `code` in the `--json` error.
    #[track_caller]
    pub fn get_error_arguments(&self, code: &str) -> Value {
        get_arguments(&self.parse_stderr_json()["error"], code).clone()
    }

    /// Asserts that the `--json` error has or nests `code`.
    #[track_caller]
    pub fn assert_error_code(&self, code: &str) {
        self.get_error_arguments(code);
    }

    /// Parses standard error as the messages of `--verbose`.
    pub fn parse_messages(&self) -> Vec<VerboseMessage> {
        let mut messages = Vec::new();
        for line in self.stderr.lines() {
            if let Some(message) = VerboseMessage::parse_first_line(line) {
                messages.push(message);
            } else if let Some(message) = messages.last_mut() {
                message.text.extend(["\n", line]);
            }
        }
        messages
    }

    /// Returns the number of `--verbose` messages with `code`.
    pub fn count_messages(&self, code: &str) -> usize {
        let messages = self.parse_messages().into_iter();
        messages.filter(|message| message.code == code).count()
    }

    /// Returns the first `--verbose` message with `code`, and asserts that there is one.
    #[track_caller]
    pub fn get_message(&self, code: &str) -> VerboseMessage {
        let mut messages = self.parse_messages().into_iter();
        let Some(message) = messages.find(|message| message.code == code) else {
            panic!("no message has the code {code}:\n{}", self.stderr);
        };
        message
    }

    /// Asserts that `--verbose` printed a message with `code`.
    #[track_caller]
    pub fn assert_has_message(&self, code: &str) {
        self.get_message(code);
    }

    /// Asserts that `--verbose` printed a message with `code` that quotes `value`.
    #[track_caller]
    pub fn assert_message_contains(&self, code: &str, value: &str) {
        let text = self.get_message(code).text;
        assert!(text.contains(value), "{code} lacks {value:?}: {text}");
    }
}

impl VerboseMessage {
    /// Returns the numbers in the text, in order.
    pub fn extract_numbers(&self) -> Vec<f64> {
        extract_numbers(&self.text)
    }

    fn parse_first_line(line: &str) -> Option<Self> {
        let (prefix, suffix) = line.split_once('[')?;
        let (code, text) = suffix.split_once("] ")?;
        (prefix.is_empty() || is_severity_prefix(prefix)).then(|| Self {
            code: code.to_owned(),
            text: text.to_owned(),
        })
    }
}

/// Returns the unsigned decimal numbers in `text`, in order.
pub fn extract_numbers(text: &str) -> Vec<f64> {
    text.split(|character: char| !character.is_ascii_digit() && character != '.')
        .filter_map(|token| token.trim_matches('.').parse().ok())
        .collect()
}

fn is_severity_prefix(text: &str) -> bool {
    Language::ALL.into_iter().any(|language| {
        ["cli-warning-prefix", "cli-error-prefix"]
            .iter()
            .any(|code| look_up_message(code, language).unwrap() == text)
    })
}

#[track_caller]
fn parse_json(text: &str) -> Value {
    match serde_json::from_str(text) {
        Ok(value) => value,
        Err(error) => panic!("invalid JSON ({error}): {text}"),
    }
}
