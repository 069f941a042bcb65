//! Text extraction from Word, PDF, HTML and gzip files.

use std::assert_matches;

use lexsmith_corpus::ExtractionError;

use crate::fixture::{
    TestDirectory, create_gzip, create_zip, expect_extraction_error, read_document_texts,
    read_record_texts, read_sample,
};

/// The cells of the table that follows the paragraphs in the `manual` samples.
const TABLE_CELLS: [&str; 6] = [
    "故障部位",
    "处理措施",
    "盘形制动器",
    "更换碟形弹簧并重新调整闸瓦间隙和贴闸油压",
    "电液比例溢流阀先导级阻尼孔",
    "清洗阀芯",
];

fn read_expected_paragraphs() -> Vec<String> {
    read_record_texts("manual.txt", read_sample("manual.txt")).unwrap()
}

#[test]
fn extraction_returns_the_same_paragraphs_and_cells_in_every_format() {
    let expected = [
        read_expected_paragraphs(),
        TABLE_CELLS.map(String::from).into(),
    ]
    .concat();
    for name in ["manual.docx", "manual.pdf"] {
        assert_eq!(
            read_record_texts(name, read_sample(name)).unwrap(),
            expected,
            "{name}"
        );
        let decompressed = read_record_texts(&format!("{name}.GZ"), create_gzip(read_sample(name)));
        assert_eq!(decompressed.unwrap(), expected, "{name}");
    }
    assert_eq!(
        read_record_texts("renamed.wps", read_sample("manual.docx")).unwrap(),
        expected
    );

    // The HTML export contains the page header and the page footer once each.
    let paragraphs = read_record_texts("manual.html", read_sample("manual.html")).unwrap();
    assert_eq!(paragraphs[1..paragraphs.len() - 1], expected);
}

#[test]
fn pdf_joins_lines_across_columns_and_pages() {
    assert_eq!(
        read_record_texts("a.pdf", read_sample("columns.pdf")).unwrap(),
        read_expected_paragraphs()
    );
}

#[test]
fn word_accepts_tracked_changes_and_separates_text_boxes() {
    let body = r#"<w:document><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>
        <w:t>主</w:t><w:del><w:tab/><w:delText>副</w:delText></w:del><w:ins><w:t>轴</w:t></w:ins>
        <mc:Choice><w:p><w:t>图注</w:t></w:p></mc:Choice><mc:Fallback><w:p><w:t>图注</w:t></w:p></mc:Fallback>
        <w:instrText>PAGEREF</w:instrText><w:rt><w:t>zhou</w:t></w:rt><w:t>轴承&lt;&#x35;</w:t>
        <w:br/><w:t>{"text"</w:t><w:tab/><w:t>VMC</w:t><w:noBreakHyphen/><w:t>850</w:t></w:p></w:document>"#;
    let notes = "<w:footnotes><w:p><w:t>脚注</w:t></w:p></w:footnotes>";
    let file = create_zip(&[("word/document.xml", body), ("word/footnotes.xml", notes)]);
    let expected = ["图注", "主轴轴承<5", "{\"text\"\tVMC-850", "脚注"];
    assert_eq!(read_record_texts("a.docx", file).unwrap(), expected);
}

#[test]
fn word_renders_automatic_numbering() {
    let expected = [
        "例1. 漏油",
        "① 检查",
        "② 更换",
        "例2. 漏油",
        "① 检查",
        "② 更换",
    ];
    assert_eq!(
        read_record_texts("a.docx", read_sample("numbered.docx")).unwrap(),
        expected
    );
}

#[test]
fn word_numbering_inherits_from_styles_and_restarts() {
    let format_level = |index, format, pattern| {
        format!(
            r#"<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/></w:lvl>"#
        )
    };
    let numbering = format!(
        r#"<w:numbering><w:abstractNum w:abstractNumId="7">{}{}{}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="7"/>
        <w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num></w:numbering>"#,
        format_level(0, "chineseCountingThousand", "例%1."),
        format_level(1, "decimal", "(%2)"),
        format_level(2, "bullet", "o"),
    );
    let styles = r#"<w:styles><w:style w:styleId="a"><w:numId w:val="1"/></w:style>
        <w:style w:styleId="b"><w:basedOn w:val="a"/></w:style></w:styles>"#;
    let (title, step) = (
        r#"<w:pStyle w:val="b"/>"#,
        r#"<w:ilvl w:val="1"/><w:numId w:val="1"/>"#,
    );
    let paragraphs = [
        (title, "例一. 轴"),
        (step, "(1) 轴"),
        (r#"<w:ilvl w:val="2"/><w:numId w:val="1"/>"#, "轴"),
        (step, "(2) 轴"),
        (r#"<w:pStyle w:val="b"/><w:numId w:val="0"/>"#, "轴"),
        (r#"<w:numId w:val="2"/>"#, "例二十. 轴"),
        (title, "例二十一. 轴"),
        (step, "(1) 轴"),
    ];
    let body = paragraphs
        .map(|(properties, _)| format!("<w:p><w:pPr>{properties}</w:pPr><w:t>轴</w:t></w:p>"));
    let file = create_zip(&[
        (
            "word/document.xml",
            &*format!("<w:document>{}</w:document>", body.concat()),
        ),
        ("word/numbering.xml", &numbering),
        ("word/styles.xml", styles),
    ]);
    assert_eq!(
        read_record_texts("a.docx", file).unwrap(),
        paragraphs.map(|(_, expected)| expected)
    );
}

#[test]
fn html_returns_only_visible_text() {
    let page = "<html><title>站名</title><script>if (a<b) x = '<p>脚本'</script><nav><a>首页</a></nav>\
        <h1>主<b>轴</b></h1><p>齿轮\r\n  箱&nbsp;FANUC\n0i &amp; <ruby>闸<rt>zha</ruby>瓦<!-- 注 --><br>罐耳\
        <td>天轮<td>衬垫<pre>甲\n乙</pre>";
    let expected = [
        "主轴",
        "齿轮箱 FANUC 0i & 闸瓦",
        "罐耳",
        "天轮",
        "衬垫",
        "甲",
        "乙",
    ];
    assert_eq!(read_record_texts("a.htm", page).unwrap(), expected);
    assert_eq!(
        read_record_texts("a.doc", encoding_rs::GBK.encode(page).0).unwrap(),
        expected
    );
}

#[test]
fn gzip_files_are_read_by_inner_extension() {
    let directory = TestDirectory::new();
    directory.write_file(
        "a.gz",
        [create_gzip("主轴\r\n"), create_gzip("断裂")].concat(),
    );
    directory.write_file(
        "b.csv.gz",
        create_gzip(encoding_rs::GBK.encode("1;减速器漏油\n2;天轮异响\n").0),
    );
    directory.write_file("c.jsonl.gz", create_gzip(r#"{"text":"闸盘"}"#));
    directory.write_file("d.txt.gz", "已经解压");
    directory.write_file(
        "e.docx",
        create_zip(&[("word/document.xml", "<p><t>罐耳</t></p>")]),
    );
    let corpus = directory.open_corpus().unwrap();
    let expected = [
        "主轴\n断裂",
        "减速器漏油",
        "天轮异响",
        "闸盘",
        "已经解压",
        "罐耳",
    ];
    assert_eq!(read_document_texts(&corpus), expected);
    assert_eq!(
        corpus.documents().last().unwrap().unwrap().bytes_read,
        corpus.byte_count()
    );
}

#[test]
fn extraction_error_identifies_each_cause() {
    assert_eq!(
        expect_extraction_error("a.pdf", read_sample("scanned.pdf")),
        ExtractionError::Scanned
    );
    assert_eq!(
        expect_extraction_error("a.pdf", read_sample("locked.pdf")),
        ExtractionError::Encrypted
    );
    assert_eq!(
        read_record_texts("a.pdf", read_sample("restricted.pdf")).unwrap(),
        ["PLC"]
    );
    for name in ["a.doc", "a.wps", "a.docx"] {
        assert_eq!(
            expect_extraction_error(name, read_sample("manual.doc")),
            ExtractionError::LegacyDocument
        );
    }
    let mut encrypted_file = read_sample("manual.doc")[..512].to_vec();
    encrypted_file.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    for name in ["a.docx", "a.xlsx"] {
        assert_eq!(
            expect_extraction_error(name, &encrypted_file),
            ExtractionError::Encrypted
        );
    }
    for name in ["manual.pdf", "manual.docx", "log.xlsx"] {
        let content = read_sample(name);
        let error = expect_extraction_error(name, &content[..content.len() - 200]);
        assert_matches!(error, ExtractionError::Corrupt { .. }, "{name}");
    }
    assert_eq!(
        expect_extraction_error("a.html", "<img src=a.png>"),
        ExtractionError::NoText
    );
    assert_eq!(
        expect_extraction_error("a.tar.gz", create_gzip("主轴")),
        ExtractionError::Archive
    );
}
