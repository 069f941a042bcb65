//! The names of a termbase's files in a lexicon directory.

/// The current terms, which users may edit.
pub const TERMS_FILE_NAME: &str = "terms.tsv";
/// The append-only journal of decisions.
pub const JOURNAL_FILE_NAME: &str = "votes.tsv";
/// The subdirectory for derived files. No decision depends on its contents.
pub const BUILD_DIRECTORY_NAME: &str = "build";
/// The mined candidates, in [`BUILD_DIRECTORY_NAME`].
pub const CANDIDATES_FILE_NAME: &str = "candidates.tsv";
