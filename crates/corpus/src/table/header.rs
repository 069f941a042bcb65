//! Heuristics that find the header row of a sheet, and the columns that contain no text.

use std::collections::BTreeSet;

use lexsmith_text::{is_han, to_key};

use super::sheet::TableRow;

/// The number of rows in which a header is searched for. Titles and notes may precede it.
pub(super) const MAX_HEADER_SEARCH_ROWS: usize = 20;

/// The suffixes of headings for people, contact details, times and serial numbers. Such cells can
/// be classified as text, and personal names must not become candidates.
const METADATA_SUFFIXES: [&str; 19] = [
    "人",
    "员",
    "者",
    "姓名",
    "签名",
    "签字",
    "电话",
    "手机",
    "邮箱",
    "联系方式",
    "日期",
    "时间",
    "序号",
    "编号",
    "单号",
    "工号",
    "author",
    "email",
    "phone",
];
/// The suffixes of common headings for text.
const TEXT_SUFFIXES: [&str; 19] = [
    "现象",
    "原因",
    "描述",
    "内容",
    "措施",
    "备注",
    "名称",
    "说明",
    "标题",
    "正文",
    "文本",
    "部位",
    "情况",
    "text",
    "content",
    "description",
    "title",
    "notes",
    "symptom",
];
/// The exceptions to [`METADATA_SUFFIXES`]: equipment whose name ends with 人.
const EQUIPMENT_SUFFIXES: [&str; 1] = ["机器人"];
/// The characters that accompany digits in dates, durations and counts.
const UNIT_CHARS: &str = "年月日号时分秒点天小钟上下午周第次台个件元";
/// The maximum number of Chinese characters in a heading.
const MAX_HEADING_CHARS: usize = 16;
/// A column is text if at least this percentage of its non-blank cells are.
const MIN_TEXT_PERCENT: usize = 10;

/// Returns the index of the first row that is not a title. A title has at most half as many
/// non-blank cells as the row with the most.
pub(super) fn find_first_non_title_row(sample: &[TableRow]) -> Option<usize> {
    let rows = sample.iter().take(MAX_HEADER_SEARCH_ROWS);
    let mut cell_counts = rows.map(|row| row.non_blank_cells().count());
    let max_count = cell_counts.clone().max()?;
    cell_counts.position(|count| count * 2 > max_count)
}

/// Returns the index of the header in `sample`, or `None` if the first non-title row is data.
pub(super) fn find_header_row(sample: &[TableRow]) -> Option<usize> {
    let index = find_first_non_title_row(sample)?;
    is_header(&sample[index], &sample[index + 1..]).then_some(index)
}

fn is_header(row: &TableRow, body: &[TableRow]) -> bool {
    let known_heading_count = count_known_headings(row);
    let is_word_above_non_text = |(column, cell): (usize, &String)| {
        cell.chars().all(char::is_alphabetic) && is_non_text_column(body, column)
    };
    row.cells.iter().all(|cell| is_possible_heading(cell))
        && (!body.is_empty() || known_heading_count > 1)
        && (row.cells.iter().enumerate().any(is_word_above_non_text)
            || (known_heading_count > 0 && !is_similar_to_body(row, body)))
}

/// Returns whether most rows of `body` have as many heading-like cells as `row`, as in a word list.
fn is_similar_to_body(row: &TableRow, body: &[TableRow]) -> bool {
    let min_count = count_known_headings(row);
    let similar_rows = body
        .iter()
        .filter(|other| other.cells != row.cells && count_known_headings(other) >= min_count);
    similar_rows.count() * 2 > body.len()
}

fn count_known_headings(row: &TableRow) -> usize {
    let is_known =
        |cell: &&String| has_suffix(cell, &TEXT_SUFFIXES) || has_suffix(cell, &METADATA_SUFFIXES);
    row.cells.iter().filter(is_known).count()
}

/// Returns the indices of the columns of `sample` that contain numbers, dates, codes or people.
pub(super) fn find_metadata_columns(
    sample: &[TableRow],
    header_index: Option<usize>,
) -> BTreeSet<usize> {
    let (headings, body) = match header_index {
        Some(index) => (sample[index].cells.as_slice(), &sample[index + 1..]),
        None => (&[][..], sample),
    };
    let is_metadata = |&column: &usize| {
        let heading = headings.get(column).map_or("", String::as_str);
        (has_suffix(heading, &METADATA_SUFFIXES) && !has_suffix(heading, &EQUIPMENT_SUFFIXES))
            || (!has_suffix(heading, &TEXT_SUFFIXES) && is_non_text_column(body, column))
    };
    let cells = sample.iter().flat_map(TableRow::non_blank_cells);
    let used_columns = BTreeSet::from_iter(cells.map(|(column, _)| column));
    let metadata_columns = BTreeSet::from_iter(used_columns.iter().copied().filter(is_metadata));
    // A sheet without any text column, such as a list of part numbers, is read in full.
    if metadata_columns == used_columns {
        BTreeSet::new()
    } else {
        metadata_columns
    }
}

/// Returns whether too few cells of `column` are text. It is false for an empty column.
fn is_non_text_column(rows: &[TableRow], column: usize) -> bool {
    let cells = rows.iter().filter_map(|row| row.cells.get(column));
    let cells = cells.filter(|cell| !cell.trim().is_empty());
    let text_count = cells.clone().filter(|cell| is_text_cell(cell)).count();
    text_count * 100 < cells.count() * MIN_TEXT_PERCENT
}

/// Returns whether `cell` has two Chinese characters that are not units, or two Latin words.
fn is_text_cell(cell: &str) -> bool {
    let has_digit = cell.contains(char::is_numeric);
    let is_unit = |c| has_digit && UNIT_CHARS.contains(c);
    let mut han_chars = cell.chars().filter(|&c| is_han(c) && !is_unit(c));
    let is_word = |word: &&str| word.chars().filter(char::is_ascii_alphabetic).count() >= 3;
    han_chars.nth(1).is_some() || cell.split_whitespace().filter(is_word).nth(1).is_some()
}

/// Returns whether `cell` is short and has no sentence punctuation.
pub(super) fn is_possible_heading(cell: &str) -> bool {
    cell.chars().filter(|&c| is_han(c)).count() <= MAX_HEADING_CHARS
        && !cell.contains(['。', '，', '；'])
}

/// Returns the key by which `heading` is compared. It has only letters and digits, because headings
/// contain line breaks, and forms mark them with `*` or `:`.
pub(crate) fn to_heading_key(heading: &str) -> String {
    to_key(heading).replace(|c: char| !c.is_alphanumeric(), "")
}

/// Returns whether `heading`, without any parenthesized unit or hint, ends with one of `suffixes`.
fn has_suffix(heading: &str, suffixes: &[&str]) -> bool {
    let key = to_heading_key(heading.split(['(', '（']).next().unwrap_or(heading));
    suffixes.iter().any(|suffix| key.ends_with(suffix))
}
