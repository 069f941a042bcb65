//! The built-in CNC lexicon of `extract_cases`.

use std::fs;

use lexsmith_pipeline::lexicon::Lexicon;
use lexsmith_pipeline::termbase::parse_terms;
use lexsmith_pipeline::{
    CaseOptions, ExampleLexicon, LexiconSource, Project, TaskContext, extract_cases,
};

use crate::fixture::{TestDirectory, resolve_repository_path};

fn open_cnc_lexicon() -> LexiconSource {
    LexiconSource::open(resolve_repository_path("lexicons/cnc")).unwrap()
}

#[test]
fn embedded_cnc_terms_equal_cnc_lexicon_directory() {
    let compute_fingerprint = |source: LexiconSource| {
        let lexicon = source.load_for_matching(&TaskContext::default());
        lexicon.unwrap().fingerprint()
    };
    let expected = compute_fingerprint(open_cnc_lexicon());

    let directory = TestDirectory::new();
    let example = Project::create_example(directory.path(), ExampleLexicon::Cnc).unwrap();
    assert_eq!(compute_fingerprint(example.into()), expected);

    // `extract_cases` parses the terms without `lexicon.toml`.
    let content = fs::read_to_string(resolve_repository_path("lexicons/cnc/terms.tsv")).unwrap();
    let lexicon = Lexicon::build(&parse_terms(&content).unwrap(), None).unwrap();
    assert_eq!(lexicon.fingerprint(), expected);
}

#[test]
fn extract_cases_uses_cnc_lexicon_by_default() {
    let [actual, expected] = [None, Some(open_cnc_lexicon())].map(|lexicon| {
        let options = CaseOptions {
            paths: vec![resolve_repository_path("corpora/cnc/casebook.txt")],
            lexicon,
            ..CaseOptions::default()
        };
        let mut output = Vec::new();
        let report = extract_cases(&options, &mut output, &TaskContext::default()).unwrap();
        assert!(report.result.with_system > 0);
        String::from_utf8(output).unwrap()
    });
    assert_eq!(actual, expected);
}
