//! The `tag` and `eval` stages, which apply a trained model to a file.

use std::io::Write;
use std::path::Path;

use lexsmith_corpus::{Encoding, read_annotations};
use lexsmith_lexicon::EntityType;
use lexsmith_tagger::Scores;
use lexsmith_task::{Activity, Message, TaskContext};

use crate::error::Result;
use crate::lexicon_router::{LexiconRouter, RoutingOptions};
use crate::lexicon_source::LexiconSource;
use crate::model::TaggingModel;
use crate::records::{RecordInput, RecordOutput, StreamSummary};
use crate::report::{Report, start_stage};

/// The options of [`TaggingModel::tag_records`].
#[derive(Clone, Debug, Default)]
pub struct TagOptions {
    /// The source of the records.
    pub input: RecordInput,
    /// The output format.
    pub output: RecordOutput,
    /// The lexicons to use instead of the model's own, highest priority first.
    pub lexicons: Vec<LexiconSource>,
    /// The selection of one more lexicon for each record, which is stacked on `lexicons`.
    pub routing: Option<RoutingOptions>,
}

#[derive(Message)]
#[message(code = "pipeline-eval-unknown-types")]
struct UnknownTypesWarning<'a> {
    #[message(items)]
    types: Vec<&'a String>,
}

impl TaggingModel {
    /// Tags each record of `options.input`, and writes it with its entities to `writer`.
    ///
    /// # Errors
    ///
    /// If the input or a lexicon is invalid, a record selects no lexicon, or `writer` fails.
    pub fn tag_records(
        &self,
        options: &TagOptions,
        writer: impl Write,
        context: &TaskContext,
    ) -> Result<Report<StreamSummary>> {
        let context = &start_stage(context)?;
        let model = self.stack_lexicons(&options.lexicons, context)?;
        let router = options
            .routing
            .as_ref()
            .map(|routing| LexiconRouter::open(routing, &model));
        let mut router = router.transpose()?;
        let entity_types: Vec<_> = model
            .tagger()
            .entity_types()
            .iter()
            .cloned()
            .map(EntityType::Plain)
            .collect();
        let mut writer = options.output.open_writer(writer, &entity_types, context)?;

        let batch_chars = model.tagger().recommended_batch_chars();
        let summary =
            options
                .input
                .process_batches(Activity::Tagging, batch_chars, context, |records| {
                    let mentions = match &mut router {
                        Some(router) => router.tag_records(&records, context)?,
                        None => model.tag(
                            &Vec::from_iter(records.iter().map(|record| &record.text)),
                            context,
                        )?,
                    };
                    let mut buffer = Vec::new();
                    for (record, mentions) in records.iter().zip(mentions) {
                        options
                            .output
                            .format
                            .render_record(record, &mentions, &mut buffer)?;
                    }
                    Ok(writer.write_all(&buffer)?)
                })?;
        if let Some(router) = router {
            router.report_fallbacks(context);
        }
        writer.finish()?;
        Ok(Report::new(summary, context))
    }

    /// Computes strict entity-level scores on the labelled file at `path`, with `lexicons`
    /// (highest priority first) instead of the model's own.
    ///
    /// # Errors
    ///
    /// If the file or a lexicon is invalid.
    pub fn evaluate(
        &self,
        path: &Path,
        encoding: Option<Encoding>,
        lexicons: &[LexiconSource],
        context: &TaskContext,
    ) -> Result<Report<Scores>> {
        let context = &start_stage(context)?;
        let texts = read_annotations(path, encoding)?;
        let model = self.stack_lexicons(lexicons, context)?;
        let scores = model.tagger().evaluate(&texts, model.lexicons(), context)?;
        let types = scores
            .by_type
            .keys()
            .filter(|name| !model.tagger().entity_types().contains(name));
        context.warn(UnknownTypesWarning {
            types: types.collect(),
        });
        Ok(Report::new(scores, context))
    }

    fn stack_lexicons(&self, sources: &[LexiconSource], context: &TaskContext) -> Result<Self> {
        sources.iter().try_rfold(self.clone(), |model, source| {
            model.stack_lexicon(source, context)
        })
    }
}
