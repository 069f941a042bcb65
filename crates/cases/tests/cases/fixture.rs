//! Extraction of the cases in a string, with the CNC lexicon.

use std::fs;
use std::sync::LazyLock;

use lexsmith_cases::{
    CaseExtractor, CaseItem, CasebookReader, CueLists, FaultCase, UnassignedText,
};
use lexsmith_lexicon::Lexicon;
use lexsmith_task::TaskContext;
use lexsmith_termbase::parse_terms;

pub const EXAMPLE_BOOK: &str = include_str!("../../../../corpora/cnc/casebook.txt");
const CNC_TERMS: &str = include_str!("../../../../lexicons/cnc/terms.tsv");

pub static CUES: LazyLock<CueLists> = LazyLock::new(CueLists::default);
pub static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::build(&parse_terms(CNC_TERMS).unwrap(), None).unwrap());

/// Writes `content` to a temporary file named `file_name`, and extracts its cases and unassigned
/// texts. Their `source.file` is cleared, so that the results of two calls can be compared.
pub fn extract_file(
    file_name: &str,
    content: &str,
    cues: &CueLists,
    batch_chars: usize,
) -> (Vec<FaultCase>, Vec<UnassignedText>) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(file_name);
    fs::write(&path, content).unwrap();

    let reader = CasebookReader::open(Some(&path), None, None, cues).unwrap();
    let mut extractor = CaseExtractor::new(cues, &LEXICON, &*LEXICON);
    let (mut cases, mut unassigned_texts) = (Vec::new(), Vec::new());
    for batch in reader.with_batch_chars(batch_chars).map(Result::unwrap) {
        cases.extend(
            extractor
                .extract_cases(&batch, &TaskContext::default())
                .unwrap(),
        );
        unassigned_texts.extend(batch.unassigned_texts);
    }
    cases.iter_mut().for_each(|case| case.source.file.clear());
    unassigned_texts
        .iter_mut()
        .for_each(|text| text.source.file.clear());
    (cases, unassigned_texts)
}

pub fn extract_text(text: &str) -> (Vec<FaultCase>, Vec<UnassignedText>) {
    extract_file("book.txt", text, &CUES, usize::MAX)
}

pub fn extract_single_case(text: &str) -> FaultCase {
    let (mut cases, _) = extract_text(text);
    assert_eq!(cases.len(), 1, "{text}\n{cases:#?}");
    cases.remove(0)
}

pub fn collect_names(items: &[CaseItem]) -> Vec<&str> {
    items.iter().map(CaseItem::name).collect()
}

pub fn collect_texts(unassigned_texts: &[UnassignedText]) -> Vec<&str> {
    unassigned_texts
        .iter()
        .map(|unassigned| unassigned.text.as_str())
        .collect()
}

pub fn collect_field(cases: &[FaultCase], get_field: fn(&FaultCase) -> &String) -> Vec<&str> {
    cases.iter().map(|case| get_field(case).as_str()).collect()
}
