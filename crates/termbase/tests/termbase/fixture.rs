//! A termbase in a temporary directory, and builders of test values.

use std::fs;
use std::path::PathBuf;

use lexsmith_lexicon::{EntityType, EntityTypes, Status, Term};
use lexsmith_task::TaskContext;
use lexsmith_termbase::{
    CachedStore, Error, StoreWarning, TermStore, Termbase, Vote, VoteResult, WordList,
    WordListOptions,
};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const TERMS_HEADER: &str = "term\tstatus\ttype\tcanonical\tsource\tnote\n";

/// A termbase whose operations each lock and commit, like separate commands.
pub struct TermbaseFixture {
    directory: TempDir,
    pub termbase: Termbase,
}

impl TermbaseFixture {
    /// Creates a directory whose only file is a `terms.tsv` with `contents`.
    pub fn with_contents(contents: &str) -> Self {
        let fixture = Self::with_empty_directory();
        fixture.write_terms_file(contents);
        fixture
    }

    pub fn with_empty_directory() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let termbase = Termbase::new(directory.path(), EntityTypes::default());
        Self {
            directory,
            termbase,
        }
    }

    pub fn with_rows(rows: &str) -> Self {
        Self::with_contents(&format!("{TERMS_HEADER}{rows}"))
    }

    /// Creates a termbase in which revision 1 accepts `spellings`.
    pub fn with_terms(spellings: &[&str]) -> Self {
        let fixture = Self::with_rows("");
        fixture.add_terms(spellings);
        fixture
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn read_terms_file(&self) -> String {
        fs::read_to_string(self.termbase.terms_path()).unwrap()
    }

    pub fn write_terms_file(&self, contents: impl AsRef<[u8]>) {
        fs::write(self.termbase.terms_path(), contents).unwrap();
    }

    /// Replaces `from`, which must occur in `terms.tsv`, with `to`.
    pub fn edit_terms_file(&self, from: &str, to: &str) {
        let contents = self.read_terms_file();
        assert!(contents.contains(from));
        self.write_terms_file(contents.replace(from, to));
    }

    pub fn read_journal(&self) -> String {
        fs::read_to_string(self.termbase.journal_path()).unwrap()
    }

    pub fn write_journal(&self, contents: impl AsRef<[u8]>) {
        fs::write(self.termbase.journal_path(), contents).unwrap();
    }

    pub fn run_transaction<T>(&self, transaction: impl FnOnce(&mut TermStore) -> T) -> T {
        let mut store = self.termbase.lock().unwrap();
        let result = transaction(&mut store);
        store.commit().unwrap();
        result
    }

    pub fn add_terms(&self, spellings: &[&str]) -> Vec<VoteResult> {
        let terms = spellings.iter().map(|text| create_accepted_term(text, ""));
        self.run_transaction(|store| terms.map(|term| store.add_term(&term)).collect())
    }

    /// Simulates a crash after the journal commits `spellings` and before `terms.tsv` is replaced.
    pub fn add_terms_and_crash(&self, spellings: &[&str]) {
        let previous_contents = self.read_terms_file();
        self.add_terms(spellings);
        self.write_terms_file(previous_contents);
        self.write_journal(strip_last_line(&self.read_journal()));
    }

    /// Commits the manual edits, and returns the revision that a review sheet would now have.
    pub fn commit_edits(&self) -> u64 {
        self.run_transaction(|store| store.revision())
    }

    /// Casts a vote on the term 罐耳. An empty `entity_type` means none.
    pub fn cast_vote(
        &self,
        reviewer: &str,
        seen_revision: u64,
        status: Status,
        entity_type: &str,
    ) -> VoteResult {
        let term = create_term("罐耳", status, entity_type, "");
        self.run_transaction(|store| store.cast_vote(&create_vote(reviewer, seen_revision, term)))
    }

    pub fn summarize_terms(&self) -> String {
        format_terms(&self.termbase.read_terms().unwrap())
    }

    pub fn read_warnings(&self) -> Vec<StoreWarning> {
        self.termbase.read_terms_with_warnings().unwrap().1
    }
}

/// A [`CachedStore`] whose votes have seen the current revision, like those of the review page.
pub struct CachedStoreFixture {
    pub files: TermbaseFixture,
    pub store: CachedStore,
}

impl CachedStoreFixture {
    pub fn new() -> Self {
        let files = TermbaseFixture::with_empty_directory();
        files.termbase.initialize().unwrap();
        let store = CachedStore::new(files.termbase.clone());
        Self { files, store }
    }

    pub fn run_transaction<T>(&mut self, transaction: impl FnOnce(&mut TermStore) -> T) -> T {
        self.store.run_transaction(transaction).unwrap()
    }

    pub fn correct_term(&mut self, reviewer: &str, original: &str, term: Term) -> VoteResult {
        self.run_transaction(|store| {
            store.correct_term(original, &create_vote(reviewer, store.revision(), term))
        })
    }

    pub fn cast_vote(&mut self, reviewer: &str, term: Term) -> VoteResult {
        self.correct_term(reviewer, &term.term.clone(), term)
    }

    pub fn withdraw_vote(&mut self, reviewer: &str, spelling: &str) -> bool {
        self.run_transaction(|store| store.withdraw_vote(reviewer, spelling))
    }

    /// Formats the cached terms, and asserts that a new process would read the same terms.
    pub fn summarize_terms(&mut self) -> String {
        let terms: Vec<_> = self.run_transaction(|store| store.terms().cloned().collect());
        assert_eq!(self.files.termbase.read_terms().unwrap(), terms);
        format_terms(&terms)
    }
}

/// Creates a term. An empty `entity_type` or `canonical` means none.
pub fn create_term(spelling: &str, status: Status, entity_type: &str, canonical: &str) -> Term {
    let to_option = |cell: &str| (!cell.is_empty()).then(|| cell.to_owned());
    Term {
        entity_type: to_option(entity_type),
        canonical: to_option(canonical),
        ..Term::new(spelling, status)
    }
}

pub fn create_accepted_term(spelling: &str, entity_type: &str) -> Term {
    create_term(spelling, Status::Accepted, entity_type, "")
}

pub fn create_vote(reviewer: &str, seen_revision: u64, term: Term) -> Vote {
    Vote {
        reviewer: reviewer.to_owned(),
        seen_revision,
        term,
    }
}

/// Returns the types `FPN` and `FLN`, the second with the display name 故障部位.
pub fn create_entity_types() -> EntityTypes {
    EntityTypes::from(vec![
        EntityType::Plain("FPN".into()),
        EntityType::Displayed {
            name: "FLN".into(),
            display: "故障部位".into(),
        },
    ])
}

pub fn create_proptest_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Formats each term with its stored assessment.
pub fn format_terms(terms: &[Term]) -> String {
    let format_term = |term: &Term| format!("{} {}", term.term, term.format_stored_assessment());
    Vec::from_iter(terms.iter().map(format_term)).join(", ")
}

pub fn strip_last_line(text: &str) -> &str {
    &text[..=text.trim_end().rfind('\n').unwrap()]
}

/// Writes `contents` to a temporary file called `name`, and reads it with format detection.
pub fn read_word_list(
    name: &str,
    contents: &str,
    entity_types: &EntityTypes,
    context: &TaskContext,
) -> Result<WordList, Error> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(name);
    fs::write(&path, contents).unwrap();
    WordList::read(&path, &WordListOptions::default(), entity_types, context)
}
