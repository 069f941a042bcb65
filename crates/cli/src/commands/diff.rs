//! `lexsmith diff`

use std::path::PathBuf;

use lexsmith_pipeline::LexiconSource;
use lexsmith_pipeline::termbase::TermChange;

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct DiffArgs {
    old: PathBuf,
    new: PathBuf,
}

impl DiffArgs {
    pub fn execute(self, console: &Console) -> Result {
        let [old, new] = [&self.old, &self.new].map(LexiconSource::open);
        let report = old?.diff(&new?, console.context())?;
        Ok(console.print_report(&report, |output| {
            for (kind, changes) in report.result.group_by_kind() {
                for TermChange { term, from, to } in changes {
                    let [from, to] = [from, to].map(|cell| cell.as_deref().unwrap_or_default());
                    writeln!(output, "{kind}\t{term}\t{from}\t{to}")?;
                }
            }
            Ok(())
        })?)
    }
}
