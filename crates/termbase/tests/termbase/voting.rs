//! The voting rules: conflicts, settlements, stale sheets and `auto` terms.

use lexsmith_lexicon::Candidate;
use lexsmith_lexicon::Status::{Accepted, Conflict, Rejected};
use lexsmith_termbase::VoteResult::{Overruled, Replaced};

use crate::fixture::TermbaseFixture;

#[test]
fn cast_vote_settles_only_conflict_in_its_seen_revision() {
    let fixture = TermbaseFixture::with_rows("");
    fixture.cast_vote("A", 0, Accepted, "FPN");
    fixture.cast_vote("B", 0, Accepted, "FCE");
    let term = &fixture.termbase.read_terms().unwrap()[0];
    assert_eq!(term.status, Conflict);
    assert_eq!(term.note, "A: accepted as FPN; B: accepted as FCE");

    let conflict_revision = fixture.commit_edits();
    fixture.cast_vote("C", conflict_revision, Accepted, "FLN");
    assert_eq!(fixture.cast_vote("A", 0, Accepted, "FPN"), Overruled);
    assert_eq!(fixture.cast_vote("D", 0, Rejected, ""), Overruled);
    assert_eq!(fixture.summarize_terms(), "罐耳 accepted as FLN");
    fixture.cast_vote("E", conflict_revision, Rejected, "");
    assert_eq!(fixture.summarize_terms(), "罐耳 conflict");
    fixture.edit_terms_file("conflict", "rejected");
    assert_eq!(fixture.summarize_terms(), "罐耳 rejected");
}

#[test]
fn cast_vote_is_overruled_by_later_edit_or_deletion() {
    for (row, expected) in [("罐耳\trejected\t\t\t\t\n", "罐耳 rejected"), ("", "")] {
        let fixture = TermbaseFixture::with_rows("");
        fixture.cast_vote("A", 0, Accepted, "");
        let seen_revision = fixture.commit_edits();
        fixture.edit_terms_file("罐耳\taccepted\t\t\t\t\n", row);
        let result = fixture.cast_vote("B", seen_revision, Accepted, "");
        assert_eq!(result, Overruled);
        assert_eq!(fixture.summarize_terms(), expected);
    }
}

#[test]
fn cast_vote_replaces_own_vote_unless_it_is_duplicate() {
    let fixture = TermbaseFixture::with_rows("");
    fixture.cast_vote("A", 0, Accepted, "");
    assert_eq!(fixture.cast_vote("A", 0, Rejected, ""), Replaced);
    assert_eq!(fixture.cast_vote("A", 0, Accepted, ""), Overruled);
    assert_eq!(fixture.add_terms(&["罐耳"]), [Overruled]);
    assert_eq!(fixture.summarize_terms(), "罐耳 rejected");
}

#[test]
fn replace_auto_terms_expires_old_terms_and_keeps_decisions() {
    let fixture = TermbaseFixture::with_rows("天轮\trejected\n");
    let replace_auto_terms = |spellings: &[&str]| {
        let candidates = spellings.iter().map(|&spelling| Candidate {
            term: spelling.to_owned(),
            ..Candidate::default()
        });
        let candidates = Vec::from_iter(candidates);
        fixture.termbase.replace_auto_terms(&candidates).unwrap();
    };
    replace_auto_terms(&["天轮", "罐耳", "闸盘", "钢丝绳"]);
    fixture.cast_vote("A", 0, Accepted, "");
    fixture.edit_terms_file("闸盘\tauto\t\t\tmine\t\n", "");
    replace_auto_terms(&["闸盘", "滚筒"]);
    assert_eq!(
        fixture.summarize_terms(),
        "天轮 rejected, 滚筒 auto, 罐耳 accepted"
    );
}
