//! Parsing of cue files.

use std::{assert_matches, fs};

use lexsmith_cases::{CueLists, CueSyntaxError, DEFAULT_CUES, Error};

use crate::fixture::{EXAMPLE_BOOK, collect_names, extract_file, extract_text};

fn open_cue_file(content: &str) -> Result<CueLists, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    CueLists::open(file.path())
}

#[test]
fn open_overrides_only_the_given_lists() {
    let cues = open_cue_file(
        "\u{FEFF}【Heading.Symptom】 司机反映，症状 # 本厂\r\n[cause.lead-in]\r\n毛病……在、祸根是\r\n[ignore]\r\n",
    );
    let text =
        "司机反映：不转。故障分析：查了半天。毛病就在闸皮，更换闸皮后恢复正常。\n故障现象：不响。";
    let (cases, _) = extract_file("log.txt", text, &cues.unwrap(), usize::MAX);
    assert_eq!(cases.len(), 1);
    assert_eq!(cases[0].symptom, "不转。");
    assert_eq!(collect_names(&cases[0].causes), ["闸皮"]);
    assert_eq!(cases[0].measure, "更换闸皮");
}

#[test]
fn open_default_file_equals_default_lists() {
    let cues = open_cue_file(DEFAULT_CUES).unwrap();
    assert_eq!(
        extract_file("book.txt", EXAMPLE_BOOK, &cues, usize::MAX),
        extract_text(EXAMPLE_BOOK)
    );
}

#[test]
fn open_reports_unknown_list_with_known_names() {
    assert_matches!(
        open_cue_file("\n[measure.words]").unwrap_err(),
        Error::InvalidCueFile {
            line: 2,
            reason: CueSyntaxError::UnknownList { name, known_names },
            ..
        } if name == "measure.words" && known_names.contains(&"measure.word".to_owned())
    );
}

#[test]
fn open_reports_line_of_syntax_error() {
    for (content, expected_line, expected_reason) in [
        (
            "更换",
            1,
            CueSyntaxError::WordOutsideList {
                word: "更换".into(),
            },
        ),
        ("[filler", 1, CueSyntaxError::UnclosedListName),
        (
            &format!("[filler]\n{}", "长".repeat(31)),
            2,
            CueSyntaxError::WordTooLong {
                char_count: 31,
                max_chars: 30,
            },
        ),
        (
            &format!("[filler]\n{}", "词 ".repeat(1001)),
            2,
            CueSyntaxError::TooManyWords { max_words: 1000 },
        ),
    ] {
        assert_matches!(
            open_cue_file(content).unwrap_err(),
            Error::InvalidCueFile { line, reason, .. }
                if line == expected_line && reason == expected_reason
        );
    }
}

#[test]
fn find_unmatched_type_lists_ignores_letter_case() {
    let entity_types = ["sys", "FLN"].map(String::from);
    let list_names = CueLists::default().find_unmatched_type_lists(&entity_types);
    assert_eq!(list_names, ["[type.machine]"]);
}
