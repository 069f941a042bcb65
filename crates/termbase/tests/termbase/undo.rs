//! Withdrawing votes and undoing revisions.

use lexsmith_lexicon::Status::{Accepted, Rejected};
use lexsmith_lexicon::Term;
use lexsmith_termbase::VoteResult::{Overruled, Replaced};
use proptest::prelude::*;

use crate::fixture::{
    CachedStoreFixture, TermbaseFixture, create_accepted_term, create_proptest_config, create_term,
    create_vote,
};

#[test]
fn withdraw_vote_restores_conflict_and_keeps_other_votes() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_accepted_term("罐耳", "FPN"));
    fixture.cast_vote("B", create_accepted_term("罐耳", "FCE"));
    fixture.cast_vote("C", create_accepted_term("罐耳", "FLN"));
    assert!(!fixture.withdraw_vote("A", "罐耳"));
    assert_eq!(fixture.summarize_terms(), "罐耳 accepted as FLN");
    fixture.withdraw_vote("C", "罐耳");
    assert_eq!(fixture.summarize_terms(), "罐耳 conflict");
    fixture.withdraw_vote("A", "罐耳");
    assert_eq!(fixture.summarize_terms(), "罐耳 accepted as FCE");
}

#[test]
fn withdrawn_vote_is_recast_by_new_vote_but_not_by_duplicate() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_accepted_term("罐耳", ""));
    fixture.withdraw_vote("A", "罐耳");
    let duplicate = create_vote("A", 0, create_accepted_term("罐耳", ""));
    let result = fixture.run_transaction(|store| store.cast_vote(&duplicate));
    assert_eq!((result, &*fixture.summarize_terms()), (Overruled, ""));
    fixture.cast_vote("A", create_accepted_term("罐耳", ""));
    assert_eq!(fixture.summarize_terms(), "罐耳 accepted");
}

#[test]
fn undo_revision_keeps_term_from_second_word_list() {
    let fixture = TermbaseFixture::with_rows("");
    for source in ["a.txt", "b.txt", "b.txt"] {
        let term = Term {
            source: source.into(),
            ..Term::new("罐耳", Accepted)
        };
        fixture.run_transaction(|store| store.add_term(&term));
    }
    let mut store = fixture.termbase.lock().unwrap();
    assert_eq!((store.revision(), store.undo_revision(1)), (2, 1));
    assert_eq!(store.get_term("罐耳").unwrap().source, "b.txt");
}

#[test]
fn undo_revision_keeps_other_revisions_and_is_undoable() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    let undo_revision = |revision| {
        let term_count = fixture.run_transaction(|store| store.undo_revision(revision));
        (term_count, fixture.summarize_terms())
    };
    fixture.cast_vote("A", 1, Accepted, "FLN");
    fixture.edit_terms_file("天轮\taccepted", "天轮\trejected");
    // Revision 3 imports B's sheet under A's name, and also commits the manual edit.
    assert_eq!(fixture.cast_vote("A", 1, Rejected, ""), Replaced);
    fixture.add_terms(&["闸盘"]);

    let expected = "天轮 rejected, 罐耳 accepted as FLN, 闸盘 accepted";
    assert_eq!(undo_revision(3), (1, expected.to_owned()));
    assert_eq!(undo_revision(3), (0, expected.to_owned()));
    let revisions = fixture.termbase.lock().unwrap().list_undoable_revisions();
    assert!(revisions.keys().eq(&[1, 2, 4, 5]));
    assert!(revisions[&5].origins.contains("undo 3"));
    assert!(undo_revision(5).1.contains("罐耳 rejected"));
    assert_eq!(undo_revision(3).1, expected);

    assert_eq!(fixture.cast_vote("A", 1, Rejected, ""), Replaced);
    undo_revision(8);
    fixture.cast_vote("B", 1, Rejected, "");
    assert!(fixture.summarize_terms().contains("罐耳 conflict"));
}

/// Generates a reviewer, the original term, and the term that the reviewer submits for it.
fn generate_decision() -> impl Strategy<Value = (String, String, Term)> {
    let optional_term = "|||[甲乙丙]";
    (
        "[AB]",
        "[甲乙丙]",
        optional_term,
        "|X|Y",
        optional_term,
        0..4,
    )
        .prop_map(
            |(reviewer, original, correction, entity_type, canonical, status_selector)| {
                let term = match (status_selector, &*correction) {
                    (0, _) => Term::new(&original, Rejected),
                    (_, "") => create_term(&original, Accepted, &entity_type, &canonical),
                    _ => create_term(&correction, Accepted, &entity_type, &canonical),
                };
                (reviewer, original, term)
            },
        )
}

proptest! {
    #![proptest_config(create_proptest_config(64))]

    #[test]
    fn undo_revision_restores_each_state_exactly(
        steps in prop::collection::vec((generate_decision(), any::<bool>()), 1..6)
    ) {
        let mut fixture = CachedStoreFixture::new();
        let mut states = vec![fixture.summarize_terms()];
        for ((reviewer, original, term), is_withdrawal) in steps {
            if !(is_withdrawal && fixture.withdraw_vote(&reviewer, &original)) {
                fixture.correct_term(&reviewer, &original, term);
            }
            states.push(fixture.summarize_terms());
        }
        let last_revision = states.len() - 1;
        for revision in (1..=last_revision).rev() {
            fixture.run_transaction(|store| store.undo_revision(revision as u64));
            prop_assert_eq!(&fixture.summarize_terms(), &states[revision - 1]);
        }
        let undo_revisions = last_revision + 1..=2 * last_revision;
        for (state, revision) in states[1..].iter().zip(undo_revisions.rev()) {
            fixture.run_transaction(|store| store.undo_revision(revision as u64));
            prop_assert_eq!(&fixture.summarize_terms(), state);
        }
    }

    #[test]
    fn withdraw_vote_reverts_any_decision(
        decisions in prop::collection::vec(generate_decision(), 1..5)
    ) {
        let mut fixture = CachedStoreFixture::new();
        let mut previous_states = Vec::new();
        for (reviewer, original, term) in decisions.clone() {
            previous_states.push(fixture.summarize_terms());
            fixture.correct_term(&reviewer, &original, term);
        }
        for (reviewer, original, _) in decisions.iter().rev() {
            prop_assert!(fixture.withdraw_vote(reviewer, original));
            prop_assert_eq!(Some(fixture.summarize_terms()), previous_states.pop());
        }
    }
}
