//! `lexsmith match`

use std::path::PathBuf;

use lexsmith_pipeline::{LexiconSource, MatchOptions};

use crate::arguments::{RecordInputArgs, RecordOutputArgs};
use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct MatchArgs {
    lexicon: PathBuf,
    #[command(flatten)]
    input: RecordInputArgs,
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: RecordOutputArgs,
}

impl MatchArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = MatchOptions {
            input: self.input.into(),
            output: self.output.into(),
            include_nested: self.all,
        };
        let lexicon = LexiconSource::open(&self.lexicon)?;
        let report =
            lexicon.match_records(&options, console.open_data_stream(), console.context())?;
        Ok(console.print_stream_report(&report)?)
    }
}
