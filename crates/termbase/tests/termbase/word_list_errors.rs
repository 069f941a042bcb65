//! Rejection of invalid and ambiguous word lists.

use std::assert_matches;

use lexsmith_lexicon::EntityTypeError;
use lexsmith_task::{Argument, Message, TaskContext};
use lexsmith_termbase::{Error, TermRowError, WordListError};

use crate::fixture::{create_entity_types, read_word_list};

const TBX: &str = r#"<tbx xmlns:min="m"><conceptEntry><min:subjectField>故障部位</min:subjectField>
    <langSec xml:lang="zh"><termSec><term><![CDATA[A&B]]>相</term></termSec></langSec>
    </conceptEntry></tbx>"#;

fn expect_error(name: &str, contents: &str) -> Error {
    let context = TaskContext::default();
    read_word_list(name, contents, &create_entity_types(), &context).unwrap_err()
}

fn expect_file_error(name: &str, contents: &str) -> WordListError {
    match expect_error(name, contents) {
        Error::InvalidWordList { reason, .. } => reason,
        error => panic!("expected InvalidWordList, found {error:?}"),
    }
}

fn expect_line_error(name: &str, contents: &str) -> (usize, TermRowError) {
    match expect_error(name, contents) {
        Error::InvalidLine { line, reason, .. } => (line, reason),
        error => panic!("expected InvalidLine, found {error:?}"),
    }
}

#[test]
fn read_rejects_ambiguous_dictionary() {
    let error = expect_file_error("a.txt", "天轮 3\n罐耳 2\n闸盘 9\n罐道\n");
    assert_matches!(error, WordListError::AmbiguousFormat);
}

#[test]
fn read_rejects_empty_file() {
    assert_matches!(expect_file_error("a.csv", ""), WordListError::NoTerms);
}

#[test]
fn read_rejects_review_sheet() {
    let error = expect_file_error("a.csv", "术语,决定,改正为,编号\n天轮,接受,,1\n");
    assert_matches!(error, WordListError::ReviewSheet);
}

#[test]
fn read_rejects_unlisted_type() {
    assert_matches!(
        expect_line_error("a.csv", "term,type\n天轮,PART\n"),
        (2, TermRowError::EntityType(EntityTypeError::Unknown { name, known_names }))
            if name == "PART" && known_names == ["FPN", "FLN"]
    );
}

#[test]
fn read_rejects_ambiguous_columns() {
    let error = expect_line_error("a.csv", "1,天轮,sheave\n");
    assert_matches!(error, (1, TermRowError::AmbiguousColumns));
}

#[test]
fn read_rejects_xml_without_chinese_terms() {
    assert_matches!(
        expect_file_error("a.tbx", &TBX.replace("zh", "de")),
        WordListError::NoChineseTerms { languages } if languages.iter().eq(["de"])
    );
    let error = expect_file_error("a.tbx", "<html></html>");
    assert_matches!(error, WordListError::NotTbx);
}

#[test]
fn read_reports_line_of_malformed_xml() {
    let error = expect_line_error("a.tbx", &TBX.replace("</tbx>", ""));
    assert_matches!(error, (3, TermRowError::TruncatedXml));
    let error = expect_line_error("a.tbx", &TBX.replace("</term>", ""));
    assert_matches!(error, (2, TermRowError::MalformedXml { .. }));
}

#[test]
fn read_reports_corrupt_record_instead_of_importing_lines() {
    for contents in [
        "天 B-FLN\n轮 I-FLN\n响 O\n了 O\n坏行\n",
        "exported today\n\n\n\n{\"term\":\"天轮\"}\n",
        "{\"term\":\"天轮\"}\n\n\n\n{\"term\":\n",
    ] {
        let diagnostic = expect_error("a.txt", contents).to_diagnostic();
        let line = diagnostic.argument("line");
        assert_eq!(line, Some(&Argument::Integer(5)), "{diagnostic}");
    }
}

#[test]
fn read_stops_when_cancelled() {
    let context = TaskContext::default();
    context.cancel();
    for (name, contents) in [
        ("a.txt", "天轮\n"),
        ("a.csv", "天轮,FLN\n"),
        ("a.tsv", "term\ttype\n天轮\tFLN\n"),
        ("a.bio", "天 B-FLN\n轮 I-FLN\n"),
        ("a.tbx", TBX),
    ] {
        let result = read_word_list(name, contents, &create_entity_types(), &context);
        assert_matches!(result, Err(Error::Cancelled(_)), "{name}");
    }
}
