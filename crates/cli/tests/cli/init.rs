//! `init`

use crate::diagnostics::assert_path_ends_with;
use crate::test_directory::{TestDirectory, read_file_tree, resolve_repository_path};

#[test]
fn init_stores_relative_corpus_path_and_keeps_existing_config() {
    let directory = TestDirectory::new();
    directory.write_file("log.txt", "检查减速器。\n");
    directory.run_command("init lex --corpus log.txt");
    directory.assert_input_error("init lex", "pipeline-config-exists");
    let config = directory.read_file("lex/lexicon.toml");
    assert!(config.contains(r#"corpus = ["../log.txt"]"#), "{config}");
}

#[test]
fn init_creates_nothing_if_corpus_is_missing() {
    let directory = TestDirectory::new();
    let error = directory.assert_input_error("init lex --corpus missing", "corpus-read");
    assert_path_ends_with(&error, "missing");
    assert!(!directory.has_path("lex"));
}

#[test]
fn init_example_writes_every_corpus_file() {
    let directory = TestDirectory::new();
    for name in ["hoist", "cnc"] {
        directory.run_command(&format!("init --example {name}"));
        let actual = read_file_tree(&directory.resolve_path(name).join("corpus"));
        let expected = read_file_tree(&resolve_repository_path("corpora").join(name));
        assert!(actual == expected, "the corpus differs from corpora/{name}");
        directory.run_command(&format!("info {name}"));
    }
}

#[test]
fn init_example_rejects_non_empty_directory() {
    let directory = TestDirectory::new();
    directory.write_file("lex/terms.tsv", "罐耳\n");
    directory.assert_input_error("init lex --example hoist", "pipeline-directory-not-empty");
    assert_eq!(directory.read_file("lex/terms.tsv"), "罐耳\n");
}
