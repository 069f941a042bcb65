//! The `embed` stage: trains `build/vectors.fifu`, and evaluates or plots it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use lexsmith_corpus::{Corpus, IoResultExt, write_atomically};
use lexsmith_embed::{
    EmbedConfig, EmbeddingDiagnostics, EmbeddingSummary, RankCorrelation, SimilarityDataset,
    TokenizedCorpus, render_term_map,
};
use lexsmith_lexicon::{Lexicon, Term, Vectors};
use lexsmith_task::TaskContext;
use lexsmith_text::to_key;
use serde::Serialize;

use super::embed_messages::{EmbedMessage, report_diagnostics, report_training};
use crate::build_cache::{CachedStage, InputFingerprint};
use crate::error::Result;
use crate::overwrite_check::check_page_path;
use crate::project::{Project, resolve_vectors_path};
use crate::report::{Report, start_stage};

/// The options of [`Project::embed`]. The default trains as `lexicon.toml` specifies.
#[derive(Clone, Debug, Default)]
pub struct EmbedOptions {
    /// Overrides the `[embed]` table. Its `from` may be a lexicon directory.
    pub config: Option<EmbedConfig>,
    /// Whether to use the existing vectors instead of training.
    pub skip_training: bool,
    /// Tables of two words and a similarity score, to evaluate the vectors against.
    pub similarity_paths: Vec<PathBuf>,
    /// The HTML file to plot the terms in.
    pub map_path: Option<PathBuf>,
}

/// The result of [`Project::embed`].
#[derive(Debug, Serialize)]
pub struct EmbeddingResult {
    /// The training statistics, unless training was skipped.
    pub training: Option<VectorTraining>,
    /// The quality measures of the vectors.
    #[serde(flatten)]
    pub diagnostics: EmbeddingDiagnostics,
    /// One evaluation for each of `similarity_paths`.
    pub evaluations: Vec<SimilarityEvaluation>,
}

/// The statistics of training vectors.
#[derive(Debug, Serialize)]
pub struct VectorTraining {
    /// The sizes of the corpus and the vocabulary.
    #[serde(flatten)]
    pub summary: EmbeddingSummary,
    /// The duration, excluding segmentation.
    pub seconds: f64,
}

/// The agreement of the vectors with one similarity dataset.
#[derive(Debug, Serialize)]
pub struct SimilarityEvaluation {
    /// The path of the dataset.
    pub file: String,
    /// Spearman's rho, and the number of pairs.
    #[serde(flatten)]
    pub correlation: RankCorrelation,
}

impl Project {
    /// Trains word vectors on the corpus, and reports their quality.
    ///
    /// # Errors
    ///
    /// If an option is out of range, an input cannot be read, or the corpus is too small.
    pub fn embed(
        &self,
        options: &EmbedOptions,
        context: &TaskContext,
    ) -> Result<Report<EmbeddingResult>> {
        let context = &start_stage(context)?;
        let config = options.config.as_ref().unwrap_or(&self.config().embed);
        config.validate()?;
        // Check these paths first, so that an error in one does not wait for training.
        options
            .map_path
            .as_deref()
            .map_or(Ok(()), check_page_path)?;
        let datasets = options
            .similarity_paths
            .iter()
            .map(|path| read_similarity_dataset(path, context));
        let datasets = datasets.collect::<Result<Vec<_>>>()?;

        let terms = self.termbase().read_terms()?;
        let (vectors, mut result) = if options.skip_training {
            self.inspect_vectors(&terms, context)?
        } else {
            self.train_and_record_vectors(&terms, config, context)?
        };
        if let Some(path) = &options.map_path {
            self.write_term_map(path, &terms, &vectors, context)?;
        }
        for (path, dataset) in options.similarity_paths.iter().zip(datasets) {
            let correlation = dataset.evaluate_vectors(&vectors);
            result.evaluations.push(SimilarityEvaluation {
                file: path.display().to_string(),
                correlation,
            });
        }
        Ok(Report::new(result, context))
    }

    /// Returns the build cache entry for training with `config`.
    pub(super) fn create_embed_stage(
        &self,
        corpus_fingerprint: InputFingerprint,
        terms: &[Term],
        config: &EmbedConfig,
        context: &TaskContext,
    ) -> Result<CachedStage> {
        let spellings: Vec<_> = iter_used_spellings(terms).collect();
        // Hashing the stage's own previous output would make it stale after every run.
        let external_base = config
            .from
            .as_deref()
            .filter(|from| !self.is_own_build(from));
        let external_base = external_base.map(resolve_vectors_path).transpose()?;
        let hyperparameters = EmbedConfig {
            from: None,
            ..config.clone()
        };
        let inputs =
            corpus_fingerprint.with_value(&(hyperparameters, config.from.is_some(), spellings));
        Ok(CachedStage {
            name: "embed",
            inputs: inputs.with_files(external_base, context)?,
            output_path: self.vectors_path(),
        })
    }

    /// Trains vectors and replaces `build/vectors.fifu`.
    pub(super) fn train_vectors(
        &self,
        corpus: &Corpus,
        terms: &[Term],
        config: &EmbedConfig,
        context: &TaskContext,
    ) -> Result<(Vectors, EmbeddingResult)> {
        let path = self.vectors_path();
        let mut config = config.clone();
        let is_first_run =
            |from: &mut PathBuf| from.is_dir() && self.is_own_build(from) && !path.exists();
        if config.from.take_if(is_first_run).is_some() {
            context.info(EmbedMessage::NewSpace);
        }
        config.from = config
            .from
            .as_deref()
            .map(resolve_vectors_path)
            .transpose()?;

        let tokens = TokenizedCorpus::from_corpus(corpus, &Lexicon::build(terms, None)?, context)?;
        if let Some(path) = &config.from {
            context.info(EmbedMessage::ReadingBase { path });
        }
        let start_time = Instant::now();
        let (vectors, summary) = tokens.train_vectors(&config, context)?;
        let seconds = start_time.elapsed().as_secs_f64();
        if ![vectors.dimension(), EmbedConfig::default().dimension].contains(&config.dimension) {
            context.warn(EmbedMessage::DimensionIgnored {
                dimension: vectors.dimension(),
            });
        }

        // The previous file may be missing or corrupt; replacing it is the remedy for both.
        let is_shared_word = |word: &str| vectors.get_vector(&to_key(word)).is_some();
        let previous_vectors = Vectors::read_filtered(&path, &is_shared_word, context).ok();
        context.check_cancelled()?;
        vectors.save(&path)?;
        let diagnostics = EmbeddingDiagnostics::new(&vectors, terms, previous_vectors.as_ref());
        report_training(&summary, context);
        report_diagnostics(&diagnostics, &path, context);
        let training = Some(VectorTraining { summary, seconds });
        Ok((
            vectors,
            EmbeddingResult {
                training,
                diagnostics,
                evaluations: Vec::new(),
            },
        ))
    }

    /// Trains vectors and records them in the build cache, so that `run` does not repeat the work.
    fn train_and_record_vectors(
        &self,
        terms: &[Term],
        config: &EmbedConfig,
        context: &TaskContext,
    ) -> Result<(Vectors, EmbeddingResult)> {
        let corpus = self.open_corpus(context)?;
        let corpus_fingerprint = InputFingerprint::from_corpus(&corpus, self.config(), context)?;
        let stage = self.create_embed_stage(corpus_fingerprint, terms, config, context)?;
        let trained = self.train_vectors(&corpus, terms, config, context)?;
        stage.record_build()?;
        if *config != self.config().embed {
            context.info(EmbedMessage::OptionsNotSaved {
                config_path: &self.config_path(),
            });
        }
        Ok(trained)
    }

    fn inspect_vectors(
        &self,
        terms: &[Term],
        context: &TaskContext,
    ) -> Result<(Vectors, EmbeddingResult)> {
        let path = self.locate_vectors()?;
        let vectors = Vectors::read(&path, context)?.with_composed(iter_used_spellings(terms));
        let diagnostics = EmbeddingDiagnostics::new(&vectors, terms, None);
        report_diagnostics(&diagnostics, &path, context);
        Ok((
            vectors,
            EmbeddingResult {
                training: None,
                diagnostics,
                evaluations: Vec::new(),
            },
        ))
    }

    fn write_term_map(
        &self,
        path: &Path,
        terms: &[Term],
        vectors: &Vectors,
        context: &TaskContext,
    ) -> Result<()> {
        let directory = self
            .directory()
            .canonicalize()
            .map_read_error(self.directory())?;
        let title = directory.file_name().unwrap_or_default().to_string_lossy();
        let page = render_term_map(&title, terms, &self.config().types, vectors, context)?;
        write_atomically(path, |writer| writer.write_all(page.as_bytes()))?;
        context.info(EmbedMessage::MapWritten { path });
        Ok(())
    }

    /// Returns whether `path` is this directory, or a file in its `build/`.
    fn is_own_build(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| {
            self.directory()
                .canonicalize()
                .is_ok_and(|directory| path == directory)
                || self
                    .build_path()
                    .canonicalize()
                    .is_ok_and(|build| path.starts_with(build))
        })
    }
}

fn iter_used_spellings(terms: &[Term]) -> impl Iterator<Item = &str> {
    terms
        .iter()
        .filter(|term| term.status.is_used())
        .map(|term| term.term.as_str())
}

fn read_similarity_dataset(path: &Path, context: &TaskContext) -> Result<SimilarityDataset> {
    let dataset = SimilarityDataset::read(path)?;
    context.info(EmbedMessage::HeaderRows {
        path,
        rows: dataset.header_rows(),
    });
    Ok(dataset)
}
