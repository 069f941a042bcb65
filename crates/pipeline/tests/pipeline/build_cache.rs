//! Staleness detection in `run`, including the `model/run.lock` of release 0.2.

use lexsmith_pipeline::lexicon::Vectors;
use lexsmith_pipeline::{CompileOptions, RunOptions, RunResult, TaskContext};
use serde_json::{Value, json};

use crate::fixture::{BERT_PATH, LABELS, MODEL_PATH, TestDirectory};

const LOCK_FILE_PATH: &str = "lex/model/run.lock";
const WEIGHTS_PATH: &str = "lex/model/model.safetensors";
/// The keys of `[train]` are not sorted, and its float is not in canonical form.
const CONFIG: &str = "[labelled]\ntrain = \"train.jsonl\"\ndev = \"dev.bio\"\n\n\
                      [train]\nlearning_rate = 1e-3\nepochs = 1\nbert = \"../bert\"\n";
const DEV_LABELS: &str = "主 B-FLN\n轴 I-FLN\n漏 O\n油 O\n";
/// The input digest that `lexsmith run` 0.2.0 wrote for [`CONFIG`], [`LABELS`] and [`DEV_LABELS`].
const V0_2_INPUT_DIGEST: &str = "407ff17d86477ac8171ca2589fea531fc16a7998efe7339081ed3f2b3683256b";

/// Creates a project whose model has a lock file in the encoding of release 0.2.
fn create_v0_2_project() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("lex/terms.tsv", "主轴\n");
    directory.write_file("lex/lexicon.toml", CONFIG);
    directory.write_file("lex/train.jsonl", LABELS);
    directory.write_file("lex/dev.bio", DEV_LABELS);
    directory.copy_from_repository(BERT_PATH, "bert");
    directory.copy_from_repository(MODEL_PATH, "lex/model");
    let output_digest = blake3::hash(&directory.read_bytes(WEIGHTS_PATH)).to_string();
    let lock = json!({"train": {"inputs": V0_2_INPUT_DIGEST, "output": output_digest}});
    directory.write_file(LOCK_FILE_PATH, lock.to_string());
    directory
}

fn run_project(directory: &TestDirectory) -> RunResult {
    let project = directory.open_project();
    let report = project.run(&RunOptions::default(), &TaskContext::default());
    report.unwrap().result
}

#[test]
fn run_migrates_v0_2_lock_file_without_retraining() {
    let directory = create_v0_2_project();
    let weights = directory.read_bytes(WEIGHTS_PATH);
    for _ in 0..2 {
        assert!(run_project(&directory).train.is_none());
        assert!(directory.read_bytes(WEIGHTS_PATH) == weights);
        let lock: Value = serde_json::from_slice(&directory.read_bytes(LOCK_FILE_PATH)).unwrap();
        assert_ne!(lock["train"]["inputs"], V0_2_INPUT_DIGEST);
    }
    // This shows that the model was up to date, and was not kept as one that `train` wrote.
    directory.write_file("lex/train.jsonl", LABELS.replace("抖动", "漏油"));
    assert!(run_project(&directory).train.is_some());
}

#[test]
fn run_retrains_if_inputs_changed_since_v0_2_lock_file() {
    for (name, content) in [
        ("lex/train.jsonl", LABELS.replace("抖动", "漏油")),
        ("lex/dev.bio", DEV_LABELS.replace("油", "水")),
        ("lex/lexicon.toml", CONFIG.replace("1e-3", "2e-3")),
    ] {
        let directory = create_v0_2_project();
        let weights = directory.read_bytes(WEIGHTS_PATH);
        directory.write_file(name, content);
        assert!(run_project(&directory).train.is_some(), "{name}");
        assert!(directory.read_bytes(WEIGHTS_PATH) != weights, "{name}");
        assert!(run_project(&directory).train.is_none(), "{name}");
    }
}

#[test]
fn run_rebuilds_outputs_if_lock_file_is_invalid() {
    let directory = TestDirectory::with_lexicon();
    run_project(&directory);
    directory.write_file("lex/build/run.lock", "{");
    let result = run_project(&directory);
    assert!(result.mine.is_some() && result.embed.is_some() && result.compile.is_some());
}

#[test]
fn run_keeps_imported_vectors() {
    let directory = TestDirectory::with_lexicon();
    let project = directory.open_project();
    let vectors_path = Some(directory.write_file("public.vec", "闸盘 1 0\n天轮 0 1\n"));
    project
        .compile(&CompileOptions { vectors_path }, &TaskContext::default())
        .unwrap();
    assert!(run_project(&directory).embed.is_none());
    let import_source = Vectors::read_import_source(&project.vectors_path());
    assert_eq!(import_source.as_deref(), Some("public.vec"));
}
