//! `embed`, and `similar` on imported vectors.

use std::fs;

use serde_json::json;

use crate::command_output::extract_numbers;
use crate::test_directory::TestDirectory;

const VECTORS_PATH: &str = "lex/build/vectors.fifu";

/// Creates a lexicon with a corpus in `lex`, and six pretrained vectors in `public.vec`.
fn create_embedding_fixture() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\ttype\n闸盘\taccepted\tFLN\n闸盘偏摆\taccepted\tFPN\n\
         FANUC 0i\taccepted\t\n轴承\trejected\t\n检查\tauto\t\n",
    );
    directory.write_file("lex/lexicon.toml", "corpus = [\"../log.txt\"]\n");
    directory.write_file("log.txt", "检查发现闸盘偏摆，更换轴承。\n".repeat(8));
    directory.write_file(
        "public.vec",
        "闸盘 1 0 0\n轴承 0.8 0.6 0\n检查 0.6 0.8 0\n更换 0 1 0\n发现 0 0.6 0.8\n米饭 0 0 1\n",
    );
    directory
}

#[test]
fn embed_reports_coverage_and_drift_and_is_deterministic() {
    let directory = create_embedding_fixture();
    let report = directory.run_for_report("embed lex --threads 1");
    assert_eq!(
        report["coverage"],
        json!({"trained": 3, "composed": 1, "strangers": ["FANUC 0i"]})
    );
    assert_eq!(report["movement"], json!(null));
    assert_eq!(report["training"]["epochs"], 100);
    assert_eq!(report["training"]["min_count"], 2);

    let vectors = directory.read_bytes(VECTORS_PATH);
    let output = directory.run_command("embed lex --threads 3 --json --verbose");
    let mean_cosine = output.parse_stdout()["movement"]["cosine"].as_f64();
    assert!(mean_cosine.unwrap() > 0.995);
    output.assert_message_contains("pipeline-embed-diagnostics", "1.00");
    assert_eq!(directory.read_bytes(VECTORS_PATH), vectors);

    directory.write_file(VECTORS_PATH, &vectors[..100]);
    directory.run_command("embed lex");
    assert_eq!(directory.read_bytes(VECTORS_PATH), vectors);
}

#[test]
fn embed_accepts_gensim_names_as_options_and_config_keys() {
    let directory = create_embedding_fixture();
    directory.run_command("embed lex --model cbow --dimension 8 --negatives 2");
    let cbow_vectors = directory.read_bytes(VECTORS_PATH);
    directory.run_command("embed lex --sg 1 --vector-size 8 --negative 2");
    assert_ne!(directory.read_bytes(VECTORS_PATH), cbow_vectors);
    let embed_table = "\n[embed]\nsg = 0\nvector_size = 8\nnegative = 2\n";
    directory.replace_in_file("lex/lexicon.toml", "\n", embed_table);
    directory.run_command("embed lex");
    assert_eq!(directory.read_bytes(VECTORS_PATH), cbow_vectors);
}

#[test]
fn embed_keeps_previous_vectors_after_error() {
    let directory = create_embedding_fixture();
    directory.run_command("embed lex --seed 2");
    let vectors = directory.read_bytes(VECTORS_PATH);

    let error = directory.assert_usage_error("embed lex --window 0", "task-out-of-range");
    assert_eq!(
        error,
        json!({"setting": "embed.window", "value": 0, "min": 1, "max": 100})
    );
    directory.assert_usage_error("embed lex --map lex/terms.tsv", "cli-embed-map-extension");
    directory.assert_usage_error("embed lex --lockf 0", "cli-lockf-requires-from");
    for (options, conflicting_option) in [
        ("--no-train --epochs 3", "--epochs"),
        ("--from public.vec --dimension 9", "--dimension"),
    ] {
        let command = format!("embed lex {options}");
        let error = directory.assert_usage_error(&command, "cli-usage-conflicting-arguments");
        assert!(error.to_string().contains(conflicting_option), "{error}");
    }

    directory.write_file("empty.vec", "");
    directory.write_file("counts.txt", "闸盘 30\n");
    directory.write_file("gensim.kv", b"\x80\x04\x95");
    directory.write_file("manual.html", "<p>提升机");
    for (options, expected_code) in [
        ("--from empty.vec", "lexicon-vectors-empty"),
        ("--from counts.txt", "lexicon-vector-row-single-value"),
        ("--from gensim.kv", "lexicon-vectors-pickle"),
        ("--map manual.html", "pipeline-protected-document"),
        ("--evaluate log.txt", "embed-no-pairs"),
    ] {
        directory.assert_input_error(&format!("embed lex {options}"), expected_code);
    }
    directory.write_file("invalid.vec", "闸盘 1 0\n轴承 1\n");
    let error =
        directory.assert_input_error("embed lex --from invalid.vec", "lexicon-invalid-vector-row");
    assert_eq!(error["path"], "invalid.vec");
    assert_eq!(error["line"], 2);

    assert_eq!(directory.read_bytes(VECTORS_PATH), vectors);
}

#[test]
fn embed_starts_from_vector_file_directory_or_compiled_lexicon() {
    let directory = create_embedding_fixture();
    let report = directory.run_for_report("embed lex --from public.vec");
    assert_eq!(report["training"]["inherited"], 5);
    directory.assert_input_error("similar lex 米饭", "pipeline-word-not-found");
    directory.run_command("compile lex");
    let vectors = directory.read_bytes(VECTORS_PATH);
    for base in ["lex", "lex/build/lexicon.lex"] {
        directory.run_command(&format!("embed lex --seed 5 --lockf 0 --from {base}"));
        assert_eq!(directory.read_bytes(VECTORS_PATH), vectors);
    }
}

#[test]
fn run_tracks_base_vectors_unless_they_are_its_own_output() {
    let directory = create_embedding_fixture();
    let embed_table = "\n[embed]\nfrom = \"../public.vec\"\n";
    directory.replace_in_file("lex/lexicon.toml", "\n", embed_table);
    directory.run_command("run lex");
    directory.replace_in_file("public.vec", "闸盘 1 0 0", "闸盘 1 0 1");
    assert_eq!(directory.run_stale_stages(), ["embed", "compile"]);
    directory.replace_in_file("lex/lexicon.toml", "../public.vec", ".");
    assert_eq!(directory.run_stale_stages(), ["embed", "compile"]);
    assert_eq!(directory.run_stale_stages(), [""; 0]);

    fs::remove_dir_all(directory.resolve_path("lex/build")).unwrap();
    directory
        .run_command("embed lex --verbose")
        .assert_has_message("pipeline-embed-new-space");
    assert_eq!(directory.run_stale_stages(), ["mine", "compile"]);
}

#[test]
fn embed_evaluates_existing_vectors_without_training() {
    let directory = create_embedding_fixture();
    directory.assert_input_error("embed lex --no-train", "pipeline-no-vectors");
    directory.run_command("compile lex --vectors public.vec");
    let vectors = directory.read_bytes(VECTORS_PATH);
    directory.write_file(
        "pairs.csv",
        "闸盘,轴承,9\n闸盘,检查,2\n闸盘,米饭,5\n闸盘,天轮,7\n",
    );
    let command = "embed lex --no-train --evaluate pairs.csv";
    let text = directory
        .run_command(&format!("{command} --lang en"))
        .stdout;
    assert!(text.starts_with("pairs.csv") && text.lines().count() == 1);
    // Spearman's rho, the pairs that have vectors, and all pairs.
    assert_eq!(extract_numbers(&text), [0.5, 3.0, 4.0]);

    directory.replace_in_file("pairs.csv", "9", "九");
    directory
        .run_command(&format!("{command} --verbose"))
        .assert_message_contains("pipeline-embed-header-rows", "闸盘 轴承 九");
    assert_eq!(directory.read_bytes(VECTORS_PATH), vectors);
}

#[test]
fn similar_averages_queries_and_can_exclude_decided_terms() {
    let directory = create_embedding_fixture();
    directory.run_command("compile lex --vectors public.vec");
    for (arguments, expected) in [
        ("lex 闸盘", "轴承\t0.800\t\n"),
        ("lex 更换 米饭", "发现\t0.990\t\n"),
        ("lex 闸盘 --new", "检查\t0.600\tTERM\n"),
        ("lex/build/lexicon.lex 更换 --new", "发现\t0.600\t\n"),
    ] {
        let output = directory.run_command(&format!("similar {arguments} --top 1"));
        assert_eq!(output.stdout, expected);
    }
    assert_eq!(
        directory.run_for_report("similar lex 闸盘 --top 1"),
        json!({"word": "轴承", "cosine": 0.8, "label": null})
    );
}
