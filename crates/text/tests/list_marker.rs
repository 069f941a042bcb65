//! Parsing of list markers.

use lexsmith_text::{ListMarker, MarkerDelimiter as Delimiter, MarkerNumbering as Numbering};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn parse_reads_every_style() {
    for (marker, numbering, delimiter, ordinal) in [
        ("•", Numbering::Bullet, Delimiter::None, 0),
        ("⒛", Numbering::Enclosed, Delimiter::None, 20),
        ("㈢", Numbering::Enclosed, Delimiter::None, 3),
        ("12．", Numbering::Arabic, Delimiter::Period, 12),
        ("（3）", Numbering::Arabic, Delimiter::Parentheses, 3),
        ("4 )", Numbering::Arabic, Delimiter::ClosingParenthesis, 4),
        ("e)", Numbering::Letter, Delimiter::ClosingParenthesis, 5),
        ("十、", Numbering::Chinese, Delimiter::EnumerationComma, 10),
        (
            "二十一、",
            Numbering::Chinese,
            Delimiter::EnumerationComma,
            21,
        ),
        ("第七步：", Numbering::Chinese, Delimiter::OrdinalPrefix, 7),
        ("第2,", Numbering::Arabic, Delimiter::OrdinalPrefix, 2),
    ] {
        let expected = ListMarker {
            numbering,
            delimiter,
            ordinal,
            byte_count: marker.len(),
        };
        assert_eq!(
            ListMarker::parse(&format!("{marker}检查")),
            Some(expected),
            "{marker}"
        );
    }
}

#[test]
fn parse_rejects_terms_and_numbers() {
    for text in [
        "",
        "1.5mm垫片",
        "2号泵",
        "-Z轴",
        "第二节流阀",
        "三通",
        "(3号)",
        "PLC)",
    ] {
        assert_eq!(ListMarker::parse(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn parse_gives_the_same_marker_for_its_own_prefix(text in "[(（)第步一十19a.、 ①•轴]{0,6}") {
        if let Some(marker) = ListMarker::parse(&text) {
            prop_assert_eq!(ListMarker::parse(&text[..marker.byte_count]), Some(marker));
        }
    }
}
