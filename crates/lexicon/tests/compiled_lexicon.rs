//! The compiled file, vector composition, and alignment.

#![cfg(test)]

use std::{assert_matches, fs};

use lexsmith_lexicon::{
    Error, Lexicon, Status, Term, VectorAlignment, Vectors, VectorsBuilder, align_vectors,
};
use lexsmith_task::{Message, TaskContext};

const DIMENSION: usize = 16;

fn generate_vector(seed: &str) -> Vec<f32> {
    blake3::hash(seed.as_bytes()).as_bytes()[..DIMENSION]
        .iter()
        .map(|&byte| f32::from(byte) - 127.5)
        .collect()
}

/// Creates `word_count` vectors, for 闸盘, 偏摆 and numbered words.
fn create_vectors(word_count: usize, embed_word: impl Fn(&str) -> Vec<f32>) -> Vectors {
    let named_words = ["闸盘", "偏摆"].map(String::from);
    let numbered_words = (named_words.len()..word_count).map(|index| format!("词{index}"));
    let mut builder = VectorsBuilder::new(DIMENSION);
    for word in named_words.into_iter().chain(numbered_words) {
        builder.push(&word, &embed_word(&word));
    }
    builder.build()
}

fn build_lexicon(terms: &[&str], vectors: &Vectors) -> Lexicon {
    let terms = terms.iter().map(|&term| Term::new(term, Status::Accepted));
    Lexicon::build(&Vec::from_iter(terms), Some(vectors)).unwrap()
}

fn find_vector<'l>(lexicon: &'l Lexicon, key: &str) -> Option<&'l [f32]> {
    lexicon.get_vector(lexicon.find_entry(key)?).unwrap()
}

#[test]
fn save_output_is_independent_of_term_order() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.lex");
    let compile_to_bytes = |terms: &[&str]| {
        let lexicon = build_lexicon(terms, &create_vectors(50, generate_vector));
        lexicon.save(&path).unwrap();
        fs::read(&path).unwrap()
    };
    assert_eq!(
        compile_to_bytes(&["闸盘", "词库", "PLC"]),
        compile_to_bytes(&["PLC", "词库", "闸盘"])
    );
    assert!(compile_to_bytes(&[]).starts_with(b"lexsmith lexicon v00001\n"));
}

#[test]
fn compile_stops_when_cancelled() {
    let context = TaskContext::default();
    context.cancel();
    let error = Lexicon::compile(&[], None, &context).err();
    assert_matches!(error, Some(Error::Cancelled(_)));
}

#[test]
fn open_rejects_every_truncation_and_byte_mutation() {
    let directory = tempfile::tempdir().unwrap();
    let lexicon_path = directory.path().join("a.lex");
    let lexicon = build_lexicon(&["闸盘偏摆"], &create_vectors(2, generate_vector));
    lexicon.save(&lexicon_path).unwrap();
    let original = fs::read(&lexicon_path).unwrap();
    for offset in 0..original.len() {
        let mut mutated = original.clone();
        mutated[offset] ^= 0x81;
        for bytes in [&original[..offset], &mutated] {
            fs::write(&lexicon_path, bytes).unwrap();
            assert_matches!(
                Lexicon::open(&lexicon_path).err(),
                Some(Error::InvalidLexicon { path, .. }) if path == lexicon_path,
                "offset {offset}"
            );
        }
    }
}

#[test]
fn open_rejects_directory() {
    let directory = tempfile::tempdir().unwrap();
    let error = Lexicon::open(directory.path()).err().unwrap();
    assert!(
        error
            .to_diagnostic()
            .contains_code("task-io-is-a-directory")
    );
}

#[test]
fn open_recompiles_file_with_other_normalization_version() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.lex");
    let lexicon = build_lexicon(&["闸盘偏摆", "PLC"], &create_vectors(5, generate_vector));
    lexicon.save(&path).unwrap();
    let expected = fs::read(&path).unwrap();
    // Set the normalization version to 0, and update the header checksum.
    let mut outdated = expected.clone();
    outdated[28..32].fill(0);
    let checksum = crc32fast::hash(&outdated[28..128]);
    outdated[24..28].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&path, outdated).unwrap();

    Lexicon::open(&path).unwrap().save(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), expected);
}

#[test]
fn get_vector_detects_corrupted_block_on_first_access() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.lex");
    let lexicon = build_lexicon(&[], &create_vectors(3000, generate_vector));
    lexicon.save(&path).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();

    let lexicon = Lexicon::open(&path).unwrap();
    let first_id = lexicon.entry_ids().next().unwrap();
    let last_id = lexicon.entry_ids().last().unwrap();
    assert_matches!(lexicon.get_vector(first_id), Ok(Some(_)));
    assert_matches!(
        lexicon.get_vector(last_id),
        Err(Error::InvalidLexicon { .. })
    );
    assert_matches!(lexicon.verify(), Err(Error::InvalidLexicon { .. }));
}

#[test]
fn build_composes_new_terms_without_changing_other_vectors() {
    let vectors = create_vectors(50, generate_vector);
    let original = build_lexicon(&[], &vectors);
    let extended = build_lexicon(&["闸盘偏摆", "闸瓦", "罐笼"], &vectors);
    for (id, entry) in original.entries() {
        let expected = original.get_vector(id).unwrap();
        assert_eq!(find_vector(&extended, entry.key), expected);
    }
    let alignment = align_vectors(&original, &extended).unwrap();
    assert_eq!(alignment, VectorAlignment::Identical);

    let find_neighbour_keys = |key: &str, count| -> Vec<_> {
        let id = extended.find_entry(key).unwrap();
        assert!(extended.get_entry(id).is_composed);
        let neighbours = extended.find_neighbours(&[id], count, |_| true).unwrap();
        neighbours
            .iter()
            .map(|neighbour| extended.get_entry(neighbour.entry_id).key)
            .collect()
    };
    assert!(find_neighbour_keys("闸盘偏摆", 2).contains(&"偏摆"));
    assert_eq!(find_neighbour_keys("闸瓦", 1), ["闸盘"]);
    assert!(find_vector(&extended, "罐笼").is_some());
    let uncomposable_keys = vectors.find_uncomposable_keys(["闸瓦", "罐笼"].into_iter());
    assert_eq!(uncomposable_keys, ["罐笼"]);
}

fn generate_rotated_vector(seed: &str) -> Vec<f32> {
    let mut vector = generate_vector(seed);
    vector.rotate_left(3);
    vector
}

#[test]
fn align_vectors_recovers_rotation() {
    let target = build_lexicon(&[], &create_vectors(200, generate_vector));
    let source = build_lexicon(&[], &create_vectors(200, generate_rotated_vector));
    let alignment = align_vectors(&target, &source).unwrap();
    assert_matches!(
        alignment,
        VectorAlignment::Rotated {
            retrieval_accuracy: 1.0,
            ..
        }
    );
    let [target_vector, source_vector] =
        [&target, &source].map(|lexicon| find_vector(lexicon, "闸盘").unwrap());
    let transformed = alignment.transform_vector(source_vector).unwrap();
    for (actual, expected) in transformed.iter().zip(target_vector) {
        assert!((actual - expected).abs() < 1e-3);
    }
}

#[test]
fn align_vectors_rejects_unrelated_small_and_empty_spaces() {
    let target = build_lexicon(&[], &create_vectors(200, generate_vector));
    let unrelated_vectors = create_vectors(200, |word| generate_vector(&word.repeat(2)));
    for source in [
        build_lexicon(&[], &unrelated_vectors),
        build_lexicon(&[], &create_vectors(20, generate_rotated_vector)),
        Lexicon::build(&[], None).unwrap(),
    ] {
        let alignment = align_vectors(&target, &source).unwrap();
        assert_eq!(alignment, VectorAlignment::Unrelated);
    }
}
