//! `export`, the annotation formats of `match`, and overwrite protection.

use std::path::Path;

use serde_json::json;

use crate::fixture::create_lexicon_fixture;

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

#[test]
fn export_gives_same_output_for_directory_and_compiled_file() {
    let directory = create_lexicon_fixture();
    directory.run_command("compile lex");
    for lexicon in ["lex", "lex/build/lexicon.lex"] {
        for (options, expected) in [
            ("", "天轮\n闸盘\n闸盘偏摆\n"),
            ("--type FLN --type TERM", "天轮\n闸盘\n"),
        ] {
            let output = directory.run_command(&format!("export {lexicon} --format ik {options}"));
            assert_eq!(output.stdout, expected);
        }
    }
}

#[test]
fn export_rejects_invalid_options() {
    let directory = create_lexicon_fixture();
    for (options, expected_code) in [
        ("--format ik --type X", "termbase-unused-entity-type"),
        ("--format word2vec", "termbase-no-vectors-to-export"),
        ("--format csv --out a.xlsx", "cli-export-format-mismatch"),
        ("--out a.txt", "cli-export-format-required"),
    ] {
        directory.assert_input_error(&format!("export lex {options}"), expected_code);
    }
    directory.assert_usage_error(
        "export lex --format projector",
        "cli-usage-missing-arguments",
    );
}

#[test]
fn export_does_not_overwrite_decisions() {
    let directory = create_lexicon_fixture();
    directory.run_command("review export lex sheet.csv");
    for (name, expected_code) in [
        ("lex/terms.tsv", "pipeline-protected-lexicon-file"),
        ("lex/votes.tsv", "pipeline-protected-lexicon-file"),
        ("sheet.csv", "pipeline-protected-review-sheet"),
    ] {
        let original = directory.read_file(name);
        let command = format!("export lex --format csv --out {name}");
        directory.assert_input_error(&command, expected_code);
        assert_eq!(directory.read_file(name), original);
    }
}

#[test]
fn export_overwrites_its_own_output_in_every_format() {
    let directory = create_lexicon_fixture();
    directory.write_file("public.vec", "闸盘 1 0\n天轮 0.6 0.8\n");
    directory.run_command("compile lex --vectors public.vec");
    for options in [
        "--out a.xlsx",
        "--out a.tbx",
        "--format csv --out a.csv",
        "--format jieba --out a.txt",
        "--format hanlp --out b.txt",
        "--format ik --out c.txt",
        "--format solr-synonyms --out d.txt",
        "--format spacy --out a.jsonl",
        "--format jsonl --out b.jsonl",
        "--format projector --out a.tsv",
        "--format word2vec --out all.txt",
        "--format word2vec --out trained.txt.gz --trained-only",
    ] {
        for _ in 0..2 {
            directory.run_command(&format!("export lex {options}"));
        }
    }
    assert!(directory.read_file("all.txt").starts_with("3 2\n"));
    let compressed = directory.read_bytes("trained.txt.gz");
    assert!(compressed.starts_with(GZIP_MAGIC));

    let output = directory.run_command("compile lex --vectors trained.txt.gz --verbose");
    let message = output.get_message("pipeline-compile-vectors-imported");
    // The dimension is 2, and 2 of the 3 terms have a vector. Their order depends on the language.
    let mut numbers = message.extract_numbers();
    numbers.sort_by(f64::total_cmp);
    assert_eq!(numbers, [2.0, 2.0, 3.0]);
}

#[test]
fn output_options_do_not_overwrite_documents() {
    let directory = create_lexicon_fixture();
    directory.write_file("book.csv", "设备,故障现象\n提升机,闸盘偏摆\n");
    directory.write_file("site/index.html", "<p>提升机");
    for (command, name) in [
        ("export lex --format ik --out log.txt", "log.txt"),
        ("export lex --format csv --out book.csv", "book.csv"),
        (
            "match lex --labelling-config lex/terms.tsv",
            "lex/terms.tsv",
        ),
        ("cases book.csv --leftovers log.txt", "log.txt"),
        ("graph --out site", "site/index.html"),
    ] {
        let original = directory.read_file(name);
        let error = directory.assert_input_error(command, "pipeline-protected-output");
        assert_eq!(Path::new(error["path"].as_str().unwrap()), name);
        assert_eq!(directory.read_file(name), original);
    }
}

#[test]
fn match_writes_label_studio_tasks_that_agree_with_labelling_config() {
    let directory = create_lexicon_fixture();
    let output = directory.run_with_input(
        "match lex --format label-studio --labelling-config config.xml",
        &"天轮与闸盘偏摆\n\n".repeat(500),
    );
    let region = &output.parse_stdout()[499]["predictions"][0]["result"][1];
    assert_eq!(
        region["value"],
        json!({"start": 3, "end": 7, "text": "闸盘偏摆", "labels": ["FPN"]})
    );
    let config = directory.read_file("config.xml");
    for (attribute, key) in [("Labels name", "from_name"), ("Text name", "to_name")] {
        let expected = format!("{attribute}={}", region[key]);
        assert!(config.contains(&expected), "{config}");
    }
    assert_eq!(config.matches("<Label ").count(), 3);

    let blank_output = directory.run_with_input("match lex --format label-studio", "\n");
    assert_eq!(blank_output.stdout, "[\n]\n");
}

#[test]
fn match_annotations_round_trip_through_add() {
    let directory = create_lexicon_fixture();
    let annotate_text = |options, repeat_count| {
        let input = "天轮与闸盘偏摆\n\n".repeat(repeat_count);
        let output = directory.run_with_input(&format!("match lex {options}"), &input);
        output.stdout
    };
    let tasks = annotate_text("--format label-studio", 500);
    let bio = annotate_text("--format bio --all", 1);
    assert_eq!(
        bio,
        "天 B-TERM\n轮 I-TERM\n与 O\n闸 B-FPN\n盘 I-FPN\n偏 I-FPN\n摆 I-FPN\n\n"
    );
    for (lexicon, annotations) in [("tasks", tasks), ("bio", bio)] {
        directory.write_file("labelled.txt", annotations);
        directory.run_command(&format!("init {lexicon}"));
        directory.run_command(&format!("add {lexicon} labelled.txt"));
        let diff = directory.run_command(&format!("diff lex {lexicon}"));
        assert_eq!(diff.stdout, "removed\t闸盘\tFLN\t\n");
    }
}
