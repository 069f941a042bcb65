//! The names of the files in a lexicon directory.

pub(crate) use lexsmith_termbase::{BUILD_DIRECTORY_NAME, JOURNAL_FILE_NAME, TERMS_FILE_NAME};

pub(crate) const CONFIG_FILE_NAME: &str = "lexicon.toml";
pub(crate) const STOP_WORDS_FILE_NAME: &str = "stop-words.txt";
pub(crate) const MODEL_DIRECTORY_NAME: &str = "model";
/// In the build directory.
pub(crate) const VECTORS_FILE_NAME: &str = "vectors.fifu";
/// In the build directory.
pub(crate) const COMPILED_FILE_NAME: &str = "lexicon.lex";

/// The files that hold users' settings and decisions. Any of them marks a lexicon directory.
pub(crate) const SOURCE_FILE_NAMES: [&str; 3] =
    [CONFIG_FILE_NAME, TERMS_FILE_NAME, JOURNAL_FILE_NAME];
