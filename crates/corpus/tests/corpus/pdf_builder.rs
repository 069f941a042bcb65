//! A generator of minimal PDFs.

/// Builds a PDF from the content streams of its `pages`, with one font `/F` that is not embedded.
/// The XObject `/Form` is the content of the first page.
pub fn build_pdf(
    encoding: &str,
    ordering: &str,
    filter: &str,
    pages: &[impl AsRef<[u8]>],
) -> Vec<u8> {
    let kids: String = (0..pages.len())
        .map(|index| format!("{} 0 R ", 5 + 2 * index))
        .collect();
    let mut file = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[{kids}]/MediaBox[0 0 600 800]\
         /Resources<</Font<</F 3 0 R>>/XObject<</Picture 4 0 R/Form 6 0 R>>>>>> endobj\n\
         3 0 obj <</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/{encoding}\
         /DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 500 814 907 500]\
         /CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})/Supplement 2>>>>]>> endobj\n\
         4 0 obj <</Subtype/Image/Width 1/Height 1/Length 1>> stream\n0\nendstream endobj\n"
    )
    .into_bytes();
    for (content, page_id) in pages.iter().zip((5..).step_by(2)) {
        let (content_id, length) = (page_id + 1, content.as_ref().len());
        let objects = format!(
            "{page_id} 0 obj <</Type/Page/Parent 2 0 R/Contents {content_id} 0 R>> endobj\n\
             {content_id} 0 obj <</Subtype/Form{filter}/Length {length}>> stream\n"
        );
        file.extend(
            [
                objects.as_bytes(),
                content.as_ref(),
                b"\nendstream endobj\n",
            ]
            .concat(),
        );
    }
    file.extend(b"trailer <</Root 1 0 R>>\n%%EOF\n");
    file
}

/// Builds a PDF whose font takes UTF-16 codes.
pub fn build_chinese_pdf(pages: &[impl AsRef<[u8]>]) -> Vec<u8> {
    build_pdf("UniGB-UCS2-H", "GB1", "", pages)
}

/// Returns the operators that draw `text` at (`x`, `y`) in a 10-point font.
pub fn draw_text(x: f64, y: f64, text: &str) -> String {
    let codes: String = text
        .encode_utf16()
        .map(|unit| format!("{unit:04X}"))
        .collect();
    format!("BT /F 10 Tf {x} {y} Td <{codes}> Tj ET\n")
}
