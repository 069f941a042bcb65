//! Cache invalidation, error recovery and concurrency of `CachedStore`.

use std::{assert_matches, fs, thread};

use lexsmith_termbase::{CachedStore, Error, VoteResult};

use crate::fixture::{CachedStoreFixture, create_accepted_term, create_vote};

#[test]
fn run_transaction_loads_commits_edits_torn_writes_and_rollbacks() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_accepted_term("天轮", ""));
    let first_journal = fixture.files.read_journal();
    let first_terms_file = fixture.files.read_terms_file();

    fixture.files.add_terms(&["罐耳"]);
    assert_eq!(fixture.summarize_terms(), "天轮 accepted, 罐耳 accepted");
    fixture.files.write_terms_file("天轮\trejected\n罐耳\n");
    assert_eq!(fixture.summarize_terms(), "天轮 rejected, 罐耳 accepted");

    let torn_journal = fixture.files.read_journal() + "9\t2027\tvote\tB\t0\t滚筒\taccepted\n9\t20";
    fixture.files.write_journal(torn_journal);
    fixture.cast_vote("A", create_accepted_term("闸盘", ""));
    assert_eq!(
        fixture.summarize_terms(),
        "天轮 rejected, 罐耳 accepted, 闸盘 accepted"
    );

    fixture.files.write_journal(&first_journal);
    fixture.files.write_terms_file(first_terms_file);
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
    assert_eq!(fixture.files.read_journal(), first_journal);
}

#[test]
fn run_transaction_writes_nothing_on_parse_error_and_recovers() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_accepted_term("天轮", ""));
    let journal = fixture.files.read_journal();
    fixture.files.write_terms_file("term\tstatus\n天轮\t也许\n");
    let term = create_accepted_term("罐耳", "");
    let result = fixture.store.run_transaction(|store| store.add_term(&term));
    assert_matches!(result, Err(Error::InvalidLine { line: 2, .. }));
    assert_eq!(fixture.files.read_journal(), journal);
    fs::remove_file(fixture.files.termbase.terms_path()).unwrap();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
}

#[test]
fn run_transaction_keeps_vote_if_terms_file_is_unwritable() {
    let mut fixture = CachedStoreFixture::new();
    let terms_path = fixture.files.termbase.terms_path();
    let result = fixture.run_transaction(|store| {
        fs::remove_file(&terms_path).unwrap();
        fs::create_dir(&terms_path).unwrap();
        store.cast_vote(&create_vote("A", 0, create_accepted_term("天轮", "")))
    });
    assert_eq!(result, VoteResult::Recorded);
    fs::remove_dir(&terms_path).unwrap();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
}

#[test]
fn run_transaction_serializes_concurrent_stores() {
    let fixture = CachedStoreFixture::new();
    let termbase = &fixture.files.termbase;
    thread::scope(|scope| {
        for reviewer in ["A", "B", "C"] {
            let mut cached = CachedStore::new(termbase.clone());
            scope.spawn(move || {
                for number in 0..5 {
                    let term = create_accepted_term(&format!("{reviewer}{number}号泵"), "");
                    let vote = create_vote(reviewer, 0, term);
                    cached
                        .run_transaction(|store| store.cast_vote(&vote))
                        .unwrap();
                }
            });
        }
    });
    assert_eq!(termbase.read_terms().unwrap().len(), 15);
}
