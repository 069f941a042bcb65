//! The `train` stage: trains a tagger on labelled text and a lexicon.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::{AnnotatedText, Corpus, Encoding, IoResultExt, read_annotations};
use lexsmith_lexicon::Lexicon;
use lexsmith_tagger::{
    Scores, TrainConfig, TrainingJob, check_datasets, find_type_index, is_model_directory,
    train_model,
};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::Mention;
use serde::Serialize;

use crate::config::DatasetPaths;
use crate::error::Result;
use crate::generated_files::open_corpus;
use crate::lexicon_source::LexiconSource;
use crate::report::{Report, start_stage};

/// The options of [`train_tagger`].
#[derive(Clone, Debug, Default)]
pub struct TrainOptions {
    /// The architecture and the hyperparameters.
    pub config: TrainConfig,
    /// The labelled data. Without a dev set, the training set is split.
    pub dataset: DatasetPaths,
    /// The encoding of the labelled and unlabelled files, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The lexicon for the adapter.
    pub lexicon: Option<LexiconSource>,
    /// The documents that a teacher labels; if empty, the corpus of a lexicon directory.
    pub unlabelled_paths: Vec<PathBuf>,
    /// The model directory to write.
    pub output_directory: PathBuf,
    /// Whether to fail, instead of starting over, if the checkpoint is of another run.
    pub must_resume: bool,
}

/// The result of [`train_tagger`].
#[derive(Debug, Serialize)]
pub struct TrainedModel {
    /// The scores on the test set, or on the dev set if there is none.
    #[serde(flatten)]
    pub scores: Scores,
    /// Whether `scores` are on the test set.
    pub is_scored_on_test: bool,
    /// The epoch whose weights were saved, counted from 1.
    pub best_epoch: usize,
    /// The scored texts, with the model's entities.
    #[serde(skip)]
    pub predictions: Vec<(String, Vec<Mention>)>,
}

#[derive(Message)]
#[message(prefix = "pipeline-train")]
enum TrainMessage<'a> {
    ReplacingModel {
        path: &'a Path,
    },
    NoSharedTypes {
        types: &'a [String],
    },
    Finished {
        path: &'a Path,
        epoch: usize,
        is_scored_on_test: bool,
    },
}

/// The texts in the files of a [`DatasetPaths`].
pub(super) struct DatasetTexts {
    pub train: Vec<AnnotatedText>,
    pub dev: Option<Vec<AnnotatedText>>,
    pub test: Option<Vec<AnnotatedText>>,
}

/// Trains a tagger and writes it to `options.output_directory`. Cancellation during training saves
/// a checkpoint, from which the same call resumes.
///
/// # Errors
///
/// If an input or an option is invalid, training diverges, or the context is cancelled.
pub fn train_tagger(options: &TrainOptions, context: &TaskContext) -> Result<Report<TrainedModel>> {
    let context = &start_stage(context)?;
    let path = &options.output_directory;
    let DatasetTexts { train, dev, test } =
        read_dataset(&options.dataset, options.encoding, context)?;
    let lexicon = options
        .lexicon
        .as_ref()
        .map(|source| source.load(context))
        .transpose()?;
    if let Some(lexicon) = &lexicon {
        check_shared_types(lexicon, &train, context);
    }
    let lexicon_path = options.lexicon.as_ref().map(LexiconSource::path);
    let job = TrainingJob {
        dev,
        test,
        lexicon: lexicon.map(Arc::new),
        lexicon_path: lexicon_path
            .map(|path| path.canonicalize().map_read_error(path))
            .transpose()?,
        unlabelled: open_unlabelled_corpus(options, context)?,
        must_resume: options.must_resume,
        ..TrainingJob::new(options.config.clone(), train, path)
    };
    if is_model_directory(path) {
        context.info(TrainMessage::ReplacingModel { path });
    }

    let report = train_model(job, context)?;
    let (best_epoch, is_scored_on_test) = (report.best_epoch, report.is_scored_on_test);
    context.info(TrainMessage::Finished {
        path,
        epoch: best_epoch,
        is_scored_on_test,
    });
    let model = TrainedModel {
        scores: report.scores,
        is_scored_on_test,
        best_epoch,
        predictions: report.predictions,
    };
    Ok(Report::new(model, context))
}

/// Reads the files of `paths`, and warns of problems in their labels.
pub(super) fn read_dataset(
    paths: &DatasetPaths,
    encoding: Option<Encoding>,
    context: &TaskContext,
) -> Result<DatasetTexts> {
    let read_file = |path: &PathBuf| read_annotations(path, encoding);
    let train = read_file(&paths.train)?;
    let dev = paths.dev.as_ref().map(read_file).transpose()?;
    let test = paths.test.as_ref().map(read_file).transpose()?;
    let texts = [&train]
        .into_iter()
        .chain(&dev)
        .chain(&test)
        .map(Vec::as_slice);
    let names = paths.iter().map(|path| path.display().to_string());
    check_datasets(&Vec::from_iter(names.zip(texts)), context);
    Ok(DatasetTexts { train, dev, test })
}

fn open_unlabelled_corpus(options: &TrainOptions, context: &TaskContext) -> Result<Option<Corpus>> {
    if !options.unlabelled_paths.is_empty() {
        return open_corpus(&options.unlabelled_paths, options.encoding, &[], context).map(Some);
    }
    let project = options.lexicon.as_ref().and_then(LexiconSource::as_project);
    let project =
        project.filter(|project| options.config.teacher.is_some() && project.has_corpus());
    project
        .map(|project| project.open_corpus(context))
        .transpose()
}

/// Warns if `lexicon` has types and no label in `texts` has one of them.
fn check_shared_types(lexicon: &Lexicon, texts: &[AnnotatedText], context: &TaskContext) {
    let types = lexicon.entity_types();
    let mut entities = texts.iter().flat_map(|text| &text.entities);
    if !types.is_empty() && entities.all(|entity| find_type_index(types, &entity.label).is_none()) {
        context.warn(TrainMessage::NoSharedTypes { types });
    }
}
