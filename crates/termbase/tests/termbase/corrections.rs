//! Boundary corrections and canonical forms, which imply further votes.

use lexsmith_lexicon::Status::{Accepted, Rejected};
use lexsmith_lexicon::Term;
use lexsmith_termbase::VoteResult::{Recorded, Unchanged};

use crate::fixture::{CachedStoreFixture, create_accepted_term, create_term, create_vote};

#[test]
fn correct_term_withdraws_vote_implied_by_previous_correction() {
    let mut fixture = CachedStoreFixture::new();
    fixture.correct_term("A", "度指示", create_accepted_term("度指示器", "FLN"));
    let first_summary = "度指示 rejected as FLN for 度指示器, 度指示器 accepted as FLN";
    assert_eq!(fixture.summarize_terms(), first_summary);
    fixture.correct_term("A", "度指示", create_accepted_term("深度指示器", ""));
    assert_eq!(
        fixture.summarize_terms(),
        "度指示 rejected for 深度指示器, 深度指示器 accepted"
    );
    assert!(fixture.withdraw_vote("A", "度指示"));
    assert_eq!(fixture.summarize_terms(), first_summary);
    assert!(fixture.withdraw_vote("A", "度指示"));
    assert!(!fixture.withdraw_vote("A", "度指示"));
    assert_eq!(fixture.summarize_terms(), "");
}

#[test]
fn correct_term_accepts_canonical_form_of_corrected_term() {
    let mut fixture = CachedStoreFixture::new();
    let plain_vote = create_vote("A", 0, create_accepted_term("大绳", ""));
    let alias_vote = create_vote("A", 0, create_term("大绳", Accepted, "", "钢丝绳"));
    let results = [&plain_vote, &alias_vote, &alias_vote]
        .map(|vote| fixture.run_transaction(|store| store.correct_term("根大绳", vote)));
    assert_eq!(results, [Recorded, Recorded, Unchanged]);
    assert_eq!(
        fixture.summarize_terms(),
        "大绳 accepted for 钢丝绳, 根大绳 rejected for 大绳, 钢丝绳 accepted"
    );
    fixture.withdraw_vote("A", "根大绳");
    assert_eq!(fixture.summarize_terms(), "");
}

#[test]
fn withdraw_vote_keeps_canonical_form_of_remaining_alias() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_term("大绳", Accepted, "", "钢丝绳"));
    fixture.cast_vote("A", create_term("钢绳", Accepted, "", "钢丝绳"));
    fixture.withdraw_vote("A", "大绳");
    let expected = "钢丝绳 accepted, 钢绳 accepted for 钢丝绳";
    assert_eq!(fixture.summarize_terms(), expected);

    fixture.correct_term("A", "根钢绳", create_accepted_term("钢绳", ""));
    fixture.withdraw_vote("A", "根钢绳");
    let stale_vote = create_vote("A", 0, create_accepted_term("钢绳", ""));
    fixture.run_transaction(|store| store.cast_vote(&stale_vote));
    assert_eq!(fixture.summarize_terms(), expected);
}

#[test]
fn alias_vote_keeps_type_and_conflict_of_canonical_form() {
    let mut fixture = CachedStoreFixture::new();
    fixture.cast_vote("A", create_accepted_term("钢丝绳", "FLN"));
    fixture.cast_vote("B", create_term("大绳", Accepted, "FPN", "钢丝绳"));
    assert!(
        fixture
            .summarize_terms()
            .ends_with("钢丝绳 accepted as FLN")
    );
    fixture.cast_vote("B", Term::new("钢丝绳", Rejected));
    fixture.cast_vote("C", create_term("钢绳", Accepted, "", "钢丝绳"));
    assert!(fixture.summarize_terms().contains("钢丝绳 conflict"));
}
