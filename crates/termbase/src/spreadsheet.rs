//! Spreadsheet conventions: formula escaping, ditto marks, and the automatic conversions that Excel
//! and WPS apply to text.

use std::io::{self, Write};
use std::ops::Range;

use lexsmith_text::{is_han, to_key};

const MONTH_ABBREVIATIONS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
/// The serial numbers of the dates from 2000 to 2099.
const DATE_SERIAL_NUMBERS: Range<u32> = 36_526..73_051;
/// The maximum relative error of scientific notation with three significant digits.
const MAX_ROUNDING_ERROR: f64 = 5e-3;

/// Returns whether a spreadsheet would evaluate `text` as a formula.
pub fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@'])
}

/// Returns whether `cell` is a ditto mark, which refers to the row above.
pub fn is_ditto(cell: &str) -> bool {
    matches!(&*to_key(cell), "同上" | "同前" | "〃" | "ditto")
}

/// Returns whether `separators` split `cell` into several words of two or more Chinese characters.
/// `1、2号泵` and `交/直流电机` are single words.
pub fn is_word_list(cell: &str, separators: &[char]) -> bool {
    let is_word = |segment: &str| segment.chars().filter(|&c| is_han(c)).count() > 1;
    cell.contains(separators) && cell.split(separators).all(is_word)
}

/// Returns whether `cell` is the result of a failed formula, such as `#NAME?` or LibreOffice's
/// `Err:509`.
pub fn is_error_value(cell: &str) -> bool {
    matches!(
        cell,
        "#NAME?" | "#VALUE!" | "#REF!" | "#DIV/0!" | "#NUM!" | "#NULL!" | "#N/A"
    ) || cell
        .strip_prefix("Err:5")
        .is_some_and(|code| code.len() == 2)
}

/// Writes `rows` as CSV for Excel, with a byte order mark and an apostrophe before each formula.
///
/// # Errors
///
/// If `writer` fails, or the rows differ in length.
pub fn write_csv(
    writer: &mut dyn Write,
    rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> io::Result<()> {
    // Without the byte order mark, Excel decodes the file with the system code page.
    let mut table_writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        table_writer.write_record(row.into_iter().map(|cell| match cell.as_ref() {
            formula if is_formula(formula) => format!("'{formula}"),
            text => text.to_owned(),
        }))?;
    }
    writer.write_all(&table_writer.into_inner().map_err(io::Error::other)?)
}

/// Returns `cell` without the apostrophe that [`write_csv`] inserts before a formula.
pub fn strip_formula_escape(cell: &str) -> &str {
    let unescaped = cell.strip_prefix('\'');
    unescaped.filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Returns whether `cell` differs from `original` in a way that opening and saving the file in a
/// spreadsheet can cause.
pub fn is_auto_conversion(original: &str, cell: &str) -> bool {
    original != cell
        && (is_formula_conversion(original, cell)
            || is_number_conversion(original, cell)
            || is_date_conversion(original, cell)
            || is_lossy_encoding(original, cell)
            || matches!(cell, "TRUE" | "FALSE") && original.eq_ignore_ascii_case(cell))
}

fn is_formula_conversion(original: &str, cell: &str) -> bool {
    is_formula(original)
        && (is_error_value(cell) || cell == "0" || cell.strip_prefix(['=', '\'']) == Some(original))
}

/// Detects conversions such as `0401` to `401`, or `1E10` to `1.00E+10`.
fn is_number_conversion(original: &str, cell: &str) -> bool {
    let parse_number = |text: &str| text.trim_end_matches('%').replace(',', "").parse::<f64>();
    let (Ok(before), Ok(after)) = (parse_number(original), parse_number(cell)) else {
        return false;
    };
    let tolerance = if cell.contains("E+") {
        MAX_ROUNDING_ERROR
    } else {
        0.0
    };
    (before - after).abs() <= before.abs() * tolerance
}

/// Detects conversions such as `3-1` to `3月1日`, `1-Mar`, `2027/3/1` or a date serial number.
fn is_date_conversion(original: &str, cell: &str) -> bool {
    let original_fields: Result<Vec<u32>, _> =
        original.split(['-', '/', ':']).map(str::parse).collect();
    let Ok(original_fields @ ([_, _] | [_, _, _])) = original_fields.as_deref() else {
        return false;
    };
    let cell_fields: Option<Vec<u32>> = cell
        .split(['-', '/', ':', ' ', 'T', '年', '月', '日'])
        .filter(|field| !field.is_empty())
        .map(parse_date_field)
        .collect();
    match cell_fields.as_deref() {
        Some([serial_number]) => DATE_SERIAL_NUMBERS.contains(serial_number),
        Some(cell_fields) => {
            // A conversion adds a year or a month name, so 3-1 to 1-3 or 3-1-2 is a manual edit.
            let is_short_number = |field: &str| field.len() < 4 && field.parse::<u32>().is_ok();
            let is_preserved = |field: &u32| {
                cell_fields.contains(field) || cell_fields.contains(&field.saturating_add(2000))
            };
            !cell.split('-').all(is_short_number) && original_fields.iter().all(is_preserved)
        }
        None => false,
    }
}

/// Parses a number or an English month abbreviation.
fn parse_date_field(field: &str) -> Option<u32> {
    field.parse().ok().or_else(|| {
        let mut months = (1..).zip(MONTH_ABBREVIATIONS);
        months.find_map(|(month, name)| name.eq_ignore_ascii_case(field).then_some(month))
    })
}

/// Detects saving as GBK, which writes `?` for each UTF-16 code unit that GBK cannot encode.
fn is_lossy_encoding(original: &str, cell: &str) -> bool {
    let mut cell_chars = cell.chars().peekable();
    let mut has_replacement = false;
    let is_aligned = original.chars().all(|c| {
        if cell_chars.next_if_eq(&c).is_some() {
            return true;
        }
        has_replacement = true;
        let is_replaced = !c.is_ascii() && cell_chars.next_if_eq(&'?').is_some();
        if c.len_utf16() == 2 {
            cell_chars.next_if_eq(&'?');
        }
        is_replaced
    });
    is_aligned && has_replacement && cell_chars.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::is_auto_conversion;

    #[test]
    fn is_auto_conversion_detects_spreadsheet_conversions() {
        for (original, cells) in [
            ("0401", &["401", "401.0"][..]),
            ("1E10", &["1.00E+10", "10000000000"]),
            ("123456789012", &["1.23E+11"]),
            ("3-1", &["3月1日", "1-Mar", "2027/3/1", "2027-03-01"]),
            ("3-1", &["2027-03-01T00:00:00", "46447"]),
            ("10-2", &["2-Oct"]),
            ("-Z轴", &["#NAME?", "Err:509", "=-Z轴", "'-Z轴"]),
            ("⌀50𠮷轴", &["?50??轴"]),
        ] {
            for cell in cells {
                assert!(is_auto_conversion(original, cell), "{original} to {cell}");
            }
        }
    }

    #[test]
    fn is_auto_conversion_ignores_manual_edits() {
        for (original, cell) in [
            ("0401", "0402"),
            ("3-1", "3-2"),
            ("3-1", "1-3"),
            ("3-1", "3月2日"),
            ("主轴", "#NAME?"),
            ("主轴", "主轴承"),
        ] {
            assert!(!is_auto_conversion(original, cell), "{original} to {cell}");
        }
    }
}
