//! Text extraction from generated PDFs, for features that the LibreOffice samples lack.

use lexsmith_corpus::{ExtractionError, SkipWarning};

use crate::fixture::{
    TestDirectory, expect_extraction_error, read_document_texts, read_record_texts,
};
use crate::pdf_builder::{build_chinese_pdf, build_pdf, draw_text};

const FULL_PAGE_IMAGE: &str = "q 600 0 0 800 0 0 cm /Picture Do Q";

#[test]
fn pdf_decodes_non_embedded_fonts_by_cmap() {
    let text = "更换Φ50轴承，PLC报警";
    assert_eq!(
        read_record_texts("a.pdf", build_chinese_pdf(&[draw_text(50.0, 400.0, text)])).unwrap(),
        [text]
    );
    for (cmap_name, ordering, encoding, text) in [
        ("GBK-EUC-H", "GB1", encoding_rs::GBK, text),
        ("GBK-EUC-V", "GB1", encoding_rs::GBK, "减速器漏油"),
        ("ETen-B5-H", "CNS1", encoding_rs::BIG5, "減速器漏油"),
    ] {
        let codes: String = encoding
            .encode(text)
            .0
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect();
        let page = format!("BT /F 10 Tf 50 400 Td <{codes}> Tj ET");
        assert_eq!(
            read_record_texts("a.pdf", build_pdf(cmap_name, ordering, "", &[page])).unwrap(),
            [text]
        );
    }
}

#[test]
fn pdf_rejects_unmapped_glyphs() {
    let file = build_pdf(
        "Identity-H",
        "Identity",
        "",
        &[draw_text(50.0, 400.0, "主轴")],
    );
    assert_eq!(
        expect_extraction_error("a.pdf", file),
        ExtractionError::UnmappedGlyphs
    );
}

#[test]
fn pdf_removes_overprinting_and_watermarks_and_maps_radicals() {
    let page = [
        draw_text(50.0, 400.0, "主轴"),
        draw_text(50.3, 400.0, "主轴"),
        format!("q .7 .7 -.7 .7 0 0 cm {} Q", draw_text(300.0, 0.0, "机密")),
        format!(
            "/Span <</ActualText <FEFF2EEE8F6E>>> BDC {} EMC",
            draw_text(70.0, 400.0, "口口")
        ),
    ];
    assert_eq!(
        read_record_texts("a.pdf", build_chinese_pdf(&[page.concat()])).unwrap(),
        ["主轴齿轮"]
    );
}

#[test]
fn pdf_does_not_join_short_lines() {
    let items = ["主轴轴承", "齿轮箱体", "天轮衬垫", "滚轮罐耳"];
    let lines = items
        .iter()
        .zip(0..)
        .map(|(item, row)| draw_text(50.0, 500.0 - 15.0 * f64::from(row), item));
    assert_eq!(
        read_record_texts("a.pdf", build_chinese_pdf(&[String::from_iter(lines)])).unwrap(),
        items
    );
}

#[test]
fn pdf_reports_scanned_pages_and_reads_an_ocr_layer() {
    let directory = TestDirectory::new();
    let sentence = "减速器漏油。".repeat(6);
    let ocr_page = format!(
        "{FULL_PAGE_IMAGE} 3 Tr {}",
        draw_text(50.0, 400.0, &sentence)
    );
    let path = directory.write_file(
        "a.pdf",
        build_chinese_pdf(&[
            FULL_PAGE_IMAGE,
            &ocr_page,
            FULL_PAGE_IMAGE,
            FULL_PAGE_IMAGE,
            "",
        ]),
    );
    let corpus = directory.open_corpus().unwrap();
    assert_eq!(read_document_texts(&corpus), [sentence]);
    let expected = SkipWarning::Pages {
        path,
        page_ranges: vec!["1".into(), "3-4".into()],
        page_count: 3,
        reason: ExtractionError::Scanned,
    };
    assert_eq!(corpus.skipped(), [expected]);
}
