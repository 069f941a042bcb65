//! The `run` stage: repeats every stage whose inputs have changed.

use std::path::Path;

use lexsmith_lexicon::{Status, Term, Vectors};
use lexsmith_mine::MiningResult;
use lexsmith_tagger::{TrainConfig, get_weights_path, is_model_directory};
use lexsmith_task::{Message, TaskContext};
use lexsmith_termbase::report_store_warnings;
use serde::{Deserialize, Serialize};

use super::compile::{CompileOptions, CompileSummary};
use super::embed::EmbeddingResult;
use super::mine::MiningOptions;
use super::train::{TrainOptions, TrainedModel, train_tagger};
use crate::build_cache::{CachedStage, InputFingerprint, hash_file};
use crate::config::{DatasetPaths, read_toml};
use crate::error::Result;
use crate::project::Project;
use crate::report::{Report, start_stage};

/// The options of [`Project::run`].
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    /// Whether to train the model even if its labels and settings are unchanged.
    pub retrain: bool,
}

/// The result of [`Project::run`]. A stage is `None` if it was up to date or lacks its inputs.
#[derive(Debug, Default, Serialize)]
pub struct RunResult {
    /// The report of mining.
    pub mine: Option<Report<MiningResult>>,
    /// The report of training vectors.
    pub embed: Option<Report<EmbeddingResult>>,
    /// The report of compiling.
    pub compile: Option<Report<CompileSummary>>,
    /// The report of training the tagger.
    pub train: Option<Report<TrainedModel>>,
}

#[derive(Message)]
#[message(prefix = "pipeline-run")]
enum RunMessage<'a> {
    StageStarted {
        stage: &'a str,
    },
    StageUpToDate {
        stage: &'a str,
    },
    ImportedVectorsKept {
        source: String,
    },
    ExternalModelKept,
    NoCorpus {
        config_path: &'a Path,
    },
    Conflicts {
        count: usize,
        directory: &'a Path,
    },
    NoTerms {
        directory: &'a Path,
    },
    OnlyCandidates {
        directory: &'a Path,
    },
    NoLabelledData {
        config_path: &'a Path,
    },
    ModelReady {
        model_path: &'a Path,
        directory: &'a Path,
    },
}

impl Project {
    /// Runs `mine`, `embed`, `compile` and `train`, skipping those whose inputs are unchanged.
    ///
    /// # Errors
    ///
    /// If a stage fails. The outputs of the earlier stages are kept.
    pub fn run(&self, options: &RunOptions, context: &TaskContext) -> Result<Report<RunResult>> {
        let context = &start_stage(context)?;
        // Parse this first, so that an error in it does not wait for the other stages.
        let train_config = self.read_train_config()?;
        let (terms, store_warnings) = self.termbase().read_terms_with_warnings()?;
        report_store_warnings(&store_warnings, context);
        let has_used_terms = terms.iter().any(|term| term.status.is_used());

        let mut result = RunResult::default();
        if self.has_corpus() {
            self.update_candidates_and_vectors(&terms, &mut result, context)?;
        }
        // An earlier compiled file must not keep terms that are no longer in use.
        if has_used_terms || self.compiled_path().exists() {
            result.compile = self.update_compiled_lexicon(&terms, context)?;
        }
        self.report_next_steps(&terms, context);
        if has_used_terms && let Some(dataset) = &self.config().labelled {
            result.train = self.update_model(dataset, train_config, options, context)?;
            context.info(RunMessage::ModelReady {
                model_path: &self.model_path(),
                directory: self.directory(),
            });
        }
        Ok(Report::new(result, context))
    }

    fn update_candidates_and_vectors(
        &self,
        terms: &[Term],
        result: &mut RunResult,
        context: &TaskContext,
    ) -> Result<()> {
        let config = self.config();
        let corpus = self.open_corpus(context)?;
        let corpus_fingerprint = InputFingerprint::from_corpus(&corpus, config, context)?;

        let decisions: Vec<_> = terms
            .iter()
            .map(|term| (&term.term, term.status, &term.entity_type))
            .collect();
        let inputs = corpus_fingerprint.clone().with_value(&(
            &config.mine,
            self.read_stop_words()?,
            decisions,
        ));
        let stage = CachedStage {
            name: "mine",
            inputs,
            output_path: self.termbase().candidates_path(),
        };
        result.mine = run_if_stale(&stage, context, |context| {
            Ok(Report::new(
                self.mine_corpus(&corpus, &MiningOptions::default(), context)?,
                context,
            ))
        })?;

        if let Some(source) = Vectors::read_import_source(&self.vectors_path()) {
            context.info(RunMessage::ImportedVectorsKept { source });
        } else if terms.iter().any(|term| term.status.is_used()) {
            let stage =
                self.create_embed_stage(corpus_fingerprint, terms, &config.embed, context)?;
            result.embed = run_if_stale(&stage, context, |context| {
                let (_, result) = self.train_vectors(&corpus, terms, &config.embed, context)?;
                Ok(Report::new(result, context))
            })?;
        }
        Ok(())
    }

    fn update_compiled_lexicon(
        &self,
        terms: &[Term],
        context: &TaskContext,
    ) -> Result<Option<Report<CompileSummary>>> {
        let used_terms = terms.iter().filter(|term| term.status.is_used());
        let entries: Vec<_> = used_terms
            .map(|term| (&term.term, &term.entity_type, &term.canonical))
            .collect();
        let inputs = InputFingerprint::from_release()
            .with_value(&entries)
            .with_files(self.locate_vectors().ok(), context)?;
        let stage = CachedStage {
            name: "compile",
            inputs,
            output_path: self.compiled_path(),
        };
        run_if_stale(&stage, context, |context| {
            self.compile(&CompileOptions::default(), context)
        })
    }

    /// Trains the model if it is stale. The terms are not among its inputs, because tagging can
    /// swap in new ones without training.
    fn update_model(
        &self,
        dataset: &DatasetPaths,
        config: TrainConfig,
        options: &RunOptions,
        context: &TaskContext,
    ) -> Result<Option<Report<TrainedModel>>> {
        let (model_path, train_table) = (self.model_path(), &self.config().train);
        let inputs = InputFingerprint::default()
            .with_files(dataset.iter(), context)?
            .with_value(&(dataset.dev.is_some(), train_table));
        let stage = CachedStage {
            name: "train",
            inputs,
            output_path: get_weights_path(&model_path),
        };
        let must_train = options.retrain || !is_model_directory(&model_path);
        let train_options = TrainOptions {
            config,
            dataset: dataset.clone(),
            encoding: self.config().encoding,
            lexicon: Some(self.clone().into()),
            output_directory: model_path,
            ..TrainOptions::default()
        };
        let train_model = |context: &TaskContext| train_tagger(&train_options, context);
        if must_train {
            run_and_record(&stage, context, train_model).map(Some)
        } else if stage.has_external_output() {
            context.info(RunMessage::ExternalModelKept);
            Ok(None)
        } else {
            stage.migrate_entry(compute_v0_2_train_digest(dataset, train_table)?)?;
            run_if_stale(&stage, context, train_model)
        }
    }

    /// Parses the `[train]` table, and resolves its paths against the directory.
    fn read_train_config(&self) -> Result<TrainConfig> {
        #[derive(Deserialize)]
        struct TrainSection {
            train: TrainConfig,
        }
        if self.config().train.is_empty() {
            return Ok(TrainConfig::default());
        }
        let TrainSection { train: mut config } = read_toml(&self.config_path())?;
        for model_path in config.teacher.iter_mut().chain(&mut config.from) {
            *model_path = self.directory().join(&*model_path);
        }
        if let Some(bert) = &mut config.bert
            && let local_path = self.directory().join(&*bert)
            && local_path.is_dir()
        {
            *bert = local_path.display().to_string();
        }
        Ok(config)
    }

    /// Reports the steps that need the user.
    fn report_next_steps(&self, terms: &[Term], context: &TaskContext) {
        let (directory, config_path) = (self.directory(), &self.config_path());
        if !self.has_corpus() {
            context.info(RunMessage::NoCorpus { config_path });
        }
        if let count @ 1.. = terms
            .iter()
            .filter(|term| term.status == Status::Conflict)
            .count()
        {
            context.warn(RunMessage::Conflicts { count, directory });
        }
        if !terms.iter().any(|term| term.status.is_used()) {
            context.warn(if self.has_corpus() {
                RunMessage::OnlyCandidates { directory }
            } else {
                RunMessage::NoTerms { directory }
            });
        } else if self.config().labelled.is_none() {
            context.info(RunMessage::NoLabelledData { config_path });
        }
    }
}

fn run_if_stale<T>(
    stage: &CachedStage,
    context: &TaskContext,
    build_output: impl FnOnce(&TaskContext) -> Result<T>,
) -> Result<Option<T>> {
    if stage.is_up_to_date() {
        context.info(RunMessage::StageUpToDate { stage: stage.name });
        return Ok(None);
    }
    run_and_record(stage, context, build_output).map(Some)
}

fn run_and_record<T>(
    stage: &CachedStage,
    context: &TaskContext,
    build_output: impl FnOnce(&TaskContext) -> Result<T>,
) -> Result<T> {
    context.info(RunMessage::StageStarted { stage: stage.name });
    let report = build_output(&start_stage(context)?)?;
    stage.record_build()?;
    Ok(report)
}

/// Computes the input digest that release 0.2 stored in `model/run.lock`, so that an upgrade does
/// not retrain and replace a model that is up to date.
fn compute_v0_2_train_digest(
    dataset: &DatasetPaths,
    train_table: &toml::Table,
) -> Result<blake3::Hash> {
    let mut encoding = String::new();
    for path in dataset.iter() {
        encoding += &format!("{:?}\n", (path.extension(), hash_file(path)?));
    }
    encoding += &format!("{:?}\n", (dataset.dev.is_some(), train_table.to_string()));
    Ok(blake3::hash(encoding.as_bytes()))
}
