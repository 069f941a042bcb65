//! The `mine` stage: writes the corpus's candidate terms to `build/candidates.tsv`.

use std::path::PathBuf;

use lexsmith_corpus::Corpus;
use lexsmith_mine::{
    FilterStats, MineConfig, Miner, MiningMethod, MiningResult, StopWords, TermExplanation,
};
use lexsmith_tagger::InferenceOptions;
use lexsmith_task::{Message, TaskContext};

use crate::error::Result;
use crate::model::TaggingModel;
use crate::project::Project;
use crate::report::{Report, start_stage};

/// The number of top candidates that the summary lists.
const PREVIEW_COUNT: usize = 8;

/// The options of [`Project::mine`]. The default follows `lexicon.toml`.
#[derive(Clone, Debug, Default)]
pub struct MiningOptions {
    /// Overrides `mine.method`.
    pub method: Option<MiningMethod>,
    /// Overrides `mine.topic`, unless it is empty.
    pub topic: Vec<String>,
    /// The number of top candidates to use without review, replacing any used that way before.
    pub accept_top: Option<usize>,
    /// A model whose new entities are ranked first.
    pub model_directory: Option<PathBuf>,
    /// The device and the precision of that model.
    pub inference: InferenceOptions,
}

#[derive(Message)]
#[message(prefix = "pipeline-mine")]
enum MiningMessage<'a> {
    Finished {
        path: PathBuf,
        candidate_count: usize,
        document_count: usize,
        preview: Vec<&'a str>,
    },
    NoWords,
    AllFiltered,
    Filtered {
        filters: Vec<&'a FilterStats>,
    },
    ModelEntities {
        count: usize,
    },
    UnusedTfidfSettings,
    AcceptedTop {
        count: usize,
    },
    TopicNotSaved {
        topic: String,
    },
}

impl MiningOptions {
    fn override_config(&self, config: &MineConfig) -> MineConfig {
        let topic = if self.topic.is_empty() {
            &config.topic
        } else {
            &self.topic
        };
        MineConfig {
            method: self.method.unwrap_or(config.method),
            topic: topic.clone(),
            ..config.clone()
        }
    }
}

impl Project {
    /// Finds and ranks candidate terms, and replaces `build/candidates.tsv`.
    ///
    /// # Errors
    ///
    /// If the corpus, the terms or the model cannot be read, or the output cannot be written.
    pub fn mine(
        &self,
        options: &MiningOptions,
        context: &TaskContext,
    ) -> Result<Report<MiningResult>> {
        let context = &start_stage(context)?;
        let result = self.mine_corpus(&self.open_corpus(context)?, options, context)?;
        Ok(Report::new(result, context))
    }

    /// Explains the rank of `term`, or why it is not a candidate. It writes nothing, and uses only
    /// the method and the topic of `options`.
    ///
    /// # Errors
    ///
    /// If the corpus or the terms cannot be read.
    pub fn explain_term(
        &self,
        term: &str,
        options: &MiningOptions,
        context: &TaskContext,
    ) -> Result<Report<TermExplanation>> {
        let context = &start_stage(context)?;
        let config = options.override_config(&self.config().mine);
        let explanation = self.run_miner(&self.open_corpus(context)?, &config, |miner| {
            miner.explain_term(term, context)
        })?;
        Ok(Report::new(explanation, context))
    }

    pub(super) fn mine_corpus(
        &self,
        corpus: &Corpus,
        options: &MiningOptions,
        context: &TaskContext,
    ) -> Result<MiningResult> {
        let config = options.override_config(&self.config().mine);
        let model = self.open_mining_model(options, context)?;
        let mut result = self.run_miner(corpus, &config, |miner| match &model {
            Some(model) => miner.mine_with_recognizer(&model.as_recognizer(), context),
            None => miner.mine_candidates(context),
        })?;
        // A model may predict types that this lexicon does not declare.
        for candidate in &mut result.candidates {
            let suggested_type = candidate.suggested_type.take();
            candidate.suggested_type =
                suggested_type.and_then(|name| self.config().types.resolve_name(&name).ok()?);
        }
        self.termbase().write_candidates(&result.candidates)?;

        self.report_candidates(&result, context);
        if model.is_some() {
            let entities = result
                .candidates
                .iter()
                .filter(|candidate| candidate.confidence.is_some());
            context.info(MiningMessage::ModelEntities {
                count: entities.count(),
            });
        }
        if config.has_unused_tfidf_settings() {
            context.warn(MiningMessage::UnusedTfidfSettings);
        }
        if let Some(count) = options.accept_top {
            let count = count.min(result.candidates.len());
            self.termbase()
                .replace_auto_terms(&result.candidates[..count])?;
            context.info(MiningMessage::AcceptedTop { count });
        }
        if config.topic != self.config().mine.topic {
            context.info(MiningMessage::TopicNotSaved {
                topic: toml::Value::from(config.topic).to_string(),
            });
        }
        Ok(result)
    }

    /// Opens the model of `options`, with this project's terms instead of its own if any is in use.
    fn open_mining_model(
        &self,
        options: &MiningOptions,
        context: &TaskContext,
    ) -> Result<Option<TaggingModel>> {
        let Some(directory) = &options.model_directory else {
            return Ok(None);
        };
        let model = TaggingModel::open(directory, options.inference)?;
        if self
            .termbase()
            .read_terms()?
            .iter()
            .any(|term| term.status.is_used())
        {
            return model.stack_lexicon(&self.clone().into(), context).map(Some);
        }
        Ok(Some(model))
    }

    fn run_miner<T>(
        &self,
        corpus: &Corpus,
        config: &MineConfig,
        operation: impl FnOnce(Miner<'_>) -> Result<T, lexsmith_mine::Error>,
    ) -> Result<T> {
        let stop_words = &self.read_stop_words()?.map_or_default(StopWords::from_iter);
        let terms = &self.termbase().read_terms()?;
        Ok(operation(Miner {
            corpus,
            config,
            stop_words,
            terms,
        })?)
    }

    fn report_candidates(&self, result: &MiningResult, context: &TaskContext) {
        let filters: Vec<_> = result
            .filters
            .iter()
            .filter(|stats| stats.removed_count > 0)
            .collect();
        if !result.candidates.is_empty() {
            let top_candidates = result.candidates.iter().take(PREVIEW_COUNT);
            context.info(MiningMessage::Finished {
                path: self.termbase().candidates_path(),
                candidate_count: result.candidates.len(),
                document_count: result.document_count,
                preview: top_candidates
                    .map(|candidate| candidate.term.as_str())
                    .collect(),
            });
        } else if filters.is_empty() {
            context.warn(MiningMessage::NoWords);
        } else {
            context.warn(MiningMessage::AllFiltered);
        }
        if !filters.is_empty() {
            context.info(MiningMessage::Filtered { filters });
        }
    }
}
