//! Sheets that LibreOffice Calc has converted. `.ci/run` installs it and runs this ignored test.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fixture::{AUTO_CONVERTED_TERMS, SheetFixture};

/// The output filter for CSV with `,` as the delimiter, `"` as the quote, and GBK encoding.
const GBK_CSV_FORMAT: &str = "csv:Text - txt - csv (StarCalc):44,34,67";
/// The input filter for UTF-8 CSV, with detection of numbers and dates.
const CSV_INPUT_FILTER: &str = "--infilter=CSV:44,34,76,1,,0,false,true";

/// Converts `input_path` to `format`, which is `extension[:filter]`, and returns the path of the
/// result in the fixture's `converted` directory.
fn convert_file(fixture: &SheetFixture, input_path: &Path, format: &str, args: &[&str]) -> PathBuf {
    // A separate profile prevents a running instance of the user's from taking over the conversion.
    let profile_path = format!("{}/libreoffice", env!("CARGO_TARGET_TMPDIR"))
        .replace('\\', "/")
        .replace(' ', "%20");
    let output_directory = fixture.resolve_path("converted");
    let output = Command::new("soffice")
        .arg(format!(
            "-env:UserInstallation=file:///{}",
            profile_path.trim_start_matches('/')
        ))
        .args(args)
        .args(["--headless", "--convert-to", format, "--outdir"])
        .args([&output_directory, input_path])
        .output()
        .expect("soffice is on PATH");
    let output_path = output_directory
        .join(input_path.file_name().unwrap())
        .with_extension(format.split(':').next().unwrap());
    assert!(output_path.exists(), "{output:?}");
    output_path
}

/// Writes `decision` into the first empty cell after `term`, in a flat ODS `document`.
fn insert_decision(document: &mut String, term: &str, decision: &str) {
    let escaped_term = term.replace('<', "&lt;").replace('>', "&gt;");
    let term_offset = document
        .find(&format!("<text:p>{escaped_term}</text:p>"))
        .unwrap();
    let tag_end = term_offset + document[term_offset..].find("/>").unwrap();
    let cell_content =
        format!(r#" office:value-type="string"><text:p>{decision}</text:p></table:table-cell>"#);
    document.replace_range(tag_end..tag_end + 2, &cell_content);
}

#[test]
#[ignore = "needs LibreOffice Calc"]
fn import_reads_sheets_saved_by_libreoffice() {
    let terms = [&AUTO_CONVERTED_TERMS[..], &["以后", "闸盘"]].concat();
    let fixture = SheetFixture::new(&terms);
    let decisions = ["接受", "是", "√", "y", "1", "接受", "接受", "×"];
    let expected = AUTO_CONVERTED_TERMS
        .map(|term| format!("{term} accepted"))
        .join(", ")
        + ", 以后 rejected";

    fixture.export_table("s.xlsx");
    let flat_ods_path = convert_file(&fixture, &fixture.resolve_path("s.xlsx"), "fods", &[]);
    let mut document = fs::read_to_string(flat_ods_path).unwrap();
    for expected_markup in [
        "cell-content-is-in-list(&quot;接受&quot;;&quot;拒绝&quot;;&quot;待定&quot;)",
        "cell-content-is-in-list([$填写说明.$A$14:.$A$15])",
        ">闸盘</text:span>",
    ] {
        assert!(document.contains(expected_markup), "{expected_markup}");
    }
    assert!(!document.contains("table:formula="));
    for (term, decision) in terms.iter().zip(decisions) {
        insert_decision(&mut document, term, decision);
    }
    let completed_path = fixture.resolve_path("completed.fods");
    fs::write(&completed_path, document).unwrap();
    let mut converted_paths = ["xlsx", "xls", "ods", GBK_CSV_FORMAT]
        .map(|format| convert_file(&fixture, &completed_path, format, &[]))
        .to_vec();
    assert!(
        fs::read_to_string(&converted_paths[3]).is_err(),
        "expected GBK, got UTF-8"
    );

    // Opening a CSV file converts terms to numbers.
    let table = fixture.export_table("s.csv").with_decisions(&decisions);
    let csv_path = fixture.write_csv("from_csv.csv", &table);
    converted_paths.push(convert_file(
        &fixture,
        &csv_path,
        "xlsx",
        &[CSV_INPUT_FILTER],
    ));
    let converted_table = fixture.read_worksheet("converted/from_csv.xlsx", 0);
    assert!(converted_table.get_column("术语").contains(&"401"));

    for path in converted_paths {
        let (empty_fixture, paths) = (SheetFixture::new(&[]), [path]);
        empty_fixture.import_files(&paths).unwrap();
        assert_eq!(empty_fixture.format_terms(), expected, "{paths:?}");
        assert_eq!(
            empty_fixture.import_files(&paths).unwrap().unchanged_count,
            8
        );
    }
}
