//! `lexsmith review export`

use std::path::{Path, PathBuf};

use lexsmith_pipeline::Project;
use lexsmith_pipeline::review::SheetExportOptions;
use lexsmith_task::Message;

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct SheetExportArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    file: PathBuf,
    #[arg(long, visible_alias = "limit", value_name = "N")]
    top: Option<usize>,
    #[arg(long)]
    all: bool,
}

#[derive(Message)]
#[message(prefix = "cli-review")]
enum SheetExportHint<'a> {
    NothingToReview { directory: &'a Path },
    ImportNext { directory: &'a Path, file: &'a Path },
}

impl SheetExportArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = SheetExportOptions {
            language: console.get_expert_language(),
            max_undecided_terms: self.top,
            include_decided: self.all,
        };
        let (directory, file) = (&self.directory, &self.file);
        let report =
            Project::open(directory)?.export_review_sheet(file, &options, console.context())?;
        console.context().info(match report.result.row_count {
            0 => SheetExportHint::NothingToReview { directory },
            _ => SheetExportHint::ImportNext { directory, file },
        });
        Ok(console.print_json_report(&report)?)
    }
}
