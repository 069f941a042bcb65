//! The syntax of case numbers: `例12.`, `【案例三】`, `例3-14` and `例30~例31.`

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern::compile_pattern;

/// OCR reads 1 as l or I and 0 as O, and inserts spaces between digits.
const NUMBER_PATTERN: &str =
    r"[0-9lio]*[0-9](?: ?[0-9]| ?[lio]+ ?[.、])*|[li][lio]* ?[.、]|[一二三四五六七八九十百零]+";
/// OCR reads 例 as 侧, 倒 or 列.
static CASE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(&format!(
        r"[#*【\[ ]*(?:(?:故障|维修)?[案实]例|(?<keyword>[例侧倒列]))(?<first>{NUMBER_PATTERN})(?:(?: ?[-~〜一至到、,.]* ?[例侧倒]| ?[~〜至] ?)(?<last>{NUMBER_PATTERN})| ?- ?(?<suffix>[0-9]+))?(?: ?[.、:】\]·。,])?"
    ))
});

/// An occurrence of a case number, or of a range of them: a label or a cross-reference.
pub struct CaseNumberMatch<'a>(Captures<'a>);

impl CaseNumberMatch<'_> {
    /// Returns the byte range, including the keyword and any punctuation.
    pub fn range(&self) -> Range<usize> {
        self.0.get_match().range()
    }

    /// Returns whether the keyword is an OCR error for 例.
    pub fn has_misread_keyword(&self) -> bool {
        let keyword = self.0.name("keyword");
        keyword.is_some_and(|keyword| keyword.as_str() != "例")
    }

    /// Returns the first number, without any `-` suffix.
    pub fn parse_first_number(&self) -> String {
        normalize_number(&self.0["first"])
    }

    /// Returns the first number, with its suffix if it has one, as in `3-14`.
    pub fn parse_full_number(&self) -> String {
        let first_number = self.parse_first_number();
        match self.0.name("suffix") {
            Some(suffix) => format!("{first_number}-{}", suffix.as_str()),
            None => first_number,
        }
    }

    /// Returns the last number of a range.
    ///
    /// `例3-4` may be the fourth case of chapter 3, or a range. It counts as a range, which has an
    /// effect only if the cases that follow are numbered within it.
    pub fn parse_last_number(&self) -> Option<String> {
        let last_number = self.0.name("last").or(self.0.name("suffix"))?;
        Some(normalize_number(last_number.as_str()))
    }
}

/// Returns the case numbers in the normalized `text`, in order.
pub fn find_case_numbers(text: &str) -> impl Iterator<Item = CaseNumberMatch<'_>> {
    CASE_NUMBER.captures_iter(text).map(CaseNumberMatch)
}

/// Returns whether the normalized `line` starts with a case number.
pub fn has_leading_case_number(line: &str) -> bool {
    CASE_NUMBER
        .find(line)
        .is_some_and(|matched| matched.start() == 0)
}

/// Removes spaces and punctuation from `number`, and corrects its OCR errors.
fn normalize_number(number: &str) -> String {
    let number = number.replace([' ', '.', '、'], "");
    number.replace(['l', 'i'], "1").replace('o', "0")
}
