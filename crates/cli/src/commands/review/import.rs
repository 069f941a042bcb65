//! `lexsmith review import`

use std::path::PathBuf;

use lexsmith_pipeline::Project;
use lexsmith_pipeline::lexicon::{Term, TermAssessment};
use lexsmith_pipeline::review::SheetImportOptions;
use lexsmith_task::Message;

use crate::arguments::EncodingArgs;
use crate::commands::undo::print_undo_hint;
use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct SheetImportArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "NAME")]
    reviewer: Option<String>,
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    decoding: EncodingArgs,
}

#[derive(Message)]
#[message(prefix = "cli-review")]
enum TermStateMessage<'a> {
    Undecided,
    Decided {
        assessment: TermAssessment,
        note: Option<&'a String>,
    },
}

impl<'a> From<Option<&'a Term>> for TermStateMessage<'a> {
    fn from(term: Option<&'a Term>) -> Self {
        term.map_or(Self::Undecided, |term| Self::Decided {
            assessment: term.to_assessment(),
            note: Some(&term.note).filter(|note| !note.is_empty()),
        })
    }
}

impl SheetImportArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = SheetImportOptions {
            reviewer: self.reviewer,
            encoding: self.decoding.encoding,
            dry_run: self.dry_run,
        };
        let project = Project::open(&self.directory)?;
        let report = project.import_review_sheets(&self.files, &options, console.context())?;
        let printed = console.print_report(&report, |output| {
            report.result.changes.iter().try_for_each(|change| {
                let [before, after] = [&change.before, &change.after]
                    .map(|term| TermStateMessage::from(term.as_ref()).render(console.language()));
                writeln!(output, "{}: {before} -> {after}", change.term)
            })
        });
        // The hint matters even if the reader of the changes has closed the pipe.
        print_undo_hint(console, &self.directory, report.result.revision);
        Ok(printed?)
    }
}
