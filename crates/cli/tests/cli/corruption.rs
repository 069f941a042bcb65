//! Fuzz tests: on a mutated input file, a command succeeds or exits with 1, without a panic and
//! within a timeout.

use std::time::Duration;
use std::{env, fs};

use lexsmith_pipeline::corpus::{ExtractionError, FileFormat, SkipWarning};
use lexsmith_task::Message;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use crate::test_directory::TestDirectory;

/// The number of mutated versions of each file, unless [`ROUND_COUNT_VARIABLE`] is set.
const DEFAULT_ROUND_COUNT: u64 = 16;
const ROUND_COUNT_VARIABLE: &str = "LEXSMITH_CORRUPTION_ROUNDS";
const COMMAND_TIMEOUT: Duration = Duration::from_secs(60);
const COMMAND_INPUT: &str = "主轴断裂\n";
/// Half of the mutations are in this prefix of a file, because a header controls all later parsing.
const HEADER_BYTES: usize = 200;
/// Strings that are syntax or boundary values in at least one format.
const SPECIAL_TOKENS: [&str; 14] = [
    "\0",
    "\n",
    "\t",
    "\"",
    ",",
    "-",
    "0",
    "99999999999",
    "1e39",
    "𠮷",
    "{",
    "[",
    "<",
    "\u{FEFF}",
];

/// Applies one to three truncations, deletions, duplications, overwrites or insertions.
fn mutate_bytes(original: &[u8], seed: u64) -> Vec<u8> {
    let (mut bytes, mut rng) = (original.to_vec(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..rng.random_range(1..=3) {
        let max_offset = if rng.random() {
            bytes.len()
        } else {
            bytes.len().min(HEADER_BYTES)
        };
        let start = rng.random_range(0..=max_offset);
        let end = bytes.len().min(start + rng.random_range(1..12));
        let (range, replacement) = match rng.random_range(0..6) {
            0 => (start..bytes.len(), Vec::new()),
            1 => (start..end, Vec::new()),
            2 => (start..start, bytes[start..end].to_vec()),
            3 => (start..end, vec![rng.random(); end - start]),
            _ => {
                let token = SPECIAL_TOKENS.choose(&mut rng).unwrap();
                (start..start, token.as_bytes().to_vec())
            }
        };
        bytes.splice(range, replacement);
    }
    bytes
}

fn create_parser_panic() -> ExtractionError {
    ExtractionError::ParserPanicked {
        format: FileFormat::Workbook,
        message: String::new(),
    }
}

/// Returns whether the `--json` `output` of a command shows a panic.
///
/// A caught panic is a nested diagnostic in an error or a warning. `--verbose` would not show it,
/// because it prints only the outermost code. The standard panic hook prints any other panic.
fn has_panic(output: &str) -> bool {
    output.contains(create_parser_panic().code()) || output.contains(" panicked at ")
}

/// Runs `arguments` on mutated versions of the file `name`. That file and its siblings are restored
/// after each run.
fn fuzz_file(directory: &TestDirectory, name: &str, arguments: &str) {
    let round_count =
        env::var(ROUND_COUNT_VARIABLE).map_or(DEFAULT_ROUND_COUNT, |value| value.parse().unwrap());
    let (path, original) = (directory.resolve_path(name), directory.read_bytes(name));
    let entries = path.parent().unwrap().read_dir().unwrap();
    let backups: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter_map(|path| Some((fs::read(&path).ok()?, path)))
        .collect();
    let restore_files = || {
        for (content, path) in &backups {
            fs::write(path, content).unwrap();
        }
    };

    directory.run_with_input(arguments, COMMAND_INPUT);
    for seed in 0..round_count {
        restore_files();
        fs::write(&path, mutate_bytes(&original, seed)).unwrap();
        let output = assert_cmd::Command::from_std(directory.create_command(arguments))
            .arg("--json")
            .write_stdin(COMMAND_INPUT)
            .timeout(COMMAND_TIMEOUT)
            .output()
            .unwrap();
        let text = String::from_utf8_lossy_owned([output.stdout, output.stderr].concat());
        assert!(
            matches!(output.status.code(), Some(0 | 1)) && !has_panic(&text),
            "{name}, seed {seed}: {}\n{text}",
            output.status
        );
    }
    restore_files();
}

#[test]
fn has_panic_detects_parser_panic_nested_in_error_or_warning() {
    for (reason, is_panic) in [
        (create_parser_panic(), true),
        (ExtractionError::Encrypted, false),
    ] {
        let warning = SkipWarning::Unreadable {
            path: "a.xlsx".into(),
            reason: reason.clone(),
        };
        let error =
            lexsmith_pipeline::Error::Corpus(lexsmith_pipeline::corpus::Error::Extraction {
                path: "a.xlsx".into(),
                reason,
            });
        for diagnostic in [warning.to_diagnostic(), error.to_diagnostic()] {
            assert_eq!(has_panic(&json!(diagnostic).to_string()), is_panic);
        }
    }
}

#[test]
fn commands_handle_mutated_lexicon_files() {
    let directory = TestDirectory::new();
    directory.copy_from_repository("tests/formats/folder-v2", "v2");
    for name in ["v2/lexicon.toml", "v2/terms.tsv", "v2/votes.tsv"] {
        fuzz_file(&directory, name, "match v2");
    }
    directory.copy_from_repository("tests/formats/folder-v3", "v3");
    for name in ["v3/terms.tsv", "v3/votes.tsv"] {
        fuzz_file(&directory, name, "undo v3 3");
    }
    directory.copy_from_repository("tests/formats/compiled-v1", "compiled");
    fuzz_file(
        &directory,
        "compiled/lexicon.lex",
        "export compiled/lexicon.lex --format word2vec",
    );
}

#[test]
fn compile_handles_mutated_vector_files() {
    let directory = TestDirectory::new();
    directory.write_file("lex/terms.tsv", "主轴\n");
    directory.copy_from_repository("tests/formats/compiled-v1", "compiled");
    for format in ["word2vec", "word2vec-binary", "finalfusion"] {
        let name = format!("{format}.vec");
        directory.run_command(&format!(
            "export compiled/lexicon.lex --format {format} --out {name}"
        ));
        fuzz_file(&directory, &name, &format!("compile lex --vectors {name}"));
    }
}

#[test]
fn commands_handle_mutated_sheets_and_word_lists() {
    let directory = TestDirectory::new();
    directory.copy_from_repository("tests/formats/folder-v2", "lex");
    for name in ["sheet-v2.xlsx", "sheet-v2-en.csv"] {
        directory.copy_from_repository(&format!("tests/formats/{name}"), name);
        let arguments = format!("review import lex {name} --dry-run");
        fuzz_file(&directory, name, &arguments);
    }
    for (format, name) in [
        ("tbx", "a.tbx"),
        ("jieba", "a.txt"),
        ("csv", "a.csv"),
        ("jsonl", "a.jsonl"),
    ] {
        directory.run_command(&format!("export lex --format {format} --out {name}"));
        fuzz_file(&directory, name, &format!("add lex {name} --dry-run"));
    }
}

#[test]
fn review_export_handles_mutated_candidates_file() {
    let directory = TestDirectory::new();
    directory.write_file(
        "log.txt",
        "检查发现闸盘偏摆。\n更换天轮衬垫后，闸盘偏摆消失。\n天轮衬垫磨损。\n",
    );
    for arguments in ["init lex --corpus log.txt", "add lex log.txt", "mine lex"] {
        directory.run_command(arguments);
    }
    fuzz_file(
        &directory,
        "lex/build/candidates.tsv",
        "review export lex sheet.csv",
    );
}

#[test]
fn tag_handles_mutated_model_files() {
    let directory = TestDirectory::new();
    directory.copy_from_repository("tests/formats/model-v2/bilstm-crf", "model");
    for name in [
        "model.json",
        "model.safetensors",
        "vocab.txt",
        "lexicon.lex",
    ] {
        fuzz_file(&directory, &format!("model/{name}"), "tag model");
    }
}

#[test]
fn train_handles_mutated_pretrained_model_files() {
    let directory = TestDirectory::new();
    directory.copy_from_repository("tests/peers/fixture/bert", "bert");
    directory.write_file("a.bio", "主 B-FLN\n轴 I-FLN\n断 O\n");
    let arguments = "train --train a.bio --dev a.bio --bert bert --epochs 1 --out model";
    fuzz_file(&directory, "bert/config.json", arguments);
    fs::remove_file(directory.resolve_path("bert/model.safetensors")).unwrap();
    for pickle_layout in ["legacy", "zipped"] {
        let source = format!("tests/peers/fixture/{pickle_layout}.bin");
        directory.copy_from_repository(&source, "bert/pytorch_model.bin");
        fuzz_file(&directory, "bert/pytorch_model.bin", arguments);
    }
}

#[test]
fn commands_handle_mutated_casebooks_cues_and_cases() {
    let directory = TestDirectory::new();
    directory.write_file(
        "book.txt",
        "例1.刀库不转的故障维修\n故障现象:配FANUC 0i的加工中心，刀库不转。\n\
         分析及处理过程:①检查发现继电器损坏，更换后故障排除。\n",
    );
    for (name, arguments) in [
        ("cues.txt", "cases --print-cues"),
        ("cases.jsonl", "cases book.txt"),
    ] {
        directory.write_file(name, directory.run_command(arguments).stdout);
    }
    fuzz_file(&directory, "book.txt", "cases book.txt");
    fuzz_file(&directory, "cues.txt", "cases book.txt --cues cues.txt");
    fuzz_file(&directory, "cases.jsonl", "graph cases.jsonl --out graph");
}
