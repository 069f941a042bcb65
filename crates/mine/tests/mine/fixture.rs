//! A temporary corpus, and the other inputs of a `Miner`.

use std::fs;

use lexsmith_corpus::{Corpus, CorpusOptions};
use lexsmith_lexicon::{Candidate, Status, Term};
use lexsmith_mine::{ExclusionReason, MineConfig, Miner, MiningResult, StopWords, TermExplanation};
use lexsmith_task::TaskContext;
use tempfile::TempDir;

pub struct MiningFixture {
    directory: TempDir,
    pub config: MineConfig,
    pub terms: Vec<Term>,
}

impl MiningFixture {
    /// Writes `documents` to `0.txt`, `1.txt` and so on.
    pub fn new(documents: &[&str]) -> Self {
        let fixture = Self {
            directory: tempfile::tempdir().unwrap(),
            config: MineConfig::default(),
            terms: Vec::new(),
        };
        for (index, text) in documents.iter().enumerate() {
            fixture.write_file(&format!("{index}.txt"), text);
        }
        fixture
    }

    pub fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) {
        let path = self.directory.path().join(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Calls `operation` with a miner of the current files, and a new context.
    pub fn run_miner<T>(&self, operation: impl FnOnce(Miner<'_>, &TaskContext) -> T) -> T {
        let (paths, context) = ([self.directory.path().into()], TaskContext::default());
        let miner = Miner {
            corpus: &Corpus::open(&paths, &CorpusOptions::default(), &context).unwrap(),
            config: &self.config,
            stop_words: &StopWords::default(),
            terms: &self.terms,
        };
        operation(miner, &context)
    }

    pub fn mine_candidates(&self) -> MiningResult {
        self.run_miner(|miner, context| miner.mine_candidates(context))
            .unwrap()
    }

    pub fn explain_term(&self, term: &str) -> TermExplanation {
        self.run_miner(|miner, context| miner.explain_term(term, context))
            .unwrap()
    }

    pub fn get_exclusion_reason(&self, term: &str) -> ExclusionReason {
        match self.explain_term(term) {
            TermExplanation::Excluded { reason, .. } => reason,
            TermExplanation::Ranked(_) => panic!("{term} is a candidate"),
        }
    }
}

pub fn list_terms(result: &MiningResult) -> Vec<&str> {
    result
        .candidates
        .iter()
        .map(|candidate| candidate.term.as_str())
        .collect()
}

/// Returns the candidate `term`, and panics if `result` does not contain it.
#[track_caller]
pub fn expect_candidate<'a>(result: &'a MiningResult, term: &str) -> &'a Candidate {
    let candidate = result
        .candidates
        .iter()
        .find(|candidate| candidate.term == term);
    candidate.unwrap_or_else(|| panic!("{term} is not in {:?}", list_terms(result)))
}

/// Creates a term with `status` for each of the space-separated `words`.
pub fn create_terms(status: Status, words: &str) -> impl Iterator<Item = Term> {
    words.split(' ').map(move |word| Term::new(word, status))
}
