//! `lexsmith run`

use std::io::{self, Write};
use std::path::PathBuf;

use lexsmith_pipeline::corpus::Record;
use lexsmith_pipeline::{Project, RunOptions, TrainedModel};

use super::eval::write_scores;
use crate::console::Console;
use crate::error::Result;
use crate::interrupt::install_checkpoint_handler;

/// The number of tagged texts that are printed after training.
const SAMPLE_COUNT: usize = 3;

#[derive(clap::Args)]
pub struct RunArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[arg(long)]
    retrain: bool,
}

impl RunArgs {
    pub fn execute(self, console: &Console) -> Result {
        install_checkpoint_handler(console)?;
        let options = RunOptions {
            retrain: self.retrain,
        };
        let report = Project::open(&self.directory)?.run(&options, console.context())?;
        Ok(
            console.print_report(&report, |output| match &report.result.train {
                Some(training) => write_scores_and_samples(output, &training.result),
                None => Ok(()),
            })?,
        )
    }
}

fn write_scores_and_samples(mut output: &mut dyn Write, model: &TrainedModel) -> io::Result<()> {
    write_scores(output, &model.scores)?;
    let samples = model
        .predictions
        .iter()
        .filter(|(_, mentions)| !mentions.is_empty());
    samples.take(SAMPLE_COUNT).try_for_each(|(text, mentions)| {
        Record::new(text.clone()).write_jsonl(&mut output, mentions)
    })
}
