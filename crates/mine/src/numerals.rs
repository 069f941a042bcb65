//! Classification of words that contain numbers: quantities, measurements and model numbers.

pub(crate) const CHINESE_NUMERALS: &str = "〇零一二两三四五六七八九十百千万";
/// Measure words that never form a noun with a numeral, unlike those in 三通, 二极 and 三相.
const MEASURE_WORDS: &str = "个种次项条章节款类年月日天份倍";
/// The keys of the units that can follow a number. `x` is the multiplication sign in 160x120.
const UNITS: &str = "a ah cm db g h hz k ka kg khz km kn kpa kv kva kw l m ma mg mhz min ml mm \
    mpa ms mv mw n pa r s t um v va w x ω μa μm μs";
/// The prefixes of standard numbers, as in GB50215.
const STANDARD_PREFIXES: [&str; 3] = ["gb", "iec", "iso"];

/// Returns whether `word` is a count or an ordinal, such as 三个 or 第二十条.
pub(crate) fn is_quantity(word: &str) -> bool {
    let suffix = word.trim_start_matches(|character| CHINESE_NUMERALS.contains(character));
    let is_count = suffix.chars().count() <= 1 && MEASURE_WORDS.contains(suffix);
    word.starts_with('第') || is_count
}

/// Returns whether `word` consists of Chinese numerals.
pub(crate) fn is_numeral(word: &str) -> bool {
    word.chars()
        .all(|character| CHINESE_NUMERALS.contains(character))
}

/// Returns whether the alphanumeric `key` is a Latin word or a model number, such as `vmc-850`,
/// `2jk-3` or `802d`, and not a number, a measurement or a standard number.
pub(crate) fn is_code(key: &str) -> bool {
    let Some(letters_start) = key.find(char::is_alphabetic) else {
        return false;
    };
    let (number, remainder) = key.split_at(letters_start);
    let letters_end = remainder.find(|character: char| !character.is_alphabetic());
    let (letters, suffix) = remainder.split_at(letters_end.unwrap_or(remainder.len()));
    let is_unit = UNITS.split(' ').any(|unit| unit == letters);
    if number.is_empty() {
        // A single letter is more often an axis or a phase than a unit.
        let is_standalone_unit = is_unit && suffix.is_empty() && letters.chars().count() > 1;
        let is_recommended_standard = letters.len() == 2 && suffix.starts_with("/t");
        let is_standard = STANDARD_PREFIXES.contains(&letters) || is_recommended_standard;
        return !is_standard && !is_standalone_unit;
    }
    let is_integer = number.bytes().all(|byte| byte.is_ascii_digit());
    let suffix_has_digit = suffix.bytes().any(|byte| byte.is_ascii_digit());
    is_integer && !is_unit && (number.len() >= 3 || suffix_has_digit)
}
