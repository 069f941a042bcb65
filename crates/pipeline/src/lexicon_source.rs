//! A lexicon given as either a directory or a compiled file.

use std::path::{Path, PathBuf};

use lexsmith_lexicon::{EntityTypes, Lexicon, Term};
use lexsmith_task::TaskContext;

use crate::error::Result;
use crate::project::Project;

/// A lexicon directory or a compiled lexicon. Each stage that accepts both is a method.
#[derive(Clone, Debug)]
pub enum LexiconSource {
    /// A lexicon directory.
    Project(Box<Project>),
    /// The path of a compiled lexicon.
    Compiled(PathBuf),
}

impl From<Project> for LexiconSource {
    fn from(project: Project) -> Self {
        Self::Project(Box::new(project))
    }
}

impl LexiconSource {
    /// Opens a lexicon directory, or takes any other `path` for a compiled file.
    ///
    /// # Errors
    ///
    /// If `path` is a directory that [`Project::open`] rejects.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(if path.is_dir() {
            Project::open(path)?.into()
        } else {
            Self::Compiled(path.to_owned())
        })
    }

    /// Returns the path, as it was given.
    pub fn path(&self) -> &Path {
        match self {
            Self::Project(project) => project.directory(),
            Self::Compiled(path) => path,
        }
    }

    /// Returns the project, if this is a lexicon directory.
    pub fn as_project(&self) -> Option<&Project> {
        match self {
            Self::Project(project) => Some(project),
            Self::Compiled(_) => None,
        }
    }

    /// Loads the terms that are in use, and the vectors.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is invalid.
    pub fn load(&self, context: &TaskContext) -> Result<Lexicon> {
        match self {
            Self::Project(project) => project.load_lexicon(context),
            Self::Compiled(path) => Ok(Lexicon::open(path)?),
        }
    }

    /// Loads the lexicon for matching only, which skips reading a directory's vectors.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is invalid.
    pub fn load_for_matching(&self, context: &TaskContext) -> Result<Lexicon> {
        match self {
            Self::Project(_) => Ok(Lexicon::compile(&self.read_terms()?, None, context)?),
            Self::Compiled(_) => self.load(context),
        }
    }

    /// Reads the terms of every status, sorted by key. A compiled file's terms count as accepted.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is invalid.
    pub fn read_terms(&self) -> Result<Vec<Term>> {
        match self {
            Self::Project(project) => Ok(project.termbase().read_terms()?),
            Self::Compiled(path) => Ok(Lexicon::open(path)?.to_terms()),
        }
    }

    /// Returns the types that `lexicon.toml` declares. A compiled file declares none.
    pub(crate) fn get_declared_types(&self) -> EntityTypes {
        self.as_project()
            .map_or_default(|project| project.config().types.clone())
    }
}
