//! Classification of a book's lines as body text, page headers and footers, or chapter headings.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::case_numbers::has_leading_case_number;
use crate::cue_lists::CueLists;
use crate::pattern::compile_pattern;
use crate::punctuation::SENTENCE_TERMINATORS;

const MAX_HEADING_CHARS: usize = 36;
const MIN_RUNNING_HEADER_CHARS: usize = 4;
/// The number of distinct page numbers with which a line must occur to be a running header.
const MIN_RUNNING_HEADER_PAGES: usize = 3;

static PAGE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(
        r"^(?:[-·•.=~ \[]*[0-9]{1,4}[-·•.=~ \]]*|[-= ]*第[0-9]+页.{0,8}|[-= ]*page ?[0-9]+[-= ]*)$",
    )
});
static CONTENTS_ENTRY: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"(?:[.·]{3}|…)[ (]*[0-9]+\)?$"));
static CAPTION: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(r"^[图表][0-9]+(?: ?[-.] ?[0-9]+)?[^0-9所可中的为是].{0,20}$")
});
static CHAPTER_HEADING: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^[0-9·•. ]*第([0-9一二三四五六七八九十]+)([章节篇]|部分)"));
static SECTION_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(
        r"^#|^[0-9]{1,2}(?: ?\. ?[0-9]{1,2}){1,3}(?:\p{Han}| [a-z]|\.\p{Han}|[a-z]{3})|[0-9]例$",
    )
});
/// Such a line is a heading only before a case number. Elsewhere it is the last item of a list.
static TOPIC_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(
        r"^\(?[0-9一二三四五六七八九十]+[.、)].*(?:故障|维修|实例|案例|报警|系统|部分)$",
    )
});

/// The function of a line in a book.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Body,
    /// A page number, a running header or a caption. The body text continues after it.
    HeaderFooter,
    /// The heading of a chapter or of a section of the book, which ends a case.
    ChapterHeading,
}

/// Returns the kind of each of the normalized `lines`.
pub fn classify_lines<'a>(lines: &[&'a str], cues: &CueLists) -> Vec<LineKind> {
    let running_headers = find_running_headers(lines, cues);
    let mut current_number_by_level = HashMap::new();
    let mut is_mid_sentence = false;
    let classify_line = |(index, &line): (usize, &&'a str)| {
        let next_line = lines.get(index + 1).copied().unwrap_or_default();
        let is_standalone = || {
            !is_mid_sentence
                || has_leading_case_number(next_line)
                || SECTION_HEADING.is_match(next_line)
        };
        let kind = if PAGE_NUMBER.is_match(line) {
            LineKind::HeaderFooter
        } else if CONTENTS_ENTRY.is_match(line) {
            LineKind::ChapterHeading
        } else if !is_possible_heading(line, cues) {
            LineKind::Body
        } else if let Some(captures) = CHAPTER_HEADING.captures(line) {
            // A chapter heading recurs as a running header. OCR seldom reads its words identically,
            // so only the number is compared.
            let [number, level] = captures.extract().1;
            let is_new_chapter = current_number_by_level.insert(level, number) != Some(number);
            if is_new_chapter && is_standalone() {
                LineKind::ChapterHeading
            } else {
                LineKind::HeaderFooter
            }
        } else if CAPTION.is_match(line) || running_headers.contains(trim_page_number(line)) {
            LineKind::HeaderFooter
        } else if SECTION_HEADING.is_match(line) && is_standalone()
            || TOPIC_HEADING.is_match(line) && has_leading_case_number(next_line)
        {
            LineKind::ChapterHeading
        } else {
            LineKind::Body
        };
        is_mid_sentence = match kind {
            LineKind::Body => !line.ends_with(SENTENCE_TERMINATORS) && !line.ends_with(['.', ')']),
            LineKind::ChapterHeading => false,
            LineKind::HeaderFooter => is_mid_sentence,
        };
        kind
    };
    lines.iter().enumerate().map(classify_line).collect()
}

/// Returns whether `line` is short and unpunctuated, and is not a title or a heading of a case.
fn is_possible_heading(line: &str, cues: &CueLists) -> bool {
    let unnumbered = line.trim_start_matches(|c: char| !c.is_alphabetic());
    line.chars().nth(MAX_HEADING_CHARS).is_none()
        && !line.contains(['。', ',', ';', ':'])
        && !has_leading_case_number(line)
        && cues
            .get_section_kind(unnumbered.trim_end_matches('*'))
            .is_none()
}

/// Returns the texts that recur with different page numbers, on the same line or an adjacent one.
fn find_running_headers<'a>(lines: &[&'a str], cues: &CueLists) -> HashSet<&'a str> {
    let mut pages_by_header: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (index, &line) in lines.iter().enumerate() {
        let header = trim_page_number(line);
        if header.chars().count() < MIN_RUNNING_HEADER_CHARS || !is_possible_heading(line, cues) {
            continue;
        }
        let nearby_lines = &lines[index.saturating_sub(1)..lines.len().min(index + 2)];
        let page_number_line = nearby_lines.iter().find(|line| PAGE_NUMBER.is_match(line));
        // A leading number with a period is a list marker, not a page number.
        let has_page_number =
            header != line && !line.trim_start_matches(char::is_numeric).starts_with('.');
        if let Some(&page) = page_number_line.or(has_page_number.then_some(&line)) {
            pages_by_header.entry(header).or_default().insert(page);
        }
    }
    pages_by_header.retain(|_, pages| pages.len() >= MIN_RUNNING_HEADER_PAGES);
    pages_by_header.into_keys().collect()
}

fn trim_page_number(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_ascii_digit() || "·•.- ".contains(c))
}
