//! `lexsmith compare`

use std::io::{self, Write};
use std::path::PathBuf;

use lexsmith_pipeline::compare::{CompareOptions, IntervalEstimate, ModelKind, ModelScores};
use lexsmith_pipeline::{ComparisonJob, DatasetPaths, compare_models};

use crate::arguments::{EncodingArgs, HyperparameterArgs, open_lexicons};
use crate::console::Console;
use crate::error::Result;
use crate::interrupt::install_checkpoint_handler;
use crate::value_parsers::create_enum_parser;

#[derive(clap::Args)]
pub struct CompareArgs {
    #[arg(long, value_name = "FILE")]
    train: PathBuf,
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    test: PathBuf,
    #[arg(long, num_args = 1..)]
    lexicon: Vec<PathBuf>,
    #[arg(long = "out", value_name = "DIR")]
    output: PathBuf,
    #[arg(long)]
    dry_run: bool,
    #[arg(
        long,
        value_name = "MODEL",
        num_args = 1..,
        value_delimiter = ',',
        value_parser = create_enum_parser(ModelKind::ALL.map(|kind| (kind.as_str(), kind)))
    )]
    models: Vec<ModelKind>,
    #[arg(long, value_name = "SEED", num_args = 1.., value_delimiter = ',')]
    seeds: Vec<u64>,
    #[command(flatten)]
    hyperparameters: HyperparameterArgs,
    #[arg(long)]
    keep_models: bool,
    #[command(flatten)]
    decoding: EncodingArgs,
}

impl CompareArgs {
    pub fn execute(self, console: &Console) -> Result {
        install_checkpoint_handler(console)?;
        let hyperparameters = self.hyperparameters;
        let options = CompareOptions {
            models: self.models,
            seeds: self.seeds,
            recipe: hyperparameters.recipe,
            bert: hyperparameters.bert,
            layers: hyperparameters.layers,
            freeze: hyperparameters.freeze,
            learning_rate: hyperparameters.learning_rate,
            epochs: hyperparameters.epochs,
            batch_size: hyperparameters.batch_size,
            device: hyperparameters.processor.device,
            keep_models: self.keep_models,
        };
        let job = ComparisonJob {
            options,
            dataset: DatasetPaths {
                train: self.train,
                dev: self.dev,
                test: Some(self.test),
            },
            encoding: self.decoding.encoding,
            lexicons: open_lexicons(&self.lexicon)?,
            output_directory: self.output,
            language: console.language(),
            dry_run: self.dry_run,
        };
        let report = compare_models(&job, console.context())?;
        if self.dry_run {
            return Ok(console.print_json_report(&report)?);
        }
        let rows = &report.result.rows;
        Ok(console.print_report(rows, |output| write_comparison(output, rows))?)
    }
}

fn write_comparison(output: &mut dyn Write, rows: &[ModelScores]) -> io::Result<()> {
    writeln!(
        output,
        "model\tprecision\trecall\tF1\tF1 low\tF1 high\tunseen recall"
    )?;
    for row in rows {
        let IntervalEstimate { value, low, high } = row.f1;
        let (name, precision, recall) = (&row.name, row.precision.value, row.recall.value);
        let unseen_recall = row
            .unseen_recall
            .map_or_default(|recall| format!("{:.4}", recall.value));
        writeln!(
            output,
            "{name}\t{precision:.4}\t{recall:.4}\t{value:.4}\t{low:.4}\t{high:.4}\t{unseen_recall}"
        )?;
    }
    Ok(())
}
