//! `lexsmith compile`

use std::path::PathBuf;

use lexsmith_pipeline::{CompileOptions, Project};

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct CompileArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
}

impl CompileArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = CompileOptions {
            vectors_path: self.vectors,
        };
        let report = Project::open(&self.directory)?.compile(&options, console.context())?;
        Ok(console.print_json_report(&report)?)
    }
}
