//! `lexsmith segment`

use std::path::PathBuf;

use lexsmith_pipeline::LexiconSource;

use crate::arguments::RecordInputArgs;
use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct SegmentArgs {
    lexicon: PathBuf,
    #[command(flatten)]
    input: RecordInputArgs,
}

impl SegmentArgs {
    pub fn execute(self, console: &Console) -> Result {
        let lexicon = LexiconSource::open(&self.lexicon)?;
        let report = lexicon.segment_records(
            &self.input.into(),
            console.open_data_stream(),
            console.context(),
        )?;
        Ok(console.print_stream_report(&report)?)
    }
}
