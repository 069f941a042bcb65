//! `run`, and the workflow around it.

use std::fs;

use serde_json::json;

use crate::diagnostics::get_arguments;
use crate::fixture::{BERT_OPTIONS, TRAIN_COMMAND, create_training_fixture};
use crate::test_directory::TestDirectory;

const CORPUS: &str =
    "检查减速器，发现齿轮磨损。\n更换减速器的轴承以后，齿轮恢复正常。\n钢丝绳断丝，更换钢丝绳。\n";

/// Creates a lexicon without terms in `lex`, whose corpus is `log.txt`.
fn create_empty_lexicon() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("log.txt", CORPUS);
    directory.run_command("init lex --corpus log.txt");
    directory
}

#[test]
fn sheet_rejection_takes_precedence_over_later_word_list() {
    let directory = create_empty_lexicon();
    directory
        .run_command("run lex --verbose")
        .assert_message_contains("pipeline-run-only-candidates", "lexsmith review export lex");
    directory.run_command("review export lex sheet.csv");
    directory.replace_in_file("sheet.csv", "\n齿轮,,", "\n齿轮,拒绝,");
    directory.assert_input_error("review export lex sheet.csv", "review-unimported-decisions");
    directory.run_command("review import lex sheet.csv --reviewer 张工");
    assert!(directory.read_file("lex/votes.tsv").contains("张工"));

    directory.write_file("words.txt", "齿轮\n罐耳\n");
    let report = directory.run_for_report("add lex words.txt --type FLN");
    let overruled = get_arguments(&report, "pipeline-add-overruled-term");
    assert_eq!(overruled["term"], "齿轮");
    assert_eq!(
        overruled["current"]["arguments"]["status"]["code"],
        "lexicon-status-rejected"
    );
    let terms = directory.read_file("lex/terms.tsv");
    assert!(
        terms.contains("罐耳\taccepted\tFLN\t\twords.txt"),
        "{terms}"
    );
}

#[test]
fn run_repeats_only_stages_with_changed_inputs() {
    let directory = create_empty_lexicon();
    directory.replace_in_file("lex/lexicon.toml", "# min_count = 5", "min_count = 1");
    directory.write_file("lex/terms.tsv", "term\ttype\n减速器\tFLN\n");
    assert_eq!(directory.run_stale_stages(), ["mine", "embed", "compile"]);
    assert!(!directory.has_path("lex/votes.tsv"));
    // This changes only the modification time.
    directory.write_file("log.txt", CORPUS);
    assert_eq!(directory.run_stale_stages(), [""; 0]);

    directory.replace_in_file("lex/terms.tsv", "FLN", "PART");
    assert_eq!(directory.run_stale_stages(), ["mine", "compile"]);
    directory.replace_in_file("lex/stop-words.txt", "我们", "轴承");
    assert_eq!(directory.run_stale_stages(), ["mine"]);
    directory.run_command("embed lex --seed 9");
    assert_eq!(directory.run_stale_stages(), ["embed"]);
    fs::remove_file(directory.resolve_path("lex/build/lexicon.lex")).unwrap();
    assert_eq!(directory.run_stale_stages(), ["compile"]);
    directory.replace_in_file("log.txt", "断丝", "锈蚀");
    assert_eq!(directory.run_stale_stages(), ["mine", "embed", "compile"]);
}

#[test]
fn run_without_corpus_compiles_and_reports_missing_inputs() {
    let directory = create_empty_lexicon();
    directory.replace_in_file("lex/lexicon.toml", r#""../log.txt""#, "");
    directory.write_file("lex/terms.tsv", "减速器\n");
    let output = directory.run_command("run lex --verbose");
    output.assert_has_message("pipeline-run-no-corpus");
    output.assert_has_message("pipeline-run-no-labelled-data");
    assert!(directory.has_path("lex/build/lexicon.lex"));
}

#[test]
fn run_retrains_for_changed_labels_but_not_for_changed_terms() {
    let directory = create_training_fixture();
    directory.write_file(
        "lex/lexicon.toml",
        "[labelled]\ntrain = \"../labels.jsonl\"\n[train]\nbert = \"../bert\"\nepochs = 1\n",
    );
    assert_eq!(directory.run_stale_stages(), ["compile", "train"]);
    directory.replace_in_file("lex/terms.tsv", "齿轮", "天轮");
    assert_eq!(directory.run_stale_stages(), ["compile"]);
    directory.replace_in_file("labels.jsonl", "漏油", "漏水");
    assert_eq!(directory.run_stale_stages(), ["train"]);
    let output = directory.run_command("run lex --retrain --verbose");
    let dataset_sizes = output.get_message("tagger-status-dataset-sizes");
    assert_eq!(dataset_sizes.extract_numbers(), [10.0, 1.0, 1.0]);

    // `run` keeps a model that `train` wrote.
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --epochs 1 --out lex/model"
    ));
    assert_eq!(directory.run_stale_stages(), [""; 0]);

    directory.replace_in_file("lex/lexicon.toml", "epochs", "epoch");
    let error = directory.assert_input_error("run lex", "pipeline-config-misspelled-name");
    assert_eq!(error["name"], "epoch");
}

#[test]
fn run_reports_line_and_suggestion_for_misspelled_config_name() {
    let directory = TestDirectory::new();
    for (config, line, name, suggestion) in [
        ("Corpus = []", 1, "Corpus", "corpus"),
        ("[embed]\nmin-count = 2", 2, "min-count", "min_count"),
        ("\n[train]\nepoch = 2", 3, "epoch", "epochs"),
        ("[mine]\nmethod = 'tf-idf'", 2, "tf-idf", "tfidf"),
    ] {
        directory.write_file("lex/lexicon.toml", config);
        let error = directory.assert_input_error("run lex", "pipeline-invalid-config");
        assert_eq!(error["line"], line);
        assert_eq!(
            *get_arguments(&error, "pipeline-config-misspelled-name"),
            json!({"name": name, "suggestion": suggestion})
        );
    }
}

#[test]
fn run_lists_known_names_for_unknown_config_name() {
    let directory = TestDirectory::new();
    directory.write_file("lex/lexicon.toml", "colour = 1");
    let error = directory.assert_input_error("run lex", "pipeline-config-unknown-name");
    assert_eq!(error["known_names"][0], "corpus");
}

#[test]
fn run_identifies_common_config_syntax_errors() {
    let directory = TestDirectory::new();
    for (config, expected_code) in [
        (
            "corpus = [“手册”]",
            "pipeline-config-full-width-punctuation",
        ),
        ("corpus =\u{A0}[]", "pipeline-config-full-width-punctuation"),
        ("corpus = [\"C:\\手册\"]", "pipeline-config-backslash"),
    ] {
        directory.write_file("lex/lexicon.toml", config);
        directory.assert_input_error("run lex", expected_code);
    }
}
