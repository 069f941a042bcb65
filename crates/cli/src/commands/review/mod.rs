//! `lexsmith review`

mod export;
mod import;
mod serve;

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct ReviewArgs {
    #[command(subcommand)]
    command: ReviewCommand,
}

#[derive(clap::Subcommand)]
enum ReviewCommand {
    Export(export::SheetExportArgs),
    Import(import::SheetImportArgs),
    Serve(serve::ServeArgs),
}

impl ReviewArgs {
    pub fn execute(self, console: &Console) -> Result {
        match self.command {
            ReviewCommand::Export(args) => args.execute(console),
            ReviewCommand::Import(args) => args.execute(console),
            ReviewCommand::Serve(args) => args.execute(console),
        }
    }
}
