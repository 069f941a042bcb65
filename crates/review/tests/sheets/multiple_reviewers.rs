//! Conflicts, agreement and precedence between sheets of different reviewers and revisions.

use lexsmith_review::SheetExportOptions;

use crate::fixture::SheetFixture;

#[test]
fn incompatible_votes_cause_conflict_that_next_sheet_resolves() {
    let fixture = SheetFixture::new(&["衬垫磨偏", "罐耳"]);
    let table = fixture.export_table("s.xlsx");
    let paths = [
        fixture.write_csv("a.csv", &table.with_decisions(&["接受,故障现象", "接受"])),
        fixture.write_csv("b.csv", &table.with_decisions(&["接受,故障原因", ""])),
    ];
    fixture.import_files(&paths).unwrap();
    assert_eq!(fixture.format_terms(), "罐耳 accepted, 衬垫磨偏 conflict");

    let table = fixture.export_table("s.xlsx");
    let votes = table.get_column("已有意见")[0];
    assert!(votes.contains("a.csv：接受，故障现象\n"), "{votes}");
    assert!(votes.ends_with("b.csv：接受，故障原因"), "{votes}");
    fixture
        .import_table("c.csv", &table.with_decisions(&[",fce"]))
        .unwrap();
    assert_eq!(
        fixture.format_terms(),
        "罐耳 accepted, 衬垫磨偏 accepted as FCE"
    );
}

#[test]
fn agreement_counts_shared_terms_and_ignores_conflict_resolution() {
    let fixture = SheetFixture::new(&["天轮", "罐耳", "闸盘", "进行", "以后", "滚筒"]);
    let table = fixture.export_table("s.csv");
    let first_table = table.with_decisions(&[",FPN", ",FPN", "是", "否", "否", "是"]);
    assert_eq!(
        fixture
            .import_table("a.csv", &first_table)
            .unwrap()
            .agreements,
        []
    );
    let second_table = table.with_decisions(&[",FPN", ",FCE", "否", "否", "否"]);
    let agreements = fixture
        .import_table("b.csv", &second_table)
        .unwrap()
        .agreements;
    let [agreement] = &agreements[..] else {
        panic!("expected one agreement, got {agreements:?}");
    };
    assert_eq!(
        (agreement.same_decision_count, agreement.shared_count),
        (4, 5)
    );
    assert_eq!((agreement.same_type_count, agreement.typed_count), (1, 2));
    // The observed agreement is 0.8, and the expected agreement is 0.6 × 0.4 + 0.4 × 0.6.
    assert!((agreement.kappa.unwrap() - 0.32 / 0.52).abs() < 1e-12);

    let resolving_table = fixture
        .export_table("s.csv")
        .with_decisions(&[",FCE", "否"]);
    let report = fixture.import_table("a.csv", &resolving_table).unwrap();
    assert_eq!((report.conflicts, report.agreements), (vec![], agreements));
}

#[test]
fn kappa_is_undefined_if_all_votes_accept() {
    let fixture = SheetFixture::new(&["天轮"]);
    let table = fixture.export_table("s.csv").with_decisions(&["是"]);
    fixture.import_table("a.csv", &table).unwrap();
    let report = fixture.import_table("b.csv", &table).unwrap();
    assert_eq!(report.agreements[0].kappa, None);
}

#[test]
fn import_does_not_override_newer_manual_edit() {
    let fixture = SheetFixture::new(&["天轮"]);
    let table = fixture.export_table("s.csv").with_decisions(&["接受"]);
    fixture.write_terms_file("天轮\trejected\n");
    assert_eq!(
        fixture.import_table("a.csv", &table).unwrap().overruled,
        ["天轮"]
    );
    assert_eq!(fixture.format_terms(), "天轮 rejected");
}

#[test]
fn repeating_replaced_vote_requires_new_sheet() {
    let fixture = SheetFixture::new(&["天轮"]);
    let table = fixture.export_table("s.csv");
    let import_decision = |decision| {
        fixture
            .import_table("a.csv", &table.with_decisions(&[decision]))
            .unwrap()
    };
    import_decision("接受");
    assert_eq!(import_decision("拒绝").revised, ["天轮"]);
    assert_eq!(import_decision("接受").overruled, ["天轮"]);

    let options = SheetExportOptions {
        include_decided: true,
        ..SheetExportOptions::default()
    };
    let table = fixture.export_table_with("s.csv", &options).unwrap();
    fixture
        .import_table("a.csv", &table.with_decisions(&["接受"]))
        .unwrap();
    assert_eq!(fixture.format_terms(), "天轮 accepted");
}
