//! Merging of manual edits, including those made in a stale copy of `terms.tsv`.

use lexsmith_lexicon::Status::Accepted;
use lexsmith_termbase::StoreWarning;

use crate::fixture::{TermbaseFixture, create_accepted_term};

#[test]
fn stale_copy_applies_its_edits_and_keeps_later_votes() {
    let fixture = TermbaseFixture::with_terms(&["天轮", "闸盘", "滚筒"]);
    let stale_copy = fixture.read_terms_file();
    fixture.cast_vote("A", 1, Accepted, "FLN");
    fixture.write_terms_file(&stale_copy);
    fixture.edit_terms_file("天轮\taccepted", "天轮\trejected");
    fixture.edit_terms_file("闸盘\taccepted\t\t\t\t\n", "");
    let expected = "天轮 rejected, 滚筒 accepted, 罐耳 accepted as FLN";
    assert_eq!(fixture.summarize_terms(), expected);
    let expected_warning = StoreWarning::StaleRow {
        term: "罐耳".into(),
        assessment: Some(create_accepted_term("罐耳", "FLN").to_assessment()),
    };
    assert_eq!(fixture.read_warnings(), [expected_warning]);

    // The editor stays open, and saves the same contents again.
    let edited_copy = fixture.read_terms_file();
    let revision = fixture.commit_edits();
    fixture.write_terms_file(&edited_copy);
    assert_eq!(fixture.commit_edits(), revision);
    assert_eq!(fixture.summarize_terms(), expected);
    assert!(fixture.read_terms_file().contains("罐耳"));
}

#[test]
fn stale_copy_keeps_edits_from_another_copy_of_same_revision() {
    let fixture = TermbaseFixture::with_terms(&["天轮", "闸盘"]);
    let stale_copy = fixture.read_terms_file();
    fixture.edit_terms_file("天轮\taccepted", "天轮\trejected");
    fixture.edit_terms_file("闸盘\taccepted\t", "闸盘\taccepted\tFLN");
    fixture.commit_edits();
    let stale_copy = stale_copy.replace("闸盘\taccepted\t\t\t\t\n", "");
    for (row, expected, warning_count) in [
        ("天轮\taccepted\tFLN", "天轮 conflict", 2),
        ("天轮\trejected\t", "天轮 rejected", 1),
    ] {
        fixture.write_terms_file(stale_copy.replace("天轮\taccepted\t", row));
        assert_eq!(fixture.read_warnings().len(), warning_count);
        fixture.commit_edits();
        let expected = format!("{expected}, 闸盘 accepted as FLN");
        assert_eq!(fixture.summarize_terms(), expected);
    }
}

#[test]
fn stale_copy_without_revision_replaces_all_rows() {
    let fixture = TermbaseFixture::with_terms(&["天轮"]);
    let stale_copy = fixture.read_terms_file();
    fixture.add_terms(&["罐耳"]);
    fixture.write_terms_file(stale_copy.replace("\trevision 1", ""));
    fixture.commit_edits();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
    assert!(fixture.read_journal().contains("\tdelete\t"));
}

#[test]
fn unreplaced_terms_file_can_revert_its_own_edits() {
    let fixture = TermbaseFixture::with_terms(&["天轮", "闸盘"]);
    let original = fixture.read_terms_file();
    fixture.edit_terms_file("天轮", "天论");
    fixture.edit_terms_file("闸盘\taccepted", "闸盘\trejected");
    fixture.add_terms_and_crash(&["罐耳"]);
    fixture.write_terms_file(original);
    assert_eq!(
        fixture.summarize_terms(),
        "天轮 accepted, 罐耳 accepted, 闸盘 accepted"
    );
}

#[test]
fn edit_concurrent_with_vote_is_merged_and_deletion_is_ignored() {
    for (row, expected) in [
        ("罐耳\trejected\n", "罐耳 conflict"),
        ("罐耳\taccepted\t\t\t\t导向\n", "罐耳 accepted as FLN"),
        ("", "罐耳 accepted as FLN"),
    ] {
        let fixture = TermbaseFixture::with_terms(&["罐耳"]);
        let original = fixture.read_terms_file();
        let edited_copy = original.replace("罐耳\taccepted\t\t\t\t\n", row);
        fixture.cast_vote("A", 1, Accepted, "FLN");
        fixture.write_terms_file(&edited_copy);
        assert_eq!(fixture.summarize_terms(), expected);

        fixture.cast_vote("A", fixture.commit_edits(), Accepted, "FPN");
        fixture.write_terms_file(&edited_copy);
        assert_eq!(fixture.summarize_terms(), "罐耳 accepted as FPN");
    }
}
