//! The background thread that reloads inputs, reranks the candidates and measures coverage.
//!
//! Operations use the latest finished [`RankingResult`] and never wait for the next. They read each
//! term's status from the store, so a stale result affects only the order and the statistics.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{io, mem, thread};

use lexsmith_lexicon::Term;
use lexsmith_mine::CandidateRanking;
use rustc_hash::FxHashMap;

use super::candidate_index::CandidateIndex;
use super::corpus_sample::CorpusSample;
use super::project::{InputVersions, ReviewProject};

/// The output of one [`RankingJob`], with the inputs from which it was computed.
pub(super) struct RankingResult {
    job_number: u64,
    pub candidate_index: Arc<CandidateIndex>,
    pub corpus_sample: Arc<CorpusSample>,
    pub ranking: CandidateRanking,
    /// The indices of all candidates, best first. Decided candidates are included, at the end,
    /// because their votes can be withdrawn.
    pub order: Vec<usize>,
    /// The suggested type of each candidate, precomputed for filtering.
    pub suggested_types: Vec<Option<String>>,
    pub coverage_by_type: Option<FxHashMap<String, f64>>,
}

impl RankingResult {
    fn compute(
        job_number: u64,
        candidate_index: Arc<CandidateIndex>,
        corpus_sample: Arc<CorpusSample>,
        terms: &[Term],
    ) -> Self {
        let ranking = candidate_index.reranker.rank_candidates(terms);
        let mut order = ranking.candidate_indices().to_vec();
        let mut is_ranked = vec![false; candidate_index.keys.len()];
        for &index in &order {
            is_ranked[index] = true;
        }
        order.extend((0..is_ranked.len()).filter(|&index| !is_ranked[index]));
        let suggest_type = |key: &String| ranking.suggest_type(key).map(str::to_owned);
        Self {
            job_number,
            order,
            suggested_types: candidate_index.keys.iter().map(suggest_type).collect(),
            coverage_by_type: corpus_sample.measure_coverage(terms),
            ranking,
            candidate_index,
            corpus_sample,
        }
    }
}

struct RankingJob {
    number: u64,
    project: Arc<dyn ReviewProject>,
    input_versions: InputVersions,
    terms: Arc<[Term]>,
}

/// The latest result, shared between the ranking thread and the session.
struct ResultSlot(Mutex<Arc<RankingResult>>);

impl ResultSlot {
    fn load(&self) -> Arc<RankingResult> {
        Arc::clone(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn store(&self, result: RankingResult) {
        let mut guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let previous_result = mem::replace(&mut *guard, Arc::new(result));
        // Freeing a large result is slow, so the lock is released first.
        drop(guard);
        drop(previous_result);
    }
}

/// The handle of the ranking thread, which exits after the handle is dropped.
pub(super) struct RankingWorker {
    job_sender: mpsc::Sender<RankingJob>,
    last_job_number: u64,
    result_slot: Arc<ResultSlot>,
}

impl RankingWorker {
    /// Computes an initial ranking and starts the thread. The corpus is not read until the first
    /// job. `input_versions` must have been read before `candidate_index`.
    pub fn spawn(
        candidate_index: CandidateIndex,
        input_versions: InputVersions,
        terms: &[Term],
    ) -> io::Result<Self> {
        let result = RankingResult::compute(0, Arc::new(candidate_index), Arc::default(), terms);
        let result_slot = Arc::new(ResultSlot(Mutex::new(Arc::new(result))));
        let (job_sender, job_receiver) = mpsc::channel();
        thread::Builder::new().name("ranking".to_owned()).spawn({
            let result_slot = Arc::clone(&result_slot);
            move || process_jobs(&job_receiver, &result_slot, input_versions)
        })?;
        Ok(Self {
            job_sender,
            last_job_number: 0,
            result_slot,
        })
    }

    pub fn submit_job(
        &mut self,
        project: Arc<dyn ReviewProject>,
        input_versions: InputVersions,
        terms: Arc<[Term]>,
    ) {
        let number = self.last_job_number + 1;
        let job = RankingJob {
            number,
            project,
            input_versions,
            terms,
        };
        // If the thread has panicked, the review continues with the last result.
        if self.job_sender.send(job).is_ok() {
            self.last_job_number = number;
        }
    }

    pub fn get_latest_result(&self) -> Arc<RankingResult> {
        self.result_slot.load()
    }

    /// Returns whether a job was submitted after the one that produced `result`.
    pub fn is_stale(&self, result: &RankingResult) -> bool {
        result.job_number < self.last_job_number
    }
}

fn process_jobs(
    job_receiver: &mpsc::Receiver<RankingJob>,
    result_slot: &ResultSlot,
    mut loaded_versions: InputVersions,
) {
    let mut candidate_index = Arc::clone(&result_slot.load().candidate_index);
    let mut corpus_sample: Option<Arc<CorpusSample>> = None;
    for oldest_job in job_receiver {
        // A job supersedes all earlier ones.
        let job = job_receiver.try_iter().last().unwrap_or(oldest_job);
        if job.input_versions != loaded_versions {
            // If the new candidates are unreadable, the review continues with the old ones.
            if job.input_versions.candidates != loaded_versions.candidates
                && let Ok(new_index) = CandidateIndex::read(job.project.termbase())
            {
                candidate_index = Arc::new(new_index);
            }
            corpus_sample = None;
            loaded_versions = job.input_versions;
        }
        let corpus_sample = corpus_sample.get_or_insert_with(|| {
            let corpus = job.project.open_corpus();
            Arc::new(corpus.as_ref().map_or_default(CorpusSample::read))
        });
        result_slot.store(RankingResult::compute(
            job.number,
            Arc::clone(&candidate_index),
            Arc::clone(corpus_sample),
            &job.terms,
        ));
    }
}
