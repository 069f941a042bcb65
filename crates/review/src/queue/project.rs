//! The inputs of a review session, and the detection of changes to them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use lexsmith_corpus::Corpus;
use lexsmith_task::Diagnostic;
use lexsmith_termbase::Termbase;

/// A termbase under review, with the configuration file and the corpus that belong to it.
pub trait ReviewProject: Send + Sync + 'static {
    /// Returns the termbase.
    fn termbase(&self) -> &Termbase;

    /// Returns the path of the configuration file, which need not exist. A session checks it for
    /// changes before each operation.
    fn config_path(&self) -> Option<PathBuf>;

    /// Opens the project again, after its configuration file has changed.
    ///
    /// # Errors
    ///
    /// If the configuration is invalid. The session calls this again in its next operation.
    fn reopen(&self) -> Result<Arc<dyn ReviewProject>, Diagnostic>;

    /// Opens the corpus, or returns `None` if there is no readable one. It supplies only additional
    /// contexts and coverage, and is opened on the ranking thread so as not to delay start-up.
    fn open_corpus(&self) -> Option<Corpus>;
}

/// A termbase alone is a project with no configuration file and no corpus.
impl ReviewProject for Termbase {
    fn termbase(&self) -> &Termbase {
        self
    }

    fn config_path(&self) -> Option<PathBuf> {
        None
    }

    fn reopen(&self) -> Result<Arc<dyn ReviewProject>, Diagnostic> {
        Ok(Arc::new(self.clone()))
    }

    fn open_corpus(&self) -> Option<Corpus> {
        None
    }
}

/// The versions of the files whose contents a session caches. A missing file has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct InputVersions {
    pub config: Option<FileVersion>,
    pub candidates: Option<FileVersion>,
}

impl InputVersions {
    pub fn read(project: &dyn ReviewProject) -> Self {
        Self {
            config: project.config_path().as_deref().and_then(FileVersion::read),
            candidates: FileVersion::read(&project.termbase().candidates_path()),
        }
    }
}

/// The metadata that changes when a file is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileVersion {
    byte_count: u64,
    modification_time: SystemTime,
}

impl FileVersion {
    fn read(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            byte_count: metadata.len(),
            modification_time: metadata.modified().ok()?,
        })
    }
}
