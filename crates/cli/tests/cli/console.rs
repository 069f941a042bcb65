//! The global output options: `--json`, `--quiet` and `--verbose`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use lexsmith_task::{Language, look_up_message};
use serde_json::{Value, json};

use crate::diagnostics::get_arguments;
use crate::fixture::{CASEBOOK, CASES, create_lexicon_fixture, create_training_fixture};
use crate::test_directory::TestDirectory;

/// What `--json` prints for a command.
#[derive(Clone, Copy)]
enum JsonOutput {
    /// A report with this key, on standard output.
    Report(&'static str),
    /// The same data as without `--json`, and a report with this key on standard error.
    StreamReport(&'static str),
    /// One object with this key for each result, as JSON Lines.
    Lines(&'static str),
    /// An array of objects with this key.
    Array(&'static str),
    /// The same output as without `--json`, because the command has no report.
    Unchanged,
}

use JsonOutput::{Array, Lines, Report, StreamReport, Unchanged};

/// Every command, in an order in which each has its inputs.
#[rustfmt::skip]
const JSON_COMMANDS: [(&str, JsonOutput); 26] = [
    ("init lex --corpus log.txt", Report("directory")),
    ("mine lex", Report("candidates")),
    ("mine lex --explain 轴承", Report("rank")),
    ("add lex words.txt", Report("added")),
    ("undo lex", Report("revisions")),
    ("undo lex 1", Report("undone")),
    ("review export lex sheet.csv", Report("rows")),
    ("review import lex sheet.csv", Report("changes")),
    ("embed lex --epochs 2", Report("training")),
    ("compile lex", Report("terms")),
    ("run lex", Report("mine")),
    ("match lex log.txt", StreamReport("records")),
    ("segment lex log.txt", StreamReport("records")),
    ("similar lex 主轴", Lines("word")),
    ("export lex --format ik", StreamReport("entry_count")),
    ("export lex --out a.tbx", Report("entry_count")),
    ("info lex", Report("coverage")),
    ("diff lex lex", Report("added")),
    ("train --train labels.jsonl --bert bert --epochs 1 --out model", Report("all")),
    ("tag model log.txt", StreamReport("records")),
    ("eval model labels.jsonl", Report("all")),
    ("compare --train labels.jsonl --test labels.jsonl --bert bert --models bert --out out --dry-run", Report("estimated_seconds")),
    ("compare --train labels.jsonl --test labels.jsonl --lexicon lex --models lexicon --out out", Array("f1")),
    ("cases book.txt", StreamReport("cases")),
    ("graph cases.jsonl --out graph", Report("nodes")),
    ("completions bash", Unchanged),
];

#[track_caller]
fn assert_is_report(report: &Value, key: &str) {
    assert!(
        report.get(key).is_some() && report["warnings"].is_array(),
        "expected the keys {key} and warnings: {report}"
    );
}

/// Creates a lexicon, and a word list `words.md` with one term and 12 headings that `add` skips.
fn create_word_list_fixture() -> TestDirectory {
    let directory = create_lexicon_fixture();
    let headings = (1..=12).map(|number| format!("# 第{number}章\n"));
    directory.write_file("words.md", String::from_iter(headings) + "- 罐耳\n");
    directory
}

#[test]
fn json_option_prints_valid_json_for_every_command() {
    let directory = create_training_fixture();
    directory.write_file("log.txt", "检查发现主轴断裂，更换轴承。\n".repeat(8));
    directory.write_file("words.txt", "罐耳\n");
    directory.write_file("book.txt", CASEBOOK);
    directory.write_file("cases.jsonl", CASES);
    for (arguments, expected) in JSON_COMMANDS {
        let output = directory.run_command(&format!("{arguments} --json"));
        match expected {
            Report(key) => {
                assert_eq!(output.stdout.lines().count(), 1, "{arguments}");
                assert_is_report(&output.parse_stdout(), key);
            }
            StreamReport(key) => assert_is_report(&output.parse_stderr_json(), key),
            Lines(key) => assert!(output.parse_stdout_lines()[1].get(key).is_some()),
            Array(key) => assert!(output.parse_stdout()[0].get(key).is_some()),
            Unchanged => {}
        }
        if let StreamReport(_) | Unchanged = expected {
            assert!(!output.stdout.is_empty(), "{arguments}");
            assert_eq!(output.stdout, directory.run_command(arguments).stdout);
        }
    }
}

#[test]
fn json_command_table_includes_every_command() {
    let error = TestDirectory::new().assert_usage_error("", "cli-usage-missing-command");
    let commands = error["commands"].as_array().unwrap().iter();
    let expected: BTreeSet<_> = commands.map(|name| name.as_str().unwrap()).collect();
    let tested_commands = JSON_COMMANDS.map(|(arguments, _)| arguments.split(' ').next().unwrap());
    let actual = BTreeSet::from_iter(tested_commands.into_iter().chain(["help"]));
    assert_eq!(actual, expected);
}

#[test]
fn json_option_prints_urls_of_review_server() {
    let directory = create_lexicon_fixture();
    let mut server = directory
        .create_command("review serve lex --port 0 --no-open --json --quiet")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first_line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    server.wait().unwrap();

    let report: Value = serde_json::from_str(&first_line.unwrap().unwrap()).unwrap();
    assert_is_report(&report, "urls");
    assert!(report["urls"][0].as_str().unwrap().starts_with("http://"));
}

#[test]
fn json_option_prints_error_as_only_line_of_stderr() {
    let directory = TestDirectory::new();
    for (arguments, exit_code, expected_code) in [
        ("--json mine missing", 1, "pipeline-not-a-lexicon-directory"),
        ("--json mine", 2, "cli-usage-missing-arguments"),
    ] {
        let output = directory.run_with_exit_code(arguments, exit_code);
        assert_eq!(output.stdout, "");
        assert_eq!(output.stderr.lines().count(), 1);
        let error = &output.parse_stderr_json()["error"];
        let keys: BTreeSet<_> = error.as_object().unwrap().keys().collect();
        assert_eq!(json!(keys), json!(["arguments", "code", "message"]));
        assert_eq!(error["code"], expected_code);
    }
}

#[test]
fn quiet_option_hides_status_messages_but_not_data() {
    let directory = create_lexicon_fixture();
    let default_output = directory.run_command("export lex --format ik");
    let quiet_output = directory.run_command("export lex --format ik --quiet");
    assert!(!default_output.stderr.is_empty());
    assert_eq!(quiet_output.stderr, "");
    assert_eq!(quiet_output.stdout, default_output.stdout);
}

#[test]
fn quiet_option_keeps_warnings_and_errors() {
    let directory = create_word_list_fixture();
    for (arguments, exit_code, prefix_code) in [
        ("add lex words.md", 0, "cli-warning-prefix"),
        ("add lex missing.md", 1, "cli-error-prefix"),
    ] {
        let output = directory.run_with_exit_code(&format!("-q --lang en {arguments}"), exit_code);
        let prefix = look_up_message(prefix_code, Language::English).unwrap();
        // The items of a message are indented.
        let first_lines = output.stderr.lines().filter(|line| !line.starts_with(' '));
        let has_prefix: Vec<_> = first_lines.map(|line| line.starts_with(&prefix)).collect();
        assert_eq!(has_prefix, [true], "{}", output.stderr);
    }
}

#[test]
fn verbose_option_prints_codes_and_all_items() {
    let directory = create_word_list_fixture();
    let default_output = directory.run_command("add lex words.md --dry-run --json");
    assert!(default_output.parse_messages().is_empty());
    assert_eq!(default_output.stderr.matches("# 第").count(), 10);
    let report = default_output.parse_stdout();
    let lines = &get_arguments(&report, "termbase-import-skipped-lines")["lines"];
    assert_eq!(lines.as_array().unwrap().len(), 12);

    let verbose_output = directory.run_command("add lex words.md --verbose");
    assert_eq!(verbose_output.stderr.matches("# 第").count(), 12);
    let messages = verbose_output.parse_messages().into_iter();
    assert_eq!(
        Vec::from_iter(messages.map(|message| message.code)),
        [
            "termbase-import-file-read",
            "termbase-import-skipped-lines",
            "pipeline-add-finished",
            "cli-undo-hint",
        ]
    );
}

#[test]
fn verbose_option_adds_debug_messages() {
    let directory = create_lexicon_fixture();
    assert_eq!(directory.run_command("info lex").stderr, "");
    directory
        .run_command("info lex -v")
        .assert_message_contains("pipeline-corpus-opened", "log.txt");
}
