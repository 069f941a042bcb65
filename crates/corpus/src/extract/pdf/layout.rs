//! Grouping of the glyphs of a page into lines, in drawing order.
//!
//! Coordinates are in points from the top left corner. Distances within text are in ems: multiples
//! of the font size, which is also the width of a Chinese character.

use std::ops::RangeInclusive;

use lexsmith_text::is_han;
use unicode_normalization::char::decompose_compatible;

use super::matrix::Coordinates;
use crate::extract::extracted_text::is_full_width;
use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};

/// The text of a glyph without a Unicode mapping. Omitting it would join its neighbours.
pub(super) const UNMAPPED_CHAR: char = char::REPLACEMENT_CHARACTER;

/// The maximum number of glyphs on a scanned page, which can have a stamp or a page number.
const MAX_SCANNED_PAGE_GLYPHS: usize = 30;
/// The maximum number of rules in each direction. More indicate a drawing, and slow the search.
const MAX_RULES: usize = 4096;
/// The number of preceding glyphs that are compared to detect overprinting, which simulates bold.
const MAX_OVERPRINT_LOOKBACK: usize = 128;
/// The minimum cosine between text and the nearest axis. Diagonal text is a watermark, whereas the
/// lines of an OCR layer are only slightly skewed.
const MIN_AXIS_COSINE: f64 = 0.98;

/// The minimum gap that is a space between Latin words.
const MIN_SPACE_EMS: f64 = 0.17;
/// The minimum gap that separates two cells of a row, between Chinese characters and otherwise.
const MIN_CHINESE_CELL_GAP_EMS: f64 = 0.9;
const MIN_CELL_GAP_EMS: f64 = 3.0;
/// The maximum overlap of consecutive glyphs, which occurs with compressed punctuation.
const MAX_OVERLAP_EMS: f64 = 1.1;
/// The maximum offset of a superscript or a subscript from the baseline.
const MAX_BASELINE_SHIFT_EMS: f64 = 0.6;

/// Pairs of a CJK radical and its character. Fonts use one glyph for both, and some programs map it
/// to the radical. Unicode decomposes the Kangxi radicals, but not these.
const RADICAL_PAIRS: &str = "⺟母⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻒镸⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻬齐⻮齿⻰龙⻳龟";

/// The end points of a straight line.
pub(super) type LineSegment = [Coordinates; 2];

/// The position and the size of a glyph on its page.
pub(super) struct GlyphPlacement {
    pub origin: Coordinates,
    /// The vector of one em in the writing direction.
    pub em_vector: Coordinates,
    pub width_ems: f64,
}

/// A run of text on one baseline. Its coordinates are rotated so that it reads left to right.
#[derive(Debug)]
pub(super) struct TextLine {
    pub text: String,
    /// The unit vector of the writing direction, which is `(1, 0)` for unrotated text.
    pub direction: (i8, i8),
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub font_size: f64,
}

impl TextLine {
    /// Creates an empty line with the extent of one glyph, or `None` if the glyph is diagonal.
    fn from_placement(placement: GlyphPlacement) -> Option<Self> {
        let ((x, y), (em_x, em_y)) = (placement.origin, placement.em_vector);
        let font_size = em_x.hypot(em_y);
        let (cos, sin) = (em_x / font_size, em_y / font_size);
        if !font_size.is_normal() || cos.abs().max(sin.abs()) < MIN_AXIS_COSINE {
            return None;
        }
        let (cos, sin) = (cos.round(), sin.round());
        let left = x * cos + y * sin;
        Some(Self {
            text: String::new(),
            direction: (cos as i8, sin as i8),
            left,
            right: left + placement.width_ems * font_size,
            baseline: y * cos - x * sin,
            font_size,
        })
    }

    pub fn is_horizontal(&self) -> bool {
        self.direction == (1, 0)
    }

    /// Returns whether `glyph`, whose text starts with `first_char`, belongs to this line.
    fn is_continued_by(&self, glyph: &Self, first_char: Option<char>) -> bool {
        let font_size = self.font_size.max(glyph.font_size);
        let max_gap_ems = if self.text.ends_with(is_han) && first_char.is_some_and(is_han) {
            MIN_CHINESE_CELL_GAP_EMS
        } else {
            MIN_CELL_GAP_EMS
        };
        self.direction == glyph.direction
            && (glyph.baseline - self.baseline).abs() < MAX_BASELINE_SHIFT_EMS * font_size
            && (-MAX_OVERLAP_EMS..max_gap_ems).contains(&((glyph.left - self.right) / font_size))
    }

    /// Extends the bounds to include `glyph`, and appends a space if the gap is wide enough.
    fn extend_bounds(&mut self, glyph: &Self, first_char: Option<char>) {
        let gap_ems = (glyph.left - self.right) / glyph.font_size;
        // Justified Chinese text, and Chinese next to Latin, have gaps that are not spaces.
        let is_chinese =
            self.text.ends_with(is_full_width) || first_char.is_some_and(is_full_width);
        let min_space_ems = if is_chinese {
            MIN_CHINESE_CELL_GAP_EMS
        } else {
            MIN_SPACE_EMS
        };
        if gap_ems > min_space_ems && !self.text.ends_with(' ') && first_char != Some(' ') {
            self.text.push(' ');
        }
        self.right = glyph.right;
        if glyph.font_size > self.font_size {
            (self.font_size, self.baseline) = (glyph.font_size, glyph.baseline);
        }
    }
}

/// A painted horizontal or vertical line, such as a table border.
pub(super) struct RuleLine {
    /// The y-coordinate of a horizontal rule, or the x-coordinate of a vertical one.
    pub position: f64,
    /// The range of the other coordinate.
    pub extent: RangeInclusive<f64>,
}

/// The text, the rules and the image area of one page.
#[derive(Default)]
pub(super) struct PageLayout {
    pub width: f64,
    pub height: f64,
    pub lines: Vec<TextLine>,
    pub horizontal_rules: Vec<RuleLine>,
    pub vertical_rules: Vec<RuleLine>,
    pub image_area: f64,
    pub has_corrupt_stream: bool,
    pub glyph_count: usize,
    unmapped_glyph_count: usize,
    /// The first character and the left edge of each glyph in the last line.
    last_line_glyphs: Vec<(Option<char>, f64)>,
}

impl PageLayout {
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            ..Self::default()
        }
    }

    /// Returns the reason why the text of the page is missing or unusable, if there is one.
    pub fn detect_error(&self) -> Option<ExtractionError> {
        let is_mostly_image = self.image_area > self.width * self.height / 2.0;
        if self.has_corrupt_stream {
            Some(ExtractionError::Corrupt {
                format: FileFormat::Pdf,
                detail: CorruptionDetail::InvalidPageContent,
            })
        } else if is_mostly_image && self.glyph_count <= MAX_SCANNED_PAGE_GLYPHS {
            Some(ExtractionError::Scanned)
        } else if self.unmapped_glyph_count * 4 > self.glyph_count {
            Some(ExtractionError::UnmappedGlyphs)
        } else {
            None
        }
    }

    /// Adds those of `segments` that are horizontal or vertical, to within one point.
    pub fn add_rules(&mut self, segments: &[LineSegment]) {
        for &[(x0, y0), (x1, y1)] in segments {
            let (is_vertical, is_horizontal) = ((x0 - x1).abs() < 1.0, (y0 - y1).abs() < 1.0);
            let (rules, position, start, end) = match (is_vertical, is_horizontal) {
                (true, false) => (&mut self.vertical_rules, x0, y0, y1),
                (false, true) => (&mut self.horizontal_rules, y0, x0, x1),
                _ => continue,
            };
            if rules.len() < MAX_RULES {
                let extent = start.min(end)..=start.max(end);
                rules.push(RuleLine { position, extent });
            }
        }
    }

    /// Appends the `text` of a glyph to the last line, or starts a new line with it.
    pub fn add_glyph(&mut self, text: &str, placement: GlyphPlacement) {
        let Some(glyph) = TextLine::from_placement(placement) else {
            return;
        };
        let first_char = text.chars().next().map(normalize_glyph_char);
        if self.is_overprint(&glyph, first_char) {
            return;
        }
        let left = glyph.left;
        let line = match self.lines.last_mut() {
            Some(line) if line.is_continued_by(&glyph, first_char) => {
                line.extend_bounds(&glyph, first_char);
                line
            }
            _ if text.trim().is_empty() => return,
            _ => {
                self.last_line_glyphs.clear();
                self.lines.push_mut(glyph)
            }
        };
        self.last_line_glyphs.push((first_char, left));
        for c in text.chars().map(normalize_glyph_char) {
            line.text.push(c);
            self.glyph_count += usize::from(!c.is_whitespace());
            self.unmapped_glyph_count += usize::from(c == UNMAPPED_CHAR);
        }
    }

    /// Returns whether the last line already has `first_char` at the position of `glyph`.
    fn is_overprint(&self, glyph: &TextLine, first_char: Option<char>) -> bool {
        let tolerance = glyph.font_size / 10.0;
        let is_on_last_line = self.lines.last().is_some_and(|line| {
            glyph.left < line.right - tolerance
                && (glyph.baseline - line.baseline).abs() < tolerance
        });
        let mut recent_glyphs = self
            .last_line_glyphs
            .iter()
            .rev()
            .take(MAX_OVERPRINT_LOOKBACK);
        is_on_last_line
            && recent_glyphs
                .any(|&(c, left)| c == first_char && (left - glyph.left).abs() < tolerance)
    }
}

/// Maps radicals, control characters and private-use characters to ordinary text.
fn normalize_glyph_char(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' | '\u{A0}' => ' ',
        '\u{2F00}'..='\u{2FD5}' => {
            let mut ideograph = c;
            decompose_compatible(c, |decomposed| ideograph = decomposed);
            ideograph
        }
        '\u{2E80}'..='\u{2EF3}' => {
            let mut pair = RADICAL_PAIRS.chars().skip_while(|&radical| radical != c);
            pair.nth(1).unwrap_or(c)
        }
        // Symbol fonts map their bullets to this range, and other fonts map custom glyphs to the
        // rest of the private use area.
        '\u{F020}'..='\u{F0FF}' => '•',
        '\u{E000}'..='\u{F8FF}' | '\u{FFFF}' => UNMAPPED_CHAR,
        _ if c.is_control() => UNMAPPED_CHAR,
        _ => c,
    }
}
