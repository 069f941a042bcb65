//! Term matching, segmentation and corpus coverage.

#![cfg(test)]

use std::cmp::Reverse;
use std::{assert_matches, fs};

use lexsmith_corpus::{Corpus, CorpusOptions};
use lexsmith_lexicon::{
    CorpusCoverage, Error, Lexicon, LexiconMatch, Segmenter, Status, Term, VectorsBuilder,
};
use lexsmith_task::TaskContext;
use lexsmith_text::{NormalizedText, Span, to_key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn build_lexicon(terms: &[impl AsRef<str>]) -> Lexicon {
    let create_term = |term: &str| Term::new(term, Status::Accepted);
    let terms = terms.iter().map(AsRef::as_ref).map(create_term);
    Lexicon::build(&Vec::from_iter(terms), None).unwrap()
}

fn segment_into_words<'t>(segmenter: &Segmenter, text: &'t NormalizedText) -> Vec<&'t str> {
    segmenter
        .segment(text)
        .into_iter()
        .map(|span| text.slice(text.to_original(span)))
        .collect()
}

fn collect_spans(matches: &[LexiconMatch]) -> Vec<Span> {
    matches.iter().map(|term_match| term_match.span).collect()
}

#[test]
fn matcher_and_segmenter_find_term_in_any_surface_form() {
    for (term, text, start, surface) in [
        ("FANUC 0i系统", "FANUC 0i系统报警", 0, "FANUC 0i系统"),
        ("I/O模块", "更换I/O模块", 2, "I/O模块"),
        ("Φ50轴承", "更换Φ50轴承", 2, "Φ50轴承"),
        ("VMC-850", "一台VMC-850停机", 2, "VMC-850"),
        ("X轴", "Ｘ轴抖动", 0, "Ｘ轴"),
        ("X轴", "x轴抖动", 0, "x轴"),
        ("异响", "异响声很大", 0, "异响"),
        ("主轴", "主\u{200B}轴断裂", 0, "主\u{200B}轴"),
        ("主轴", "主 轴断裂", 0, "主 轴"),
        ("减速器", "減速器漏油", 0, "減速器"),
        ("主轴", "𠮷主轴", 1, "主轴"),
    ] {
        let (lexicon, text) = (build_lexicon(&[term]), NormalizedText::new(text));
        let matches = lexicon.match_longest_terms(&text);
        let original_spans: Vec<_> = matches
            .iter()
            .map(|&term_match| lexicon.create_mention(&text, term_match).entity.span)
            .collect();
        let expected = Span::new(start, start + surface.chars().count());
        assert_eq!(original_spans, [expected], "{term}");
        assert_eq!(lexicon.get_entry(matches[0].entry_id).surface, term);
        let words = segment_into_words(&Segmenter::new(&lexicon), &text);
        assert!(words.contains(&surface), "{term}");
    }
}

#[test]
fn matcher_never_splits_latin_word_or_number() {
    let lexicon = build_lexicon(&["PLC", "4V"]);
    for text in ["PLCSIM报错", "S7PLC报错", "供电24V", "供电12.4V"] {
        let matches = lexicon.match_entries(&NormalizedText::new(text));
        assert_eq!(matches, [], "{text}");
    }
}

#[test]
fn segmenter_keeps_non_ascii_letter_with_digits() {
    let text = NormalizedText::new("更换 Φ50 轴承");
    let words = segment_into_words(&Segmenter::without_terms(), &text);
    assert_eq!(words, ["更换", "Φ50", "轴承"]);
}

#[test]
fn term_matching_ignores_plain_words_and_unused_terms() {
    let mut builder = VectorsBuilder::new(2);
    builder.push("齿轮啮合", &[1.0, 0.0]);
    let terms = [
        Term::new("齿轮", Status::Auto),
        Term::new("啮合", Status::Rejected),
        Term::new("不当", Status::Conflict),
    ];
    let lexicon = Lexicon::build(&terms, Some(&builder.build())).unwrap();

    let text = NormalizedText::new("齿轮啮合不当");
    let (term_span, plain_word_span) = (Span::new(0, 2), Span::new(0, 4));
    let entry_matches = lexicon.match_entries(&text);
    assert_eq!(collect_spans(&entry_matches), [term_span, plain_word_span]);
    let term_matches = lexicon.match_longest_terms(&text);
    assert_eq!(collect_spans(&term_matches), [term_span]);
    let words = segment_into_words(&Segmenter::new(&lexicon), &text);
    assert_eq!(words[0], "齿轮");
}

#[test]
fn coverage_counts_longest_matches_and_supports_cancellation() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("a.txt"), "主轴轴承断裂。").unwrap();
    fs::write(directory.path().join("b.txt"), "运行正常。").unwrap();
    let context = TaskContext::default();
    let paths = [directory.path().to_owned()];
    let corpus = Corpus::open(&paths, &CorpusOptions::default(), &context).unwrap();
    let lexicon = build_lexicon(&["主轴", "主轴轴承", "齿轮"]);

    let coverage = CorpusCoverage::measure(&lexicon, &corpus, &context).unwrap();
    let expected = json!({
        "documents": 2,
        "documents_with_terms": 1,
        "characters": 10,
        "characters_in_terms": 4,
        "matches": { "TERM": 1 },
        "unseen_terms": ["齿轮"],
    });
    assert_eq!(json!(coverage), expected);

    context.cancel();
    let result = CorpusCoverage::measure(&lexicon, &corpus, &context);
    assert_matches!(result, Err(Error::Cancelled(_)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn matcher_equals_naive_scan(
        terms in prop::collection::vec("[主轴軸𠮷aＡ1 ]{1,3}", 0..12),
        text in "[主轴軸𠮷aＡ1 .㎜\u{200B}]{0,30}",
    ) {
        let (lexicon, text) = (build_lexicon(&terms), NormalizedText::new(text));
        let keys: Vec<String> = terms.iter().map(|term| to_key(term)).collect();
        let chars = text.chars();
        let get_substring = |span: Span| String::from_iter(&chars[span.range()]);
        let mut expected: Vec<Span> = (0..chars.len())
            .flat_map(|start| (start + 1..=chars.len()).map(move |end| Span::new(start, end)))
            .filter(|&span| keys.contains(&get_substring(span)))
            .filter(|span| !text.splits_word(span.start) && !text.splits_word(span.end))
            .collect();
        let matches = lexicon.match_all_terms(&text);
        prop_assert_eq!(&collect_spans(&matches), &expected);
        for LexiconMatch { span, entry_id } in matches {
            prop_assert_eq!(lexicon.get_entry(entry_id).key, get_substring(span));
        }

        let mut expected_longest = Vec::new();
        while let Some(&longest) = expected.iter().min_by_key(|span| (Reverse(span.len()), span.start)) {
            expected_longest.push(longest);
            expected.retain(|span| !span.overlaps(longest));
        }
        expected_longest.sort();
        prop_assert_eq!(&collect_spans(&lexicon.match_longest_terms(&text)), &expected_longest);

        let word_spans = Segmenter::new(&lexicon).segment(&text);
        prop_assert!(expected_longest.iter().all(|span| word_spans.contains(span)));
        let concatenated: String = word_spans.into_iter().map(get_substring).collect();
        prop_assert_eq!(concatenated.replace(' ', ""), text.normalized().replace(' ', ""));
    }
}
