//! Creation of a project.

use lexsmith_pipeline::lexicon::{Status, Term};
use lexsmith_pipeline::text::NormalizedText;
use lexsmith_pipeline::{InitOptions, LexiconSource, Project, RunOptions, TaskContext};

use crate::fixture::TestDirectory;

#[test]
fn create_gives_project_whose_new_terms_match_without_compile() {
    let directory = TestDirectory::new();
    let project = Project::create(directory.path(), &InitOptions::default()).unwrap();
    let mut store = project.termbase().lock().unwrap();
    store.add_term(&Term::new("减速器", Status::Accepted));
    store.commit().unwrap();

    let source = LexiconSource::open(directory.path()).unwrap();
    let lexicon = source.load(&TaskContext::default()).unwrap();
    let matches = lexicon.match_entries(&NormalizedText::new("減速器漏油"));
    assert_eq!(matches[0].span.range(), 0..3);
}

#[test]
fn create_keeps_existing_files() {
    let directory = TestDirectory::new();
    let names = ["terms.tsv", "stop-words.txt", ".gitignore"];
    for name in names {
        directory.write_file(name, "罐耳\n");
    }
    Project::create(directory.path(), &InitOptions::default()).unwrap();
    for name in names {
        assert_eq!(directory.read_bytes(name), "罐耳\n".as_bytes(), "{name}");
    }
}

#[test]
fn create_stores_corpus_paths_relative_to_directory() {
    let directory = TestDirectory::new();
    let options = InitOptions {
        corpus: vec![
            directory.write_file("log.txt", ""),
            directory.write_file("lex/manuals/a.txt", ""),
            directory.resolve_path("lex"),
        ],
        columns: vec!["故障描述".to_owned()],
    };
    let project = Project::create(directory.resolve_path("lex"), &options).unwrap();
    let expected = ["../log.txt", "manuals/a.txt", "."].map(|path| project.directory().join(path));
    assert_eq!(project.config().corpus, expected);
    assert_eq!(project.config().columns, options.columns);
}

#[test]
fn config_template_is_valid_with_every_setting_uncommented() {
    let directory = TestDirectory::new();
    Project::create(directory.path(), &InitOptions::default()).unwrap();
    let template = String::from_utf8(directory.read_bytes("lexicon.toml")).unwrap();
    let lines = template.lines().map(|line| {
        let uncommented = line.trim_prefix("# ");
        let is_toml = uncommented.parse::<toml::Table>().is_ok();
        if is_toml { uncommented } else { line }
    });
    directory.write_file("lexicon.toml", Vec::from_iter(lines).join("\n"));

    let project = Project::open(directory.path()).unwrap();
    assert!(project.config().labelled.is_some() && !project.config().train.is_empty());
    // With no terms and no corpus, `run` only parses the `[train]` table.
    project
        .run(&RunOptions::default(), &TaskContext::default())
        .unwrap();
}
