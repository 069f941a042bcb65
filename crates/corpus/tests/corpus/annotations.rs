//! Reading and writing annotated text in every format.

use std::assert_matches;
use std::io::Write;

use lexsmith_corpus::{
    AnnotatedText, AnnotationError, Error, InputLineError, Record, RecordFormat, RecordWriter,
    read_annotations,
};
use lexsmith_task::Message;
use lexsmith_text::{Entity, Span};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixture::TestDirectory;

fn parse_content(content: impl AsRef<[u8]>) -> Result<Vec<AnnotatedText>, Error> {
    read_annotations(&TestDirectory::new().write_file("data", content), None)
}

fn create_text(text: &str, spans: &[(usize, usize, &str)]) -> AnnotatedText {
    let to_entity = |&(start, end, label): &(usize, usize, &str)| Entity {
        span: Span::new(start, end),
        label: label.into(),
    };
    AnnotatedText {
        text: text.into(),
        entities: spans.iter().map(to_entity).collect(),
    }
}

#[test]
fn read_annotations_unifies_label_case_and_width() {
    let content =
        r#"{"text":"轴泵罐绳","label":[[0,1,"fln"],[1,2,"FLN"],[2,3,"ＦＬＮ"],[3,4,"FLN"]]}"#;
    let spans = [0, 1, 2, 3].map(|start| (start, start + 1, "FLN"));
    assert_eq!(
        parse_content(content).unwrap(),
        [create_text("轴泵罐绳", &spans)]
    );
}

#[test]
fn read_annotations_returns_the_same_entities_for_every_format() {
    for content in [
        "主 B-FLN\n轴 I-FLN\n已 O\n断 B-FPN\n",
        "\u{FEFF}主\tB-FLN\r\n轴\tE-FLN \r\n已\to\r\n断\ts-FPN\r\n \r\n",
        "-DOCSTART- -X- O\n\n主 -X- _ B-FLN\n轴 -X- _ L-FLN\n已 -X- _ O\n断 -X- _ U-FPN",
        r#"{"text":"主轴已断","label":[[3,4,"FPN"],[0,2,"FLN"],[0,2,"FLN"]]}"#,
        r#"{"text":"主轴已断","labels":[[0.0,2.0,"FLN"],["3","4","FPN"]]}"#,
        r#"{"data":"主轴已断","label":[[0,2,"FLN"],[3,4,"FPN"]]}"#,
        r#"{"text":"主轴已断","label":["urgent"],"entities":[[0,2,"FLN"],[3,4,"FPN"]]}"#,
        r#"{"text":"主轴已断","entities":[{"start_offset":0,"end_offset":2,"label":"FLN"},
            {"start_offset":3,"end_offset":4,"label":"FPN"}],"relations":[]}"#,
        r#"[{"text":"主轴已断","ner":[{"start":0,"end":2,"text":"主轴","labels":["FLN"]},
            {"start":3,"end":4,"labels":["FPN"]}]}]"#,
        r#"[{"data":{"text":"未标"},"annotations":[]},
            {"data":{"log":"主轴已断"},"annotations":[{"result":[]},{"result":[
              {"value":{"start":0,"end":2,"text":"主轴","labels":["FLN"]}},
              {"value":{"start":3,"end":4,"labels":["FPN"]}},
              {"value":{"choices":["urgent"]}},{"type":"relation"}]},
              {"was_cancelled":true,"result":[]}]}]"#,
    ] {
        let expected = create_text("主轴已断", &[(0, 2, "FLN"), (3, 4, "FPN")]);
        assert_eq!(parse_content(content).unwrap(), [expected], "{content}");
    }
}

#[test]
fn conll_accepts_a_space_or_a_bracket_as_token() {
    let texts = parse_content("[ O\nX B-FLN\n  M-FLN\n轴 E-FLN\n\u{3000} O\nO O\n\n{ O\n").unwrap();
    let first = create_text("[X 轴\u{3000}O", &[(1, 4, "FLN")]);
    assert_eq!(texts, [first, create_text("{", &[])]);
}

#[test]
fn conll_ignores_an_orphan_inside_tag() {
    let texts = parse_content("主 B-FLN\n轴 I-FLN\n已 O\n断 I-FLN\n").unwrap();
    assert_eq!(texts, [create_text("主轴已断", &[(0, 2, "FLN")])]);
}

#[test]
fn json_detects_utf16_offsets_from_the_quote() {
    for span in [
        r#""start":2,"end":4,"text":"主轴""#,
        r#""start":1,"end":3,"text":"主轴""#,
        r#""start":1,"end":3"#,
    ] {
        let task = format!(
            r#"[{{"data":{{"text":"𠮷主轴断裂"}},
                "annotations":[{{"result":[{{"value":{{{span},"labels":["FLN"]}}}}]}}]}}]"#
        );
        let expected = create_text("𠮷主轴断裂", &[(1, 3, "FLN")]);
        assert_eq!(parse_content(task).unwrap(), [expected], "{span}");
    }
}

#[test]
fn read_annotations_reports_the_line_and_the_reason() {
    let valid_record = r#"{"text":"主轴","label":[]}"#;
    let insert_at_line_2 = |record: &str| format!("{valid_record}\n{record}\n{valid_record}\n");
    let invalid_files = [
        (
            "\n齿轮磨损 -X- _ B-FLN\n",
            2,
            "corpus-line-multi-character-token",
        ),
        ("\n", 1, "corpus-line-no-annotated-text"),
        ("主 B-FLN\n轴\n", 2, "corpus-line-missing-tag"),
        (
            "已 O\n主 I-FLN\n轴 I-FLN\n",
            2,
            "corpus-line-missing-begin-tags",
        ),
        (r#"{"text":"主轴"}"#, 1, "corpus-line-no-span-field"),
    ];
    let invalid_records = [
        (
            r#"{"text":"主轴","label":7}"#,
            "corpus-annotation-invalid-span-list",
        ),
        (
            r#"{"text":"主轴","annotations":[{"start_offset":0,"end_offset":2,"label":7}]}"#,
            "corpus-annotation-numeric-label",
        ),
        (
            r#"{"text":"主轴","label":[[0,3,"A"]]}"#,
            "corpus-annotation-span-out-of-range",
        ),
        (
            r#"{"text":"主轴","label":[[1,1,"A"]]}"#,
            "corpus-annotation-empty-span",
        ),
        (
            r#"{"text":"主轴","label":[[-1,1,"A"]]}"#,
            "corpus-annotation-invalid-offset",
        ),
        (
            r#"{"text":"主轴","label":[[0,1]]}"#,
            "corpus-annotation-missing-label",
        ),
        (r#"{"label":[]}"#, "corpus-annotation-missing-text"),
        (r#"{"text":"主轴","#, "corpus-line-invalid-json"),
        (
            r#"{"text":"主轴","label":[{"start":0,"end":1,"text":"轴","labels":["A"]}]}"#,
            "corpus-annotation-quote-mismatch",
        ),
    ];
    let assert_error = |content: &str, expected_line: usize, expected_code: &str| {
        let error = parse_content(content).unwrap_err();
        assert_matches!(error, Error::InvalidLine { line, .. } if line == expected_line);
        assert!(
            error.to_diagnostic().contains_code(expected_code),
            "{error:?}"
        );
    };
    for (content, line, code) in invalid_files {
        assert_error(content, line, code);
    }
    for (record, code) in invalid_records {
        assert_error(&insert_at_line_2(record), 2, code);
    }
}

#[test]
fn quote_mismatch_has_the_expected_and_actual_text() {
    let content = r#"{"text":"主轴","label":[{"start":0,"end":1,"text":"轴","labels":["A"]}]}"#;
    let Err(Error::InvalidLine { reason, .. }) = parse_content(content) else {
        panic!("expected InvalidLine");
    };
    let expected = InputLineError::InvalidRecord {
        record_number: 1,
        reason: Box::new(AnnotationError::QuoteMismatch {
            start: 0,
            end: 1,
            expected: "轴".into(),
            actual: "主".into(),
        }),
    };
    assert_eq!(reason, expected);
}

#[test]
fn json_ignores_predictions_if_any_task_is_annotated() {
    let result = r#"[{"result":[{"value":{"start":0,"end":2,"labels":["FLN"]}}]}]"#;
    let format_task =
        |text: &str, fields: String| format!(r#"{{"data":{{"text":"{text}"}},{fields}}}"#);
    let tasks = [
        format_task("天轮", format!(r#""predictions":{result}"#)),
        format_task(
            "罐耳",
            format!(r#""annotations":[],"predictions":{result}"#),
        ),
        format_task("主轴", format!(r#""annotations":{result}"#)),
    ];
    assert_eq!(
        parse_content(tasks.join("\n")).unwrap(),
        [create_text("主轴", &[(0, 2, "FLN")])]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn write_jsonl_round_trips_overlapping_entities(text in "[主𠮷a \"\\\\\r\n\u{2028}]{4,9}", start in 0..3usize) {
        let expected = create_text(&text, &[(start, 3, "FLN"), (start + 1, 4, "FPN")]);
        let mut line = Vec::new();
        let mentions: Vec<_> = expected.entities.iter().cloned().map(Into::into).collect();
        Record::new(text).write_jsonl(&mut line, &mentions)?;
        prop_assert_eq!(parse_content(line)?, [expected]);
    }

    #[test]
    fn render_record_round_trips_in_every_format(
        texts in prop::collection::vec(("主[主𠮷aO{\"\\\\ \t\r\n\u{3000}\u{2028}-]{4,9}", 0..3usize, 0..3usize), 1..4),
    ) {
        let texts = texts.iter().map(|(text, start, count)| {
            create_text(text, &[(*start, 3, "FLN"), (3, 5, "部位")][..*count])
        });
        let mut expected: Vec<_> = texts.collect();
        for format in [RecordFormat::Jsonl, RecordFormat::LabelStudio, RecordFormat::Bio] {
            let mut file = Vec::new();
            let mut writer = RecordWriter::new(format, &mut file);
            for AnnotatedText { text, entities } in &mut expected {
                let mentions: Vec<_> = entities.iter().cloned().map(Into::into).collect();
                let mut buffer = Vec::new();
                format.render_record(&Record::new(&*text), &mentions, &mut buffer)?;
                writer.write_all(&buffer)?;
                if format == RecordFormat::Bio {
                    *text = text.replace(['\t', '\r', '\n', '\u{2028}'], " ");
                }
            }
            writer.finish()?;
            prop_assert_eq!(&parse_content(file)?, &expected, "{:?}", format);
        }
    }

    #[test]
    fn conll_entities_are_disjoint_and_in_range(
        content in "(([主a ] (O|[BIMES]-[XY]))?\n){0,12}",
    ) {
        for AnnotatedText { text, entities } in parse_content(content).unwrap_or_default() {
            prop_assert!(entities.iter().all(|entity| entity.span.end <= text.chars().count()));
            prop_assert_eq!(lexsmith_text::flatten_entities(entities.clone()), entities);
        }
    }
}
