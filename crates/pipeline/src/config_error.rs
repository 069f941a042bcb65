//! Errors in `lexicon.toml`, with a remedy for the common typing mistakes.

use lexsmith_lexicon::EntityTypeError;
use lexsmith_task::{Message, RangeError};
use lexsmith_text::to_key;

/// The minimum Jaro similarity of a name that is suggested for a misspelled one.
const MIN_SUGGESTION_SIMILARITY: f64 = 0.8;
/// The characters that a Chinese input method or a web page substitutes for TOML's punctuation.
const CONFUSABLE_PUNCTUATION: [char; 12] = [
    '\u{A0}', '\u{3000}', '“', '”', '‘', '’', '，', '＝', '【', '】', '［', '］',
];

/// The reason that `lexicon.toml` is invalid. `detail` is the TOML parser's English message.
#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "pipeline-config")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum ConfigError {
    /// An unknown key or value is similar to a known one.
    MisspelledName { name: String, suggestion: String },
    /// A key or value is unknown.
    UnknownName {
        name: String,
        known_names: Vec<String>,
    },
    /// A key or table is defined twice.
    DuplicateKey { definition: String },
    /// An invalid line has a backslash, as a Windows path does.
    Backslash { detail: String },
    /// An invalid line has full-width punctuation.
    FullWidthPunctuation { detail: String },
    /// An item of `types` is neither a name nor a table with a name and a display name.
    InvalidEntityType,
    /// Any other syntax or type error.
    InvalidLine { detail: String },
    /// A number is out of range.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// The list of entity types is ambiguous.
    #[error(transparent)]
    EntityType(#[from] EntityTypeError),
}

impl ConfigError {
    /// Classifies the parser's `message` about `line`.
    pub(crate) fn from_parser_message(message: &str, line: &str) -> Self {
        let detail = message.to_owned();
        if let Some(error) = Self::parse_unknown_name(message) {
            error
        } else if message.ends_with("untagged enum EntityType") {
            Self::InvalidEntityType
        } else if message.starts_with("duplicate key") {
            Self::DuplicateKey {
                definition: line.trim().to_owned(),
            }
        } else if line.contains('\\') {
            Self::Backslash { detail }
        } else if line.contains(CONFUSABLE_PUNCTUATION) {
            Self::FullWidthPunctuation { detail }
        } else {
            Self::InvalidLine { detail }
        }
    }

    /// Parses serde's "unknown field `a`, expected one of `b`, `c`", and the same for a variant.
    fn parse_unknown_name(message: &str) -> Option<Self> {
        let quoted = message
            .strip_prefix("unknown ")?
            .split('`')
            .skip(1)
            .step_by(2);
        let mut names = quoted.map(str::to_owned);
        let (name, known_names) = (names.next()?, Vec::from_iter(names));
        let key = to_key(&name);
        let similarities = known_names
            .iter()
            .map(|known| (strsim::jaro(&key, known), known));
        let (similarity, nearest) =
            similarities.max_by(|left, right| left.0.total_cmp(&right.0))?;
        Some(if similarity >= MIN_SUGGESTION_SIMILARITY {
            Self::MisspelledName {
                name,
                suggestion: nearest.clone(),
            }
        } else {
            Self::UnknownName { name, known_names }
        })
    }
}
