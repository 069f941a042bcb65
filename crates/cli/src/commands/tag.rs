//! `lexsmith tag`

use std::path::PathBuf;

use lexsmith_pipeline::{RoutingOptions, TagOptions};

use crate::arguments::{ModelArgs, RecordInputArgs, RecordOutputArgs};
use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct TagArgs {
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    input: RecordInputArgs,
    #[arg(long, value_name = "FIELD", requires = "lexicons")]
    lexicon_by: Option<String>,
    #[arg(long, value_name = "DIR", requires = "lexicon_by")]
    lexicons: Option<PathBuf>,
    #[command(flatten)]
    output: RecordOutputArgs,
}

impl TagArgs {
    pub fn execute(self, console: &Console) -> Result {
        let (model, lexicons) = self.model.open_model()?;
        let routing = self
            .lexicon_by
            .zip(self.lexicons)
            .map(|(field, directory)| RoutingOptions { field, directory });
        let options = TagOptions {
            input: self.input.into(),
            output: self.output.into(),
            lexicons,
            routing,
        };
        let report = model.tag_records(&options, console.open_data_stream(), console.context())?;
        Ok(console.print_stream_report(&report)?)
    }
}
