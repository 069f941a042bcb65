//! Removal of running headers, footers and page numbers, which would otherwise be inserted into
//! sentences that cross a page break.

use std::collections::HashMap;

use super::layout::{PageLayout, TextLine};

/// The fraction of the page height, at the top and at the bottom, that is searched.
const MARGIN_FRACTION: f64 = 0.15;
/// The size, in points, of the buckets into which baselines are quantized.
const BASELINE_BUCKET_POINTS: f64 = 4.0;
/// The characters that accompany the digits of a page number.
const PAGE_NUMBER_CHARS: &str = "第页共-—–·•/，,";

/// The number of occurrences of each line's text without digits, by baseline bucket.
type LineCounts = HashMap<i64, HashMap<String, usize>>;

/// Removes each topmost or bottommost line that is a page number, or that repeats at a baseline
/// where most lines repeat. A heading that starts a few pages of a book is therefore kept.
pub(super) fn remove_headers_and_footers(pages: &mut [PageLayout]) {
    let repeated_lines = count_repeated_lines(pages);
    let is_repeated = |line: &TextLine| {
        let is_sentence = line.text.contains(['。', '，', '；']);
        !is_sentence
            && repeated_lines
                .get(&quantize_baseline(line))
                .is_some_and(|counts| counts.contains_key(&remove_digits(line)))
    };
    for page in pages {
        let margins = PageMargins::from_page(page);
        page.lines.retain(|line| {
            !(margins.contains_line(line) && (is_page_number(line) || is_repeated(line)))
        });
    }
}

/// Counts the marginal lines that repeat, at the baselines where fewer than half are unique.
fn count_repeated_lines(pages: &[PageLayout]) -> LineCounts {
    let mut counts_by_baseline = LineCounts::new();
    for page in pages {
        let margins = PageMargins::from_page(page);
        for line in page.lines.iter().filter(|line| margins.contains_line(line)) {
            let counts = counts_by_baseline
                .entry(quantize_baseline(line))
                .or_default();
            *counts.entry(remove_digits(line)).or_default() += 1;
        }
    }
    counts_by_baseline.retain(|_, counts| {
        let total_count: usize = counts.values().sum();
        let unique_count = counts.extract_if(|_, count| *count == 1).count();
        unique_count * 2 < total_count
    });
    counts_by_baseline
}

/// The outermost baselines of a page, or the edges of its margins if those have no text.
struct PageMargins {
    top: f64,
    bottom: f64,
}

impl PageMargins {
    fn from_page(page: &PageLayout) -> Self {
        let lines = page.lines.iter().filter(|line| line.is_horizontal());
        let baselines = lines.map(|line| line.baseline);
        Self {
            top: baselines
                .clone()
                .fold(page.height * MARGIN_FRACTION, f64::min),
            bottom: baselines.fold(page.height * (1.0 - MARGIN_FRACTION), f64::max),
        }
    }

    fn contains_line(&self, line: &TextLine) -> bool {
        let tolerance = line.font_size / 2.0;
        line.is_horizontal()
            && (line.baseline < self.top + tolerance || line.baseline > self.bottom - tolerance)
    }
}

fn quantize_baseline(line: &TextLine) -> i64 {
    (line.baseline / BASELINE_BUCKET_POINTS).round() as i64
}

/// Returns the text of `line` without digits and whitespace, which vary from page to page.
fn remove_digits(line: &TextLine) -> String {
    line.text
        .replace(|c: char| c.is_numeric() || c.is_whitespace(), "")
}

fn is_page_number(line: &TextLine) -> bool {
    line.text.contains(char::is_numeric)
        && remove_digits(line)
            .chars()
            .all(|c| PAGE_NUMBER_CHARS.contains(c))
}
