//! Tokenization of normalized text with a BERT vocabulary.

use std::fs;
use std::path::Path;

use lexsmith_text::Span;
use rustc_hash::FxHashMap;

use super::tokens::EncodedToken;
use crate::error::{CorruptionError, Error, Result};

const SPECIAL_TOKENS: [&str; 3] = ["[UNK]", "[CLS]", "[SEP]"];
/// Chinese BERT has no token for a space, so this unused token represents one.
const SPACE_TOKEN: &str = "[unused1]";
const MAX_WORD_PIECE_CHARS: usize = 20;
/// The difference between the code points of an ASCII character and its full-width form.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

#[derive(Clone)]
pub(crate) struct TokenVocabulary {
    tokens: Vec<String>,
    ids: FxHashMap<String, u32>,
    unknown_id: u32,
    pub cls_id: u32,
    pub sep_id: u32,
}

impl TokenVocabulary {
    fn new(tokens: Vec<String>) -> Result<Self, CorruptionError> {
        let ids: FxHashMap<_, _> = tokens.iter().cloned().zip(0..).collect();
        let [unknown_id, cls_id, sep_id] = SPECIAL_TOKENS.map(|token| {
            let id = ids.get(token).copied();
            id.ok_or(CorruptionError::MissingSpecialToken { token })
        });
        Ok(Self {
            tokens,
            ids,
            unknown_id: unknown_id?,
            cls_id: cls_id?,
            sep_id: sep_id?,
        })
    }

    pub(crate) fn from_file(path: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(path).map_err(|source| Error::from_corruption(path, source))?;
        // Some tokens are Unicode line separators or spaces, so lines are not trimmed.
        Self::new(text.lines().map(str::to_owned).collect())
            .map_err(|reason| Error::from_corruption(path, reason))
    }

    /// Creates a vocabulary of the special tokens and one token for each of `chars`.
    pub(crate) fn from_chars(chars: impl Iterator<Item = char>) -> Self {
        let special_tokens = SPECIAL_TOKENS.into_iter().chain([SPACE_TOKEN]);
        let char_tokens = chars.filter(|c| !c.is_whitespace()).map(String::from);
        let tokens = special_tokens.map(str::to_owned).chain(char_tokens);
        Self::new(tokens.collect()).expect("the special tokens are present")
    }

    pub(crate) fn tokens(&self) -> &[String] {
        &self.tokens
    }

    /// Partitions `chars` into tokens. Each character is one token, except that `uses_word_pieces`
    /// splits each run of ASCII letters or of digits greedily into the longest word pieces.
    pub(crate) fn tokenize(&self, chars: &[char], uses_word_pieces: bool) -> Vec<EncodedToken> {
        let mut tokens = Vec::with_capacity(chars.len());
        let mut start = 0;
        while start < chars.len() {
            let word_piece = uses_word_pieces.then(|| self.find_longest_word_piece(chars, start));
            let (id, length) = word_piece
                .flatten()
                .unwrap_or_else(|| (self.look_up_char(chars, start), 1));
            tokens.push(EncodedToken {
                id,
                span: Span::new(start, start + length),
            });
            start += length;
        }
        tokens
    }

    /// Returns the id and the length of the longest word piece at `start`.
    fn find_longest_word_piece(&self, chars: &[char], start: usize) -> Option<(u32, usize)> {
        let first = Some(chars[start]).filter(char::is_ascii_alphanumeric)?;
        let is_same_class =
            |c: &&char| c.is_ascii_alphanumeric() && c.is_ascii_digit() == first.is_ascii_digit();
        let is_continuation = chars[..start]
            .last()
            .is_some_and(char::is_ascii_alphanumeric);
        let prefix = if is_continuation { "##" } else { "" };
        let run = chars[start..]
            .iter()
            .take(MAX_WORD_PIECE_CHARS)
            .take_while(is_same_class);
        let piece: String = prefix.chars().chain(run.copied()).collect();
        (1..=piece.len() - prefix.len())
            .rev()
            .find_map(|length| Some((*self.ids.get(&piece[..prefix.len() + length])?, length)))
    }

    fn look_up_char(&self, chars: &[char], index: usize) -> u32 {
        let get_id = |c: char| self.ids.get(&*c.encode_utf8(&mut [0; 4])).copied();
        let has_non_ascii_neighbour = || {
            let mut neighbourhood = chars[index.saturating_sub(1)..].iter().take(3);
            !neighbourhood.all(char::is_ascii)
        };
        let id = match chars[index] {
            ' ' | '\n' => self.ids.get(SPACE_TOKEN).copied(),
            // Normalization makes these half-width, but BERT was pretrained on the full-width
            // forms.
            c @ (',' | ':' | ';' | '!' | '?' | '(' | ')') if has_non_ascii_neighbour() => {
                char::from_u32(u32::from(c) + FULL_WIDTH_OFFSET)
                    .and_then(get_id)
                    .or_else(|| get_id(c))
            }
            c @ ('“' | '”') => get_id(c).or_else(|| get_id('"')),
            c @ ('‘' | '’') => get_id(c).or_else(|| get_id('\'')),
            c @ ('—' | '–') => get_id(c).or_else(|| get_id('-')),
            c => get_id(c),
        };
        id.unwrap_or(self.unknown_id)
    }
}

#[cfg(test)]
mod tests {
    use lexsmith_text::NormalizedText;
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::{create_proptest_config, get_fixture_path};

    fn read_vocabulary() -> TokenVocabulary {
        TokenVocabulary::from_file(&get_fixture_path("bert/vocab.txt")).unwrap()
    }

    fn format_tokens(text: &str, uses_word_pieces: bool) -> String {
        let vocabulary = read_vocabulary();
        let tokens = vocabulary.tokenize(NormalizedText::new(text).chars(), uses_word_pieces);
        let get_text = |token: &EncodedToken| vocabulary.tokens()[token.id as usize].as_str();
        Vec::from_iter(tokens.iter().map(get_text)).join(" ")
    }

    #[test]
    fn tokenize_maps_capitals_quotes_and_spaces_to_known_tokens() {
        for (text, uses_word_pieces, expected) in [
            ("PLC报警", true, "plc 报 警"),
            ("PLC报警", false, "p l c 报 警"),
            ("出现“扎刀”现象", true, "出 现 \" 扎 刀 \" 现 象"),
            ("PLCS 220", true, "plc ##s [unused1] 22 ##0"),
            ("2,2，主轴", true, "2 , 2 ， 主 轴"),
        ] {
            assert_eq!(format_tokens(text, uses_word_pieces), expected);
        }
    }

    proptest! {
        #![proptest_config(create_proptest_config())]

        #[test]
        fn tokenize_partitions_text(text in "[plcs20 ,主轴𠮷#é]{0,30}") {
            let chars: Vec<_> = text.chars().collect();
            let tokens = read_vocabulary().tokenize(&chars, true);
            prop_assert!(tokens.iter().flat_map(|token| token.span.range()).eq(0..chars.len()));
        }
    }
}
