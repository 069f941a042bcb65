//! The `compile` stage: writes the terms and vectors to `build/lexicon.lex`.

use std::path::{Path, PathBuf};

use lexsmith_lexicon::{Lexicon, Vectors};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::{is_han, to_key};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::project::{Project, resolve_vectors_path};
use crate::report::{Report, start_stage};

/// The options of [`Project::compile`].
#[derive(Clone, Debug, Default)]
pub struct CompileOptions {
    /// Pretrained vectors that replace the project's until the next [`Project::embed`].
    pub vectors_path: Option<PathBuf>,
}

/// The result of [`Project::compile`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CompileSummary {
    /// The number of terms.
    #[serde(rename = "terms")]
    pub term_count: usize,
    /// The number of other words, which are included for their vectors.
    #[serde(rename = "plain_words")]
    pub plain_word_count: usize,
    /// The vector dimension, or 0 if there are no vectors.
    pub dimension: usize,
}

#[derive(Message)]
#[message(prefix = "pipeline-compile")]
enum CompileMessage<'a> {
    VectorsImported {
        path: &'a Path,
        dimension: usize,
        covered_count: usize,
        term_count: usize,
    },
    Finished {
        path: &'a Path,
        term_count: usize,
        plain_word_count: usize,
    },
    FinishedWithoutVectors {
        path: &'a Path,
        term_count: usize,
    },
}

impl Project {
    /// Compiles the terms that are in use, and the vectors, into `build/lexicon.lex`.
    ///
    /// # Errors
    ///
    /// If an input is invalid, or the output cannot be written.
    pub fn compile(
        &self,
        options: &CompileOptions,
        context: &TaskContext,
    ) -> Result<Report<CompileSummary>> {
        let context = &start_stage(context)?;
        let lexicon = match &options.vectors_path {
            Some(path) => self.import_vectors(path, context)?,
            None => self.load_lexicon(context)?,
        };
        let path = &self.compiled_path();
        lexicon.save(path)?;

        let (term_count, dimension) = (lexicon.term_count(), lexicon.dimension());
        let plain_word_count = lexicon.len() - term_count;
        context.info(match dimension {
            0 => CompileMessage::FinishedWithoutVectors { path, term_count },
            _ => CompileMessage::Finished {
                path,
                term_count,
                plain_word_count,
            },
        });
        Ok(Report::new(
            CompileSummary {
                term_count,
                plain_word_count,
                dimension,
            },
            context,
        ))
    }

    /// Saves the vectors at `path` as the project's, and compiles the terms with them.
    fn import_vectors(&self, path: &Path, context: &TaskContext) -> Result<Lexicon> {
        let terms = self.termbase().read_terms()?;
        let mut vectors = Vectors::read(&resolve_vectors_path(path)?, context)?;
        let used_terms = terms.iter().filter(|term| term.status.is_used());
        let keys: Vec<_> = used_terms.map(|term| to_key(&term.term)).collect();
        let covered_count = keys
            .iter()
            .filter(|key| vectors.get_trained_vector(key).is_some())
            .count();
        if covered_count == 0
            && !vectors
                .iter_trained()
                .any(|(word, ..)| word.contains(is_han))
        {
            return Err(Error::UnrelatedVectors {
                path: path.to_owned(),
            });
        }
        context.info(CompileMessage::VectorsImported {
            path,
            dimension: vectors.dimension(),
            covered_count,
            term_count: keys.len(),
        });
        vectors.set_import_source(&path.file_name().unwrap_or_default().to_string_lossy());
        // Compile first, so that cancellation or an error leaves the previous vectors in use.
        let lexicon = Lexicon::compile(&terms, Some(&vectors), context)?;
        vectors.save(&self.vectors_path())?;
        Ok(lexicon)
    }
}
