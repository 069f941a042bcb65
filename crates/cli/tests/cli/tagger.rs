//! `train`, `tag` and `eval`

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::command_output::extract_numbers;
use crate::diagnostics::assert_path_ends_with;
use crate::fixture::{BERT_OPTIONS, TRAIN_COMMAND, create_training_fixture, tag_text};
use crate::test_directory::TestDirectory;

fn hash_weights(directory: &TestDirectory, model: &str) -> blake3::Hash {
    blake3::hash(&directory.read_bytes(&format!("{model}/model.safetensors")))
}

#[test]
fn tag_returns_original_offsets_for_text_of_any_length() {
    let directory = create_training_fixture();
    let command = format!("{TRAIN_COMMAND} {BERT_OPTIONS} --lexicon lex --epochs 40 --out model");
    let scores = directory.run_command(&command).stdout;
    assert!(
        scores.ends_with("all\t1.0000\t1.0000\t1.0000\t24\t24\n"),
        "{scores}"
    );
    let evaluation = directory.run_command("eval model labels.jsonl --precision f32");
    assert_eq!(evaluation.stdout, scores);
    // The model directory must be self-contained.
    for name in ["bert", "lex"] {
        fs::remove_dir_all(directory.resolve_path(name)).unwrap();
    }

    let long_text = format!("{}主轴断裂", "正常。".repeat(200));
    // Without punctuation, the boundary between the two windows is inside 主轴.
    let unpunctuated_text = format!("{}主轴断裂{}", "正常".repeat(11), "正常".repeat(10));
    for (text, expected) in [
        ("主 軸\u{3000}抖动", ["0..3 主 軸 FLN", "4..6 抖动 FPN"]),
        ("ＰＬＣ报警", ["0..3 ＰＬＣ FLN", "3..5 报警 FPN"]),
        (&long_text, ["600..602 主轴 FLN", "602..604 断裂 FPN"]),
        (&unpunctuated_text, ["22..24 主轴 FLN", "24..26 断裂 FPN"]),
    ] {
        assert_eq!(tag_text(&directory, "model", text), expected);
    }
    assert!(tag_text(&directory, "model", " ").is_empty());

    let lines: Vec<_> = (0..300)
        .map(|index| format!("{index}号{}", "主轴断裂。".repeat(index % 9)))
        .collect();
    let [jsonl, label_studio, bio] = ["", "--format label-studio", "--format bio"].map(|options| {
        directory.run_with_input(&format!("tag model {options}"), &lines.join("\n"))
    });
    assert!(label_studio.parse_stdout().is_array());
    let entity_count = jsonl.stdout.matches("start_offset").count();
    assert_eq!(
        label_studio.stdout.matches("from_name").count(),
        entity_count
    );
    assert_eq!(bio.stdout.matches(" B-").count(), entity_count);
    let records = jsonl.parse_stdout_lines();
    assert!(records.iter().map(|record| &record["text"]).eq(&lines));
}

#[test]
fn train_depends_on_seed_but_not_on_thread_count() {
    let directory = create_training_fixture();
    for architecture in [
        "--bert bert",
        "--bert bert --recipe paper --layers 1",
        "--encoder bilstm",
    ] {
        let [one_thread, three_threads, other_seed] = ["--threads 1", "--threads 3", "--seed 1"]
            .map(|options| {
                directory.run_command(&format!(
                    "{TRAIN_COMMAND} --lexicon lex --epochs 1 --out model {architecture} {options}"
                ));
                hash_weights(&directory, "model")
            });
        assert_eq!(three_threads, one_thread);
        assert_ne!(other_seed, one_thread);
    }
}

#[test]
fn train_resumes_killed_process_to_same_weights() {
    let directory = create_training_fixture();
    let command = format!("{TRAIN_COMMAND} {BERT_OPTIONS} --lexicon lex --freeze 1 --epochs 60");
    directory.run_command(&format!("{command} --out reference"));

    let mut child = directory
        .create_command(&format!("{command} --out killed"))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stderr_lines = BufReader::new(child.stderr.take().unwrap()).lines();
    stderr_lines.find(|_| directory.has_path("killed/checkpoint/state.safetensors"));
    child.kill().unwrap();
    child.wait().unwrap();

    let resume_command = format!("{command} --out killed --resume");
    directory.assert_input_error(
        &format!("{resume_command} --seed 9"),
        "tagger-checkpoint-mismatch",
    );
    directory.assert_input_error("tag killed", "tagger-unfinished-model");
    // The terms may be reviewed while training is stopped.
    directory.replace_in_file("lex/terms.tsv", "齿轮", "天轮");
    directory
        .run_command(&format!("{resume_command} --verbose"))
        .assert_has_message("tagger-status-resumed");
    assert_eq!(
        hash_weights(&directory, "killed"),
        hash_weights(&directory, "reference")
    );
    assert!(!directory.has_path("killed/checkpoint"));
}

#[cfg(unix)]
#[test]
fn train_saves_checkpoint_and_exits_with_130_on_sigint() {
    use assert_cmd::assert::OutputAssertExt;

    let directory = create_training_fixture();
    let command = format!("{TRAIN_COMMAND} {BERT_OPTIONS} --epochs 1000 --out model --verbose");
    let mut child = directory
        .create_command(&command)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let stderr = BufReader::new(child.stderr.take().unwrap());
    let mut stderr_lines = stderr.lines().map(Result::unwrap);
    assert!(stderr_lines.any(|line| line.contains("[tagger-status-epoch-finished]")));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .assert()
        .success();

    let last_line = stderr_lines.last().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(last_line.contains("[tagger-interrupted]"), "{last_line}");
    assert!(directory.has_path("model/checkpoint/state.safetensors"));
}

#[test]
fn student_learns_entities_that_only_teacher_was_trained_on() {
    let directory = create_training_fixture();
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --epochs 40 --out teacher"
    ));
    directory.write_file("lex/lexicon.toml", "corpus = [\"../unlabelled.txt\"]\n");
    let lines = (1..9).map(|count| format!("{}齿轮漏油正常\n", "正常。".repeat(count)));
    directory.write_file("unlabelled.txt", String::from_iter(lines));
    let labels = directory.read_file("labels.jsonl");
    directory.write_file("first.jsonl", labels.lines().next().unwrap());

    let command = "train --train first.jsonl --dev labels.jsonl --lexicon lex --batch-size 2 \
                   --teacher teacher --out student";
    for options in [
        "--layers 1 --learning-rate 0.004 --epochs 30",
        "--encoder bilstm --epochs 8",
    ] {
        directory.run_command(&format!("{command} {options}"));
        assert_eq!(
            tag_text(&directory, "student", "正常。齿轮漏油正常"),
            ["3..5 齿轮 FLN", "5..7 漏油 FPN"]
        );
    }
}

#[test]
fn train_keeps_previous_model_after_error() {
    let directory = create_training_fixture();
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --epochs 1 --out model"
    ));
    let original_weights = hash_weights(&directory, "model");
    for (options, expected_code) in [
        (
            "--bert bert --learning-rate 1e9 --out model",
            "tagger-diverged",
        ),
        (
            "--bert bert --layers 3 --out model",
            "tagger-config-too-many-bert-layers",
        ),
        (
            "--bert ./missing --out model",
            "tagger-missing-pretrained-file",
        ),
        (
            "--bert bert --out bert",
            "tagger-output-has-conflicting-files",
        ),
        (
            "--from model --out ./model",
            "tagger-output-is-source-model",
        ),
    ] {
        directory.assert_input_error(&format!("{TRAIN_COMMAND} {options}"), expected_code);
    }
    assert_eq!(hash_weights(&directory, "model"), original_weights);
}

#[test]
fn tag_rejects_unusable_model() {
    let directory = create_training_fixture();
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --epochs 1 --out model"
    ));
    directory.assert_input_error("tag model --lexicon lex", "tagger-no-adapter");
    directory.assert_input_error("tag lex", "tagger-not-a-model");

    let weights = directory.read_bytes("model/model.safetensors");
    directory.write_file("model/model.safetensors", &weights[..5000]);
    let error = directory.assert_input_error("tag model", "tagger-corrupt-file");
    assert_path_ends_with(&error, "model.safetensors");
}

#[test]
fn train_warns_of_label_defects_before_loading_encoder() {
    let directory = create_training_fixture();
    let record = json!({ "text": "主轴 断裂正常", "label": [[0, 3, "FLN"], [1, 2, "RARE"]] });
    let unlabelled_records = r#"{"text": "正常", "label": []}"#.repeat(2);
    directory.write_file("dev.jsonl", format!("{record}{unlabelled_records}"));
    let output = directory.run_with_exit_code(
        "train --train labels.jsonl --dev dev.jsonl --bert ./missing --out model --verbose --lang en",
        1,
    );
    output.assert_has_message("tagger-missing-pretrained-file");
    for (code_suffix, expected_values, expected_numbers) in [
        (
            "duplicate-texts",
            &["dev.jsonl", "labels.jsonl"][..],
            &[1.0, 1.0][..],
        ),
        ("untrimmed-spans", &["“主轴 ”"], &[1.0]),
        ("overlapping-spans", &["“主轴 ”", "“轴”"], &[1.0]),
        ("rare-types", &["RARE"], &[0.0]),
        ("mostly-unlabelled-files", &["dev.jsonl"], &[2.0, 3.0]),
    ] {
        let message = output.get_message(&format!("tagger-dataset-warning-{code_suffix}"));
        let has_finding = message.text.lines().any(|line| {
            expected_values.iter().all(|value| line.contains(value))
                && extract_numbers(line) == expected_numbers
        });
        assert!(has_finding, "{}", message.text);
    }
}

#[test]
fn train_from_model_starts_with_its_weights_and_learns_new_type() {
    let directory = create_training_fixture();
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --lexicon lex --epochs 40 --out base"
    ));
    let base_weights = hash_weights(&directory, "base");
    directory.write_file("power/terms.tsv", "term\ttype\n啮合\tACT\n主轴\tFLN\n");
    let record = json!({ "text": "啮合抖动正常", "label": [[0, 2, "ACT"], [2, 4, "FPN"]] });
    directory.write_file("new.jsonl", record.to_string());

    let command = "train --train new.jsonl --dev new.jsonl --from base --lexicon power --out tuned";
    directory.run_command(&format!("{command} --epochs 1 --learning-rate 1e-9"));
    assert_eq!(
        tag_text(&directory, "tuned", "正常。主轴断裂正常"),
        ["3..5 主轴 FLN", "5..7 断裂 FPN"]
    );
    directory.run_command(&format!("{command} --epochs 40 --learning-rate 0.001"));
    assert_eq!(
        tag_text(&directory, "tuned", "啮合抖动正常"),
        ["0..2 啮合 ACT", "2..4 抖动 FPN"]
    );
    assert_eq!(hash_weights(&directory, "base"), base_weights);
    directory.assert_input_error(
        &format!("{command} --layers 1"),
        "tagger-config-conflicts-with-from",
    );
}
