//! Reading and writing of `candidates.tsv`.

use std::{assert_matches, fs};

use lexsmith_lexicon::{Candidate, CandidateContext};
use lexsmith_termbase::Error;

use crate::fixture::TermbaseFixture;

#[test]
fn candidates_file_round_trips_all_fields() {
    let fixture = TermbaseFixture::with_empty_directory();
    assert_eq!(fixture.termbase.read_candidates().unwrap(), []);
    let create_context = |line| CandidateContext {
        text: "天轮\"异响\"".into(),
        file: "logs/a.txt".into(),
        line,
    };
    let complete = Candidate {
        term: "天轮".into(),
        score: 1.5,
        frequency: 7,
        document_count: 3,
        contexts: vec![create_context(2), create_context(9)],
        longer_terms: vec!["天轮轴".into(), "天轮衬垫".into()],
        shorter_terms: vec!["轮".into()],
        variants: vec!["天輪".into()],
        suggested_type: Some("FLN".into()),
        confidence: Some(0.9),
        features: vec![0.1, -2.0],
    };
    let candidates = [complete, Candidate::default()];
    fixture.termbase.write_candidates(&candidates).unwrap();
    assert_eq!(fixture.termbase.read_candidates().unwrap(), candidates);
}

#[test]
fn read_candidates_requires_only_original_columns() {
    let fixture = TermbaseFixture::with_empty_directory();
    fixture.termbase.write_candidates(&[]).unwrap();
    let path = fixture.termbase.candidates_path();
    let contents = "term\tscore\tfrequency\tdocuments\texample\n天轮\t1.5\t7\t3\t天轮异响\n";
    fs::write(&path, contents).unwrap();
    let candidates = fixture.termbase.read_candidates().unwrap();
    assert_eq!(candidates[0].contexts[0].text, "天轮异响");

    fs::write(&path, contents.replace("score", "rank")).unwrap();
    let result = fixture.termbase.read_candidates();
    assert_matches!(result, Err(Error::InvalidCandidates { .. }));
}
