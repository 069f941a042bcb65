//! Detection of heading candidates, by exact and by approximate matching.
//!
//! Whether a candidate is a heading depends on the case so far, so `splitter` makes that decision.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use strsim::levenshtein;

use crate::case::SectionKind;
use crate::cue_lists::CueLists;
use crate::list_markers::trim_trailing_marker;
use crate::normalized_document::NormalizedDocument;
use crate::pattern::compile_pattern;
use crate::punctuation::SENTENCE_TERMINATORS;

/// A shorter heading is also an ordinary word, and too similar to others for approximate matching.
pub const MIN_DISTINCTIVE_CHARS: usize = 4;
/// A heading of this length is recognized even if it is misspelled and has no colon.
const MIN_LONG_HEADING_CHARS: usize = 7;
/// The number of characters that approximate matching examines, including the colon.
const MAX_APPROXIMATE_CHARS: usize = MIN_LONG_HEADING_CHARS + 4;
/// The prefix of a line that must contain an exact heading cue, if the line has no colon.
const PREFILTER_BYTES: usize = 3 * (MIN_LONG_HEADING_CHARS + 2);
const DECORATION_CHARS: [char; 6] = ['【', '[', '#', '*', ' ', '■'];

/// The text after a heading's cue: 故障现象2:, 类似故障之一:, 处理方法、体会:, 【故障现象】.
static HEADING_DELIMITER: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(
        r"^(?:之?\(?[0-9一二三四五六七八九十①-⑩]{1,2}\)?|[、及与和]\p{Han}{2})?[ *]*(?:[】\]] ?:?|[:∶︰])\**",
    )
});

/// An occurrence of a heading cue, with the features of its context.
#[derive(Debug, Clone)]
pub struct HeadingCandidate {
    /// The cue, with any list marker before it and any delimiter after it.
    pub range: Range<usize>,
    pub kind: SectionKind,
    /// Whether it has a colon or an equivalent: a closing bracket, or a line of its own.
    pub has_colon: bool,
    pub starts_line: bool,
    pub starts_sentence: bool,
    /// Whether the next word continues a sentence, as in 故障原因是.
    pub has_continuation: bool,
    /// Whether the cue is ASCII, or shorter than [`MIN_DISTINCTIVE_CHARS`].
    pub is_short: bool,
}

impl HeadingCandidate {
    /// Returns whether the candidate starts a line or a sentence.
    pub fn is_at_boundary(&self) -> bool {
        self.starts_line || self.starts_sentence
    }
}

/// Returns the heading candidates of `document`, in order and without overlaps.
pub fn find_heading_candidates(
    document: &NormalizedDocument,
    cues: &CueLists,
) -> Vec<HeadingCandidate> {
    let text = &document.text;
    let exact_matches = cues.any_heading.find_all(text).filter_map(|cue_range| {
        let kind = cues.get_section_kind(&text[cue_range.clone()])?;
        create_candidate(document, cue_range, kind, cues)
    });
    let mut candidates: Vec<_> = exact_matches.collect();

    let unambiguous_starts: Vec<_> = candidates
        .iter()
        .filter(|candidate| candidate.has_colon && candidate.is_at_boundary())
        .map(|candidate| candidate.range.start)
        .collect();
    let boundaries = text
        .match_indices(['。', '.'])
        .map(|(offset, full_stop)| offset + full_stop.len())
        .filter(|&offset| !document.is_line_start(offset))
        .chain(document.line_starts().iter().copied());
    candidates.extend(boundaries.filter_map(|start| {
        let next_index = unambiguous_starts.partition_point(|&offset| offset < start);
        let end = unambiguous_starts
            .get(next_index)
            .copied()
            .unwrap_or(text.len());
        let (cue_range, kind) = find_misspelled_heading(document, start..end, cues)?;
        create_candidate(document, cue_range, kind, cues)
    }));

    candidates.sort_by_key(|candidate| (candidate.range.start, Reverse(candidate.range.end)));
    candidates.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    candidates
}

/// Returns the candidate for the cue at `cue_range`, unless its context excludes a heading.
fn create_candidate(
    document: &NormalizedDocument,
    cue_range: Range<usize>,
    kind: SectionKind,
    cues: &CueLists,
) -> Option<HeadingCandidate> {
    let (cue, after) = (
        &document.text[cue_range.clone()],
        &document.text[cue_range.end..],
    );
    let is_short = cue.chars().count() < MIN_DISTINCTIVE_CHARS || cue.is_ascii();
    let mut delimiter_length = HEADING_DELIMITER
        .find(after)
        .map(|delimiter| delimiter.end());
    let line = document.find_line(cue_range.start);
    let ends_line = line.end <= cue_range.end + 1;
    if is_short && delimiter_length.is_none() && !ends_line {
        return None;
    }

    let start = find_heading_start(&document.text, line.start..cue_range.start);
    let before = &document.text[..start];
    let starts_line = start == line.start;
    let starts_sentence = is_sentence_start(&document.text, start) || before.ends_with('.');

    // 故障排除 also states that a repair succeeded, and 故障维修 ends many titles.
    let is_ambiguous = cues.success.has_word(cue) || cues.title_ending.is_suffix_of(cue);
    let has_misread_colon = is_paragraph_start(document, start)
        && !is_ambiguous
        && !is_short
        && after.starts_with([';', '.', '·']);
    if has_misread_colon {
        delimiter_length = after.chars().next().map(char::len_utf8);
    }
    let has_colon =
        delimiter_length.is_some() || starts_line && starts_sentence && ends_line && !is_ambiguous;
    let is_separated = starts_sentence || starts_line && has_colon;
    let is_inside_sentence =
        !is_separated && (is_ambiguous || cues.non_heading_prefix.is_suffix_of(before));
    let ends_clause = after.is_empty()
        || after.starts_with(SENTENCE_TERMINATORS) && !after.starts_with('\n')
        || after.starts_with([',', '、', ')']);
    if is_inside_sentence || !has_colon && (is_short || ends_clause) {
        return None;
    }
    Some(HeadingCandidate {
        range: start..cue_range.end + delimiter_length.unwrap_or(0),
        kind,
        has_colon,
        starts_line,
        starts_sentence,
        has_continuation: !has_colon && cues.non_heading_suffix.is_prefix_of(after),
        is_short,
    })
}

/// Returns the offset of a heading's decoration and list marker, which end `line_prefix`.
fn find_heading_start(text: &str, line_prefix: Range<usize>) -> usize {
    let line_start = line_prefix.start;
    let undecorated = text[line_prefix].trim_end_matches(DECORATION_CHARS);
    let unnumbered = trim_trailing_marker(undecorated).trim_end_matches(DECORATION_CHARS);
    let marker_start = line_start + unnumbered.len();
    let is_heading_marker = unnumbered.is_empty()
        || is_sentence_start(text, marker_start)
        || text[marker_start..].starts_with('(');
    if is_heading_marker {
        marker_start
    } else {
        line_start + undecorated.len()
    }
}

fn is_sentence_start(text: &str, offset: usize) -> bool {
    offset == 0 || text[..offset].ends_with(SENTENCE_TERMINATORS)
}

/// Returns whether `offset` starts a line, or follows the period of a number such as `例12.`
fn is_paragraph_start(document: &NormalizedDocument, offset: usize) -> bool {
    document.is_line_start(offset) || document.text[..offset].ends_with('.')
}

/// Returns the prefix of `range` that is within one or two edits of a heading cue, and its kind.
fn find_misspelled_heading(
    document: &NormalizedDocument,
    range: Range<usize>,
    cues: &CueLists,
) -> Option<(Range<usize>, SectionKind)> {
    let (start, text) = (range.start, &document.text[range]);
    let possible_ends = text
        .char_indices()
        .take(MAX_APPROXIMATE_CHARS)
        .skip(MIN_DISTINCTIVE_CHARS - 1);
    let starts_paragraph = is_paragraph_start(document, start);
    let colon = possible_ends
        .clone()
        .find(|&(_, c)| c == ':' || c == ';' && starts_paragraph);
    let (end, kind) = match colon {
        // 故障原因是: starts a sentence, and is not a misspelling of 故障原因.
        Some((end, _)) if cues.non_heading_suffix.is_suffix_of(&text[..end]) => return None,
        Some((end, _)) => (end, find_nearest_heading(&text[..end], true, cues)?.1),
        None if starts_paragraph && is_possible_long_heading(text, cues) => {
            let matches = possible_ends.filter_map(|(end, _)| {
                let (distance, kind) = find_nearest_heading(&text[..end], false, cues)?;
                Some((distance, end, kind))
            });
            let (_, end, kind) =
                matches.min_by_key(|&(distance, end, _)| (distance, Reverse(end)))?;
            (end, kind)
        }
        None => return None,
    };
    Some((start..start + end, kind))
}

/// Returns the edit distance from `text` to the nearest heading cue within tolerance, and its kind.
fn find_nearest_heading(
    text: &str,
    has_colon: bool,
    cues: &CueLists,
) -> Option<(usize, SectionKind)> {
    let text_length = text.chars().count();
    let matches = cues.headings.iter().filter_map(|(heading, kind)| {
        let heading_length = heading.chars().count();
        let max_distance = match (heading_length, has_colon) {
            (MIN_LONG_HEADING_CHARS.., true) => 2,
            (MIN_LONG_HEADING_CHARS.., false) | (MIN_DISTINCTIVE_CHARS.., true) => 1,
            _ => return None,
        };
        let has_similar_length = heading_length.abs_diff(text_length) <= max_distance;
        let distance = has_similar_length.then(|| levenshtein(text, heading))?;
        (distance <= max_distance).then_some((distance, *kind))
    });
    matches.min_by_key(|&(distance, _)| distance)
}

/// Rejects nearly every line without computing an edit distance.
fn is_possible_long_heading(text: &str, cues: &CueLists) -> bool {
    cues.any_heading
        .is_match(&text[..text.floor_char_boundary(PREFILTER_BYTES)])
}
