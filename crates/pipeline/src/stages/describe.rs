//! The `info` stage: counts a lexicon's terms, and measures its coverage of a corpus.

use std::path::PathBuf;

use lexsmith_corpus::{Corpus, Encoding};
use lexsmith_lexicon::{CorpusCoverage, LexiconSummary};
use lexsmith_task::{Message, TaskContext};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::generated_files::open_corpus;
use crate::lexicon_source::LexiconSource;
use crate::report::{Report, start_stage};

/// The options of [`LexiconSource::describe`].
#[derive(Clone, Debug, Default)]
pub struct DescribeOptions {
    /// The documents to measure coverage on; if empty, the corpus of a lexicon directory.
    pub corpus: Vec<PathBuf>,
    /// The encoding of `corpus`, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The table columns to read, if not the default ones.
    pub columns: Vec<String>,
}

/// The result of [`LexiconSource::describe`].
#[derive(Debug, Serialize)]
pub struct LexiconDescription {
    /// The counts of terms and vectors.
    #[serde(flatten)]
    pub summary: LexiconSummary,
    /// The coverage, if there is a corpus.
    pub coverage: Option<CorpusCoverage>,
}

#[derive(Message)]
#[message(code = "pipeline-info-corpus-unavailable")]
struct CorpusUnavailableWarning {
    reason: Error,
}

impl LexiconSource {
    /// Counts the terms and vectors, and measures how much of a corpus the terms cover.
    ///
    /// # Errors
    ///
    /// If the lexicon or `options.corpus` cannot be read.
    pub fn describe(
        &self,
        options: &DescribeOptions,
        context: &TaskContext,
    ) -> Result<Report<LexiconDescription>> {
        let context = &start_stage(context)?;
        let lexicon = self.load(context)?;
        let summary = LexiconSummary::new(&self.read_terms()?, &lexicon)?;
        let corpus = self.open_coverage_corpus(options, context)?;
        let coverage = corpus
            .map(|corpus| CorpusCoverage::measure(&lexicon, &corpus, context))
            .transpose()?;
        Ok(Report::new(
            LexiconDescription { summary, coverage },
            context,
        ))
    }

    fn open_coverage_corpus(
        &self,
        options: &DescribeOptions,
        context: &TaskContext,
    ) -> Result<Option<Corpus>> {
        if !options.corpus.is_empty() {
            return open_corpus(&options.corpus, options.encoding, &options.columns, context)
                .map(Some);
        }
        let Some(project) = self.as_project().filter(|project| project.has_corpus()) else {
            return Ok(None);
        };
        match project
            .clone()
            .with_columns(&options.columns)
            .open_corpus(context)
        {
            // A lexicon directory is often copied without its documents; its counts are still useful.
            Err(reason) if !reason.is_cancelled() => {
                context.warn(CorpusUnavailableWarning { reason });
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
