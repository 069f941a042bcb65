//! The handle to the terms, the journal and the candidates of a lexicon directory.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_lexicon::{Candidate, EntityTypes, Term};

use crate::candidates_file;
use crate::error::Error;
use crate::file_names::{
    BUILD_DIRECTORY_NAME, CANDIDATES_FILE_NAME, JOURNAL_FILE_NAME, TERMS_FILE_NAME,
};
use crate::store::{self, StoreWarning, TermStore};

/// A handle to `terms.tsv`, `votes.tsv` and `build/candidates.tsv` in a lexicon directory.
///
/// It holds no lock and no file contents, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Termbase {
    directory: Arc<Path>,
    entity_types: Arc<EntityTypes>,
}

impl Termbase {
    /// Creates a handle to `directory`, whose terms must have one of `entity_types` unless that
    /// list is empty. No file is accessed.
    pub fn new(directory: impl Into<PathBuf>, entity_types: EntityTypes) -> Self {
        Self {
            directory: directory.into().into(),
            entity_types: Arc::new(entity_types),
        }
    }

    /// Returns the lexicon directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Returns the entity types that terms may have.
    pub fn entity_types(&self) -> &EntityTypes {
        &self.entity_types
    }

    /// Returns the path of `terms.tsv`.
    pub fn terms_path(&self) -> PathBuf {
        self.directory.join(TERMS_FILE_NAME)
    }

    /// Returns the path of `votes.tsv`.
    pub fn journal_path(&self) -> PathBuf {
        self.directory.join(JOURNAL_FILE_NAME)
    }

    /// Returns the path of `build/candidates.tsv`.
    pub fn candidates_path(&self) -> PathBuf {
        let build_directory = self.directory.join(BUILD_DIRECTORY_NAME);
        build_directory.join(CANDIDATES_FILE_NAME)
    }

    /// Writes an empty `terms.tsv`, unless `terms.tsv` or `votes.tsv` exists.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn initialize(&self) -> Result<(), Error> {
        if !self.terms_path().exists() && !self.journal_path().exists() {
            store::write_terms_file(&self.terms_path(), 0, iter::empty())?;
        }
        Ok(())
    }

    /// Returns the current terms of every status, sorted by key.
    ///
    /// It writes only to complete a commit that a crash interrupted, and works in a read-only
    /// directory.
    ///
    /// # Errors
    ///
    /// If `terms.tsv` or `votes.tsv` is unreadable or invalid.
    pub fn read_terms(&self) -> Result<Vec<Term>, Error> {
        self.read_terms_with_warnings().map(|(terms, _)| terms)
    }

    /// Returns the result of [`read_terms`](Self::read_terms) and the warnings about `terms.tsv`.
    ///
    /// # Errors
    ///
    /// If `terms.tsv` or `votes.tsv` is unreadable or invalid.
    pub fn read_terms_with_warnings(&self) -> Result<(Vec<Term>, Vec<StoreWarning>), Error> {
        store::read_terms(&self.directory, &self.entity_types)
    }

    /// Opens the store for writing, and blocks until it has the exclusive lock.
    ///
    /// # Errors
    ///
    /// If `terms.tsv` or `votes.tsv` is inaccessible or invalid, or if `terms.tsv` has a column
    /// that a commit would discard.
    pub fn lock(&self) -> Result<TermStore, Error> {
        TermStore::lock(&self.directory, &self.entity_types, None)
    }

    /// Opens an unlocked snapshot of the store, whose [`commit`](TermStore::commit) writes nothing.
    ///
    /// # Errors
    ///
    /// The same as [`lock`](Self::lock), except that write access is not required.
    pub fn open_dry_run(&self) -> Result<TermStore, Error> {
        TermStore::open_dry_run(&self.directory, &self.entity_types)
    }

    /// Replaces the `auto` terms with `candidates`, and commits. Terms that a user has decided,
    /// annotated or deleted do not change.
    ///
    /// # Errors
    ///
    /// If [`lock`](Self::lock) or [`TermStore::commit`] fails.
    pub fn replace_auto_terms(&self, candidates: &[Candidate]) -> Result<(), Error> {
        let mut store = self.lock()?;
        store.replace_auto_terms(candidates.iter().map(|candidate| candidate.term.as_str()));
        store.commit()
    }

    /// Returns the candidates in rank order, or none if the corpus has not been mined.
    ///
    /// # Errors
    ///
    /// If `candidates.tsv` exists and is unreadable or invalid.
    pub fn read_candidates(&self) -> Result<Vec<Candidate>, Error> {
        let path = self.candidates_path();
        if path.exists() {
            candidates_file::read_candidates(&path)
        } else {
            Ok(Vec::new())
        }
    }

    /// Replaces `candidates.tsv` atomically.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn write_candidates(&self, candidates: &[Candidate]) -> Result<(), Error> {
        candidates_file::write_candidates(&self.candidates_path(), candidates)
    }
}
