//! Compiled lexicons and vector files that earlier releases wrote. Never regenerate the files.

use lexsmith_pipeline::TaskContext;
use lexsmith_pipeline::lexicon::{Lexicon, Vectors};
use lexsmith_pipeline::text::{NormalizedText, to_key};
use lexsmith_tests::resolve_repository_path;

const FANUC_VECTOR: [f32; 4] = [0.09006796, 0.92535824, 0.21720126, -0.29736075];

#[test]
fn lexicon_opens_version_1() {
    let path = resolve_repository_path("tests/formats/compiled-v1/lexicon.lex");
    let lexicon = Lexicon::open(path).unwrap();
    lexicon.verify().unwrap();
    assert_eq!((lexicon.term_count(), lexicon.dimension()), (4, 4));

    let text = NormalizedText::new("FANUC 0i报警，检查制动盘，发现闸盘偏摆");
    let matches = lexicon.match_longest_terms(&text).into_iter();
    let entry_ids: Vec<_> = matches.map(|term_match| term_match.entry_id).collect();
    let labelled_terms = entry_ids
        .iter()
        .map(|&id| (lexicon.get_entry(id).surface, lexicon.get_label(id)));
    assert_eq!(
        Vec::from_iter(labelled_terms),
        [("FANUC 0i", "TERM"), ("制动盘", "FLN"), ("闸盘偏摆", "FPN")]
    );

    let variant = lexicon.get_entry(entry_ids[1]);
    assert_eq!(variant.canonical, Some("闸盘"));
    assert!(variant.is_composed);
    let plain_word = lexicon.get_entry(lexicon.find_entry("轴承").unwrap());
    assert!(!plain_word.is_term);
    let vector = lexicon.get_vector(entry_ids[0]).unwrap();
    assert_eq!(vector.unwrap(), FANUC_VECTOR);
}

#[test]
fn vectors_read_version_1() {
    let path = resolve_repository_path("tests/formats/compiled-v1/vectors.fifu");
    let vectors = Vectors::read(&path, &TaskContext::default()).unwrap();
    let vector = vectors.get_vector(&to_key("FANUC 0i"));
    assert_eq!(vector.unwrap(), FANUC_VECTOR);
    assert!(vectors.is_composed("制动盘") && !vectors.is_composed("闸盘"));
}
