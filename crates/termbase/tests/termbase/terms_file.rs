//! Parsing and writing of `terms.tsv`.

use std::{assert_matches, fs};

use lexsmith_lexicon::{Status, Term};
use lexsmith_task::{Language, Message, TaskContext};
use lexsmith_termbase::{Error, StoreWarning, TermRowError, parse_terms, report_store_warnings};
use proptest::prelude::*;

use crate::fixture::{TERMS_HEADER, TermbaseFixture, create_proptest_config, format_terms};

#[test]
fn initialize_writes_header_only_if_both_files_are_missing() {
    let fixture = TermbaseFixture::with_empty_directory();
    fixture.termbase.initialize().unwrap();
    let expected = TERMS_HEADER.replace('\n', "\trevision 0\n");
    assert_eq!(fixture.read_terms_file(), expected);

    fixture.add_terms(&["天轮"]);
    fixture.termbase.initialize().unwrap();
    assert!(fixture.read_terms_file().contains("天轮"));
    fs::remove_file(fixture.termbase.terms_path()).unwrap();
    fixture.termbase.initialize().unwrap();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
}

#[test]
fn read_terms_needs_no_journal_and_writes_nothing() {
    let fixture = TermbaseFixture::with_rows("罐耳\n天轮\t拒绝\n");
    assert_eq!(fixture.summarize_terms(), "天轮 rejected, 罐耳 accepted");
    let directory_entries = fixture.termbase.directory().read_dir().unwrap();
    assert_eq!(directory_entries.count(), 1);

    fixture.commit_edits();
    fixture.edit_terms_file("rejected", "accepted");
    let journal = fixture.read_journal();
    assert_eq!(fixture.summarize_terms(), "天轮 accepted, 罐耳 accepted");
    assert_eq!(fixture.read_journal(), journal);
}

#[test]
fn read_terms_restores_cells_converted_by_spreadsheet() {
    let fixture =
        TermbaseFixture::with_terms(&["0401", "3-1", "1E10", "-Z轴", "=K7继电器", "天轮"]);
    let expected_terms = fixture.termbase.read_terms().unwrap();
    let mut converted = fixture.read_terms_file().replace('\n', "\r\n");
    for (term, cell) in [
        ("0401", "401"),
        ("3-1", "3月1日"),
        ("1E10", "1.00E+10"),
        ("-Z轴", "#NAME?"),
        ("=K7继电器", "#NAME?"),
    ] {
        converted = converted.replace(term, cell);
    }
    let utf16_bytes: Vec<u8> = format!("\u{feff}{converted}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    fixture.write_terms_file(utf16_bytes);
    let (terms, warnings) = fixture.termbase.read_terms_with_warnings().unwrap();
    assert_eq!((terms, warnings.len()), (expected_terms, 5));

    fixture.write_terms_file(converted.replace("401\taccepted", "401\trejected"));
    assert!(fixture.summarize_terms().contains("0401 rejected"));
    fixture.write_terms_file(converted.replacen("#NAME?\taccepted", "#NAME?\trejected", 1));
    assert_matches!(
        fixture.termbase.read_terms(),
        Err(Error::InvalidLine { line: 2, reason: TermRowError::UnrecoverableTerm { cell }, .. })
            if cell == "#NAME?"
    );
}

#[test]
fn read_terms_keeps_rows_sorted_above_header() {
    let fixture = TermbaseFixture::with_contents(&format!(
        "```\n提升机术语表\nPLC\taccepted\n{TERMS_HEADER}名称\trejected\n```\n"
    ));
    assert_eq!(fixture.summarize_terms(), "PLC accepted, 名称 rejected");
}

#[test]
fn unknown_column_allows_reading_and_prevents_overwriting() {
    let fixture = TermbaseFixture::with_rows("天轮\taccepted\t\t\t\t\tsheave\n");
    assert_eq!(fixture.summarize_terms(), "天轮 accepted");
    for result in [fixture.termbase.lock(), fixture.termbase.open_dry_run()] {
        assert_matches!(
            result.err(),
            Some(Error::InvalidLine { line: 2, reason: TermRowError::UnknownColumn { cell }, .. })
                if cell == "sheave"
        );
    }
}

#[test]
fn read_terms_merges_duplicate_keys_only_if_compatible() {
    let fixture = TermbaseFixture::with_rows("X轴\taccepted\nｘ轴\taccepted\tFLN\n");
    let expected_warning = StoreWarning::DuplicateKey {
        term: "X轴".into(),
        duplicate: "ｘ轴".into(),
    };
    assert_eq!(fixture.read_warnings(), [expected_warning]);
    assert_eq!(fixture.summarize_terms(), "X轴 accepted as FLN");
    fixture.edit_terms_file("X轴\taccepted", "X轴\trejected");
    assert_matches!(
        fixture.termbase.read_terms(),
        Err(Error::InvalidLine {
            line: 3,
            reason: TermRowError::ConflictingDuplicate { first_line: 2, .. },
            ..
        })
    );
}

#[test]
fn read_terms_rejects_cells_separated_by_spaces() {
    let fixture = TermbaseFixture::with_rows("FANUC 0i\n罐笼 accepted FLN\n");
    assert_matches!(
        fixture.termbase.read_terms(),
        Err(Error::InvalidLine {
            line: 3,
            reason: TermRowError::MissingTabs { .. },
            ..
        })
    );
}

#[test]
fn parse_terms_maps_columns_by_heading() {
    let terms = parse_terms("类型\t术语\t状态\r\nFLN\t罐耳\t\r\n \t\r\n\t天轮\t拒绝\r\n").unwrap();
    assert_eq!(format_terms(&terms), "天轮 rejected, 罐耳 accepted as FLN");
    assert_eq!(parse_terms("").unwrap(), []);
}

#[test]
fn parse_terms_counts_empty_lines_in_line_number() {
    for line_ending in ["\n", "\r\n"] {
        let content = "term\tstatus\n\n\n天轮\t也许\n".replace('\n', line_ending);
        assert_matches!(
            parse_terms(&content),
            Err(Error::InvalidLine {
                line: 4,
                reason: TermRowError::InvalidStatus { .. },
                ..
            })
        );
    }
}

#[test]
fn report_store_warnings_emits_one_warning_with_items() {
    let context = TaskContext::default();
    report_store_warnings(&[], &context);
    assert_eq!(context.warnings(), []);

    let assessments = [None, Some(Term::new("天轮", Status::Auto).to_assessment())];
    let warnings = assessments.map(|assessment| StoreWarning::StaleRow {
        term: "天轮".into(),
        assessment,
    });
    report_store_warnings(&warnings, &context);
    let [warning] = context.warnings().try_into().unwrap();
    assert!(warning.contains_code("termbase-store-stale-row"));
    for language in Language::ALL {
        assert_eq!(warning.render(language).lines().count(), 3);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(64))]

    /// Any difference after a round trip would be recorded as a manual edit.
    #[test]
    fn terms_file_round_trips_special_characters(
        rows in prop::collection::vec(
            ("[轴aA01\"][轴a0 \",;=?#'\t\n-]{0,5}", "[轴a0 \",;\t\r\n]{0,5}"),
            1..6,
        )
    ) {
        let fixture = TermbaseFixture::with_rows("");
        let expected: Vec<_> = fixture.run_transaction(|store| {
            for (spelling, note) in rows {
                store.add_term(&Term { note, ..Term::new(spelling, Status::Accepted) });
            }
            store.terms().cloned().collect()
        });
        prop_assert_eq!(&fixture.termbase.read_terms()?, &expected);
        prop_assert_eq!(&parse_terms(&fixture.read_terms_file())?, &expected);
        prop_assert_eq!(fixture.commit_edits(), 1);
    }
}
