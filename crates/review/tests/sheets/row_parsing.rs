//! The interpretation of the values that reviewers enter in a row.

use std::assert_matches;

use lexsmith_lexicon::{Status, Term};
use lexsmith_review::{InvalidSheetRow, SheetRowError};
use lexsmith_task::Message;

use crate::fixture::{SheetFixture, unwrap_invalid_rows};

#[test]
fn import_recognizes_common_decision_words() {
    for decisions in [
        ["是", "否"],
        ["√", "×"],
        ["Y", "n"],
        ["１", "0"],
        ["✓", "x"],
    ] {
        let fixture = SheetFixture::new(&["天轮", "进行"]);
        let table = fixture.export_table("s.csv").with_decisions(&decisions);
        fixture.import_table("a.csv", &table).unwrap();
        assert_eq!(fixture.format_terms(), "天轮 accepted, 进行 rejected");
    }
}

#[test]
fn correction_replaces_term_regardless_of_decision() {
    for decision in [",FPN", "接受,FPN", "拒绝,FPN"] {
        let fixture = SheetFixture::new(&["度指示器"]);
        let table = fixture.export_table("s.csv").with_decisions(&[decision]);
        let table = table.with_column("改正为", &["深度指示器"]);
        assert_eq!(
            fixture
                .import_table("a.csv", &table)
                .unwrap()
                .corrected_count,
            1
        );
        assert_eq!(
            fixture.format_terms(),
            "度指示器 rejected as FPN for 深度指示器, 深度指示器 accepted as FPN"
        );

        let table = table.with_decisions(&["接受"]).with_column("改正为", &[""]);
        fixture.import_table("a.csv", &table).unwrap();
        assert_eq!(fixture.format_terms(), "度指示器 accepted as FPN");
    }
}

#[test]
fn correction_with_same_key_changes_only_spelling() {
    let fixture = SheetFixture::new(&["plc模块", "进行"]);
    let table = fixture.export_table("s.csv").with_decisions(&["", "拒绝"]);
    let table = table.with_column("改正为", &["PLC模块", "进行"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(fixture.format_terms(), "PLC模块 accepted, 进行 rejected");
}

#[test]
fn import_replaces_line_break_in_term_with_space() {
    let fixture = SheetFixture::new(&["天轮"]);
    let table = fixture
        .export_table("s.csv")
        .with_row(&["PLC\nCPU", "接受"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(fixture.format_terms(), "PLC CPU accepted");
}

#[test]
fn correction_merges_with_row_of_corrected_term() {
    for decisions in [[",FPN", "接受"], ["", ",FPN"]] {
        let fixture = SheetFixture::new(&["度指示器", "深度指示器"]);
        let table = fixture.export_table("s.csv").with_decisions(&decisions);
        let table = table.with_column("改正为", &["深度指示器"]);
        fixture.import_table("a.csv", &table).unwrap();
        assert!(
            fixture
                .format_terms()
                .ends_with("深度指示器 accepted as FPN")
        );
        assert_eq!(
            fixture
                .import_table("a.csv", &table)
                .unwrap()
                .unchanged_count,
            2
        );
    }
}

#[test]
fn correction_overruled_by_newer_decision_is_reported() {
    let fixture = SheetFixture::new(&["度指示器"]);
    let table = fixture
        .export_table("s.csv")
        .with_column("改正为", &["深度指示器"]);
    fixture.write_terms_file("深度指示器\trejected\n");
    let report = fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(report.overruled, ["深度指示器"]);
}

#[test]
fn import_reports_both_lines_of_contradiction() {
    let fixture = SheetFixture::new(&["度指示器", "深度指示器"]);
    let table = fixture
        .export_table("s.csv")
        .with_decisions(&["接受", "拒绝"]);
    let [accepted, rejected] =
        [Status::Accepted, Status::Rejected].map(|status| Term::new("", status).to_assessment());
    for (table, expected_line, expected_term) in [
        (
            table.with_column("改正为", &["深度指示器"]),
            3,
            "深度指示器",
        ),
        (
            table.with_column("标准词", &["深度指示器"]),
            3,
            "深度指示器",
        ),
        (table.with_row(&["度指示器", "否"]), 4, "度指示器"),
    ] {
        let rows = unwrap_invalid_rows(fixture.import_table("a.csv", &table));
        let [InvalidSheetRow { line, reason, .. }] = &rows[..] else {
            panic!("expected one invalid row, got {rows:?}");
        };
        assert_eq!(*line, expected_line);
        assert_matches!(
            reason,
            SheetRowError::Contradiction {
                term,
                assessment,
                other_assessment,
                other_line: 2,
                other_path: None,
            } if term == expected_term && **assessment == rejected && **other_assessment == accepted
        );
    }
    assert_eq!(fixture.format_terms(), "");
}

#[test]
fn import_reports_unsure_and_undecided_rows_without_voting() {
    let fixture = SheetFixture::new(&["天轮", "大绳", "闸盘", "罐耳"]);
    let table = fixture
        .export_table("s.csv")
        .with_decisions(&["待定,FPN", "", "?"])
        .with_column("标准词", &["", "钢丝绳"])
        .with_row(&["罐道"])
        .with_row(&["", "接受"]);
    let report = fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(report.unsure, ["天轮", "闸盘"]);
    assert_eq!(report.undecided, ["大绳", "罐道"]);
    assert_eq!(fixture.format_terms(), "");
}

#[test]
fn import_reads_placeholders_as_blank() {
    let fixture = SheetFixture::new(&["天轮", "进行"]);
    let table = fixture
        .export_table("s.csv")
        .with_decisions(&["接受,FPN", "拒绝,/"])
        .with_column("标准词", &["无", "-"])
        .with_column("改正为", &["—", "无"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(
        fixture.format_terms(),
        "天轮 accepted as FPN, 进行 rejected"
    );
}

#[test]
fn import_writes_nothing_if_any_sheet_has_invalid_rows() {
    let fixture = SheetFixture::new(&["天轮", "罐耳", "闸盘"]);
    let table = fixture.export_table("s.csv");
    let invalid_table = table
        .with_decisions(&["待定", "x", "接受,部件"])
        .with_row(&["#NAME?", "是"]);
    let paths = [
        fixture.write_csv("a.csv", &table.with_decisions(&["接受"])),
        fixture.write_csv("b.csv", &invalid_table),
    ];
    let rows = unwrap_invalid_rows(fixture.import_files(&paths));
    assert!(rows.iter().all(|row| row.path == paths[1]));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.line)), [3, 4, 5]);
    assert_matches!(&rows[0].reason, SheetRowError::UnknownDecision { text } if text == "x");
    assert_eq!(rows[1].reason.code(), "lexicon-entity-type-unknown");
    assert_matches!(&rows[2].reason, SheetRowError::ErrorValue { text } if text == "#NAME?");
    assert_eq!(fixture.format_terms(), "");
}
