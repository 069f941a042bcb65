//! Tests of how a review session uses its project. `tests/browser` covers the operations.

#![cfg(test)]

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{assert_matches, fs, thread};

use lexsmith_corpus::{Corpus, CorpusOptions};
use lexsmith_lexicon::{EntityType, EntityTypes};
use lexsmith_review::{Error, QueueFilter, QueueListing, ReviewProject, ReviewSession};
use lexsmith_task::{Diagnostic, Message, TaskContext, check_range};
use lexsmith_termbase::Termbase;

const RANKING_TIMEOUT: Duration = Duration::from_secs(60);

/// A project with the corpus `log.txt`, and with one entity type name on each line of `types.txt`.
struct TestProject(Termbase);

impl TestProject {
    fn open(directory: &Path) -> Result<Self, Diagnostic> {
        let config = fs::read_to_string(directory.join("types.txt")).unwrap();
        let names = config
            .lines()
            .map(|name| EntityType::Plain(name.to_owned()));
        let entity_types = EntityTypes::from_iter(names);
        check_range("types", entity_types.len(), 1..=9).map_err(|error| error.to_diagnostic())?;
        Ok(Self(Termbase::new(directory, entity_types)))
    }
}

impl ReviewProject for TestProject {
    fn termbase(&self) -> &Termbase {
        &self.0
    }

    fn config_path(&self) -> Option<PathBuf> {
        Some(self.0.directory().join("types.txt"))
    }

    fn reopen(&self) -> Result<Arc<dyn ReviewProject>, Diagnostic> {
        Ok(Arc::new(Self::open(self.0.directory())?))
    }

    fn open_corpus(&self) -> Option<Corpus> {
        assert_eq!(thread::current().name(), Some("ranking"));
        let paths = [self.0.directory().join("log.txt")];
        Corpus::open(&paths, &CorpusOptions::default(), &TaskContext::default()).ok()
    }
}

fn open_session(directory: &Path) -> ReviewSession {
    fs::write(directory.join("types.txt"), "FLN").unwrap();
    fs::write(directory.join("terms.tsv"), "term\ttype\n天轮\tFLN\n").unwrap();
    fs::write(directory.join("log.txt"), "天轮异响。").unwrap();
    ReviewSession::open(
        TestProject::open(directory).unwrap(),
        &TaskContext::default(),
    )
    .unwrap()
}

fn wait_for_ranking(session: &mut ReviewSession) -> QueueListing {
    let start_time = Instant::now();
    loop {
        let listing = session.list_terms(&QueueFilter::default()).unwrap();
        if !listing.is_ranking {
            return listing;
        }
        assert!(start_time.elapsed() < RANKING_TIMEOUT, "ranking timed out");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn session_reads_corpus_on_ranking_thread() {
    let directory = tempfile::tempdir().unwrap();
    let mut session = open_session(directory.path());
    assert_eq!(
        wait_for_ranking(&mut session).progress.types[0].coverage,
        Some(0.5)
    );
    assert_eq!(
        session.get_term_details("异响").unwrap().contexts[0].text,
        "天轮异响。"
    );
}

#[test]
fn session_fails_until_invalid_config_is_corrected() {
    let directory = tempfile::tempdir().unwrap();
    let mut session = open_session(directory.path());
    fs::write(directory.path().join("types.txt"), "").unwrap();
    for _ in 0..2 {
        assert_matches!(
            session.get_term_details("天轮"),
            Err(Error::ReopenProject(_))
        );
    }
    fs::write(directory.path().join("types.txt"), "FLN\nFPN").unwrap();
    assert_eq!(wait_for_ranking(&mut session).progress.types[1].name, "FPN");
}
