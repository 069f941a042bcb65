//! The report and the messages of an import, and imports that write nothing.

use std::sync::OnceLock;
use std::{assert_matches, fs};

use lexsmith_review::{Error, SheetImportOptions, import_sheets};
use lexsmith_task::{Activity, Event, Language, Message, TaskContext};

use crate::fixture::SheetFixture;

#[test]
fn report_serializes_with_documented_keys() {
    let fixture = SheetFixture::new(&["天轮"]);
    let table = fixture.export_table("s.csv");
    let import_as = |reviewer: &str, decision| {
        let paths = [fixture.write_csv("a.csv", &table.with_decisions(&[decision]))];
        let options = SheetImportOptions {
            reviewer: Some(reviewer.to_owned()),
            ..SheetImportOptions::default()
        };
        import_sheets(&fixture.termbase, &paths, &options, &fixture.context).unwrap()
    };
    import_as("A", "接受");
    let expected = concat!(
        r#"{"accepted":1,"agreements":[{"kappa":null,"reviewers":["A","B"],"same_decision":1,"#,
        r#""same_type":0,"shared":1,"typed":0}],"changes":[{"#,
        r#""after":{"canonical":null,"note":"","status":"accepted","type":"FPN"},"#,
        r#""before":{"canonical":null,"note":"","status":"accepted","type":null},"term":"天轮"}],"#,
        r#""conflicts":[],"corrected":0,"displaced":[],"mutual_aliases":[],"overruled":[],"#,
        r#""rejected":0,"revised":[],"revision":2,"unchanged":0,"undecided":[],"unsure":[]}"#,
    );
    assert_eq!(
        serde_json::to_string(&import_as("B", ",FPN")).unwrap(),
        expected
    );
}

#[test]
fn import_emits_warning_for_each_non_empty_list() {
    let fixture = SheetFixture::new(&["天轮", "进行", "罐耳"]);
    let table = fixture.export_table("s.csv");
    fixture.import_table("a.csv", &table).unwrap();
    fixture
        .import_table("a.csv", &table.with_decisions(&["是"]))
        .unwrap();
    let table = table.with_decisions(&["否", "待定"]).with_row(&["罐道"]);
    fixture.import_table("b.csv", &table).unwrap();

    let warnings = fixture.context.warnings();
    let expected_codes = [
        "review-import-blank",
        "review-import-undecided",
        "review-import-unsure",
        "review-import-conflicts",
    ];
    assert_eq!(
        Vec::from_iter(warnings.iter().map(Message::code)),
        expected_codes
    );
    for language in Language::ALL {
        assert!(warnings[1].render(language).ends_with("\n  罐道"));
    }
}

#[test]
fn dry_run_returns_same_report_and_writes_nothing() {
    let fixture = SheetFixture::new(&["天轮", "进行"]);
    let table = fixture
        .export_table("s.csv")
        .with_decisions(&["接受", "拒绝"]);
    let paths = [fixture.write_csv("a.csv", &table)];
    let options = SheetImportOptions {
        dry_run: true,
        ..SheetImportOptions::default()
    };
    let import_dry_run = || import_sheets(&fixture.termbase, &paths, &options, &fixture.context);
    fixture.write_terms_file("闸盘\taccepted\t\tsheave\n");
    let error = import_dry_run().unwrap_err();
    assert_matches!(error, Error::Termbase(_));
    assert!(
        serde_json::to_string(&error.to_diagnostic())
            .unwrap()
            .contains(r#":"sheave""#)
    );

    fixture.write_terms_file("闸盘\taccepted\n");
    let read_store_files =
        || ["terms.tsv", "votes.tsv"].map(|name| fs::read(fixture.resolve_path(name)).unwrap());
    let original_files = read_store_files();
    let dry_run_report = import_dry_run().unwrap();
    assert_eq!(read_store_files(), original_files);
    assert_eq!(dry_run_report.changes.len(), 2);

    let mut report = fixture.import_files(&paths).unwrap();
    assert_eq!(report.revision.take(), Some(1));
    assert_eq!(report, dry_run_report);
}

#[test]
fn import_writes_nothing_if_cancelled_after_last_vote() {
    static CONTEXT: OnceLock<TaskContext> = OnceLock::new();
    let context = TaskContext::with_observer(|event| {
        if let Event::Progress {
            activity: Activity::Importing,
            completed: 1,
            ..
        } = event
        {
            CONTEXT.wait().cancel();
        }
    });
    let mut fixture = SheetFixture::new(&["天轮"]);
    fixture.context = CONTEXT.get_or_init(|| context).clone();
    let table = fixture.export_table("s.csv").with_decisions(&["接受"]);
    assert_matches!(
        fixture.import_table("a.csv", &table),
        Err(Error::Cancelled(_))
    );
    assert_eq!(fixture.format_terms(), "");
}
