//! Joining of wrapped lines, so that no term is split by a line break.
//!
//! A line is joined to the next if it reaches a margin or a cell border, and the next line is
//! positioned as its continuation. Any other line ends its paragraph, so that a heading, a list
//! item or a cell does not form a word with the text after it.

use lexsmith_text::{ListMarker, MarkerDelimiter, MarkerNumbering};

use super::layout::{PageLayout, TextLine};
use crate::extract::extracted_text::is_full_width;

/// The maximum gap between a full line and the margin. A line ends early if the next character is
/// followed by punctuation that cannot start a line.
const MAX_MARGIN_GAP_EMS: f64 = 2.1;
/// The approximate width of a character of a Latin word, which wraps as a whole.
const LATIN_CHAR_EMS: f64 = 0.6;
/// The range of distances between two consecutive baselines of a paragraph.
const MIN_LEADING_EMS: f64 = 0.6;
const MAX_LEADING_EMS: f64 = 3.2;
/// The maximum hanging indent after a number or a bullet.
const MAX_HANGING_INDENT_EMS: f64 = 4.5;
/// The minimum width of a text column. Narrower text without a border is a list.
const MIN_COLUMN_WIDTH_EMS: f64 = 10.0;
/// The minimum distance by which the top of a column is above the end of the previous column.
const MIN_COLUMN_RISE_EMS: f64 = 4.0;
/// The maximum relative difference between the font sizes of two lines of a paragraph.
const MAX_FONT_SIZE_DIFFERENCE: f64 = 0.12;
/// The number of lines that must end at the same position to indicate the margin of a column.
const MIN_ALIGNED_LINES: usize = 3;
/// The number of lines above and below a line from which its margin is estimated.
const MAX_NEIGHBOUR_LINES: usize = 3;

/// Returns the text of `pages`, with `\n` after each paragraph.
pub(super) fn join_lines(pages: &[PageLayout]) -> String {
    let mut text = String::new();
    for (page_index, page) in pages.iter().enumerate() {
        let detector = WrapDetector::new(page);
        for (line_index, line) in page.lines.iter().enumerate() {
            let next_on_page = page.lines.get(line_index + 1);
            let next_line = next_on_page.or_else(|| pages.get(page_index + 1)?.lines.first());
            let line_text = line.text.trim_end();
            text.push_str(line_text);
            text.push_str(match next_line {
                Some(next) if detector.is_wrapped(line_index, next, next_on_page.is_none()) => {
                    choose_separator(line_text, &next.text)
                }
                _ => "\n",
            });
        }
    }
    text
}

/// Returns the text that a line break between `before` and `after` has replaced.
fn choose_separator(before: &str, after: &str) -> &'static str {
    let can_break_without_space = before.ends_with(is_full_width)
        || before.ends_with(['-', '/'])
        || after.starts_with(is_full_width);
    if can_break_without_space { "" } else { " " }
}

/// Decides which lines of one page are wrapped.
struct WrapDetector<'a> {
    page: &'a PageLayout,
    /// The right margin, on the assumption that it is as wide as the left margin.
    symmetric_margin: f64,
    /// The right edge of each line, in ascending order.
    right_edges: Vec<f64>,
}

impl<'a> WrapDetector<'a> {
    fn new(page: &'a PageLayout) -> Self {
        let horizontal_lines = page.lines.iter().filter(|line| line.is_horizontal());
        let left_margin = horizontal_lines
            .map(|line| line.left)
            .fold(f64::INFINITY, f64::min);
        let mut right_edges: Vec<_> = page.lines.iter().map(|line| line.right).collect();
        right_edges.sort_by(f64::total_cmp);
        Self {
            page,
            symmetric_margin: page.width - left_margin,
            right_edges,
        }
    }

    /// Returns whether `next` continues the line at `line_index`.
    fn is_wrapped(&self, line_index: usize, next: &TextLine, is_page_break: bool) -> bool {
        let line = &self.page.lines[line_index];
        // A break after a sentence splits no term, and the next line often starts a paragraph.
        if line.text.trim_end().ends_with(['。', '！', '？'])
            || !has_same_style(line, next)
            || is_list_item(&next.text)
        {
            return false;
        }
        let word_length = next.text.chars().take_while(char::is_ascii_graphic).count();
        let word_ems = LATIN_CHAR_EMS * word_length.saturating_sub(1) as f64;
        let max_gap = line.font_size * (MAX_MARGIN_GAP_EMS + word_ems);
        let is_at_border = self
            .find_right_border(line)
            .is_some_and(|border| border - line.right < max_gap);
        let is_continuation = if is_page_break || !is_directly_above(line, next) {
            // The next column starts higher up. So does the next cell, but after a border.
            let is_next_column = next.left > line.right
                && next.baseline < line.baseline - MIN_COLUMN_RISE_EMS * line.font_size;
            !is_at_border && (is_page_break || is_next_column)
        } else {
            !self.has_border_between(line, next)
                && (is_at_border || next.left < line.left + MAX_HANGING_INDENT_EMS * line.font_size)
        };
        is_continuation && (is_at_border || self.is_at_margin(line_index, max_gap))
    }

    /// Returns the x-coordinate of the nearest vertical rule to the right of `line`.
    fn find_right_border(&self, line: &TextLine) -> Option<f64> {
        let rules = self.page.vertical_rules.iter().filter(|rule| {
            line.is_horizontal()
                && rule.position > line.right - line.font_size
                && rule
                    .extent
                    .contains(&(line.baseline - line.font_size / 3.0))
        });
        rules.map(|rule| rule.position).min_by(f64::total_cmp)
    }

    /// Returns whether a horizontal rule, other than an underline, separates `line` from `next`.
    fn has_border_between(&self, line: &TextLine, next: &TextLine) -> bool {
        let gap = line.baseline + line.font_size / 4.0..next.baseline - next.font_size * 0.7;
        let centre = line.left.midpoint(line.right);
        let mut rules = self.page.horizontal_rules.iter();
        line.is_horizontal()
            && rules.any(|rule| gap.contains(&rule.position) && rule.extent.contains(&centre))
    }

    /// Returns whether a line ends within `max_gap` of the margin of its page or column.
    fn is_at_margin(&self, line_index: usize, max_gap: f64) -> bool {
        let line = &self.page.lines[line_index];
        let margin = self.estimate_column_margin(line_index);
        let count_edges_before = |x: f64| self.right_edges.partition_point(|&edge| edge < x);
        let aligned_count = count_edges_before(margin + max_gap / 2.0)
            .saturating_sub(count_edges_before(margin - max_gap / 2.0));
        let is_at_column_margin =
            line.right + max_gap > margin && aligned_count >= MIN_ALIGNED_LINES;
        margin - line.left > MIN_COLUMN_WIDTH_EMS * line.font_size
            && (line.right + max_gap > self.symmetric_margin || is_at_column_margin)
    }

    /// Returns the rightmost edge of a line and its neighbours in the same block of text.
    fn estimate_column_margin(&self, line_index: usize) -> f64 {
        let lines = &self.page.lines;
        let is_same_block = |[upper, lower]: &&[TextLine; 2]| {
            has_same_style(upper, lower) && is_directly_above(upper, lower)
        };
        let pairs_above = lines[..=line_index]
            .array_windows()
            .rev()
            .take_while(is_same_block);
        let pairs_below = lines[line_index..]
            .array_windows()
            .take_while(is_same_block);
        pairs_above
            .take(MAX_NEIGHBOUR_LINES)
            .chain(pairs_below.take(MAX_NEIGHBOUR_LINES))
            .flatten()
            .map(|neighbour| neighbour.right)
            .fold(lines[line_index].right, f64::max)
    }
}

fn has_same_style(line: &TextLine, next: &TextLine) -> bool {
    line.direction == next.direction
        && (line.font_size - next.font_size).abs() < MAX_FONT_SIZE_DIFFERENCE * line.font_size
}

fn is_directly_above(line: &TextLine, next: &TextLine) -> bool {
    let leading_ems = (next.baseline - line.baseline) / line.font_size;
    (MIN_LEADING_EMS..MAX_LEADING_EMS).contains(&leading_ems)
        && next.left < line.right
        && line.left < next.right + MAX_HANGING_INDENT_EMS * line.font_size
}

/// Returns whether `text` starts with a marker such as `•`, `①`, `3.`, `(3)` or `三、`.
///
/// Only unambiguous markers count, because a wrapped line can start anywhere in a sentence: at the
/// `·` of `N·m`, at the `V)` of `(380V)`, or at `1、2号泵`.
fn is_list_item(text: &str) -> bool {
    let numbered_text = text.trim_start_matches(['(', '（']);
    let Some(marker) = ListMarker::parse(numbered_text) else {
        return false;
    };
    let (marker_text, content) = numbered_text.split_at(marker.byte_count);
    match marker.numbering {
        MarkerNumbering::Bullet => text.starts_with(['•', '●', '■', '◆']),
        MarkerNumbering::Enclosed => text.starts_with(|c| matches!(c, '①'..='⑳')),
        MarkerNumbering::Letter => false,
        MarkerNumbering::Arabic | MarkerNumbering::Chinese => {
            marker.delimiter != MarkerDelimiter::OrdinalPrefix
                && !marker_text.contains(' ')
                && !content.starts_with(char::is_numeric)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_list_item_accepts_unambiguous_markers() {
        for marker in ["•", "■", "①", "3.", "12．", "(3)", "（十二）", "三、", "4)"] {
            assert!(is_list_item(&format!("{marker}检查")), "{marker}");
        }
    }

    #[test]
    fn is_list_item_rejects_sentence_fragments() {
        for text in [
            "·m",
            "V)电源",
            "1、2号泵",
            "1.5mm",
            "4 )后",
            "第一，",
            "(①处)",
            "三通",
        ] {
            assert!(!is_list_item(text), "{text}");
        }
    }
}
