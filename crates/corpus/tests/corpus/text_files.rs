//! Decoding text files, and reading their lines as records.

use std::assert_matches;

use lexsmith_corpus::{Encoding, Error, InputLineError, RecordReader, read_table, read_text};
use lexsmith_task::Message;
use lexsmith_text::{Entity, Span};
use serde_json::json;

use crate::fixture::{TestDirectory, read_record_texts, read_sample};

#[test]
fn read_text_detects_the_encoding() {
    let directory = TestDirectory::new();
    let long_ascii_prefix = format!("{}主轴轴承断裂\n", "ascii\n".repeat(50_000));
    for text in ["主轴\n", "提升机减速器漏油。\n", &long_ascii_prefix] {
        let with_bom = format!("\u{FEFF}{text}");
        for bytes in [
            text.into(),
            with_bom.clone().into(),
            encoding_rs::GBK.encode(text).0.into_owned(),
            with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            // Not `assert_eq!`, which would print 50,000 lines.
            assert!(read_text(&directory.write_file("a.txt", bytes), None).unwrap() == text);
        }
    }
}

#[test]
fn read_text_uses_the_given_encoding() {
    let directory = TestDirectory::new();
    let path = directory.write_file("a.txt", b"a\0\x3B\x4E");
    assert_eq!(read_text(&path, "UTF-16LE".parse().ok()).unwrap(), "a主");
}

#[test]
fn readers_report_the_line_of_invalid_text() {
    let directory = TestDirectory::new();
    let invalid_utf8 = ["主轴断裂\n齿轮".as_bytes(), b"\xFF\n"].concat();
    for bytes in [&invalid_utf8[..], b"a\nb\0"] {
        let path = directory.write_file("a.txt", bytes);
        for error in [
            read_text(&path, None).unwrap_err(),
            read_table(&path, None).unwrap_err(),
            read_record_texts("a.txt", bytes).unwrap_err(),
        ] {
            let json = serde_json::to_value(error.to_diagnostic()).unwrap();
            let source = &json["arguments"]["source"];
            assert_eq!(source["code"], "corpus-decode-invalid-text");
            assert_eq!(source["arguments"]["line"], 2);
        }
    }
}

#[test]
fn read_text_identifies_binary_formats_and_directories() {
    let directory = TestDirectory::new();
    let copy_sample = |name| directory.write_file(name, read_sample(name));
    for (path, expected_code) in [
        (copy_sample("log.xlsx"), "corpus-decode-office-file"),
        (copy_sample("manual.pdf"), "corpus-decode-pdf-file"),
        (directory.path().into(), "corpus-unexpected-directory"),
    ] {
        let diagnostic = read_text(&path, None).unwrap_err().to_diagnostic();
        assert!(diagnostic.contains_code(expected_code), "{diagnostic:?}");
    }
}

#[test]
fn encoding_round_trips_through_its_label() {
    for label in ["utf8", "gb2312", "gb18030", "big5", "utf-16le"] {
        let encoding: Encoding = serde_json::from_value(json!(label)).unwrap();
        assert_eq!(json!(encoding), encoding.label());
        assert_eq!(encoding.label().parse(), Ok(encoding));
    }
    assert!(serde_json::from_value::<Encoding>(json!("utf-9")).is_err());
}

#[test]
fn record_reader_returns_each_line_of_plain_text() {
    let texts = read_record_texts("a.txt", "{主轴}\n\n {\"text\": 1}").unwrap();
    assert_eq!(texts, ["{主轴}", "", " {\"text\": 1}"]);
}

#[test]
fn read_batch_keeps_json_fields_and_defers_the_error() {
    let directory = TestDirectory::new();
    let content = "{\"id\":1e400,\"text\":\"𠮷主轴\",\"label\":[[0,1,\"OLD\"]]}\n{\"id\":2}\n";
    let mut reader = RecordReader::open(Some(&directory.write_file("a", content)), None).unwrap();
    let batch = reader.read_batch(1000).unwrap();
    let entity = Entity {
        span: Span::new(1, 3),
        label: "FLN".into(),
    };
    let mut output = Vec::new();
    batch[0].write_jsonl(&mut output, &[entity.into()]).unwrap();
    let expected = r#"{"text":"𠮷主轴","entities":[{"start_offset":1,"end_offset":3,"label":"FLN","text":"主轴"}],"id":1e400}"#;
    assert_eq!(String::from_utf8(output).unwrap(), format!("{expected}\n"));
    assert_matches!(
        reader.read_batch(1000),
        Err(Error::InvalidLine {
            line: 2,
            reason: InputLineError::MissingText,
            ..
        })
    );
}
