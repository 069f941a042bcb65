//! Coarse parts of speech, which determine a word's role in a term. They are domain-independent.

use std::sync::LazyLock;

use lexsmith_lexicon::JIEBA;
use lexsmith_text::is_han;
use rustc_hash::FxHashMap;

use crate::numerals::{is_code, is_numeral, is_quantity};
use crate::stop_words::StopWords;

/// Up to this general frequency, jieba's tag is too unreliable to make a word a phrase delimiter.
const MAX_UNRELIABLE_TAG_FREQUENCY: usize = 300;

/// A coarse part of speech. The classes up to `Preposition` are phrase delimiters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum WordClass {
    /// The end of a sentence, a line or a table cell.
    Boundary,
    Punctuation,
    Number,
    /// 的 or 之.
    Particle,
    Conjunction,
    /// A word that precedes a verb: 应, 必须, 进行.
    Modal,
    /// A preposition, a pronoun or a determiner.
    Preposition,
    /// A function word that can occur in a term, as in 不平衡电流 and 煤与瓦斯突出.
    Auxiliary,
    /// Any other single Chinese character. jieba's tags for these are unreliable.
    Character,
    /// A Latin word or a model number.
    Code,
    Noun,
    Verb,
    Adjective,
    /// An adverb, a numeral, or a temporal or locative word.
    Modifier,
    /// A proper name, an idiom or a verbal noun.
    Other,
}

const CLOSED_CLASSES: [(WordClass, &str); 6] = [
    (WordClass::Boundary, "。 ! ? ;"),
    (WordClass::Particle, "的 之"),
    (
        WordClass::Conjunction,
        "、 和 及 或 或者 以及 及其 且 并且 而 但 但是 则 若 如果 等",
    ),
    (
        WordClass::Modal,
        "应 应当 应该 必须 须 宜 不得 不应 不宜 不准 不能 严禁 禁止 可以 能够 需要 是否 已 已经 \
         均 都 也 还 就 再 将 把 了 是 进行 予以 加以 应有 应予 应为 应能",
    ),
    (WordClass::Preposition, "在 从 由 其 该 此 每 各 这 那 第"),
    (
        WordClass::Auxiliary,
        "不 未 无 可 能 需 要 会 并 先 又 才 只 较 很 最 更 有 使 被 所 着 得 对 与 按 为 以 于 \
         向 到 至 用 当 如 经 给 因 同 比 见 本 沿 距 除 待 时 后 前 中 内 外 上 下 处 间 里 号 个",
    ),
];

static CLOSED_CLASS_BY_KEY: LazyLock<FxHashMap<&str, WordClass>> = LazyLock::new(|| {
    CLOSED_CLASSES
        .iter()
        .flat_map(|&(class, keys)| keys.split(' ').map(move |key| (key, class)))
        .collect()
});

impl WordClass {
    pub const COUNT: usize = Self::Other as usize + 1;

    /// Returns whether a candidate never contains a word of this class.
    pub fn is_delimiter(self) -> bool {
        self <= Self::Preposition
    }

    fn from_key(key: &str) -> Self {
        let Some(first_char) = key.chars().next() else {
            return Self::Boundary;
        };
        match CLOSED_CLASS_BY_KEY.get(key) {
            Some(&class) => class,
            None if is_han(first_char) => Self::from_chinese_key(key),
            None if !first_char.is_alphanumeric() => Self::Punctuation,
            None if is_code(key) => Self::Code,
            None => Self::Number,
        }
    }

    fn from_chinese_key(key: &str) -> Self {
        if key.chars().count() == 1 {
            return Self::Character;
        }
        // 一次 and 二次 also mean "primary" and "secondary".
        if is_numeral(key) || matches!(key, "一次" | "二次") {
            return Self::Modifier;
        }
        if is_quantity(key) {
            return Self::Number;
        }
        let tag = JIEBA.tag(key, false).first().map_or("", |word| word.tag);
        match tag.as_bytes() {
            [b'c' | b'p' | b'r' | b'u', ..]
                if get_general_frequency(key) > MAX_UNRELIABLE_TAG_FREQUENCY =>
            {
                Self::Preposition
            }
            b"n" | b"ng" => Self::Noun,
            b"vn" => Self::Other,
            [b'v', ..] => Self::Verb,
            [b'a' | b'z', ..] => Self::Adjective,
            [b'b' | b'd' | b'f' | b'j' | b'm' | b'q' | b's' | b't', ..] => Self::Modifier,
            _ => Self::Other,
        }
    }
}

/// Returns the class of the word with `key`.
///
/// Latin `stop_words` are units and English function words, which no term contains, so they become
/// delimiters. Chinese ones keep their class, because they occur in terms such as 最大涌水量.
pub(super) fn classify_word(key: &str, stop_words: &StopWords) -> WordClass {
    match WordClass::from_key(key) {
        WordClass::Code if stop_words.contains(key) => WordClass::Number,
        class => class,
    }
}

/// Returns whether no phrase can contain the word with `key`.
pub(crate) fn is_phrase_delimiter(key: &str, stop_words: &StopWords) -> bool {
    classify_word(key, stop_words).is_delimiter()
}

/// Returns the frequency of `word` in jieba's general corpus of about 60 million words.
pub(super) fn get_general_frequency(word: &str) -> usize {
    if JIEBA.has_word(word) {
        JIEBA.suggest_freq(word)
    } else {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_key_distinguishes_model_numbers_from_measurements() {
        for key in ["vmc-850", "i/o", "φ50", "fanuc 0i", "802d", "2jk-3/20"] {
            assert_eq!(WordClass::from_key(key), WordClass::Code, "{key}");
        }
        for key in [
            "12.4", "220kv", "160x120", "5m3/min", "gb50215", "dl/t596", "①",
        ] {
            assert_eq!(WordClass::from_key(key), WordClass::Number, "{key}");
        }
    }
}
