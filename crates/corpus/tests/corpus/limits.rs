//! Size limits, including small files that expand to a large size.

use std::assert_matches;
use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lexsmith_corpus::{Error, ExtractionError, InputLineError, read_annotations, read_table};
use lexsmith_task::Message;

use crate::fixture::{
    TestDirectory, create_gzip, create_zip, expect_extraction_error, read_record_texts,
};
use crate::pdf_builder::{build_chinese_pdf, build_pdf, draw_text};

#[test]
fn whole_file_readers_reject_an_oversized_file() {
    let directory = TestDirectory::new();
    let path = directory.write_file("a.xlsx", "");
    File::create(&path).unwrap().set_len(513 << 20).unwrap();
    for error in [
        read_table(&path, None).err(),
        read_annotations(&path, None).err(),
    ] {
        assert_matches!(
            error,
            Some(Error::Extraction {
                reason: ExtractionError::TooLarge { max_mib: 512 },
                ..
            })
        );
    }
}

#[test]
fn gzip_reader_rejects_a_decompression_bomb() {
    let bomb = create_gzip(vec![b'a'; 1 << 20]).repeat(10_000);
    let diagnostic = read_record_texts("a.txt.gz", bomb)
        .unwrap_err()
        .to_diagnostic();
    let expected_code = "corpus-extraction-compression-ratio-too-high";
    assert!(diagnostic.contains_code(expected_code), "{diagnostic:?}");
}

#[test]
fn office_archive_enforces_declared_sizes() {
    let create_with_declared_size = |size: u32| {
        let mut file = create_zip(&[("word/document.xml", "<p><t>罐耳</t></p>")]);
        let entry_offset = file
            .windows(4)
            .position(|window| window == b"PK\x01\x02")
            .unwrap();
        file[entry_offset + 24..][..4].copy_from_slice(&size.to_le_bytes());
        file
    };
    for name in ["a.docx", "a.xlsx"] {
        assert_eq!(
            expect_extraction_error(name, create_with_declared_size(1 << 30)),
            ExtractionError::DecompressedTooLarge { max_mib: 512 }
        );
    }
    assert_matches!(
        expect_extraction_error("a.docx", create_with_declared_size(5)),
        ExtractionError::Corrupt { .. }
    );
}

#[test]
fn pdf_rejects_a_decompression_bomb() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&vec![b' '; 1 << 20]).unwrap();
    encoder.flush().unwrap();
    let (header, block) = encoder.get_ref().split_at(2);
    let bomb = [header, &block.repeat(2000)].concat();
    let file = build_pdf("UniGB-UCS2-H", "GB1", "/Filter/FlateDecode", &[bomb]);
    assert_eq!(
        expect_extraction_error("a.pdf", file),
        ExtractionError::DecompressedTooLarge { max_mib: 64 }
    );
}

#[test]
fn pdf_draws_a_recursive_form_once() {
    let page = draw_text(50.0, 400.0, "轴") + &"/Form Do ".repeat(10);
    assert_eq!(
        read_record_texts("a.pdf", build_chinese_pdf(&[page])).unwrap(),
        ["轴"]
    );
}

#[test]
fn xlsx_reads_a_cell_in_the_last_row_and_column() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write(0, 0, "主轴")
        .unwrap()
        .write(1_048_575, 16_383, "齿轮")
        .unwrap();
    assert_eq!(
        read_record_texts("a.xlsx", workbook.save_to_buffer().unwrap()).unwrap(),
        ["主轴", "齿轮"]
    );
}

#[test]
fn ods_rejects_a_range_with_too_many_cells() {
    let content = r#"<table:table><table:table-row table:number-rows-repeated="1000000"/>
        <table:table-row><table:table-cell table:number-columns-repeated="1000"/>
        <table:table-cell office:value-type="float"/></table:table-row></table:table>"#;
    assert_eq!(
        expect_extraction_error("a.ods", create_zip(&[("content.xml", content)])),
        ExtractionError::TooManyCells {
            max_cells: 20_000_000
        }
    );
}

#[test]
fn csv_rejects_a_row_with_too_many_columns() {
    assert_matches!(
        read_record_texts("a.csv", format!("主轴\n{}", "a,".repeat(20_000))),
        Err(Error::InvalidLine {
            line: 2,
            reason: InputLineError::TooManyColumns { .. },
            ..
        })
    );
}
