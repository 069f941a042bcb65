//! The parser of list markers: `•`, `1)`, `(2)`, `3、`, `④`, `e.`, `六、` and `第七步`.

const BULLETS: &str = "•·●▪◦■◆";
const CHINESE_DIGITS: &str = "一二三四五六七八九";

/// The bullet or number at the start of a list item.
///
/// The parser accepts original and normalized text, and checks only syntax. Whether `1、` in
/// `1、2号泵` starts an item depends on its context, which is the caller's to judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListMarker {
    /// The numeral system.
    pub numbering: MarkerNumbering,
    /// The punctuation around the numeral.
    pub delimiter: MarkerDelimiter,
    /// The value of the numeral, such as 3 for `c)`; 0 for a bullet.
    pub ordinal: usize,
    /// The length of the marker in bytes, without any space after it.
    pub byte_count: usize,
}

/// The numeral system of a [`ListMarker`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerNumbering {
    /// A symbol such as `•`. Markdown's `-` and `*` are not bullets here.
    Bullet,
    /// ASCII digits.
    Arabic,
    /// One ASCII letter.
    Letter,
    /// A Chinese numeral from 一 to 九十九.
    Chinese,
    /// One character that includes its delimiter: `①`, `⑴`, `⒈`, `❶` or `㈠`.
    Enclosed,
}

/// The punctuation of a [`ListMarker`], in either width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerDelimiter {
    /// None, for a bullet or an enclosed numeral.
    None,
    /// `1.`, unless a digit follows.
    Period,
    /// `1、`
    EnumerationComma,
    /// `1)`
    ClosingParenthesis,
    /// `(1)`
    Parentheses,
    /// `第1步`, `第一步:` or `第一,`
    OrdinalPrefix,
}

impl ListMarker {
    /// Parses the marker at the very start of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut chars = text.chars();
        let (numbering, ordinal, delimiter, rest) = match chars.next()? {
            c if BULLETS.contains(c) => (
                MarkerNumbering::Bullet,
                0,
                MarkerDelimiter::None,
                chars.as_str(),
            ),
            c if let Some(ordinal) = parse_enclosed_numeral(c) => (
                MarkerNumbering::Enclosed,
                ordinal,
                MarkerDelimiter::None,
                chars.as_str(),
            ),
            '(' | '（' => {
                let (numbering, ordinal, rest) = parse_numeral(chars.as_str())?;
                (
                    numbering,
                    ordinal,
                    MarkerDelimiter::Parentheses,
                    strip_closing_parenthesis(rest)?,
                )
            }
            '第' => {
                let (numbering, ordinal, rest) = parse_numeral(chars.as_str())
                    .filter(|(numbering, ..)| *numbering != MarkerNumbering::Letter)?;
                let after_step = rest.strip_prefix('步');
                let after_punctuation = after_step
                    .unwrap_or(rest)
                    .strip_prefix([',', '，', ':', '：', '、']);
                (
                    numbering,
                    ordinal,
                    MarkerDelimiter::OrdinalPrefix,
                    after_punctuation.or(after_step)?,
                )
            }
            _ => {
                let (numbering, ordinal, rest) = parse_numeral(text)?;
                let (delimiter, rest) = parse_trailing_delimiter(rest)?;
                (numbering, ordinal, delimiter, rest)
            }
        };
        Some(Self {
            numbering,
            delimiter,
            ordinal,
            byte_count: text.len() - rest.len(),
        })
    }
}

fn parse_enclosed_numeral(c: char) -> Option<usize> {
    let offset_from = |first: char| c as usize - first as usize;
    match c {
        // ①, ⑴ and ⒈ each start a run of twenty code points.
        '①'..='⒛' => Some(offset_from('①') % 20 + 1),
        '❶'..='❿' => Some(offset_from('❶') + 1),
        '㈠'..='㈩' => Some(offset_from('㈠') + 1),
        _ => None,
    }
}

/// Returns the system and the value of the numeral that starts `text`, and the text after it.
fn parse_numeral(text: &str) -> Option<(MarkerNumbering, usize, &str)> {
    match *text.as_bytes().first()? {
        b'0'..=b'9' => {
            // A longer number fails to parse, so scanning stays linear in a run of digits.
            let digit_count = text.bytes().take(21).take_while(u8::is_ascii_digit).count();
            let (digits, rest) = text.split_at(digit_count);
            Some((MarkerNumbering::Arabic, digits.parse().ok()?, rest))
        }
        letter if letter.is_ascii_alphabetic() => {
            let ordinal = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
            Some((MarkerNumbering::Letter, ordinal, &text[1..]))
        }
        _ => {
            let (first_digit, rest) = split_chinese_digit(text);
            let Some(rest) = rest.strip_prefix('十') else {
                return Some((MarkerNumbering::Chinese, first_digit?, rest));
            };
            let (units, rest) = split_chinese_digit(rest);
            Some((
                MarkerNumbering::Chinese,
                10 * first_digit.unwrap_or(1) + units.unwrap_or(0),
                rest,
            ))
        }
    }
}

fn split_chinese_digit(text: &str) -> (Option<usize>, &str) {
    let mut digits = CHINESE_DIGITS.chars().zip(1..);
    let parsed = digits.find_map(|(digit, value)| Some((Some(value), text.strip_prefix(digit)?)));
    parsed.unwrap_or((None, text))
}

fn parse_trailing_delimiter(text: &str) -> Option<(MarkerDelimiter, &str)> {
    if let Some(rest) = text.strip_prefix(['.', '．']) {
        let is_decimal_point = rest.starts_with(|c: char| c.is_ascii_digit());
        (!is_decimal_point).then_some((MarkerDelimiter::Period, rest))
    } else if let Some(rest) = text.strip_prefix('、') {
        Some((MarkerDelimiter::EnumerationComma, rest))
    } else {
        Some((
            MarkerDelimiter::ClosingParenthesis,
            strip_closing_parenthesis(text)?,
        ))
    }
}

/// OCR often inserts a space before the parenthesis.
fn strip_closing_parenthesis(text: &str) -> Option<&str> {
    text.trim_prefix(' ').strip_prefix([')', '）'])
}
