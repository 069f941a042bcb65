//! Normalization, offsets, sentences and flattening, through the public interface.

use lexsmith_text::{Entity, NormalizedText, Span, flatten_entities, split_sentences, to_key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Returns the first span of `text` that matches `term`.
fn find_term(term: &str, text: &str) -> Option<Span> {
    NormalizedText::new(text).find(&to_key(term)).next()
}

#[test]
fn find_ignores_width_case_script_and_spacing() {
    for (term, text, start, end) in [
        ("FANUC 0i系统", "FANUC 0i系统报警", 0, 10),
        ("FANUC 0i系统", "fanuc  0i 系统报警", 0, 12),
        ("Φ50轴承", "更换φ50轴承", 2, 7),
        ("VMC-850", "ＶＭＣ—８５０停机", 0, 7),
        ("X轴", "Ｘ轴抖动", 0, 2),
        ("X轴", "x 轴抖动", 0, 3),
        ("X 轴", "X轴抖动", 0, 2),
        ("抖动", "X 轴\u{3000}抖动", 4, 6),
        ("扎刀", "出现“扎刀”现象", 3, 5),
        ("主轴", "主\u{200B}轴断裂", 0, 3),
        ("主轴", "主 轴断裂", 0, 3),
        ("主轴", "𠮷主轴断裂", 1, 3),
        ("减速器", "減速器漏油", 0, 3),
        ("后轴", "後軸", 0, 2),
        ("齿轮", "\u{2FD2}轮", 0, 2),
        ("PLC", "①PLC报警", 1, 4),
        ("5mm垫片", "加5㎜垫片", 1, 5),
        ("II型", "Ⅱ型", 0, 2),
    ] {
        assert_eq!(find_term(term, text), Some(Span::new(start, end)), "{text}");
    }
}

#[test]
fn find_rejects_matches_across_lines_or_inside_words() {
    for (term, text) in [
        ("说明天轮", "附带说明 \r\n 天轮衬垫"),
        ("主轴", "主\t轴"),
        ("主轴", "主\u{7}轴"),
        ("PLC", "PLCSIM报错"),
        ("VMC-850", "VMC-8500"),
        ("4V", "12.4V"),
        ("12", "12.4V"),
        ("C", "40℃"),
    ] {
        assert_eq!(find_term(term, text), None, "{text}");
    }
}

#[test]
fn to_key_preserves_simplified_text() {
    let text = "乾坤,显著,着火,瞭望,狼藉,覆盖,①…½";
    assert_eq!(to_key(text), text);
}

#[test]
fn to_key_is_idempotent_for_every_character() {
    for c in '\0'..'\u{32000}' {
        let once = to_key(&format!("a{c}a"));
        assert_eq!(to_key(&once), once, "{c:?}");
    }
}

#[test]
fn out_of_range_spans_are_clamped() {
    let text = NormalizedText::new("主轴");
    assert_eq!(text.slice(Span::new(1, 9)), "轴");
    assert_eq!(text.to_original(Span::new(1, 9)), Span::new(1, 2));
    assert_eq!(text.to_normalized(Span::new(5, 9)), None);
    assert!(!text.splits_word(9));
}

#[test]
fn split_sentences_keeps_closing_punctuation() {
    let text = NormalizedText::new("他说：“停机！”电压12.4V；\n正常");
    let sentences: Vec<_> = split_sentences(text.chars())
        .map(|span| text.slice(text.to_original(span)))
        .collect();
    assert_eq!(sentences, ["他说：“停机！”", "电压12.4V；\n", "正常"]);
}

#[test]
fn flatten_entities_prefers_longest_then_leftmost() {
    let entities = |spans: &[(usize, usize)]| -> Vec<Entity> {
        let entity = |&(start, end)| Entity {
            span: Span::new(start, end),
            label: "FLN".into(),
        };
        spans.iter().map(entity).collect()
    };
    let nested = entities(&[(8, 10), (7, 9), (0, 2), (1, 6), (2, 4), (6, 7), (6, 7)]);
    assert_eq!(
        flatten_entities(nested),
        entities(&[(1, 6), (6, 7), (7, 9)])
    );
}

const EDGE_CASE_TEXT: &str = "[主軸乾𠮷aZＸ1.。”㎜℃①İ´ \u{3000}\t\r\n\u{200B}\u{301}]{0,12}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn to_key_is_idempotent(text in EDGE_CASE_TEXT) {
        let once = to_key(&text);
        prop_assert_eq!(to_key(&once), once);
    }

    #[test]
    fn to_key_is_context_independent(
        before in EDGE_CASE_TEXT, term in EDGE_CASE_TEXT, after in EDGE_CASE_TEXT,
    ) {
        let text = NormalizedText::new(format!("{before}{term}{after}"));
        prop_assert!(text.normalized().contains(&to_key(&term)));
    }

    #[test]
    fn offsets_round_trip(text in EDGE_CASE_TEXT, start in 0..12usize, length in 0..12usize) {
        let text = NormalizedText::new(text);
        let original = Span::new(start, start + length);
        let normalized = text.to_normalized(original);
        let chars = normalized.map_or(&[][..], |span| &text.chars()[span.range()]);
        let retained = String::from_iter(chars);
        prop_assert_eq!(retained.trim(), to_key(text.slice(original)));
        if let Some(span) = normalized {
            prop_assert_eq!(text.to_normalized(text.to_original(span)), normalized);
        }
    }

    #[test]
    fn split_sentences_covers_whole_text(text in EDGE_CASE_TEXT) {
        let text = NormalizedText::new(text);
        let joined: String =
            split_sentences(text.chars()).flat_map(|span| &text.chars()[span.range()]).collect();
        prop_assert_eq!(joined, text.normalized());
    }
}
