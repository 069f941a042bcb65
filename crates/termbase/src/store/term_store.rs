//! Opening, querying and committing the store.

use std::path::{Path, PathBuf};

use lexsmith_lexicon::{EntityTypes, Term};

use super::journal::Journal;
use super::loader::{LoadReport, load_state};
use super::state::StoreState;
use super::terms_writer::write_terms_file;
use super::warning::StoreWarning;
use crate::error::Error;
use crate::file_names::{JOURNAL_FILE_NAME, TERMS_FILE_NAME};

/// An open transaction on the decision store. [`commit`](Self::commit) writes all its changes
/// atomically, and dropping it discards them.
pub struct TermStore {
    terms_path: PathBuf,
    /// The locked journal, or `None` in a dry run.
    journal: Option<Journal>,
    /// Whether `terms.tsv` must be rewritten even if nothing changes.
    needs_rewrite: bool,
    pub(super) state: StoreState,
    warnings: Vec<StoreWarning>,
}

/// The state after a commit, with the journal contents that produced it.
#[derive(Default)]
pub(crate) struct StoreCache {
    state: StoreState,
    journal_bytes: Vec<u8>,
}

/// Returns the terms in `directory`, and completes any interrupted commit.
pub(crate) fn read_terms(
    directory: &Path,
    entity_types: &EntityTypes,
) -> Result<(Vec<Term>, Vec<StoreWarning>), Error> {
    let (state, report) = load_snapshot(directory, entity_types)?;
    if report.has_torn_write || report.is_terms_file_incomplete {
        // The result is correct without the repair, so a read-only directory is not an error.
        _ = TermStore::lock(directory, entity_types, None).and_then(TermStore::commit);
    }
    Ok((state.terms().cloned().collect(), report.warnings))
}

/// Loads the state under a shared lock, which is released on return.
fn load_snapshot(
    directory: &Path,
    entity_types: &EntityTypes,
) -> Result<(StoreState, LoadReport), Error> {
    let mut journal = Journal::open_shared(directory.join(JOURNAL_FILE_NAME))?;
    let records = journal.as_mut().map(|journal| journal.read_records(&[]));
    let records = records.transpose()?.unwrap_or_default();
    let terms_path = directory.join(TERMS_FILE_NAME);
    let state = StoreState::default();
    load_state(state, records, journal.as_ref(), &terms_path, entity_types)
}

impl TermStore {
    pub(crate) fn open_dry_run(
        directory: &Path,
        entity_types: &EntityTypes,
    ) -> Result<Self, Error> {
        let (state, report) = load_snapshot(directory, entity_types)?;
        Self::new(directory.join(TERMS_FILE_NAME), None, state, report)
    }

    /// Locks the store. With a `cache`, replays only the records that were appended after it.
    pub(crate) fn lock(
        directory: &Path,
        entity_types: &EntityTypes,
        cache: Option<StoreCache>,
    ) -> Result<Self, Error> {
        let cache = cache.unwrap_or_default();
        let mut journal = Journal::open_exclusive(directory.join(JOURNAL_FILE_NAME))?;
        let records = journal.read_records(&cache.journal_bytes)?;
        if records.has_torn_write {
            journal.truncate_torn_write()?;
        }
        let terms_path = directory.join(TERMS_FILE_NAME);
        let (state, report) = load_state(
            cache.state,
            records,
            Some(&journal),
            &terms_path,
            entity_types,
        )?;
        Self::new(terms_path, Some(journal), state, report)
    }

    fn new(
        terms_path: PathBuf,
        journal: Option<Journal>,
        state: StoreState,
        report: LoadReport,
    ) -> Result<Self, Error> {
        if let Some(error) = report.overwrite_error {
            return Err(error);
        }
        Ok(Self {
            terms_path,
            journal,
            needs_rewrite: report.is_terms_file_incomplete || report.is_terms_file_stale,
            state,
            warnings: report.warnings,
        })
    }

    /// Returns the revision that the store will have after [`commit`](Self::commit). Each commit
    /// that changes something increments it.
    pub fn revision(&self) -> u64 {
        self.state.committed_revision() + u64::from(!self.state.pending_records().is_empty())
    }

    /// Returns [`revision`](Self::revision) if it has uncommitted changes that
    /// [`undo_revision`](Self::undo_revision) can revert.
    pub fn pending_revision(&self) -> Option<u64> {
        let mut records = self.state.pending_records().iter();
        let is_undoable = records.any(|record| !record.is_manual_edit());
        is_undoable.then(|| self.revision())
    }

    /// Returns the terms of every status, sorted by key.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.state.terms()
    }

    /// Returns the term that has the same key as `spelling`.
    pub fn get_term(&self, spelling: &str) -> Option<&Term> {
        self.state.get_history(spelling)?.term()
    }

    /// Returns the warnings from opening the store and from the changes so far.
    pub fn warnings(&self) -> &[StoreWarning] {
        &self.warnings
    }

    /// Writes the changes, including manual edits of `terms.tsv`, and releases the lock.
    ///
    /// # Errors
    ///
    /// If a file cannot be written. After [`Error::TermsNotSaved`], the changes are in the journal.
    pub fn commit(self) -> Result<(), Error> {
        self.commit_to_cache().map(drop)
    }

    /// Commits, and returns the cache for the next [`lock`](Self::lock), or `None` in a dry run.
    pub(crate) fn commit_to_cache(self) -> Result<Option<StoreCache>, Error> {
        let revision = self.revision();
        let (Some(mut journal), mut state) = (self.journal, self.state) else {
            return Ok(None);
        };
        let has_changes = !state.pending_records().is_empty();
        if has_changes {
            journal.append_revision(revision, state.pending_records())?;
            state.mark_committed();
        }
        if has_changes || self.needs_rewrite {
            write_terms_file(&self.terms_path, revision, state.terms())
                .map_err(|source| Error::TermsNotSaved { source })?;
            journal.mark_saved(revision)?;
        }
        Ok(Some(StoreCache {
            state,
            journal_bytes: journal.into_bytes(),
        }))
    }

    /// Adds a warning if the store has the key of `spelling` with a different spelling.
    pub(super) fn warn_on_duplicate_key(&mut self, spelling: &str) {
        let warning = self
            .get_term(spelling)
            .and_then(|existing| StoreWarning::from_spellings(&existing.term, spelling));
        self.warnings.extend(warning);
    }
}
