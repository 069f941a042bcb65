//! `compile`, and the commands that apply a lexicon: `match`, `segment` and `similar`.

use serde_json::json;

use crate::diagnostics::assert_has_code;
use crate::test_directory::TestDirectory;

const TERMS: &str =
    "term\tstatus\ttype\n闸盘\taccepted\tFLN\n闸盘偏摆\taccepted\tFPN\nFANUC 0i系统\taccepted\t\n";
/// The lexicon of [`create_lexicon_in_working_directory`], as a directory and as a compiled file.
const LEXICON_PATHS: [&str; 2] = [".", "build/lexicon.lex"];

fn create_lexicon_in_working_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("terms.tsv", TERMS);
    directory.write_file("lexicon.toml", "corpus = [\"log.txt\"]\n");
    directory.write_file("log.txt", "检查发现闸盘偏摆，更换轴承。\n".repeat(8));
    directory
}

#[test]
fn match_and_segment_give_same_output_for_directory_and_compiled_file() {
    let directory = create_lexicon_in_working_directory();
    directory.run_command("compile .");
    let expected_entities = json!([
        {"start_offset": 0, "end_offset": 10, "label": "TERM", "text": "Fanuc 0i系统", "canonical": "FANUC 0i系统"},
        {"start_offset": 13, "end_offset": 17, "label": "FPN", "text": "閘盤偏擺", "canonical": "闸盘偏摆"},
    ]);
    for lexicon in LEXICON_PATHS {
        let run_on_text = |command| {
            directory.run_with_input(
                &format!("{command} {lexicon}"),
                "Fanuc 0i系统报警：閘盤偏擺\n",
            )
        };
        let record = run_on_text("match").parse_stdout();
        assert_eq!(record["entities"], expected_entities);
        let nested_record = run_on_text("match --all").parse_stdout();
        assert_eq!(nested_record["entities"].as_array().unwrap().len(), 3);
        let words = run_on_text("segment").stdout;
        assert_eq!(words, "Fanuc 0i系统\t报警\t：\t閘盤偏擺\n");
    }
}

#[test]
fn segment_preserves_line_order_and_blank_lines() {
    let input: String = (0..3000).map(|index| format!("{index}\n\n")).collect();
    let directory = create_lexicon_in_working_directory();
    let output = directory.run_with_input("segment . --threads 4", &input);
    assert_eq!(output.stdout, input);
}

#[test]
fn lexicon_directory_includes_terms_added_after_compile() {
    let directory = create_lexicon_in_working_directory();
    let match_text = |text| directory.run_with_input("match .", text).parse_stdout();
    directory.assert_input_error("similar . 闸盘", "pipeline-no-vectors");
    directory.run_command("embed . --epochs 20 --seed 3");
    directory.run_command("compile .");
    let neighbours = directory.run_command("similar build/lexicon.lex 闸盘");
    assert!(neighbours.stdout.contains("\tFPN\n"));
    assert_eq!(match_text("更换轴承")["entities"], json!([]));

    directory.write_file("terms.tsv", format!("{TERMS}轴承偏摆\taccepted\tFPN\n"));
    assert_eq!(match_text("轴承偏摆")["entities"][0]["label"], "FPN");
    let neighbours = directory.run_command("similar . 轴承偏摆");
    assert!(neighbours.stdout.contains("轴承\t"));
    let error = directory.assert_input_error(
        "similar build/lexicon.lex 轴承偏摆",
        "pipeline-word-not-found",
    );
    assert_eq!(error["word"], "轴承偏摆");
}

#[test]
fn compile_keeps_imported_vectors_after_invalid_import() {
    let directory = create_lexicon_in_working_directory();
    directory.write_file("public.vec", "3 2\n天轮 1 0\n滑轮 0.8 0.6\n米饭 0 1\n");
    directory.write_file("invalid.vec", "天轮 1 0\n滑轮 1\n");
    directory.run_command("compile . --vectors public.vec");
    let error = directory.assert_input_error(
        "compile . --vectors invalid.vec",
        "lexicon-invalid-vector-row",
    );
    assert_eq!(error["path"], "invalid.vec");
    assert_eq!(error["line"], 2);
    assert_has_code(&error, "lexicon-vector-row-too-few-values");

    directory.run_command("compile .");
    for lexicon in LEXICON_PATHS {
        let output = directory.run_command(&format!("similar {lexicon} 天轮 --top 1"));
        assert_eq!(output.stdout, "滑轮\t0.800\t\n");
    }
}
