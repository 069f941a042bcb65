//! `cases`

use serde_json::{Value, json};

use crate::diagnostics::get_arguments;
use crate::fixture::CASEBOOK;
use crate::test_directory::TestDirectory;

#[test]
fn cases_uses_built_in_lexicon_by_default() {
    let output = TestDirectory::new().run_with_input("cases", CASEBOOK);
    let case = output.parse_stdout();
    assert_eq!(case["systems"][0]["canonical"], "FANUC 0TD");
    assert_eq!(case["measure"], "更换皮带");
}

#[test]
fn cases_reports_unassigned_text_and_excludes_its_own_outputs() {
    let directory = TestDirectory::new();
    directory.write_file("books/a.txt", CASEBOOK.replace('\n', "\r\n"));
    let output = directory.run_command("cases books --leftovers books/unassigned.jsonl --json");
    let report = output.parse_stderr_json();
    let excerpt = get_arguments(&report, "pipeline-cases-excerpt");
    assert_eq!(excerpt["line"], 1);
    assert_eq!(excerpt["text"], "第1章 主轴");
    let unassigned_text: Value =
        serde_json::from_slice(&directory.read_bytes("books/unassigned.jsonl")).unwrap();
    assert_eq!(unassigned_text["text"], "第1章 主轴");

    let cases = directory.run_command("cases books/a.txt").stdout;
    directory.write_file("books/cases.jsonl", &cases);
    assert_eq!(directory.run_command("cases books").stdout, cases);
}

#[test]
fn cases_does_not_overwrite_casebook() {
    let directory = TestDirectory::new();
    directory.write_file("a.txt", CASEBOOK);
    directory.assert_input_error(
        "cases a.txt --leftovers ./a.txt",
        "pipeline-protected-unrelated-file",
    );
    assert_eq!(directory.read_file("a.txt"), CASEBOOK);
}

#[test]
fn cases_accepts_custom_lexicon_and_cues() {
    let directory = TestDirectory::new();
    directory.write_file("a.txt", CASEBOOK);
    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\ttype\n天轮\taccepted\t零件\n",
    );
    let output = directory.run_command("cases a.txt --lexicon lex --json");
    let report = output.parse_stderr_json();
    let lists = &get_arguments(&report, "pipeline-cases-unmatched-type-lists")["lists"];
    assert!(
        lists
            .as_array()
            .unwrap()
            .contains(&json!("[type.position]"))
    );

    let default_cues = directory.run_command("cases --print-cues").stdout;
    directory.write_file("cues.txt", default_cues);
    directory.replace_in_file("cues.txt", "PART FLN", "零件");
    let output = directory.run_command("cases a.txt --lexicon lex --cues cues.txt");
    let positions = &output.parse_stdout()["positions"];
    assert_eq!(positions.as_array().unwrap().len(), 1);
    assert_eq!(positions[0]["text"], "天轮");
}

#[test]
fn print_cues_accepts_only_global_options() {
    let directory = TestDirectory::new();
    let output = directory.run_command("cases --print-cues --lang zh --json --quiet --threads 1");
    assert_eq!(output.stdout, lexsmith_pipeline::cases::DEFAULT_CUES);
    for arguments in ["a.txt", "--cues a.txt", "--encoding gbk", "--precision f32"] {
        directory.assert_usage_error(
            &format!("cases --print-cues {arguments}"),
            "cli-usage-conflicting-arguments",
        );
    }
}

#[test]
fn cases_fails_if_input_has_no_case() {
    let directory = TestDirectory::new();
    directory.write_file("a.txt", "今天天气很好。");
    directory.assert_input_error("cases a.txt", "pipeline-no-cases");
}
