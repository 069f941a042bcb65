//! `compare`

use std::fs;

use crate::command_output::extract_numbers;
use crate::diagnostics::get_arguments;
use crate::fixture::{BERT_OPTIONS, create_training_fixture};

const COMPARE_COMMAND: &str =
    "compare --train labels.jsonl --test labels.jsonl --out out --batch-size 4";
const TRAINING_STARTED_CODE: &str = "tagger-status-started";

#[test]
fn compare_scores_every_model_and_retrains_only_changed_trials() {
    let directory = create_training_fixture();
    directory.write_file("general/terms.tsv", "term\n正常\n");
    let command = format!("{COMPARE_COMMAND} {BERT_OPTIONS} --epochs 1 --lexicon lex general");

    let dry_run = directory.run_command(&format!("{command} --dry-run --json --verbose"));
    let estimate = dry_run.get_message("pipeline-compare-estimate").text;
    let model_line = estimate
        .lines()
        .find(|line| line.contains("BERT-BiLSTM-CRF"));
    let run_count = extract_numbers(model_line.unwrap())[0];
    assert_eq!(run_count, 1.0);
    let report = dry_run.parse_stdout();
    let skipped_model = &get_arguments(&report, "compare-skipped-models")["models"][0]["arguments"];
    assert_eq!(skipped_model["kind"]["code"], "compare-model-lexicon");
    assert_eq!(skipped_model["lexicon"], "general");
    assert!(!directory.has_path("out"));

    let table = directory.run_command(&command).stdout;
    let rows = table.lines().skip(1);
    let model_names: Vec<_> = rows.filter_map(|row| row.split('\t').next()).collect();
    assert_eq!(
        model_names,
        [
            "Lexicon alone (lex)",
            "BiLSTM",
            "BiLSTM-CRF",
            "BERT",
            "BERT-CRF",
            "BERT-BiLSTM-CRF",
            "Adapter (lex)",
            "Adapter (general)",
        ]
    );
    // The lexicon has two of the three parts and two of the four faults.
    assert!(
        table.contains("Lexicon alone (lex)\t1.0000\t0.5833\t0.7368"),
        "{table}"
    );
    let models_path = directory.resolve_path("out/models");
    assert_eq!(fs::read_dir(models_path).unwrap().count(), 0);

    let repeated_run = directory.run_command(&format!("{command} --verbose"));
    assert_eq!(repeated_run.count_messages(TRAINING_STARTED_CODE), 0);
    assert_eq!(repeated_run.stdout, table);

    directory.replace_in_file("lex/terms.tsv", "抖动", "漏油");
    for (options, expected_count) in [("", 1), ("--models bert,bert-crf --seeds 0 1", 2)] {
        let output = directory.run_command(&format!("{command} {options} --verbose"));
        assert_eq!(output.count_messages(TRAINING_STARTED_CODE), expected_count);
    }
}

#[test]
fn compare_keeps_models_that_reproduce_their_scores() {
    let directory = create_training_fixture();
    let options = "--models bert bert-bilstm-crf --dev labels.jsonl --keep-models --epochs 40";
    let output = directory.run_command(&format!("{COMPARE_COMMAND} {BERT_OPTIONS} {options}"));
    let perfect_scores = "\t1.0000".repeat(5);
    let perfect_row_count = output.stdout.matches(&perfect_scores).count();
    assert_eq!(perfect_row_count, 2, "{}", output.stdout);

    let models_path = directory.resolve_path("out/models");
    let entries: Vec<_> = fs::read_dir(models_path).unwrap().collect();
    assert_eq!(entries.len(), 2);
    for entry in entries {
        let name = entry.unwrap().file_name();
        let command = format!("eval out/models/{} labels.jsonl", name.display());
        let scores = directory.run_command(&command).stdout;
        assert!(scores.contains("all\t1.0000\t1.0000\t1.0000"), "{scores}");
    }
}

#[test]
fn compare_rejects_invalid_options_before_training() {
    let directory = create_training_fixture();
    for (options, expected_code) in [
        ("--models adapter", "compare-lexicon-required"),
        ("--epochs 0", "task-out-of-range"),
        ("--layers 3", "tagger-config-too-many-bert-layers"),
    ] {
        let command = format!("{COMPARE_COMMAND} --bert bert {options} --json --verbose");
        let output = directory.run_with_exit_code(&command, 1);
        output.assert_error_code(expected_code);
        assert_eq!(output.count_messages(TRAINING_STARTED_CODE), 0);
    }
}
