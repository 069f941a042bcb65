//! The `compare` stage: trains the papers' models with each lexicon, and writes a report page.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lexsmith_compare::{CompareOptions, ComparisonPlan, ModelName, ModelScores};
use lexsmith_corpus::{Encoding, write_atomically};
use lexsmith_tagger::DatasetSplit;
use lexsmith_task::{Language, Message, TaskContext};
use serde::Serialize;

use super::train::{DatasetTexts, read_dataset};
use crate::config::DatasetPaths;
use crate::error::Result;
use crate::lexicon_source::LexiconSource;
use crate::report::{Report, start_stage};

const PAGE_FILE_NAME: &str = "comparison.html";

/// The inputs and options of [`compare_models`].
#[derive(Clone, Debug)]
pub struct ComparisonJob {
    /// The models, the seeds and the hyperparameters.
    pub options: CompareOptions,
    /// The labelled data.
    pub dataset: DatasetPaths,
    /// The encoding of the labelled data, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The lexicons, each of which is evaluated alone and in the adapter.
    pub lexicons: Vec<LexiconSource>,
    /// The directory for the report page, and for the results from which a later run resumes.
    pub output_directory: PathBuf,
    /// The language of the report page.
    pub language: Language,
    /// Whether only to estimate the duration.
    pub dry_run: bool,
}

/// The result of [`compare_models`].
#[derive(Serialize)]
pub struct ComparisonResult {
    /// The estimated duration of the trials that had no stored result.
    pub estimated_seconds: f64,
    /// The scores of each model; empty for a dry run.
    pub rows: Vec<ModelScores>,
}

#[derive(Message)]
#[message(prefix = "pipeline-compare")]
enum CompareMessage<'a> {
    Estimating,
    Estimate {
        duration: DurationMessage,
        #[message(items)]
        models: Vec<Self>,
    },
    ModelEstimate {
        model: &'a ModelName,
        run_count: usize,
        duration: DurationMessage,
    },
    Finished {
        path: &'a Path,
    },
}

#[derive(Message)]
#[message(code = "pipeline-compare-duration")]
struct DurationMessage {
    hours: u64,
    minutes: u64,
    seconds: u64,
}

impl From<Duration> for DurationMessage {
    fn from(duration: Duration) -> Self {
        let seconds = duration.as_secs();
        Self {
            hours: seconds / 3600,
            minutes: seconds / 60 % 60,
            seconds: seconds % 60,
        }
    }
}

/// Trains and scores each model of `job`, and writes `comparison.html`. After cancellation, the
/// same call resumes.
///
/// # Errors
///
/// If an input or an option is invalid, a trial fails, or the context is cancelled.
pub fn compare_models(
    job: &ComparisonJob,
    context: &TaskContext,
) -> Result<Report<ComparisonResult>> {
    let context = &start_stage(context)?;
    let DatasetTexts { train, dev, test } = read_dataset(&job.dataset, job.encoding, context)?;
    let lexicons = job
        .lexicons
        .iter()
        .map(|source| Ok((source.path().display().to_string(), source.load(context)?)));
    let lexicons = lexicons.collect::<Result<_>>()?;
    let split = DatasetSplit::new(train, dev, test)?;
    let plan = ComparisonPlan::new(
        job.options.clone(),
        split,
        lexicons,
        &job.output_directory,
        context,
    )?;
    let estimated_seconds = estimate_duration(&plan, context)?.as_secs_f64();

    let mut rows = Vec::new();
    if !job.dry_run {
        let report = plan.run(context)?;
        let (path, page) = (
            &job.output_directory.join(PAGE_FILE_NAME),
            report.render_page(job.language)?,
        );
        write_atomically(path, |writer| writer.write_all(page.as_bytes()))?;
        context.info(CompareMessage::Finished { path });
        rows = report.rows;
    }
    Ok(Report::new(
        ComparisonResult {
            estimated_seconds,
            rows,
        },
        context,
    ))
}

fn estimate_duration(plan: &ComparisonPlan, context: &TaskContext) -> Result<Duration> {
    context.info(CompareMessage::Estimating);
    let estimates = plan.estimate_training_times(context)?;
    let models = estimates
        .iter()
        .map(|estimate| CompareMessage::ModelEstimate {
            model: &estimate.model,
            run_count: estimate.trial_count,
            duration: estimate.duration.into(),
        });
    let total: Duration = estimates.iter().map(|estimate| estimate.duration).sum();
    context.info(CompareMessage::Estimate {
        duration: total.into(),
        models: models.collect(),
    });
    Ok(total)
}
