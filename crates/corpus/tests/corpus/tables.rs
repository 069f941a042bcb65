//! Parsing tables, and selecting their columns.

use std::assert_matches;

use lexsmith_corpus::{Error, InputLineError, RecordReader, SkipWarning, read_table};

use crate::fixture::{TestDirectory, read_document_texts, read_record_texts, read_sample};

/// Returns the line number of each row, and its cells joined with `¦`.
fn read_joined_rows(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<(usize, String)>, Error> {
    let directory = TestDirectory::new();
    let sheets = read_table(&directory.write_file(name, content), None)?;
    let rows = sheets.iter().flat_map(|sheet| &sheet.rows);
    Ok(rows.map(|row| (row.line, row.cells.join("¦"))).collect())
}

#[test]
fn read_table_detects_the_delimiter_and_keeps_line_numbers() {
    for delimiter in [",", ";", "\t", "|"] {
        let table = "术语表\n\nterm¦note\n¦\n罐耳¦\"a\nb, c\"\nI/O 模块¦".replace('¦', delimiter);
        let expected = [
            (1, "术语表"),
            (3, "term¦note"),
            (5, "罐耳¦a\nb, c"),
            (7, "I/O 模块¦"),
        ];
        let actual = read_joined_rows("a.csv", table).unwrap();
        assert_eq!(actual, expected.map(|(line, row)| (line, row.into())));
    }
}

#[test]
fn read_table_keeps_a_single_column_that_contains_a_comma() {
    let table = "设备\n\"球阀 3/4\"\"\"\n闸盘\t\n天轮, 检查\n";
    let rows = read_joined_rows("a.csv", table).unwrap();
    assert_eq!(rows[3], (4, "天轮, 检查".into()));
}

#[test]
fn read_table_rejects_an_unclosed_quote() {
    assert_matches!(
        read_joined_rows("a.csv", "罐耳\n\"天轮\n闸盘\n"),
        Err(Error::InvalidLine {
            line: 2,
            reason: InputLineError::UnclosedQuote,
            ..
        })
    );
}

#[test]
fn read_table_keeps_workbook_cell_positions() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(2, 1, "0401").unwrap().write(4, 2, 850).unwrap();
    let actual = read_joined_rows("a.xlsx", workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(actual, [(3, "¦0401¦".into()), (5, "¦¦850".into())]);
}

#[test]
fn read_table_rejects_text_with_a_workbook_extension() {
    assert_matches!(
        read_joined_rows("a.xlsx", "term"),
        Err(Error::Extraction { .. })
    );
}

#[test]
fn read_table_repeats_vertically_merged_cells_below_the_header() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let (sheet, format) = (workbook.add_worksheet(), Default::default());
    sheet.merge_range(0, 0, 1, 0, "设备", &format).unwrap();
    sheet.merge_range(0, 1, 0, 2, "故障", &format).unwrap();
    sheet.merge_range(2, 0, 4, 0, "提升机", &format).unwrap();
    sheet.merge_range(2, 2, 2, 3, "待查", &format).unwrap();
    sheet.write(1, 2, "原因").unwrap();
    sheet.write_column(1, 1, ["现象", "异响", "漏油"]).unwrap();
    let directory = TestDirectory::new();
    let path = directory.write_file("a.xlsx", workbook.save_to_buffer().unwrap());
    let sheets = read_table(&path, None).unwrap();
    let first_column = sheets[0].rows.iter().map(|row| &row.cells[0]);
    assert!(first_column.eq(["设备", "", "提升机", "提升机"]));
}

#[test]
fn default_selection_omits_title_header_numbers_and_personal_names() {
    for name in ["log.xlsx", "log.xls", "log.ods"] {
        let directory = TestDirectory::new();
        let path = directory.write_file(name, read_sample(name));
        let corpus = directory.open_corpus().unwrap();
        let expected = [
            "主提升机\n减速器漏油\n更换骨架油封",
            "副提升机\n天轮衬垫磨损\n调整轴承座",
        ];
        assert_eq!(read_document_texts(&corpus), expected);
        let columns = ["序号", "日期", "检修人", "停机时间(h)"]
            .map(String::from)
            .into();
        assert_eq!(corpus.skipped(), [SkipWarning::Columns { path, columns }]);
        assert!(corpus.skipped()[0].is_about_columns());
    }
}

#[test]
fn header_detection_keeps_a_first_row_of_data() {
    for (table, expected) in [
        ("1,主轴断裂\n2,齿轮磨损", ["主轴断裂", "齿轮磨损"]),
        ("漏油现象\n打滑现象", ["漏油现象", "打滑现象"]),
        ("VMC-850\n0401", ["VMC-850", "0401"]),
        (
            "id,body\n1,主轴断裂\nid,body\n2,齿轮磨损",
            ["主轴断裂", "齿轮磨损"],
        ),
    ] {
        assert_eq!(read_record_texts("a.csv", table).unwrap(), expected);
    }
}

#[test]
fn header_detection_recognizes_a_header_without_rows() {
    assert!(
        read_record_texts("a.csv", "序号,故障描述\n")
            .unwrap()
            .is_empty()
    );
}

#[test]
fn row_text_omits_cell_padding() {
    let texts = read_record_texts("a.csv", "故障描述, 备注\n 主轴断裂 , 无\0").unwrap();
    assert_eq!(texts, ["主轴断裂\n无"]);
}

#[test]
fn corpus_selects_columns_by_heading_or_number() {
    let directory = TestDirectory::new();
    directory.write_file("a.xlsx", read_sample("log.xlsx"));
    directory.write_file("b.csv", "\"故障\n描述*\",备注\n闸盘偏摆,不读\n");
    let path = directory.write_file("c.csv", "备注\n不读\n");
    let corpus = directory
        .open_corpus_with_columns(&["故障描述", "6"])
        .unwrap();
    assert_eq!(
        read_document_texts(&corpus),
        ["减速器漏油\n张三", "天轮衬垫磨损\n李四", "闸盘偏摆"]
    );
    assert_eq!(corpus.skipped(), [SkipWarning::Sheet { path, name: None }]);

    assert_matches!(
        directory.open_corpus_with_columns(&["故障描述", "处理错施"]),
        Err(Error::ColumnNotFound { column, headings })
            if column == "处理错施" && headings.contains(&"处理措施".into())
    );
}

#[test]
fn row_record_has_sheet_and_row_fields() {
    let directory = TestDirectory::new();
    let path = directory.write_file("a.xlsx", read_sample("log.xlsx"));
    let reader = RecordReader::open_with_columns(Some(&path), None, &["故障描述".into()]);
    let record = reader.unwrap().next().unwrap().unwrap();
    assert_eq!(record.text, "减速器漏油");
    assert_eq!(record.get_field("sheet").unwrap(), "log");
    assert_eq!(record.get_field("row").unwrap(), "3");
}

#[test]
fn open_with_columns_rejects_columns_of_plain_text() {
    let directory = TestDirectory::new();
    let path = directory.write_file("a.txt", "主轴");
    let result = RecordReader::open_with_columns(Some(&path), None, &["故障描述".into()]);
    assert_matches!(result.err(), Some(Error::ColumnNotFound { .. }));
}
