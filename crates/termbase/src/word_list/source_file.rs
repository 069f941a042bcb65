//! The inputs that all word list parsers share.

use std::path::Path;

use lexsmith_corpus::Encoding;
use lexsmith_lexicon::EntityTypes;
use lexsmith_task::TaskContext;

use crate::error::{Error, TermRowError, WordListError};

/// A word list file, with the settings and the context for reading it.
#[derive(Clone, Copy)]
pub(super) struct SourceFile<'a> {
    pub path: &'a Path,
    pub encoding: Option<Encoding>,
    pub entity_types: &'a EntityTypes,
    pub context: &'a TaskContext,
}

impl SourceFile<'_> {
    pub fn create_file_error(self, reason: impl Into<WordListError>) -> Error {
        Error::InvalidWordList {
            path: self.path.to_owned(),
            reason: reason.into(),
        }
    }

    pub fn create_line_error(self, line: usize, reason: impl Into<TermRowError>) -> Error {
        Error::from_row_error(self.path, line, reason.into())
    }
}
