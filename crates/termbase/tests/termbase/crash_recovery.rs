//! Recovery from interrupted commits and corrupt files, and concurrent writers.

use std::{assert_matches, fs, thread};

use lexsmith_termbase::Error;

use crate::fixture::{TermbaseFixture, strip_last_line};

#[test]
fn read_terms_completes_interrupted_commit() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    fixture.add_terms_and_crash(&["罐耳"]);
    assert_eq!(fixture.summarize_terms(), "天轮 accepted, 罐耳 accepted");
    assert!(fixture.read_terms_file().contains("罐耳"));
}

#[test]
fn read_terms_merges_interrupted_commit_with_manual_edit() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    fixture.add_terms_and_crash(&["罐耳"]);
    fixture.edit_terms_file("天轮\taccepted", "天轮\trejected");
    assert_eq!(fixture.summarize_terms(), "天轮 rejected, 罐耳 accepted");
}

#[test]
fn commit_is_atomic_for_journal_truncated_at_any_byte() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    let terms_file = fixture.read_terms_file();
    let revision_start = fixture.read_journal().len();
    fixture.add_terms(&["罐耳", "闸盘"]);
    let journal = fixture.read_journal();
    let commit_end = strip_last_line(&journal).len();
    for length in 0..journal.len() {
        fixture.write_terms_file(&terms_file);
        fixture.write_journal(&journal.as_bytes()[..length]);
        let expected_count = if length < commit_end { 1 } else { 3 };
        let term_count = fixture.termbase.read_terms().unwrap().len();
        assert_eq!(term_count, expected_count, "{length}");
        if length >= revision_start {
            let repaired = fixture.read_journal();
            assert!(repaired.ends_with("saved\t\t\t\t\t\t\t\t\n"), "{length}");
        }
    }
}

#[test]
fn read_terms_restores_missing_terms_file_from_journal() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    fs::remove_file(fixture.termbase.terms_path()).unwrap();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
    assert!(fixture.termbase.terms_path().exists());
}

#[test]
fn read_terms_reports_corrupt_journal_line_without_modifying_it() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    let corrupt_journal = fixture.read_journal().replace("\tadd\t", "\tdad\t");
    fixture.write_journal(&corrupt_journal);
    assert_matches!(
        fixture.termbase.read_terms(),
        Err(Error::CorruptJournal { path, line: 2 }) if path.ends_with("votes.tsv")
    );
    assert_eq!(fixture.read_journal(), corrupt_journal);
}

#[test]
fn lock_serializes_concurrent_writers() {
    let fixture = &TermbaseFixture::with_rows("");
    thread::scope(|scope| {
        for number in 0..8 {
            scope.spawn(move || fixture.add_terms(&[&format!("{number}号泵")]));
        }
    });
    assert_eq!(fixture.read_terms_file().lines().count(), 9);
}
