//! The example lexicons and their corpora, embedded so that an installed binary has them.

use std::path::Path;

use lexsmith_corpus::write_atomically;

use crate::error::{Error, Result};
use crate::layout::{CONFIG_FILE_NAME, TERMS_FILE_NAME};
use crate::project::Project;

/// A built-in lexicon with its corpus. The text is model-written and model-labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExampleLexicon {
    /// Mine hoists: maintenance notes, labelled fault logs and their terms.
    Hoist,
    /// CNC machine tools: a casebook, labelled sentences and their terms.
    Cnc,
}

struct ExampleFiles {
    name: &'static str,
    config: &'static str,
    terms: &'static str,
    /// The path of each file below the corpus directory, and its content.
    corpus: &'static [(&'static str, &'static str)],
}

macro_rules! include_example {
    ($name:literal: $($path:literal),*) => {
        ExampleFiles {
            name: $name,
            config: include_str!(concat!("../../../../lexicons/", $name, "/lexicon.toml")),
            terms: include_str!(concat!("../../../../lexicons/", $name, "/terms.tsv")),
            corpus: &[$(($path, include_str!(concat!("../../../../corpora/", $name, "/", $path)))),*],
        }
    };
}

static HOIST_FILES: ExampleFiles = include_example!("hoist":
    "README.md", "logs.jsonl", "notes/brakes.md", "notes/conveyances.txt", "notes/drive.md",
    "notes/hydraulic-station.md", "notes/main-shaft.md", "notes/protections.md",
    "notes/reducer.txt", "notes/ropes.md");
static CNC_FILES: ExampleFiles =
    include_example!("cnc": "README.md", "casebook.txt", "labelled.jsonl", "reports.txt");

impl ExampleLexicon {
    /// Returns the name of the example, such as `hoist`.
    pub fn name(self) -> &'static str {
        self.files().name
    }

    /// Returns the content of the example's `terms.tsv`.
    pub(super) fn terms(self) -> &'static str {
        self.files().terms
    }

    fn files(self) -> &'static ExampleFiles {
        match self {
            Self::Hoist => &HOIST_FILES,
            Self::Cnc => &CNC_FILES,
        }
    }
}

impl Project {
    /// Writes `example` to `directory`, with its documents in `corpus/`.
    ///
    /// # Errors
    ///
    /// If `directory` exists and is not empty, or writing fails.
    pub fn create_example(directory: impl AsRef<Path>, example: ExampleLexicon) -> Result<Self> {
        let directory = directory.as_ref();
        let is_empty = directory
            .read_dir()
            .map_or(!directory.exists(), |mut entries| entries.next().is_none());
        is_empty.ok_or_else(|| Error::DirectoryNotEmpty {
            path: directory.to_owned(),
        })?;

        let files = example.files();
        let config = files
            .config
            .replace(&format!("../../corpora/{}/", files.name), "corpus/");
        let corpus = files
            .corpus
            .iter()
            .map(|(path, content)| (Path::new("corpus").join(path), *content));
        for (path, content) in corpus.chain([
            (TERMS_FILE_NAME.into(), files.terms),
            (CONFIG_FILE_NAME.into(), &*config),
        ]) {
            write_atomically(&directory.join(path), |writer| {
                writer.write_all(content.as_bytes())
            })?;
        }
        let project = Self::open(directory)?;
        // Journalling the terms lets the store detect later deletions from terms.tsv.
        project.termbase().lock()?.commit()?;
        Ok(project)
    }
}
