//! The languages that have a message catalog.

use std::str::FromStr;

/// A language of messages, sheets and pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// English.
    English,
    /// Simplified Chinese.
    Chinese,
}

/// The error of parsing a [`Language`] that has no catalog.
#[derive(Debug, thiserror::Error)]
#[error("unknown language `{0}`; use zh or en（请填写 zh 或 en）")]
pub struct UnknownLanguage(String);

impl Language {
    /// All languages.
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Returns the BCP 47 tag, as HTML's `lang` attribute takes it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    /// Parses a language tag or a POSIX locale, such as `en`, `zh-CN` or `zh_TW.UTF-8`.
    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        let primary_subtag = tag.split(['-', '_', '.']).next().unwrap_or(tag);
        match primary_subtag.to_ascii_lowercase().as_str() {
            "en" => Ok(Self::English),
            "zh" => Ok(Self::Chinese),
            _ => Err(UnknownLanguage(tag.to_owned())),
        }
    }
}
