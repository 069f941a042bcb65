//! Recognition of control systems, by maker and model code.
//!
//! No lexicon has every model, or every OCR error in one. The lexicon therefore supplies only the
//! makers and the canonical forms, and any code that follows a maker is a model. A system whose
//! canonical form has no digit and no space is a maker.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use lexsmith_lexicon::Lexicon;
use lexsmith_text::to_key;
use regex::Regex;
use strsim::osa_distance;

use crate::cue_lists::CueLists;
use crate::pattern::compile_pattern;

/// A maker's name of this length is recognized with one typo, or with letters attached to it.
const MIN_DISTINCTIVE_BYTES: usize = 5;
const MAX_MODEL_CHARS: usize = 12;
const CODE_SEPARATORS: [char; 3] = [' ', '-', '_'];
/// OCR reads a hyphen as this character.
const MISREAD_HYPHEN: char = '一';
/// Words that occur next to a model code and are not part of it.
const NON_MODEL_WORDS: [&str; 8] = ["cnc", "nc", "plc", "pmc", "crt", "series", "system", "alm"];

static CODE: LazyLock<Regex> = LazyLock::new(|| compile_pattern(r"[a-z0-9]+(?:[ _-]+[a-z0-9]+)*"));
static CODE_TOKEN: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(?:[ _-]*|一)([a-z0-9]+(?:[./][0-9][a-z0-9]*)?)"));
/// The text that may separate a maker from its model.
static CONNECTOR: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(?:公司|数控|生产|的|system|series|[ _()-])*"));
/// The text after a code that identifies it as a system.
static SYSTEM_SUFFIX: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(?:型|系列)?(?:数控|控制| ?cnc)?(?:系统|装置)"));

/// An occurrence of a system in a text.
#[derive(Debug, Clone)]
pub struct SystemMention {
    pub range: Range<usize>,
    pub canonical: String,
    pub has_model: bool,
}

/// One spelling of a maker's name.
struct MakerName {
    key: String,
    canonical: String,
}

/// A model that the lexicon lists.
struct KnownModel {
    /// The canonical form of the maker; empty if the term names none.
    maker: String,
    canonical: String,
}

/// Finds systems with the makers and models of a lexicon.
pub struct SystemRecognizer {
    /// Sorted by decreasing length of the key.
    makers: Vec<MakerName>,
    /// Keyed by [`to_model_key`].
    models: HashMap<String, Vec<KnownModel>>,
}

impl SystemRecognizer {
    pub fn new(lexicon: &Lexicon, cues: &CueLists) -> Self {
        let (model_terms, maker_terms): (Vec<_>, Vec<_>) = lexicon
            .term_entries()
            .filter(|&(id, _)| cues.system_types.has_word(&to_key(lexicon.get_label(id))))
            .map(|(_, term)| term)
            .partition(|term| {
                term.canonical_form()
                    .contains(|c: char| c.is_ascii_digit() || c == ' ')
            });
        let mut makers: Vec<_> = maker_terms
            .iter()
            .map(|term| MakerName {
                key: term.key.to_owned(),
                canonical: term.canonical_form().to_owned(),
            })
            .collect();
        makers.sort_by_key(|maker| Reverse(maker.key.len()));

        let mut recognizer = Self {
            makers,
            models: HashMap::new(),
        };
        for term in model_terms {
            let (maker, maker_length) = recognizer.match_maker(term.key).unwrap_or_default();
            let model = KnownModel {
                maker: maker.to_owned(),
                canonical: term.canonical_form().to_owned(),
            };
            let model_key = to_model_key(&term.key[maker_length..]);
            recognizer.models.entry(model_key).or_default().push(model);
        }
        recognizer
    }

    /// Returns the systems in the normalized `text`, in order and without overlaps.
    ///
    /// `mentions` are those of the entity recognizer. Each is extended to its whole model code.
    pub fn find_systems(
        &self,
        text: &str,
        mentions: Vec<SystemMention>,
        cues: &CueLists,
    ) -> Vec<SystemMention> {
        let extended_mentions = mentions.into_iter().map(|mention| {
            self.match_maker_and_model(text, mention.range.start)
                .or_else(|| self.match_standalone_model(text, mention.range.start, cues))
                .filter(|extended| extended.range.end >= mention.range.end)
                .unwrap_or(mention)
        });
        let code_mentions = CODE.find_iter(text).filter_map(|code| {
            let separators = code.as_str().match_indices(CODE_SEPARATORS);
            let later_word_starts = separators.map(|(offset, _)| code.start() + offset + 1);
            iter::once(code.start())
                .chain(later_word_starts)
                .find_map(|start| self.match_maker_and_model(text, start))
                .or_else(|| self.match_standalone_model(text, code.start(), cues))
        });
        let mut systems: Vec<_> = extended_mentions.chain(code_mentions).collect();
        systems.sort_by_key(|system| (system.range.start, Reverse(system.range.end)));
        systems.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        systems
    }

    /// Matches a maker at byte `start`, with its model if one follows.
    fn match_maker_and_model(&self, text: &str, start: usize) -> Option<SystemMention> {
        let (maker, maker_length) = self.match_maker(&text[start..])?;
        let maker_end = start + maker_length;
        let code_start = skip_connector(text, maker_end);
        let code = match_model_code(&text[code_start..]);
        let code_end = code_start + code.len();

        // In FANUC的CK6140车床, the code belongs to the machine.
        let is_adjacent = text[maker_end..code_start].is_ascii();
        let known_model = self
            .look_up_models(code)
            .iter()
            .find(|model| model.maker == maker);
        let has_model = !code.is_empty()
            && (is_adjacent || known_model.is_some() || SYSTEM_SUFFIX.is_match(&text[code_end..]));
        Some(SystemMention {
            range: start..if has_model { code_end } else { maker_end },
            canonical: match known_model {
                Some(model) => model.canonical.clone(),
                None if has_model => format!("{maker} {}", canonicalize_code(code)),
                None => maker.to_owned(),
            },
            has_model,
        })
    }

    /// Matches a code at byte `start` that its context marks as a system: 802D系统, 配套XYZ-9的车床.
    fn match_standalone_model(
        &self,
        text: &str,
        start: usize,
        cues: &CueLists,
    ) -> Option<SystemMention> {
        let code = CODE
            .find_at(text, start)
            .filter(|code| code.start() == start)?;
        let code = code.as_str().trim_suffix(" cnc");
        let (before, after) = (&text[..start], &text[start + code.len()..]);
        // 配套 introduces a system, whereas 一台 and 某 introduce a machine.
        let has_system_lead_in =
            cues.device_lead_in.is_suffix_of(before) && !before.ends_with(['台', '某', '辆', '部']);
        let canonical = match self.look_up_models(code) {
            [model] => Some(model.canonical.clone()),
            _ => None,
        };
        let is_system = if SYSTEM_SUFFIX.is_match(after) {
            let is_model_like = code.len() > 3
                && code.contains(char::is_numeric)
                && code.contains(char::is_alphabetic);
            has_system_lead_in || canonical.is_some() || is_model_like
        } else {
            has_system_lead_in && (canonical.is_some() || after.starts_with('的'))
        };
        (is_system && !NON_MODEL_WORDS.contains(&code)).then(|| SystemMention {
            range: start..start + code.len(),
            canonical: canonical
                .unwrap_or_else(|| code.replace(CODE_SEPARATORS, "").to_uppercase()),
            has_model: true,
        })
    }

    fn look_up_models(&self, code: &str) -> &[KnownModel] {
        self.models
            .get(&to_model_key(code))
            .map_or_default(Vec::as_slice)
    }

    /// Matches one or more names of a maker (西门子SINUMERIK) at the start of `text`, and returns
    /// its canonical form and the matched length in bytes.
    fn match_maker(&self, text: &str) -> Option<(&str, usize)> {
        let (maker, mut length) = self.match_maker_name(text)?;
        while let next_start = skip_connector(text, length)
            && let Some((next_maker, next_length)) = self.match_maker_name(&text[next_start..])
            && next_maker == maker
        {
            length = next_start + next_length;
        }
        Some((maker, length))
    }

    /// Matches a single name, exactly or else with one typo.
    fn match_maker_name(&self, text: &str) -> Option<(&str, usize)> {
        let exact_match = self.makers.iter().find_map(|maker| {
            let length = match_prefix_ignoring_spaces(text, &maker.key)?;
            // NUM is not a maker in NUMBER, but FANUC is one in FANUCOTD.
            let is_part_of_word = maker.key.len() < MIN_DISTINCTIVE_BYTES
                && text[length..].starts_with(|c: char| c.is_ascii_alphabetic());
            (!is_part_of_word).then_some((maker.canonical.as_str(), length))
        });
        exact_match.or_else(|| {
            let length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
            let maker = self.makers.iter().find(|MakerName { key, .. }| {
                key.len() >= MIN_DISTINCTIVE_BYTES
                    && key.len().abs_diff(length) <= 1
                    && osa_distance(key, &text[..length]) == 1
            })?;
            Some((maker.canonical.as_str(), length))
        })
    }
}

/// Returns the offset after the [`CONNECTOR`] at `offset` of `text`.
fn skip_connector(text: &str, offset: usize) -> usize {
    offset
        + CONNECTOR
            .find(&text[offset..])
            .map_or(0, |connector| connector.end())
}

/// Returns the length of `word` at the start of `text`, where OCR may have inserted spaces into it.
fn match_prefix_ignoring_spaces(text: &str, word: &str) -> Option<usize> {
    let mut rest = text;
    for (index, c) in word.chars().filter(|&c| c != ' ').enumerate() {
        if index > 0 {
            rest = rest.trim_start_matches(' ');
        }
        rest = rest.strip_prefix(c)?;
    }
    Some(text.len() - rest.len())
}

/// Returns the model code at the start of `text`, without any axis, alarm or machine code after it.
fn match_model_code(text: &str) -> &str {
    let (mut end, mut char_count) = (0, 0);
    while let Some(captures) = CODE_TOKEN.captures(&text[end..]) {
        let (token, token_end) = (&captures[1], end + captures[0].len());
        let is_complete =
            text[..end].contains(char::is_numeric) && text[..end].ends_with(char::is_alphabetic);
        let starts_another_code =
            is_complete && token.len() > 2 && token.contains(char::is_numeric);
        let is_axis = token.len() == 1 && text[token_end..].starts_with('轴');
        char_count += token.len();
        if starts_another_code
            || is_axis
            || char_count > MAX_MODEL_CHARS
            || NON_MODEL_WORDS.contains(&token)
        {
            break;
        }
        end = token_end;
    }
    &text[..end]
}

/// Returns the key that all spellings and OCR errors of `code` share.
fn to_model_key(code: &str) -> String {
    code.chars()
        .filter(|&c| c.is_alphanumeric() && c != MISREAD_HYPHEN)
        .map(|c| match c {
            'o' => '0',
            'l' | 'i' => '1',
            c => c,
        })
        .collect()
}

/// Derives a canonical form for an unknown `code`: `o - tf` gives `0TF`, and `2li-t` gives `21iT`.
fn canonicalize_code(code: &str) -> String {
    let mut chars = code
        .chars()
        .filter(|&c| !CODE_SEPARATORS.contains(&c) && c != MISREAD_HYPHEN)
        .peekable();
    let mut canonical = String::new();
    while let Some(c) = chars.next() {
        let next_char = chars.peek();
        let follows_digit = canonical.ends_with(char::is_numeric);
        let precedes_digit = next_char.is_some_and(char::is_ascii_digit);
        // A leading O is a zero, except in Okuma's OSP series.
        let is_leading_zero = canonical.is_empty() && next_char != Some(&'s');
        canonical.push(match c {
            'o' if follows_digit || precedes_digit || is_leading_zero => '0',
            'l' if precedes_digit || follows_digit && next_char.is_some() => '1',
            'i' if follows_digit => 'i',
            c => c.to_ascii_uppercase(),
        });
    }
    canonical
}
