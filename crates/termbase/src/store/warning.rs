//! Warnings about input that the store corrected automatically.

use lexsmith_lexicon::TermAssessment;
use lexsmith_task::{Message, TaskContext};

/// An automatic correction that the user should check.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
#[message(prefix = "termbase-store")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum StoreWarning {
    /// Two spellings have the same key, and were merged into `term`.
    DuplicateKey { term: String, duplicate: String },
    /// A spreadsheet converted `term` to `cell` in `terms.tsv`.
    RestoredTerm { term: String, cell: String },
    /// `terms.tsv` was saved from a stale copy, and `term` keeps its later `assessment`.
    StaleRow {
        term: String,
        assessment: Option<TermAssessment>,
    },
}

impl StoreWarning {
    /// Returns [`Self::DuplicateKey`] if `term` and `duplicate`, which have the same key, differ.
    pub(super) fn from_spellings(term: &str, duplicate: &str) -> Option<Self> {
        (term != duplicate).then(|| Self::DuplicateKey {
            term: term.to_owned(),
            duplicate: duplicate.to_owned(),
        })
    }
}

#[derive(Message)]
#[message(code = "termbase-store-warnings")]
struct StoreWarningList<'a> {
    #[message(items)]
    warnings: &'a [StoreWarning],
}

/// Emits `warnings` as the items of one warning, because a spreadsheet can convert thousands of
/// rows. Emits nothing if `warnings` is empty.
pub fn report_store_warnings(warnings: &[StoreWarning], context: &TaskContext) {
    context.warn(StoreWarningList { warnings });
}
