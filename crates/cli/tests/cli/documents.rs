//! Word, PDF, HTML and table inputs of the commands that read text.

use serde_json::json;

use crate::diagnostics::{assert_path_ends_with, get_arguments};
use crate::test_directory::TestDirectory;

/// Creates sample documents in `资料`, and a lexicon in `lex`.
fn create_document_fixture() -> TestDirectory {
    let directory = TestDirectory::new();
    for name in ["manual.docx", "manual.pdf", "scanned.pdf", "log.xlsx"] {
        let source = format!("crates/corpus/tests/samples/{name}");
        directory.copy_from_repository(&source, &format!("资料/{name}"));
    }
    directory.write_file("lex/terms.tsv", "term\tstatus\n骨架油封\taccepted\n");
    directory
}

#[test]
fn match_and_segment_give_same_output_for_word_and_pdf() {
    let directory = create_document_fixture();
    for command in ["match", "segment"] {
        let [word_output, pdf_output] = ["docx", "pdf"].map(|extension| {
            let arguments = format!("{command} lex 资料/manual.{extension}");
            directory.run_command(&arguments).stdout
        });
        assert!(word_output.contains("骨架油封"));
        assert_eq!(pdf_output, word_output);
    }
}

#[test]
fn match_reads_selected_column_with_row_and_sheet() {
    let output = create_document_fixture().run_command("match lex 资料/log.xlsx --column 处理措施");
    let records = output.stdout;
    assert!(records.starts_with(r#"{"text":"更换骨架油封","entities":[{"start_offset":2"#));
    assert!(
        records.ends_with("\"row\":4,\"sheet\":\"log\"}\n"),
        "{records}"
    );
}

#[test]
fn match_rejects_scanned_pdf() {
    create_document_fixture()
        .assert_input_error("match lex 资料/scanned.pdf", "corpus-extraction-scanned");
}

#[test]
fn mine_uses_configured_columns_and_warns_of_skipped_files() {
    let directory = create_document_fixture();
    directory.run_command("init lex --corpus 资料 --column 故障描述");
    let config = directory.read_file("lex/lexicon.toml");
    assert!(config.contains(r#"columns = ["故障描述"]"#), "{config}");

    let report = directory.run_for_report("mine lex");
    let skipped_file = get_arguments(&report, "corpus-skipped-unreadable");
    assert_path_ends_with(skipped_file, "scanned.pdf");
    assert_eq!(skipped_file["reason"]["code"], "corpus-extraction-scanned");

    let error = directory.assert_input_error("mine lex --column 故障", "corpus-column-not-found");
    let headings = error["headings"].as_array().unwrap();
    let expected = [json!("故障描述"), json!("处理措施")];
    assert!(
        headings.array_windows().any(|pair| *pair == expected),
        "{error}"
    );
}

#[test]
fn cases_reads_html() {
    let directory = TestDirectory::new();
    directory.write_file(
        "a.html",
        "<h2>例1.刀库不转的故障维修</h2><p><b>故障现象：</b>刀库不转。\
         <p>分析与处理过程：更换继电器后故障排除。",
    );
    let case = directory.run_command("cases a.html").parse_stdout();
    assert_eq!(case["symptom"], "刀库不转。");
}
