//! `add`

use serde_json::json;

use crate::diagnostics::{assert_path_ends_with, get_arguments};
use crate::fixture::{TERMS, create_lexicon_fixture};

#[test]
fn add_dry_run_reports_changes_and_writes_nothing() {
    let directory = create_lexicon_fixture();
    directory.write_file("words.md", "# 部件\n- 罐耳\n- 进行\n");
    let output = directory.run_command("add lex words.md --dry-run --json --verbose");
    output.assert_has_message("pipeline-add-dry-run-finished");
    let report = output.parse_stdout();
    assert_eq!(report["added"], 1);
    assert_eq!(report["revision"], json!(null));
    assert_eq!(
        get_arguments(&report, "termbase-import-skipped-lines")["lines"],
        json!(["# 部件"])
    );
    let overruled = get_arguments(&report, "pipeline-add-overruled-term");
    assert_eq!(overruled["term"], "进行");
    assert_eq!(
        ["current", "proposed"].map(|key| &overruled[key]["arguments"]["status"]["code"]),
        ["lexicon-status-rejected", "lexicon-status-accepted"]
    );
    assert_eq!(directory.read_file("lex/terms.tsv"), TERMS);
}

#[test]
fn add_as_list_keeps_trailing_number_in_term() {
    let directory = create_lexicon_fixture();
    directory.write_file("codes.txt", "报警 401\n");
    directory.run_command("add lex codes.txt --as list");
    let terms = directory.read_file("lex/terms.tsv");
    assert!(terms.contains("报警 401\taccepted"), "{terms}");
}

#[test]
fn add_imports_aliases_and_warns_of_ignored_columns() {
    let directory = create_lexicon_fixture();
    directory.write_file(
        "glossary.csv",
        "术语,俗称,产地\n刮板输送机,刮板机、链板机/溜子,西安\n罐笼,无,\n",
    );
    directory.write_file("words.dict", "台中 0\n滚筒 30 n\n");
    let report = directory.run_for_report("add lex glossary.csv words.dict");
    assert_eq!(
        get_arguments(&report, "termbase-import-ignored-columns")["headings"],
        json!(["产地"])
    );
    let terms = directory.read_file("lex/terms.tsv");
    assert!(terms.contains("溜子\taccepted\t\t刮板输送机") && terms.contains("滚筒"));
    assert!(!terms.contains("无") && !terms.contains("台中"));
}

#[test]
fn add_rejects_completed_review_sheet() {
    let directory = create_lexicon_fixture();
    directory.run_command("review export lex sheet.csv");
    directory.replace_in_file("sheet.csv", "闸盘偏摆,,", "闸盘偏摆,是,");
    directory.assert_input_error("add lex sheet.csv", "termbase-word-list-review-sheet");
}

#[test]
fn add_imports_nothing_if_any_file_is_missing() {
    let directory = create_lexicon_fixture();
    directory.write_file("words.txt", "罐耳\n");
    let error = directory.assert_input_error("add lex words.txt missing.txt", "corpus-read");
    assert_path_ends_with(&error, "missing.txt");
    assert_eq!(directory.read_file("lex/terms.tsv"), TERMS);
}
