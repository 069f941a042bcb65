//! The content of an exported sheet, and the files that an export may replace.

use std::assert_matches;

use lexsmith_lexicon::{Candidate, CandidateContext, EntityTypes};
use lexsmith_mine::Reranker;
use lexsmith_review::{Error, SheetExportOptions, SheetImportReport};
use lexsmith_task::{Language, look_up_message};
use lexsmith_termbase::Termbase;

use crate::fixture::{SheetFixture, create_candidate};
use crate::table::SheetTable;

fn create_options(language: Language) -> SheetExportOptions {
    SheetExportOptions {
        language,
        ..SheetExportOptions::default()
    }
}

/// Import recognizes these words, so a change to their translations would change the file format.
#[test]
fn export_uses_frozen_headings_and_decision_words() {
    for (language, expected_header, expected_decisions) in [
        (
            Language::Chinese,
            "术语,决定,类型,建议类型,已有意见,例句,更长的词,更短的词,改正为,标准词,备注,出处,频次,编号",
            ["接受", "拒绝", "待定"],
        ),
        (
            Language::English,
            "Term,Decision,Type,Suggested,Votes so far,Contexts,Longer forms,Shorter forms,\
             Correction,Canonical,Note,Found in,Count,Id",
            ["accept", "reject", "unsure"],
        ),
    ] {
        let fixture = SheetFixture::new(&["天轮", "进行", "罐耳"]);
        let table = fixture
            .export_table_with("s.xlsx", &create_options(language))
            .unwrap();
        assert_eq!(table.rows[0].join(","), expected_header);
        let decisions = ["accept", "reject", "unsure"]
            .map(|name| look_up_message(&format!("review-label-{name}"), language).unwrap());
        assert_eq!(decisions, expected_decisions);

        let table = table.with_decisions(&expected_decisions);
        assert_eq!(
            fixture.import_table("a.csv", &table).unwrap().unsure,
            ["罐耳"]
        );
        assert_eq!(fixture.format_terms(), "天轮 accepted, 进行 rejected");
    }
}

#[test]
fn export_writes_contexts_locations_and_related_terms() {
    let fixture = SheetFixture::new(&[]);
    let mut candidate = Candidate {
        longer_terms: vec!["天轮衬垫磨损".into(), "新天轮衬垫".into()],
        shorter_terms: vec!["衬垫".into()],
        ..create_candidate("天轮衬垫")
    };
    candidate.contexts.push(CandidateContext {
        text: "更换天輪襯墊。".into(),
        file: "notes/ropes.md".into(),
        line: 12,
    });
    fixture.termbase.write_candidates(&[candidate]).unwrap();

    let table = fixture.export_table("s.xlsx");
    assert_eq!(table.get_column("例句"), ["天轮衬垫坏了\n更换天輪襯墊。"]);
    assert_eq!(table.get_column("出处"), ["log.txt:7\nnotes/ropes.md:12"]);
    assert_eq!(table.get_column("更长的词"), ["天轮衬垫磨损\n新天轮衬垫"]);
    assert_eq!(table.get_column("更短的词"), ["衬垫"]);
    assert_eq!(
        fixture.export_table("s.csv").get_column("例句"),
        ["【天轮衬垫】坏了 / 更换【天輪襯墊】。"]
    );
}

#[test]
fn suggested_type_is_not_imported() {
    let fixture = SheetFixture::new(&[]);
    let candidate = Candidate {
        suggested_type: Some("FPN".into()),
        ..create_candidate("异响")
    };
    fixture.termbase.write_candidates(&[candidate]).unwrap();
    for (language, heading) in [
        (Language::Chinese, "建议类型"),
        (Language::English, "Suggested"),
    ] {
        for name in ["s.xlsx", "s.csv"] {
            let mut table = fixture
                .export_table_with(name, &create_options(language))
                .unwrap();
            assert_eq!(table.get_column(heading), ["故障现象"]);
            let report = fixture.import_files(&[fixture.resolve_path(name)]).unwrap();
            assert_eq!(report, SheetImportReport::default());

            // The suggestion must not be used even if the type column is deleted.
            table.rows.iter_mut().for_each(|row| _ = row.remove(2));
            let report = fixture.import_table("a.csv", &table).unwrap();
            assert_eq!(report, SheetImportReport::default());
        }
    }
    let table = fixture.export_table("s.csv").with_decisions(&["接受"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(fixture.format_terms(), "异响 accepted");
}

#[test]
fn export_lists_conflicts_then_reranked_candidates() {
    let fixture = SheetFixture::new(&["进行", "天轮", "以后", "罐耳", "导向轮", "闸盘"]);
    fixture.write_terms_file("天轮\taccepted\tFPN\n进行\trejected\n闸盘\tconflict\n");
    let candidates = fixture.termbase.read_candidates().unwrap();
    let terms = fixture.termbase.read_terms().unwrap();
    let ranking = Reranker::new(&candidates).rank_candidates(&terms);
    let mut expected = vec!["闸盘"];
    expected.extend(
        ranking
            .candidate_indices()
            .iter()
            .map(|&index| &*candidates[index].term),
    );
    assert_eq!(expected.len(), 4);
    assert_eq!(fixture.export_table("s.csv").get_column("术语"), expected);

    let options = SheetExportOptions {
        max_undecided_terms: Some(2),
        ..SheetExportOptions::default()
    };
    let table = fixture.export_table_with("s.csv", &options).unwrap();
    assert_eq!(table.get_column("术语"), expected[..3]);

    let options = SheetExportOptions {
        include_decided: true,
        ..SheetExportOptions::default()
    };
    let table = fixture.export_table_with("s.csv", &options).unwrap();
    assert_eq!(table.get_column("术语")[4..], ["天轮", "进行"]);
    assert_eq!(
        table.get_column("已有意见")[4..],
        ["词表：接受，故障现象", "词表：拒绝"]
    );
    assert_eq!(table.get_column("决定"), [""; 6]);
}

#[test]
fn english_sheet_round_trips() {
    let fixture = SheetFixture::new(&["大绳", "度指示器", "进行", "罐耳"]);
    let table = fixture
        .export_table_with("s.xlsx", &create_options(Language::English))
        .unwrap()
        .with_decisions(&["accept,FPN", "", "reject", "unsure"])
        .with_column("Canonical", &["钢丝绳"])
        .with_column("Correction", &["", "深度指示器"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(
        fixture.format_terms(),
        "大绳 accepted as FPN for 钢丝绳, 度指示器 rejected for 深度指示器, 深度指示器 accepted, \
         进行 rejected, 钢丝绳 accepted as FPN"
    );
}

#[test]
fn guide_lists_used_types_if_none_are_configured() {
    let mut fixture = SheetFixture::new(&["罐耳"]);
    fixture.termbase = Termbase::new(fixture.directory.path(), EntityTypes::default());
    fixture.write_terms_file("天轮\taccepted\t部件\n闸盘\taccepted\t部件\n进行\trejected\t动作\n");
    fixture.export_table("s.xlsx");
    let guide = fixture.read_worksheet("s.xlsx", 1);
    let [header, type_row] = guide.rows.last_chunk().unwrap();
    assert_eq!(header[0], "可选类型");
    assert_eq!(*type_row, ["部件", "天轮、闸盘"]);
}

#[test]
fn export_omits_decided_terms_after_candidates_are_replaced() {
    let fixture = SheetFixture::new(&["天轮", "进行"]);
    let table = fixture
        .export_table("s.csv")
        .with_decisions(&["接受", "拒绝"]);
    fixture.import_table("a.csv", &table).unwrap();
    fixture.write_candidates(&["进行", "闸盘"]);
    assert_eq!(fixture.export_table("s.csv").get_column("术语"), ["闸盘"]);
    assert_eq!(fixture.format_terms(), "天轮 accepted, 进行 rejected");
}

#[test]
fn export_includes_auto_terms() {
    let fixture = SheetFixture::new(&[]);
    fixture
        .termbase
        .replace_auto_terms(&[create_candidate("天轮")])
        .unwrap();
    let table = fixture.export_table("s.xlsx").with_decisions(&["no"]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(fixture.format_terms(), "天轮 rejected");
}

#[test]
fn export_overwrites_only_fully_imported_sheets() {
    let fixture = SheetFixture::new(&["天轮", "根大绳", "罐耳"]);
    let with_decision = fixture.export_table("s.csv").with_decisions(&["接受"]);
    let with_correction = with_decision.with_column("改正为", &["", "大绳"]);
    let with_canonical = with_correction.with_column("标准词", &["", "钢丝绳"]);
    let export_to = |name| {
        fixture
            .export_table_with(name, &SheetExportOptions::default())
            .err()
    };
    for table in [with_decision, with_correction, with_canonical] {
        fixture.write_csv("s.csv", &table);
        assert_matches!(export_to("s.csv"), Some(Error::UnimportedDecisions { .. }));
        fixture.import_table("s.csv", &table).unwrap();
    }
    assert_eq!(fixture.export_table("s.csv").get_column("术语"), ["罐耳"]);

    fixture.write_csv(
        "budget.csv",
        &SheetTable::default().with_row(&["钢丝绳", "1200"]),
    );
    assert_matches!(export_to("budget.csv"), Some(Error::NotASheet { .. }));
}

#[test]
fn export_writes_no_file_if_cancelled() {
    let fixture = SheetFixture::new(&["天轮"]);
    fixture.context.cancel();
    let result = fixture.export_table_with("s.xlsx", &SheetExportOptions::default());
    assert_matches!(result.err(), Some(Error::Cancelled(_)));
    assert!(!fixture.resolve_path("s.xlsx").exists());
}
