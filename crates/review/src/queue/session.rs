//! The operations of the review queue, and its synchronization with the files on disk.

use std::sync::Arc;

use lexsmith_task::TaskContext;
use lexsmith_termbase::{CachedStore, TermStore, Termbase, report_store_warnings};
use serde::Serialize;

use super::assessment::ActiveVote;
use super::candidate_index::CandidateIndex;
use super::listing::{QueueFilter, QueueListing, QueueRow, TermDetails};
use super::progress::ReviewProgress;
use super::project::{InputVersions, ReviewProject};
use super::ranking_worker::RankingWorker;
use super::snapshot::StoreSnapshot;
use super::view::QueueView;
use super::voting::{self, TermDecision, VoteEffects};
use crate::error::Error;

/// The review queue of one project.
///
/// Each operation first loads any external change to the store, the configuration or the
/// candidates, and returns only after its own changes are on disk.
///
/// ```
/// use lexsmith_lexicon::{Candidate, EntityTypes};
/// use lexsmith_review::{QueueFilter, ReviewSession, ReviewStatus, ReviewAssessment, TermDecision};
/// use lexsmith_task::TaskContext;
/// use lexsmith_termbase::Termbase;
///
/// let directory = tempfile::tempdir()?;
/// let termbase = Termbase::new(directory.path(), EntityTypes::default());
/// termbase.write_candidates(&[Candidate { term: "罐耳".into(), ..Candidate::default() }])?;
///
/// let mut session = ReviewSession::open(termbase, &TaskContext::default())?;
/// let row = session.list_terms(&QueueFilter { limit: 1, ..Default::default() })?.rows.remove(0);
/// let decision = TermDecision {
///     term: row.term,
///     seen_revision: row.revision,
///     assessment: ReviewAssessment { status: ReviewStatus::Accepted, ..Default::default() },
///     correction: None,
/// };
/// let report = session.cast_votes("张工", &[decision])?;
/// assert_eq!(report.progress.counts.accepted, 1);
/// assert_eq!(session.withdraw_votes(&report.undo_votes)?.progress.counts.accepted, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ReviewSession {
    project: Arc<dyn ReviewProject>,
    input_versions: InputVersions,
    store: CachedStore,
    ranking_worker: RankingWorker,
    /// The snapshot of the revision that was last submitted for ranking. `None` forces a new job.
    snapshot: Option<StoreSnapshot>,
}

/// The result of casting or withdrawing votes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VoteReport {
    /// The rows that may have changed.
    pub rows: Vec<QueueRow>,
    /// The votes to pass to [`ReviewSession::withdraw_votes`] in order to undo the operation.
    #[serde(rename = "undo")]
    pub undo_votes: Vec<ActiveVote>,
    /// The terms on which the operation had no effect because of a later decision.
    #[serde(rename = "overruled")]
    pub overruled_terms: Vec<String>,
    /// The progress after the operation.
    pub progress: ReviewProgress,
}

impl VoteReport {
    fn new(view: &QueueView, effects: VoteEffects) -> Self {
        let affected_terms = effects.affected_terms.iter();
        Self {
            rows: affected_terms.map(|term| view.build_row(term)).collect(),
            undo_votes: effects.undo_votes,
            overruled_terms: effects.overruled_terms,
            progress: view.compute_progress(),
        }
    }
}

impl ReviewSession {
    /// Loads the store and the candidates of `project`, ranks them, and starts the ranking thread.
    /// The store's warnings are emitted to `context`.
    ///
    /// # Errors
    ///
    /// If the store or the candidates cannot be read, if the thread cannot be started, or if the
    /// task is cancelled.
    pub fn open(project: impl ReviewProject, context: &TaskContext) -> Result<Self, Error> {
        let input_versions = InputVersions::read(&project);
        let mut store = CachedStore::new(project.termbase().clone());
        let (terms, warnings) = store.run_transaction(|store| {
            (
                Vec::from_iter(store.terms().cloned()),
                store.warnings().to_vec(),
            )
        })?;
        report_store_warnings(&warnings, context);
        let candidate_index = CandidateIndex::read(project.termbase())?;
        context.check_cancelled()?;
        let ranking_worker = RankingWorker::spawn(candidate_index, input_versions, &terms)
            .map_err(|source| Error::SpawnThread { source })?;
        Ok(Self {
            project: Arc::new(project),
            input_versions,
            store,
            ranking_worker,
            snapshot: None,
        })
    }

    /// Returns the termbase under review.
    pub fn termbase(&self) -> &Termbase {
        self.project.termbase()
    }

    /// Lists the terms that match `filter`.
    ///
    /// # Errors
    ///
    /// If the configuration or the store cannot be loaded.
    pub fn list_terms(&mut self, filter: &QueueFilter) -> Result<QueueListing, Error> {
        self.reload_changed_inputs()?;
        self.run_transaction(|_| (), |view, ()| view.list_terms(filter))
    }

    /// Returns the details of `term`, which need not be a candidate or a stored term.
    ///
    /// # Errors
    ///
    /// If the configuration or the store cannot be loaded.
    pub fn get_term_details(&mut self, term: &str) -> Result<TermDetails, Error> {
        self.reload_changed_inputs()?;
        self.run_transaction(|_| (), |view, ()| view.get_term_details(term))
    }

    /// Casts `decisions` as votes of `reviewer`, in one transaction. The call is idempotent.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidVote`] if `reviewer` or any decision is invalid. Other errors if the
    /// configuration cannot be loaded or the store cannot be changed.
    pub fn cast_votes(
        &mut self,
        reviewer: &str,
        decisions: &[TermDecision],
    ) -> Result<VoteReport, Error> {
        self.reload_changed_inputs()?;
        let votes =
            voting::validate_decisions(reviewer, decisions, self.termbase().entity_types())?;
        self.run_transaction(|store| voting::cast_votes(store, &votes), VoteReport::new)
    }

    /// Withdraws each of `votes` that is still its reviewer's last vote on the term.
    ///
    /// # Errors
    ///
    /// If the configuration cannot be loaded or the store cannot be changed.
    pub fn withdraw_votes(&mut self, votes: &[ActiveVote]) -> Result<VoteReport, Error> {
        self.reload_changed_inputs()?;
        self.run_transaction(
            |store| voting::withdraw_votes(store, votes),
            VoteReport::new,
        )
    }

    /// Reloads a changed configuration. Changed candidates are reloaded by the next ranking job.
    fn reload_changed_inputs(&mut self) -> Result<(), Error> {
        let input_versions = InputVersions::read(&*self.project);
        if input_versions.config != self.input_versions.config {
            self.project = self.project.reopen().map_err(Error::ReopenProject)?;
            self.store = CachedStore::new(self.termbase().clone());
        }
        if input_versions != self.input_versions {
            self.input_versions = input_versions;
            self.snapshot = None;
        }
        Ok(())
    }

    /// Calls `update_store` and then `build_result` under one lock, and submits a ranking job if
    /// anything has changed. The result is returned only if the update is on disk.
    fn run_transaction<Effects, Output>(
        &mut self,
        update_store: impl FnOnce(&mut TermStore) -> Effects,
        build_result: impl FnOnce(&QueueView, Effects) -> Output,
    ) -> Result<Output, Error> {
        let cached_snapshot = self.snapshot.take();
        let (output, snapshot) = self.store.run_transaction(|store| {
            let effects = update_store(store);
            let ranking_result = self.ranking_worker.get_latest_result();
            let candidate_index = &ranking_result.candidate_index;
            let cached_snapshot =
                cached_snapshot.filter(|snapshot| snapshot.revision == store.revision());
            let needs_ranking = cached_snapshot.is_none();
            let snapshot = cached_snapshot
                .filter(|snapshot| Arc::ptr_eq(&snapshot.candidate_index, candidate_index))
                .unwrap_or_else(|| StoreSnapshot::new(store, Arc::clone(candidate_index)));
            if needs_ranking {
                let (project, terms) = (Arc::clone(&self.project), Arc::clone(&snapshot.terms));
                self.ranking_worker
                    .submit_job(project, self.input_versions, terms);
            }
            let view = QueueView {
                entity_types: self.project.termbase().entity_types(),
                store,
                snapshot: &snapshot,
                ranking_result: &ranking_result,
                is_ranking: self.ranking_worker.is_stale(&ranking_result),
            };
            (build_result(&view, effects), snapshot)
        })?;
        self.snapshot = Some(snapshot);
        Ok(output)
    }
}
