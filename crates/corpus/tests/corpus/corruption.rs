//! Fuzz tests: no reader may panic or loop forever on a file with mutated bytes.

use std::io::{Cursor, Read};

use lexsmith_corpus::{
    AnnotatedText, Error, ExtractionError, RecordReader, read_annotations, read_table,
};
use lexsmith_task::{Message, ToArgument};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::fixture::{TestDirectory, create_gzip, create_zip, read_record_texts, read_sample};
use crate::pdf_builder::{build_chinese_pdf, draw_text};

/// More records than any sample has bytes, so reaching it indicates an infinite loop.
const MAX_RECORDS: usize = 100_000;
/// Strings that are syntax or boundary values in at least one format.
const SPECIAL_TOKENS: [&str; 16] = [
    "\"",
    "\n",
    "\r",
    "\0",
    ",",
    "<",
    ">",
    "[",
    "]",
    "{",
    "&",
    "-",
    "𠮷",
    "\n\u{FFFF}\0\n",
    "99999999999999999999",
    "4294967295",
];

/// The replacement of a range of bytes.
#[derive(Clone, Debug)]
struct ByteMutation {
    start: Index,
    deleted_count: usize,
    inserted: Vec<u8>,
}

fn generate_mutations() -> impl Strategy<Value = Vec<ByteMutation>> {
    let deleted_count = prop_oneof![8 => 0..4_usize, 1 => 0..200_usize, 1 => Just(usize::MAX)];
    let inserted = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..4),
        select(&SPECIAL_TOKENS[..]).prop_map(Vec::from)
    ];
    let overwrite = (any::<Index>(), any::<u8>()).prop_map(|(start, byte)| (start, 1, vec![byte]));
    let mutation = prop_oneof![(any::<Index>(), deleted_count, inserted), overwrite].prop_map(
        |(start, deleted_count, inserted)| ByteMutation {
            start,
            deleted_count,
            inserted,
        },
    );
    prop::collection::vec(mutation, 1..4)
}

fn apply_mutations(mut bytes: Vec<u8>, mutations: &[ByteMutation]) -> Vec<u8> {
    for mutation in mutations {
        let start = mutation.start.index(bytes.len() + 1);
        let end = start
            .saturating_add(mutation.deleted_count)
            .min(bytes.len());
        bytes.splice(start..end, mutation.inserted.iter().copied());
    }
    bytes
}

/// A caught panic also fails a test, since it could be in this crate and not in a dependency.
fn is_parser_panic(error: &Error) -> bool {
    matches!(
        error,
        Error::Extraction {
            reason: ExtractionError::ParserPanicked { .. },
            ..
        }
    )
}

/// Runs every reader on `bytes`, and continues to iterate after errors.
fn check_all_readers(name: &str, bytes: Vec<u8>) -> Result<(), TestCaseError> {
    let directory = TestDirectory::new();
    let path = directory.write_file(name, bytes);
    match RecordReader::open_with_columns(Some(&path), None, &[]) {
        Ok(records) => prop_assert!(records.take(MAX_RECORDS).count() < MAX_RECORDS),
        Err(error) => {
            let diagnostic = error.to_diagnostic();
            prop_assert_eq!(diagnostic.argument("path"), Some(&path.to_argument()));
            prop_assert!(!is_parser_panic(&error), "{error}");
        }
    }
    if let Ok(corpus) = directory
        .open_corpus_with_columns(&["1"])
        .or_else(|_| directory.open_corpus())
    {
        prop_assert!(corpus.documents().take(MAX_RECORDS).count() < MAX_RECORDS);
    }
    let sheets = read_table(&path, None).unwrap_or_default();
    for row in sheets.iter().flat_map(|sheet| &sheet.rows) {
        prop_assert!(row.line > 0 && !row.cells.is_empty());
    }
    for AnnotatedText { text, entities } in read_annotations(&path, None).unwrap_or_default() {
        let char_count = text.chars().count();
        prop_assert!(entities.iter().all(|entity| entity.span.end <= char_count));
    }
    Ok(())
}

const TEXT_FILES: [(&str, &str); 6] = [
    ("a.txt", "主轴断裂\r\n齿轮磨损\n"),
    (
        "a.csv",
        "记录\n序号;故障描述\n1;\"主轴\n断裂\"\n2;齿轮磨损\n",
    ),
    (
        "a.html",
        "<html><script>a<b</script><p>主&amp;轴<ruby>闸<rt>z</ruby><pre>瓦</pre>",
    ),
    ("a.bio", "主 B-FLN\n轴 I-FLN\n断 O\n\n齿 S-FLN\n"),
    (
        "a.jsonl",
        "{\"text\":\"𠮷主轴\",\"label\":[[1,3,\"FLN\"]]}\n{\"text\":\"轴\",\"label\":[]}",
    ),
    (
        "a.json",
        r#"[{"data":{"text":"主轴"},"annotations":[{"result":[{"value":{"start":0,"end":2,"labels":["FLN"]}}]}]}]"#,
    ),
];
const SAMPLE_NAMES: [&str; 6] = [
    "manual.docx",
    "manual.pdf",
    "restricted.pdf",
    "log.xlsx",
    "log.xls",
    "log.ods",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn readers_handle_mutated_text_files((name, text) in select(&TEXT_FILES[..]), mutations in generate_mutations()) {
        check_all_readers(name, apply_mutations(text.into(), &mutations))?;
        check_all_readers(&format!("{name}.gz"), apply_mutations(create_gzip(text), &mutations))?;
    }

    #[test]
    fn readers_handle_mutated_binary_files(name in select(&SAMPLE_NAMES[..]), mutations in generate_mutations()) {
        check_all_readers(name, apply_mutations(read_sample(name), &mutations))?;
    }

    /// Mutates the XML directly, because the zip checksum rejects most mutations of the archive.
    #[test]
    fn readers_handle_mutated_xml_parts(name in select(&["manual.docx", "numbered.docx", "log.xlsx", "log.ods"][..]), mutations in generate_mutations()) {
        let mut archive = zip::ZipArchive::new(Cursor::new(read_sample(name)))?;
        let mut parts = Vec::new();
        for index in 0..archive.len() {
            let (mut part, mut bytes) = (archive.by_index(index)?, Vec::new());
            part.read_to_end(&mut bytes)?;
            let name = part.name()?.to_string();
            let is_content = ["document.xml", "numbering.xml", "sheet1.xml", "content.xml"].iter().any(|suffix| name.ends_with(suffix));
            parts.push((name, apply_mutations(bytes, if is_content { &mutations } else { &[] })));
        }
        check_all_readers(name, create_zip(&parts))?;
    }

    #[test]
    fn pdf_handles_a_mutated_content_stream(mutations in generate_mutations()) {
        let text = draw_text(50.0, 400.0, "PLC") + &draw_text(50.0, 385.0, "主轴");
        let page = format!("q 1 0 0 1 5 5 cm 40 380 90 40 re S {text} BT 9 TL [<8F74> -20 <627F>] TJ <8F74> ' ET Q");
        let file = apply_mutations(build_chinese_pdf(&[page]), &mutations);
        if let Err(error) = read_record_texts("a.pdf", file) {
            prop_assert!(!is_parser_panic(&error), "{error}");
        }
    }
}
