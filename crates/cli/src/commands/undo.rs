//! `lexsmith undo`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lexsmith_pipeline::{Project, RevisionList};
use lexsmith_task::Message;

use crate::console::Console;
use crate::error::Result;

/// The number of reviewers or sources that the table lists for a revision.
const MAX_LISTED_ORIGINS: usize = 3;

#[derive(clap::Args)]
pub struct UndoArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    revision: Option<u64>,
}

#[derive(Message)]
#[message(code = "cli-undo-hint")]
struct UndoHint<'a> {
    directory: &'a Path,
    revision: u64,
}

impl UndoArgs {
    pub fn execute(self, console: &Console) -> Result {
        let project = Project::open(&self.directory)?;
        let Some(revision) = self.revision else {
            let report = project.list_revisions(console.context())?;
            return Ok(
                console.print_report(&report, |output| write_revisions(output, &report.result))?
            );
        };
        let report = project.undo(revision, console.context())?;
        print_undo_hint(console, &self.directory, report.result.revision);
        Ok(console.print_json_report(&report)?)
    }
}

/// Prints the command that reverts `revision`, if the command wrote one.
pub fn print_undo_hint(console: &Console, directory: &Path, revision: Option<u64>) {
    if let Some(revision) = revision {
        console.context().info(UndoHint {
            directory,
            revision,
        });
    }
}

fn write_revisions(output: &mut dyn Write, list: &RevisionList) -> io::Result<()> {
    writeln!(output, "change\tterms\tfrom")?;
    for (number, revision) in &list.revisions {
        let origins = Vec::from_iter(revision.origins.iter().take(MAX_LISTED_ORIGINS).cloned());
        writeln!(
            output,
            "{number}\t{}\t{}",
            revision.term_count,
            origins.join(", ")
        )?;
    }
    Ok(())
}
