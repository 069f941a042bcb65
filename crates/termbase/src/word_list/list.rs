//! The result of reading a word list.

use lexsmith_lexicon::{Status, Term, TermError};
use lexsmith_task::Message;
use serde::Serialize;

/// The terms of one file.
#[derive(Debug, Serialize)]
pub struct WordList {
    /// The format that the file was parsed as.
    pub format: WordListFormat,
    /// The terms, which all have the status `accepted`. Keys can repeat.
    pub terms: Vec<Term>,
    /// The number of terms that were omitted because the file marks them as not accepted.
    pub unaccepted_count: usize,
    /// The lines that were skipped as titles, totals, prose or code.
    pub skipped_lines: Vec<String>,
    /// The headings of the unrecognized columns.
    pub ignored_columns: Vec<String>,
}

/// A format of files that contain terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Message)]
#[serde(rename_all = "snake_case")]
#[message(prefix = "termbase-format")]
pub enum WordListFormat {
    /// One term per line, including any spaces and commas.
    List,
    /// One word per line, with an optional frequency and tag.
    Dictionary,
    /// CSV, TSV, a workbook, a Markdown table or JSON.
    Table,
    /// A TBX termbase.
    Tbx,
    /// Text with entity annotations: BIO, doccano or Label Studio.
    Labelled,
}

impl WordList {
    pub(super) fn new(format: WordListFormat) -> Self {
        Self {
            format,
            terms: Vec::new(),
            unaccepted_count: 0,
            skipped_lines: Vec::new(),
            ignored_columns: Vec::new(),
        }
    }

    /// Validates `spelling`, and appends it as an accepted term.
    pub(super) fn push_term(
        &mut self,
        spelling: &str,
        entity_type: Option<String>,
    ) -> Result<(), TermError> {
        Term::validate_text(spelling)?;
        self.terms.push(Term {
            entity_type,
            ..Term::new(spelling, Status::Accepted)
        });
        Ok(())
    }
}
