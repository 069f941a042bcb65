//! The results and warnings of an export.

use std::collections::BTreeSet;
use std::path::PathBuf;

use lexsmith_lexicon::Term;
use lexsmith_task::Message;
use serde::Serialize;

/// The result of an export.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ExportReport {
    /// The number of terms written or, in a vector format, the number of vectors.
    pub entry_count: usize,
    /// The metadata file, if one was written.
    pub metadata_path: Option<PathBuf>,
}

/// A limitation of an export format, with the terms or entity types that it affects.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
#[message(prefix = "termbase-export")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum ExportWarning {
    /// Omitted, because a space ends a word in a dictionary.
    ContainsSpace {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written as `nz`, because a jieba tag consists of the letters a to z.
    InvalidJiebaTag {
        #[message(items)]
        entity_types: BTreeSet<String>,
    },
    /// Written, but jieba always splits them.
    SplitByJieba {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written, but IK never matches them.
    UnmatchedByIk {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Omitted from a synonym file.
    NoSynonym {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written to CSV after an apostrophe.
    EscapedFormula {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written to CSV, where a spreadsheet may convert them.
    NumericText {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written to TBX with the entity type of their canonical form.
    InheritedType {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written to TBX without the characters that XML forbids.
    InvalidXmlCharacter {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Omitted from a vector format.
    NoVector {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Omitted, because another word has the same word2vec token.
    DuplicateToken {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written with an underscore for each space.
    ReplacedSpace {
        #[message(items)]
        terms: Vec<String>,
    },
    /// Written with a composed vector, which the format cannot mark.
    ComposedVector {
        #[message(items)]
        terms: Vec<String>,
    },
}

/// The result of one format's writer. A warning without items is never emitted.
#[derive(Default)]
pub(super) struct WriteSummary {
    pub entry_count: usize,
    pub warnings: Vec<ExportWarning>,
}

impl WriteSummary {
    pub fn new(entry_count: usize, warnings: impl Into<Vec<ExportWarning>>) -> Self {
        Self {
            entry_count,
            warnings: warnings.into(),
        }
    }
}

/// Returns the spellings of `terms` that satisfy `predicate`, as the items of a warning.
pub(super) fn filter_spellings<'a>(
    terms: impl IntoIterator<Item = &'a Term>,
    predicate: impl Fn(&str) -> bool,
) -> Vec<String> {
    let spellings = terms.into_iter().map(|term| &term.term);
    spellings
        .filter(|spelling| predicate(spelling))
        .cloned()
        .collect()
}
