//! Sheets that a spreadsheet program or its user has converted or rearranged before the import.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixture::{AUTO_CONVERTED_TERMS, SheetFixture};

#[test]
fn import_restores_auto_converted_terms_from_ids() {
    let converted_terms = [
        "#NAME?",
        "Err:509",
        "401",
        "1.00E+10",
        "3月1日",
        "<b>罐耳",
        "#NAME?",
    ];
    let expected = AUTO_CONVERTED_TERMS
        .map(|term| format!("{term} accepted"))
        .join(", ");
    for (name, term_cells) in [
        ("s.xlsx", &[][..]),
        ("s.csv", &[]),
        ("s.csv", &converted_terms),
    ] {
        let fixture = SheetFixture::new(&AUTO_CONVERTED_TERMS);
        let table = fixture.export_table(name);
        if name.ends_with("xlsx") {
            assert_eq!(table.get_column("术语"), AUTO_CONVERTED_TERMS);
        } else {
            let mut cells = table.rows.iter().flatten();
            assert!(cells.all(|cell| !cell.starts_with(['=', '+', '-'])));
        }
        fs::remove_dir_all(fixture.resolve_path("build")).unwrap();
        let table = table
            .with_decisions(&["接受"; 7])
            .with_column("术语", term_cells);
        fixture.import_table("a.csv", &table).unwrap();
        assert_eq!(fixture.format_terms(), expected);
    }
}

#[test]
fn import_handles_rearranged_rows_and_columns() {
    let fixture = SheetFixture::new(&["天轮", "进行", "闸盘", "度指示器"]);
    let mut table = fixture
        .export_table("s.csv")
        .with_decisions(&["Y", "否", "√", " Accept "])
        .with_row(&["罐耳", "是"]);
    table.rows[4][0] = "深度指示器".to_owned();
    table.rows.remove(3);
    table.rows.reverse();
    for row in &mut table.rows {
        row.insert(0, "No.".to_owned());
    }
    table.rows.insert(0, vec!["提升机术语审核表".to_owned()]);
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(
        fixture.format_terms(),
        "天轮 accepted, 深度指示器 accepted, 罐耳 accepted, 进行 rejected"
    );
}

#[test]
fn import_restores_characters_lost_in_gbk() {
    let fixture = SheetFixture::new(&["-⌀50𠮷轴", "进行"]);
    let lossy_csv = fixture
        .export_table("s.csv")
        .with_decisions(&["√,故障现象", "×"])
        .to_csv()
        .replace('⌀', "?")
        .replace('𠮷', "??")
        .replace('\n', "\r\n");
    let path = fixture.resolve_path("a.csv");
    fs::write(&path, encoding_rs::GBK.encode(&lossy_csv).0).unwrap();
    fixture.import_files(&[path]).unwrap();
    assert_eq!(
        fixture.format_terms(),
        "-⌀50𠮷轴 accepted as FPN, 进行 rejected"
    );
}

#[test]
fn import_accepts_sheet_without_id_column() {
    let fixture = SheetFixture::new(&["=K7继电器"]);
    let mut table = fixture.export_table("s.csv").with_decisions(&["接受"]);
    table.rows.iter_mut().for_each(|row| row.truncate(2));
    fixture.import_table("a.csv", &table).unwrap();
    assert_eq!(fixture.format_terms(), "=K7继电器 accepted");
}

proptest! {
    #![proptest_config(Config {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn import_preserves_any_term_and_is_idempotent(
        term in "[轴𠮷=+@'\"0&<-][轴a0 ,;\"'=_x-]{0,4}[轴1]",
        name in "s\\.(csv|xlsx)",
        decisions in prop::collection::vec("|拒绝|接受|,FPN|,FCE", 3),
    ) {
        let fixture = SheetFixture::new(&[&term]);
        let table = fixture.export_table(&name);
        let import_and_read_journal = || {
            for (name, decision) in ["a.csv", "b.csv", "c.csv"].iter().zip(&decisions) {
                fixture.import_table(name, &table.with_decisions(&[decision])).unwrap();
            }
            fs::read(fixture.termbase.journal_path()).unwrap()
        };
        prop_assert_eq!(import_and_read_journal(), import_and_read_journal());
        let stored_terms = fixture.termbase.read_terms().unwrap();
        let has_decision = decisions.iter().any(|decision| !decision.is_empty());
        prop_assert_eq!(
            Vec::from_iter(stored_terms.into_iter().map(|term| term.term)),
            Vec::from_iter(has_decision.then_some(term))
        );
    }

    #[test]
    fn import_is_independent_of_row_order(
        inputs in prop::collection::vec(("|拒绝|接受|,FPN", "||||天轮|大绳", "||||大绳|钢丝绳"), 4),
        order in Just(vec![1, 2, 3, 4]).prop_shuffle(),
    ) {
        let import_in_order = |order: &[usize]| {
            let fixture = SheetFixture::new(&["天轮", "轮", "大绳", "钢丝绳"]);
            let mut table = fixture
                .export_table("s.csv")
                .with_decisions(&Vec::from_iter(inputs.iter().map(|input| &*input.0)))
                .with_column("改正为", &Vec::from_iter(inputs.iter().map(|input| &*input.1)))
                .with_column("标准词", &Vec::from_iter(inputs.iter().map(|input| &*input.2)));
            table.rows = [0].iter().chain(order).map(|&index| table.rows[index].clone()).collect();
            let changes = fixture.import_table("a.csv", &table).ok()?.changes;
            let repeated = fixture.import_table("a.csv", &table).unwrap();
            assert!(repeated.changes.is_empty() && repeated.overruled.is_empty(), "{repeated:?}");
            Some(changes)
        };
        prop_assert_eq!(import_in_order(&order), import_in_order(&[1, 2, 3, 4]));
    }
}
