//! Properties that hold for any input.

use lexsmith_cases::{CaseItem, FaultCase};
use lexsmith_text::is_han;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::fixture::{CUES, EXAMPLE_BOOK, extract_file, extract_text};

const FRAGMENTS: &str = "例1.|例2～例3.|例3.|故障现象：|故障现象|类似故障:|分析及处过程:|故障原因|处理方法：|故障排除|故障设备:|维修体会：|\
    故障报告|\n|\n|\n|。|。|，|；|.| |(|)|1)|2)|①|②|12|第2章|2.1 电源|图1-1 图|FANUC|O-TD|西门子|系统|配套|数控|车床|主轴|同例1|\
    发现|由于|引起|原因是|原因有|检查|损坏|更换|后|最后|未|恢复正常|依旧|𠮷|㎜|\u{200B}|\t|#";

fn iter_items(case: &FaultCase) -> impl Iterator<Item = &CaseItem> {
    let item_lists = [
        &case.systems,
        &case.machines,
        &case.positions,
        &case.causes,
        &case.suspected_causes,
        &case.locating_steps,
        &case.measures,
        &case.failed_measures,
    ];
    item_lists.into_iter().flatten()
}

/// Returns the strings and item names of `case`, without whitespace or offsets.
fn collect_content(case: &FaultCase) -> Vec<String> {
    let strings = [
        &case.number,
        &case.title,
        &case.symptom,
        &case.analysis,
        &case.measure,
    ];
    let contents = strings
        .into_iter()
        .map(String::as_str)
        .chain(iter_items(case).map(CaseItem::name));
    contents
        .map(|text| text.replace(char::is_whitespace, ""))
        .collect()
}

/// Wraps `line` at about `width` characters, and inserts a space after every `space_interval`.
fn wrap_line(line: &str, width: usize, space_interval: usize) -> Vec<String> {
    let (mut lines, mut current_line) = (Vec::new(), String::new());
    for (index, c) in line.chars().enumerate() {
        // Typesetting does not break a Latin word or a number.
        if current_line.chars().count() >= width
            && !(c.is_ascii() && current_line.ends_with(|c: char| c.is_ascii()))
        {
            lines.push(std::mem::take(&mut current_line));
        }
        current_line.push(c);
        if index % space_interval == 0 && is_han(c) {
            current_line.push(' ');
        }
    }
    lines.push(current_line);
    lines
}

fn create_config(case_count: u32) -> ProptestConfig {
    ProptestConfig {
        cases: case_count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(create_config(300))]

    #[test]
    fn offsets_match_source_and_cover_all_words(
        fragments in prop::collection::vec(select(Vec::from_iter(FRAGMENTS.split('|'))), 0..60),
        batch_chars in 1..300usize,
    ) {
        let text = fragments.concat();
        let chars: Vec<char> = text.chars().collect();
        let slice_chars = |start, end| String::from_iter(&chars[start..end]);
        let (cases, unassigned_texts) = extract_file("book.txt", &text, &CUES, batch_chars);
        for item in cases.iter().flat_map(iter_items) {
            prop_assert_eq!(&item.text, &slice_chars(item.start_offset, item.end_offset));
        }
        for unassigned in &unassigned_texts {
            let source = &unassigned.source;
            prop_assert_eq!(&unassigned.text, &slice_chars(source.start_offset, source.end_offset));
        }
        let mut is_covered = vec![false; chars.len()];
        let case_locations = cases.iter().map(|case| &case.source);
        for location in case_locations.chain(unassigned_texts.iter().map(|text| &text.source)) {
            is_covered[location.start_offset..location.end_offset].fill(true);
            let line_break_count = slice_chars(0, location.start_offset).matches('\n').count();
            prop_assert_eq!(location.line, 1 + line_break_count);
        }
        for (c, is_covered) in chars.iter().zip(is_covered) {
            prop_assert!(is_covered || !c.is_alphanumeric(), "{} is not covered in {:?}", c, text);
        }
    }
}

proptest! {
    #![proptest_config(create_config(4))]

    #[test]
    fn extraction_is_independent_of_batch_size(batch_chars in 300..3000usize) {
        let batched = extract_file("book.txt", EXAMPLE_BOOK, &CUES, batch_chars);
        prop_assert_eq!(batched, extract_text(EXAMPLE_BOOK));
    }

    #[test]
    fn extraction_is_independent_of_pagination_and_stray_spaces(
        width in 24..44usize,
        space_interval in 5..30usize,
        page_height in 15..40usize,
    ) {
        let lines = EXAMPLE_BOOK.lines().flat_map(|line| wrap_line(line, width, space_interval));
        let paginated_lines = lines.zip(1..).map(|(line, number)| match number % page_height {
            0 => format!("{line}\n\n· {} ·\n数控机床维修实例\n", number / page_height),
            _ => line + "\n",
        });
        let (cases, _) = extract_text(&paginated_lines.collect::<String>());
        let (expected_cases, _) = extract_text(EXAMPLE_BOOK);
        prop_assert_eq!(cases.len(), expected_cases.len());
        for (case, expected) in cases.iter().zip(&expected_cases) {
            prop_assert_eq!(collect_content(case), collect_content(expected));
        }
    }
}
