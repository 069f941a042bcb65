//! Invalid arguments, exit codes and shell completions.

use std::io;

use serde_json::json;

use crate::fixture::create_lexicon_fixture;
use crate::test_directory::TestDirectory;

#[test]
fn invalid_input_exits_with_1_and_invalid_usage_with_2() {
    let directory = create_lexicon_fixture();
    for (arguments, exit_code) in [
        ("info missing", 1),
        ("undo lex 99", 1),
        ("", 2),
        ("review", 2),
        ("info", 2),
        ("info lex --unknown", 2),
        // These two are detected after parsing.
        ("embed lex --window 0", 2),
        ("embed lex --lockf 0", 2),
    ] {
        let output = directory.run_with_exit_code(arguments, exit_code);
        assert!(output.stdout.is_empty() && !output.stderr.is_empty());
    }
    // The same value is invalid input when it is in a file.
    directory.write_file("lex/lexicon.toml", "[embed]\nwindow = 0");
    directory.assert_input_error("embed lex", "task-out-of-range");
}

#[test]
fn help_and_version_exit_with_0() {
    let directory = TestDirectory::new();
    for arguments in ["--help", "--version", "help mine", "review export -h"] {
        let output = directory.run_command(arguments);
        assert!(!output.stdout.is_empty() && output.stderr.is_empty());
    }
}

#[test]
fn closed_stdout_exits_with_0() {
    let directory = create_lexicon_fixture();
    for arguments in [
        "match lex log.txt",
        "export lex --format ik",
        "info lex",
        "completions bash",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = directory.create_command(arguments);
        let output = command.arg("--quiet").stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}: {output:?}"
        );
    }
}

#[test]
fn usage_errors_have_code_and_arguments() {
    let directory = TestDirectory::new();
    for (arguments, expected_code, expected_arguments) in [
        (
            "minee",
            "cli-usage-unknown-command",
            json!({"command": "minee", "suggestions": ["mine"]}),
        ),
        (
            "mine lex --metod tfidf",
            "cli-usage-unknown-argument",
            json!({"argument": "--metod", "suggestions": ["--method"]}),
        ),
        (
            "mine",
            "cli-usage-missing-arguments",
            json!({"arguments": ["<DIR>"]}),
        ),
        (
            "review",
            "cli-usage-missing-command",
            json!({"commands": ["export", "import", "serve", "help"]}),
        ),
        (
            "init --example",
            "cli-usage-missing-value",
            json!({"argument": "--example <NAME>", "possible_values": ["hoist", "cnc"]}),
        ),
        (
            "init --example crane",
            "cli-usage-unknown-value",
            json!({"argument": "--example <NAME>", "value": "crane", "possible_values": ["hoist", "cnc"]}),
        ),
        (
            "run lex --retrain=1",
            "cli-usage-unexpected-value",
            json!({"argument": "--retrain", "value": "1"}),
        ),
        (
            "run lex --retrain --retrain",
            "cli-usage-repeated-argument",
            json!({"argument": "--retrain"}),
        ),
        (
            "run lex --quiet --verbose",
            "cli-usage-conflicting-arguments",
            json!({"argument": "--quiet", "others": ["--verbose"]}),
        ),
        ("undo lex x", "cli-usage-expected-integer", json!({})),
        (
            "run lex --threads 0",
            "cli-usage-expected-positive-integer",
            json!({}),
        ),
        (
            "embed lex --alpha x",
            "cli-usage-expected-number",
            json!({}),
        ),
        (
            "info lex --encoding x",
            "corpus-unknown-encoding",
            json!({"label": "x"}),
        ),
    ] {
        let error = directory.assert_usage_error(arguments, expected_code);
        assert_eq!(error, expected_arguments, "{arguments}");
    }
}

#[test]
fn errors_identify_argument_of_wrong_kind() {
    let directory = create_lexicon_fixture();
    directory.copy_from_repository("tests/formats/model-v1/bert", "model");
    directory.run_command("export lex --out a.xlsx");
    directory.run_command("compile lex");
    for (arguments, expected_code) in [
        ("add log.txt lex", "pipeline-expected-lexicon-directory"),
        ("match lex/build", "pipeline-expected-compiled-lexicon-path"),
        ("match lex lex", "corpus-unexpected-directory"),
        ("match lex 闸盘偏摆", "pipeline-input-not-found"),
        ("eval model a.xlsx", "corpus-decode-office-file"),
        ("graph a.xlsx --out graph", "graph-no-cases"),
    ] {
        directory.assert_input_error(arguments, expected_code);
    }
}

#[test]
fn completions_include_options_of_subcommands() {
    let script = TestDirectory::new().run_command("completions bash").stdout;
    assert!(script.contains("--lexicon-by") && script.contains("--example"));
}
