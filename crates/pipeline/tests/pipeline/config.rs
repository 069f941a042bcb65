//! Opening a project, and parsing `lexicon.toml`.

use std::assert_matches;

use lexsmith_pipeline::task::Message;
use lexsmith_pipeline::{ConfigError, Error, Project, TaskContext};
use serde_json::json;

use crate::fixture::TestDirectory;

/// Returns the line number and the reason of the error in `config`.
fn parse_invalid_config(config: &str) -> (Option<usize>, ConfigError) {
    let directory = TestDirectory::new();
    let config_path = directory.write_file("lexicon.toml", config);
    match Project::open(directory.path()) {
        Err(Error::InvalidConfig { path, line, reason }) if path == config_path => (line, *reason),
        result => panic!("expected InvalidConfig for {config:?}, got {result:?}"),
    }
}

#[test]
fn open_suggests_name_for_misspelled_key() {
    assert_matches!(
        parse_invalid_config("\n[mine]\ntop_word = 3"),
        (Some(3), ConfigError::MisspelledName { name, suggestion })
            if name == "top_word" && suggestion == "top_words"
    );
}

#[test]
fn open_identifies_backslash_in_path() {
    assert_matches!(
        parse_invalid_config(r#"corpus = ["D:\data"]"#),
        (Some(1), ConfigError::Backslash { .. })
    );
}

#[test]
fn open_identifies_malformed_entity_type() {
    assert_matches!(
        parse_invalid_config("types = [{ name = 'FLN' }]"),
        (Some(1), ConfigError::InvalidEntityType)
    );
}

#[test]
fn open_identifies_duplicate_key() {
    assert_matches!(
        parse_invalid_config("[mine]\n[embed]\n[mine]"),
        (Some(3), ConfigError::DuplicateKey { definition }) if definition == "[mine]"
    );
}

#[test]
fn open_reports_line_of_invalid_value() {
    for config in ["\ncorpus = 1", "\nencoding = 'unknown'"] {
        assert_matches!(
            parse_invalid_config(config),
            (Some(2), ConfigError::InvalidLine { .. })
        );
    }
}

#[test]
fn open_rejects_out_of_range_setting() {
    for (config, expected_setting, expected_min) in [
        ("[embed]\nwindow = 0", "embed.window", json!(1)),
        ("[mine]\nmax_nesting = 2.0", "mine.max_nesting", json!(0.0)),
    ] {
        let (line, reason) = parse_invalid_config(config);
        assert_matches!((line, &reason), (None, ConfigError::Range(_)));
        let arguments = &json!(reason.to_diagnostic())["arguments"];
        assert_eq!(arguments["setting"], expected_setting);
        assert_eq!(arguments["min"], expected_min);
    }
}

#[test]
fn open_rejects_ambiguous_entity_types() {
    assert_matches!(
        parse_invalid_config("types = ['FLN', { name = 'FPN', display = 'FLN' }]"),
        (None, ConfigError::EntityType(_))
    );
}

#[test]
fn open_resolves_paths_against_directory() {
    let directory = TestDirectory::new();
    directory.write_file(
        "lex/lexicon.toml",
        "corpus = ['a']\nstop_words = 'b'\nembed.from = 'c'\n\
         labelled = { train = 'd', dev = 'e', test = 'f' }",
    );
    let project = directory.open_project();
    let config = project.config();
    let paths = config
        .corpus
        .iter()
        .chain(&config.stop_words)
        .chain(&config.embed.from)
        .chain(config.labelled.as_ref().unwrap().iter());
    let expected = ["a", "b", "c", "d", "e", "f"].map(|name| project.directory().join(name));
    assert_eq!(Vec::from_iter(paths.cloned()), expected);
}

#[test]
fn open_requires_config_terms_or_journal() {
    for name in ["lexicon.toml", "terms.tsv", "votes.tsv"] {
        let directory = TestDirectory::new();
        assert_matches!(
            Project::open(directory.path()),
            Err(Error::NotALexiconDirectory { .. })
        );
        directory.write_file(name, "");
        assert_matches!(Project::open(directory.path()), Ok(_));
    }
}

#[test]
fn open_corpus_rejects_unset_and_missing_corpus() {
    let (directory, context) = (TestDirectory::new(), TaskContext::default());
    directory.write_file("lex/lexicon.toml", "");
    assert_matches!(
        directory.open_project().open_corpus(&context),
        Err(Error::NoCorpus { .. })
    );
    directory.write_file("lex/lexicon.toml", "corpus = ['missing']");
    assert_matches!(
        directory.open_project().open_corpus(&context),
        Err(Error::CorpusNotFound { path, .. }) if path.ends_with("missing")
    );
}
