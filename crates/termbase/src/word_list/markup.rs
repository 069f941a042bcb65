//! Removal of the Markdown and numbering in lists that were pasted from notes, a chat or Word.
//!
//! Markdown markers require a following space, and numbering requires a following non-digit,
//! because `-Z轴`, `+24V电源`, `#1泵`, `1.5mm垫片` and `1、2号泵` are terms.

use std::iter;
use std::sync::LazyLock;

use lexsmith_text::{ListMarker, MarkerNumbering, to_key};
use regex::Regex;

/// The info strings of a fenced block that contains terms, and not source code.
const PLAIN_TEXT_LANGUAGES: [&str; 8] = [
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "csv",
    "tsv",
    "markdown",
];
const CHECKBOXES: [&str; 3] = ["[ ]", "[x]", "[X]"];

/// Matches a horizontal rule, a heading underline or the delimiter row of a table.
static RULE_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile_pattern(r"^[-=*_|: \t]{3,}$"));
/// Matches a heading or a comment.
static HEADING_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^#+(?:\s|$)|^<!--.*-->$|^//\s"));
/// Captures a term in bold or in a code span, which an explanation may follow.
static EMPHASIS_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(?:\*\*([^*]+)\*\*|`([^`]+)`)\s*(?:$|[-:：—–(（])"));

fn compile_pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// A line with its number, counted from 1.
#[derive(Clone, Copy)]
pub(super) struct NumberedLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// A text without its markup.
#[derive(Default)]
pub(super) struct StrippedText<'a> {
    /// The lines that may contain terms.
    pub lines: Vec<NumberedLine<'a>>,
    /// Headings, prose and source code.
    pub skipped_lines: Vec<&'a str>,
    /// Whether the original text has any markup.
    pub has_markup: bool,
}

impl StrippedText<'_> {
    /// Moves the `lines` that satisfy `predicate` to `skipped_lines`.
    pub fn skip_lines(&mut self, predicate: impl Fn(&NumberedLine<'_>) -> bool) {
        let skipped = self.lines.extract_if(.., |line| predicate(line));
        self.skipped_lines.extend(skipped.map(|line| line.text));
    }
}

/// The type of block that contains a line.
#[derive(Clone, Copy, PartialEq)]
enum BlockKind {
    Unfenced,
    FencedText,
    FencedCode,
}

pub(super) fn strip_markup(content: &str) -> StrippedText<'_> {
    let mut stripped = StrippedText::default();
    let mut block = BlockKind::Unfenced;
    let mut sentence_line_numbers = Vec::new();
    for (number, line) in (1..).zip(content.lines().map(str::trim)) {
        if to_key(line).is_empty() {
            continue;
        }
        let mut item = None;
        if is_fence(line) {
            block = match block {
                BlockKind::Unfenced => classify_fence(line),
                BlockKind::FencedText | BlockKind::FencedCode => BlockKind::Unfenced,
            };
        } else if block == BlockKind::FencedCode || HEADING_PATTERN.is_match(line) {
            stripped.skipped_lines.push(line);
        } else if !RULE_PATTERN.is_match(line) {
            item = Some(strip_item_markup(line));
        }
        stripped.has_markup |= item != Some(line);
        if let Some(text) = item.filter(|text| !text.is_empty()) {
            if text == line && line.ends_with([':', '：', '。', '！', '？']) {
                sentence_line_numbers.push(number);
            }
            stripped.lines.push(NumberedLine { number, text });
        }
    }
    // In a text with markup, a sentence without any is prose before or after the list.
    if stripped.has_markup {
        stripped.skip_lines(|line| sentence_line_numbers.binary_search(&line.number).is_ok());
    }
    stripped
}

/// Returns the text of a table `cell`, or `None` if the cell contains only markup.
pub(super) fn strip_cell_markup(cell: &str) -> Option<&str> {
    let is_markup = is_fence(cell) || HEADING_PATTERN.is_match(cell) || RULE_PATTERN.is_match(cell);
    (!is_markup)
        .then(|| strip_item_markup(cell))
        .filter(|text| !text.is_empty())
}

/// Returns the bold text or code span that starts `text`, or else all of `text`.
pub(super) fn strip_emphasis(text: &str) -> &str {
    // `captures` allocates, so most lines are rejected with `is_match`.
    if EMPHASIS_PATTERN.is_match(text)
        && let Some(captures) = EMPHASIS_PATTERN.captures(text)
    {
        let (_, [emphasized]) = captures.extract();
        return emphasized.trim();
    }
    text
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

fn classify_fence(opening_fence: &str) -> BlockKind {
    let language = opening_fence.trim_start_matches(['`', '~']).trim();
    if PLAIN_TEXT_LANGUAGES.contains(&&*language.to_lowercase()) {
        BlockKind::FencedText
    } else {
        BlockKind::FencedCode
    }
}

/// Removes the list markers and the emphasis from `item`. A multi-line cell keeps its markers.
fn strip_item_markup(item: &str) -> &str {
    let text = iter::successors(strip_bullet(item), |text| strip_bullet(text))
        .last()
        .or_else(|| strip_numbering(item))
        .filter(|text| !text.contains('\n'));
    strip_emphasis(text.map_or(item, str::trim))
}

/// Removes one marker that can be nested: a bullet, a Markdown number, or a block quote marker.
fn strip_bullet(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(['-', '*', '+', '>']) {
        let rest = strip_required_space(rest).or(rest.is_empty().then_some(rest))?;
        let strip_checkbox = |checkbox| strip_required_space(rest.strip_prefix(checkbox)?);
        return CHECKBOXES
            .into_iter()
            .find_map(strip_checkbox)
            .or(Some(rest));
    }
    match split_list_marker(text)? {
        (MarkerNumbering::Bullet, marker, rest) if !matches!(marker, "■" | "◆") => {
            Some(rest.trim_start())
        }
        (MarkerNumbering::Arabic, marker, rest)
            if marker.starts_with(|c: char| c.is_ascii_digit()) && marker.ends_with(['.', ')']) =>
        {
            strip_required_space(rest)
        }
        _ => None,
    }
}

/// Removes numbering such as `1.`, `2、`, `（3）` or `④`, unless a digit follows it.
fn strip_numbering(text: &str) -> Option<&str> {
    let (numbering, marker, rest) = split_list_marker(text)?;
    let is_numbering = match numbering {
        MarkerNumbering::Arabic => !marker.starts_with('第'),
        MarkerNumbering::Enclosed => ("①"..="⑳").contains(&marker),
        _ => false,
    };
    let rest = rest.trim_start();
    (is_numbering && rest.starts_with(|c: char| !c.is_ascii_digit())).then_some(rest)
}

/// Splits `text` into the numbering of its list marker, the marker and the rest. A marker with a
/// space, such as `1 )`, occurs only in OCR output and is not recognized.
fn split_list_marker(text: &str) -> Option<(MarkerNumbering, &str, &str)> {
    let parsed = ListMarker::parse(text)?;
    let (marker, rest) = text.split_at(parsed.byte_count);
    (!marker.contains(' ')).then_some((parsed.numbering, marker, rest))
}

/// Removes the leading whitespace of `text`, or returns `None` if there is none.
fn strip_required_space(text: &str) -> Option<&str> {
    text.strip_prefix(char::is_whitespace).map(str::trim_start)
}
