//! `review export`, `review import` and `undo`

use lexsmith_pipeline::lexicon::{Status, Term};
use lexsmith_task::{Language, Message};
use serde_json::json;

use crate::diagnostics::{assert_has_code, find_all_arguments};
use crate::test_directory::TestDirectory;

/// Creates a lexicon in `lex` with two `auto` terms and one accepted term.
fn create_review_fixture() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\n天轮\tauto\n进行\tauto\n闸盘\taccepted\n",
    );
    directory
}

fn render_assessment(status: Status, entity_type: Option<&str>) -> String {
    let term = Term {
        entity_type: entity_type.map(str::to_owned),
        ..Term::new("天轮", status)
    };
    term.to_assessment().render(Language::English)
}

#[test]
fn export_accepts_language_limit_and_decided_terms() {
    let directory = create_review_fixture();
    for (options, expected_header, expected_row_count) in [
        ("--top 1", "\u{feff}术语,决定,", 1),
        ("--limit 1 --lang en", "\u{feff}Term,Decision,", 1),
        ("--all", "\u{feff}术语,决定,", 3),
    ] {
        directory.run_command(&format!("review export lex sheet.csv {options}"));
        let sheet = directory.read_file("sheet.csv");
        assert!(sheet.starts_with(expected_header), "{sheet}");
        assert_eq!(sheet.lines().count(), expected_row_count + 1);
    }
}

#[test]
fn import_prints_changes_and_reviewer_agreement() {
    let directory = create_review_fixture();
    directory.run_command("review export lex a.csv");
    directory.replace_in_file("a.csv", "天轮,,", "天轮,是,FLN");
    directory.replace_in_file("a.csv", "进行,", "进行,否");
    let auto = render_assessment(Status::Auto, None);
    let accepted = render_assessment(Status::Accepted, Some("FLN"));
    let rejected = render_assessment(Status::Rejected, None);
    let changes = &*format!("天轮: {auto} -> {accepted}\n进行: {auto} -> {rejected}\n");
    for (options, expected) in [("--dry-run", changes), ("", changes), ("", "")] {
        let command = format!("review import lex a.csv --reviewer 甲 --lang en {options}");
        assert_eq!(directory.run_command(&command).stdout, expected);
    }

    directory.replace_in_file("a.csv", "FLN", "FPN");
    let command = "review import lex a.csv --reviewer 乙";
    let report = directory.run_for_report(command);
    assert_eq!(report["changes"][0]["after"]["status"], "conflict");
    assert_eq!(report["conflicts"], json!(["天轮"]));
    let expected_agreements = json!([{
        "reviewers": ["乙", "甲"], "shared": 2, "same_decision": 2, "kappa": 1.0,
        "typed": 1, "same_type": 0,
    }]);
    assert_eq!(report["agreements"], expected_agreements);

    let output = directory.run_command(&format!("{command} --verbose --lang en"));
    let message = output.get_message("review-import-agreements");
    assert!(message.text.contains("乙") && message.text.contains("甲"));
    // Same decisions, shared terms, percentage, kappa, same types and typed terms.
    assert_eq!(message.extract_numbers(), [2.0, 2.0, 100.0, 1.0, 0.0, 1.0]);
}

#[test]
fn import_warns_of_blank_sheet() {
    let directory = create_review_fixture();
    directory.run_command("review export lex a.csv");
    let report = directory.run_for_report("review import lex a.csv");
    assert_has_code(&report, "review-import-blank");
}

#[test]
fn undo_hint_reverts_import_with_wrong_reviewer() {
    let directory = create_review_fixture();
    directory.run_command("review export lex a.csv");
    directory.replace_in_file("a.csv", "天轮,,", "天轮,是,FLN");
    directory.run_command("review import lex a.csv --reviewer 甲");
    directory.replace_in_file("a.csv", "天轮,是,FLN", "天轮,否,");
    let output = directory.run_command("review import lex a.csv --reviewer 甲 --verbose");
    let revisions = directory.run_command("undo lex").stdout;
    assert!(revisions.ends_with("3\t1\t甲\n"), "{revisions}");

    let hint = output.get_message("cli-undo-hint").text;
    let (_, undo_command) = hint.split_once("lexsmith ").unwrap();
    directory.run_command(undo_command);
    directory.assert_input_error(undo_command, "pipeline-revision-not-found");
    directory.run_command("review import lex a.csv --reviewer 乙");
    let terms = directory.read_file("lex/terms.tsv");
    assert!(terms.contains("天轮\tconflict"), "{terms}");

    // A vote without a type resolves the conflict, and keeps the type that nobody disputed.
    directory.run_command("review export lex b.csv --top 0 --all");
    let sheet = directory.read_file("b.csv");
    assert!(sheet.contains("闸盘") && !sheet.contains("进行"), "{sheet}");
    directory.replace_in_file("b.csv", "天轮,,", "天轮,是,");
    let command = "review import lex b.csv --reviewer 丙";
    directory.run_command(command);
    let terms = directory.read_file("lex/terms.tsv");
    assert!(terms.contains("天轮\taccepted\tFLN"), "{terms}");
    assert_eq!(directory.run_command(command).stdout, "");
}

#[test]
fn import_rejects_remarks_and_lists_as_terms() {
    let directory = create_review_fixture();
    directory.write_file(
        "a.csv",
        "术语,决定,标准词,改正为\n煤巷,是,同上,\n进行,,,删除\n皮带机、皮带,是,,\n1、2号泵,是,,\n",
    );
    let error = directory.assert_input_error("review import lex a.csv", "review-invalid-rows");
    let rows = find_all_arguments(&error, "review-invalid-row");
    let line_numbers: Vec<_> = rows.iter().map(|row| &row["line"]).collect();
    assert_eq!(line_numbers, [2, 3, 4]);
}

#[test]
fn import_reports_displaced_terms_and_mutual_aliases() {
    let directory = create_review_fixture();
    directory.run_command("review export lex a.csv");
    // Swap the two terms, but not their ids.
    directory.replace_in_file("a.csv", "天轮,,", "PLACEHOLDER");
    directory.replace_in_file("a.csv", "进行,,", "天轮,是,");
    directory.replace_in_file("a.csv", "PLACEHOLDER", "进行,,");
    directory.write_file("b.csv", "术语,决定,标准词\n猴车,是,架空乘人装置\n");
    directory.write_file("c.csv", "术语,决定,标准词\n架空乘人装置,是,猴车\n");
    let report = directory.run_for_report("review import lex a.csv b.csv c.csv");
    assert_eq!(report["displaced"], json!(["天轮"]));
    assert_eq!(report["mutual_aliases"], json!([["架空乘人装置", "猴车"]]));
}
