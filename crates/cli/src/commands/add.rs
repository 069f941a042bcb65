//! `lexsmith add`

use std::path::PathBuf;

use lexsmith_pipeline::termbase::{WordListFormat, WordListOptions};
use lexsmith_pipeline::{AddOptions, Project};

use super::undo::print_undo_hint;
use crate::arguments::EncodingArgs;
use crate::console::Console;
use crate::error::Result;
use crate::value_parsers::create_enum_parser;

#[derive(clap::Args)]
pub struct AddArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long = "type", value_name = "T")]
    entity_type: Option<String>,
    #[arg(
        long = "as",
        value_parser = create_enum_parser([
            ("list", WordListFormat::List),
            ("dictionary", WordListFormat::Dictionary),
            ("table", WordListFormat::Table),
            ("tbx", WordListFormat::Tbx),
            ("labelled", WordListFormat::Labelled),
        ])
    )]
    kind: Option<WordListFormat>,
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    decoding: EncodingArgs,
}

impl AddArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = AddOptions {
            files: self.files,
            file_options: WordListOptions {
                format: self.kind,
                encoding: self.decoding.encoding,
            },
            default_type: self.entity_type,
            dry_run: self.dry_run,
        };
        let report = Project::open(&self.directory)?.add_terms(&options, console.context())?;
        print_undo_hint(console, &self.directory, report.result.revision);
        Ok(console.print_json_report(&report)?)
    }
}
