//! Reading and writing of word2vec and finalfusion files.

#![cfg(test)]

use std::{assert_matches, fs};

use lexsmith_lexicon::{Error, Vectors, VectorsBuilder};
use lexsmith_task::{Message, TaskContext};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tempfile::NamedTempFile;

fn create_file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn read_vectors(bytes: impl AsRef<[u8]>) -> Result<Vectors, Error> {
    Vectors::read(create_file(bytes).path(), &TaskContext::default())
}

fn encode_word2vec_binary(rows: &[(&str, [f32; 2])], row_terminator: &[u8]) -> Vec<u8> {
    let mut bytes = format!("{} 2\n", rows.len()).into_bytes();
    for (word, vector) in rows {
        let values = bytemuck::cast_slice(vector);
        bytes.extend([word.as_bytes(), b" ", values, row_terminator].concat());
    }
    bytes
}

fn encode_finalfusion(vectors: &Vectors) -> Vec<u8> {
    let mut bytes = Vec::new();
    vectors.write_finalfusion(&mut bytes).unwrap();
    bytes
}

#[test]
fn read_accepts_all_word2vec_variants() {
    let rows = [
        ("主轴", [3.0, 4.0]),
        ("PLC", [0.0, 2.0]),
        ("plc", [1.0, 1.0]),
    ];
    let utf16_bytes = "\u{FEFF}2 2\n主轴 3 4\nPLC 0 2\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for bytes in [
        "2 2\n主轴 3 4 \nPLC 0 2 \n".into(),
        "主轴 3 4\nPLC 0 2".into(),
        "\u{FEFF}2 2\r\n主轴\t3.0\t4e0\r\n\r\nPLC  0  2\r\n".into(),
        "5 2\n主轴 3 4\n主轴 1 1\n\u{3000} 1 1\n零 0 0\nPLC 0 2\n".into(),
        utf16_bytes.collect(),
        encode_word2vec_binary(&rows, b"\n"),
        encode_word2vec_binary(&rows, b""),
    ] {
        let vectors = read_vectors(&bytes).unwrap();
        assert_eq!(vectors.len(), 2, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(vectors.get_vector("主轴").unwrap(), [0.6, 0.8]);
        assert_eq!(vectors.get_vector("plc").unwrap(), [0.0, 1.0]);
    }
}

#[test]
fn read_accepts_words_with_spaces() {
    let vectors = read_vectors("FANUC 0i 1 0\nSIEMENS 802 0 1\n").unwrap();
    assert_eq!(vectors.get_vector("fanuc 0i").unwrap(), [1.0, 0.0]);
    assert_eq!(vectors.get_vector("siemens 802").unwrap(), [0.0, 1.0]);
}

#[test]
fn read_reports_line_of_malformed_row() {
    for (text, expected_line, expected_code) in [
        ("主轴\n齿轮\n", 1, "invalid-dimension"),
        ("主轴 12\n齿轮 7\n", 1, "single-value"),
        ("主轴 1 2\n齿轮 1\n", 2, "too-few-values"),
        ("主轴 1 2\n齿轮 0.1 0.2 0.3\n", 2, "too-many-values"),
        ("主轴 1 2\n齿轮 NaN 2\n", 2, "invalid-value"),
    ] {
        let expected_code = format!("lexicon-vector-row-{expected_code}");
        assert_matches!(
            read_vectors(text).err(),
            Some(Error::InvalidVectorRow { line, ref reason, .. })
                if line == expected_line && reason.code() == expected_code
        );
    }
}

#[test]
fn read_rejects_empty_truncated_and_pickled_files() {
    let binary = encode_word2vec_binary(&[("主轴", [3.0, 4.0]), ("齿轮", [1.0, 1.0])], b"");
    for (bytes, expected_code, expected_arguments) in [
        ("".as_bytes(), "lexicon-vectors-empty", json!({})),
        ("0 200\n".as_bytes(), "lexicon-vectors-empty", json!({})),
        (b"\x80\x04", "lexicon-vectors-pickle", json!({})),
        (
            "99999999999 2\n主轴 1 2\n".as_bytes(),
            "lexicon-vectors-truncated",
            json!({ "expected": 99_999_999_999_u64, "actual": 1 }),
        ),
        (
            &binary[..binary.len() - 1],
            "lexicon-vectors-truncated",
            json!({ "expected": 2, "actual": 1 }),
        ),
    ] {
        let error = json!(read_vectors(bytes).err().unwrap().to_diagnostic());
        let reason = &error["arguments"]["reason"];
        assert_eq!(reason["code"], expected_code);
        assert_eq!(reason["arguments"], expected_arguments);
    }
}

#[test]
fn read_filtered_applies_filter_and_cancellation_to_each_format() {
    let text = "3 2\n主轴 0.6 0.8\nFANUC 0i 0.0 1.0\n米饭 1.0 0.0\n";
    let rows = [("主轴", [0.6, 0.8]), ("米饭", [1.0, 0.0])];
    for (bytes, has_fanuc) in [
        (text.into(), true),
        (encode_finalfusion(&read_vectors(text).unwrap()), true),
        (encode_word2vec_binary(&rows, b"\n"), false),
    ] {
        let (file, context) = (create_file(bytes), TaskContext::default());
        let filter = |word: &str| ["主轴", "FANUC 0i"].contains(&word);
        let vectors = Vectors::read_filtered(file.path(), &filter, &context).unwrap();
        assert_eq!(vectors.get_vector("主轴").unwrap(), [0.6, 0.8]);
        assert_eq!(vectors.get_vector("fanuc 0i").is_some(), has_fanuc);
        assert!(vectors.get_vector("米饭").is_none());

        context.cancel();
        let error = Vectors::read_filtered(file.path(), &filter, &context).err();
        assert_matches!(error, Some(Error::Cancelled(_)));
    }
}

#[test]
fn save_round_trips_values_spaces_and_metadata() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("vectors.fifu");
    let trained = read_vectors("FANUC 0i 0.3 0.7\n系统 0.9 0.1\n").unwrap();
    trained.with_composed(["FANUC 0i系统"]).save(&path).unwrap();
    assert_eq!(Vectors::read_import_source(&path), None);

    let mut reloaded = Vectors::read(&path, &TaskContext::default()).unwrap();
    assert_eq!(encode_finalfusion(&reloaded), fs::read(&path).unwrap());
    assert!(reloaded.is_composed("fanuc 0i系统") && !reloaded.is_composed("fanuc 0i"));

    reloaded.set_import_source("public.vec");
    reloaded.save(&path).unwrap();
    assert_eq!(Vectors::read_import_source(&path).unwrap(), "public.vec");
}

#[test]
fn read_never_panics_on_truncated_or_mutated_finalfusion_file() {
    // Flipping one bit turns `b` into `c`, which makes a duplicate word.
    let original = encode_finalfusion(&read_vectors("b 1 2\nc 2 1\n").unwrap());
    for offset in 0..original.len() {
        assert!(read_vectors(&original[..offset]).is_err(), "{offset}");
        for mask in [0x01, 0x7f] {
            let mut mutated = original.clone();
            mutated[offset] ^= mask;
            let dimension = read_vectors(mutated).map(|vectors| vectors.dimension());
            assert_matches!(dimension, Ok(2) | Err(_), "{offset}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn read_round_trips_word2vec_text_and_binary(
        rows in prop::collection::vec(("[主轴齿轮aB]{1,3}", [0.01_f32..9.0, -9.0_f32..9.0]), 1..9),
    ) {
        let mut rows: Vec<_> = rows.iter().map(|(word, vector)| (word.as_str(), *vector)).collect();
        rows.push(("end", [1.0, 0.0]));
        let mut builder = VectorsBuilder::new(2);
        let mut text = String::new();
        for (word, vector @ [x, y]) in &rows {
            builder.push(word, vector);
            text += &format!("{word} {x} {y}\n");
        }
        let expected = encode_finalfusion(&builder.build());
        for bytes in [text.into_bytes(), encode_word2vec_binary(&rows, b"\n")] {
            prop_assert_eq!(&encode_finalfusion(&read_vectors(bytes).unwrap()), &expected);
        }
    }
}
