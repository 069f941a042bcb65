//! The store of a long-running process that shares its directory with other processes.

use crate::error::Error;
use crate::store::{StoreCache, TermStore};
use crate::termbase::Termbase;

/// A store that stays in memory between transactions, and holds the lock only during one.
///
/// ```
/// use lexsmith_lexicon::{EntityTypes, Status, Term};
/// use lexsmith_termbase::{CachedStore, Termbase, Vote};
///
/// let directory = tempfile::tempdir()?;
/// let mut cached = CachedStore::new(Termbase::new(directory.path(), EntityTypes::default()));
/// let seen_revision = cached.run_transaction(|store| store.revision())?;
///
/// let term = Term::new("深度指示器", Status::Accepted);
/// let vote = Vote { reviewer: "张工".into(), seen_revision, term };
/// cached.run_transaction(|store| store.correct_term("度指示器", &vote))?;
/// assert_eq!(cached.run_transaction(|store| store.terms().count())?, 2);
///
/// cached.run_transaction(|store| store.withdraw_vote("张工", "度指示器"))?;
/// assert_eq!(cached.run_transaction(|store| store.terms().count())?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct CachedStore {
    termbase: Termbase,
    /// The state after the previous transaction, if it was saved completely.
    cache: Option<StoreCache>,
}

impl CachedStore {
    /// Creates a store with an empty cache. No file is read until the first transaction.
    pub fn new(termbase: Termbase) -> Self {
        Self {
            termbase,
            cache: None,
        }
    }

    /// Locks the store, loads external changes, calls `transaction` and commits. On success, the
    /// changes are durable.
    ///
    /// # Errors
    ///
    /// If [`Termbase::lock`] would fail, or the journal cannot be written.
    pub fn run_transaction<T>(
        &mut self,
        transaction: impl FnOnce(&mut TermStore) -> T,
    ) -> Result<T, Error> {
        let (directory, entity_types) = (self.termbase.directory(), self.termbase.entity_types());
        let mut store = TermStore::lock(directory, entity_types, self.cache.take())?;
        let result = transaction(&mut store);
        match store.commit_to_cache() {
            Ok(cache) => self.cache = cache,
            // Excel can lock `terms.tsv` for hours. The journal has the changes, and every later
            // transaction retries the write.
            Err(Error::TermsNotSaved { .. }) => {}
            Err(error) => return Err(error),
        }
        Ok(result)
    }
}
