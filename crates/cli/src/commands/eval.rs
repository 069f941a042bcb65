//! `lexsmith eval`

use std::io::{self, Write};
use std::path::PathBuf;

use lexsmith_pipeline::tagger::{PrfCounts, Scores};

use crate::arguments::{EncodingArgs, ModelArgs};
use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct EvalArgs {
    #[command(flatten)]
    model: ModelArgs,
    file: PathBuf,
    #[command(flatten)]
    decoding: EncodingArgs,
}

impl EvalArgs {
    pub fn execute(self, console: &Console) -> Result {
        let (model, lexicons) = self.model.open_model()?;
        let report = model.evaluate(
            &self.file,
            self.decoding.encoding,
            &lexicons,
            console.context(),
        )?;
        Ok(console.print_report(&report, |output| write_scores(output, &report.result))?)
    }
}

/// Writes a tab-separated table with one row for each type, and one for all types.
pub fn write_scores(output: &mut dyn Write, scores: &Scores) -> io::Result<()> {
    writeln!(output, "type\tprecision\trecall\tF1\tfound\twanted")?;
    let rows = scores
        .by_type
        .iter()
        .map(|(name, counts)| (name.as_str(), *counts));
    for (name, counts) in rows.chain([("all", scores.total())]) {
        let (precision, recall, f1) = (counts.precision(), counts.recall(), counts.f1());
        let PrfCounts {
            predicted,
            expected,
            ..
        } = counts;
        writeln!(
            output,
            "{name}\t{precision:.4}\t{recall:.4}\t{f1:.4}\t{predicted}\t{expected}"
        )?;
    }
    Ok(())
}
