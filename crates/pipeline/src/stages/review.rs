//! The review stages: sheet export, sheet import and the session behind the review page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::Corpus;
use lexsmith_review::{
    ReviewProject, ReviewSession, SheetExportOptions, SheetExportReport, SheetImportOptions,
    SheetImportReport, export_sheet, import_sheets,
};
use lexsmith_task::{Diagnostic, Message, TaskContext};
use lexsmith_termbase::Termbase;

use crate::error::Result;
use crate::project::Project;
use crate::report::{Report, start_stage};

#[derive(Message)]
#[message(prefix = "pipeline-review")]
enum ReviewMessage<'a> {
    Exported {
        path: &'a Path,
        row_count: usize,
        conflict_count: usize,
    },
    Imported {
        changed_count: usize,
        accepted_count: usize,
        rejected_count: usize,
        corrected_count: usize,
        unchanged_count: usize,
    },
    DryRun,
}

impl Project {
    /// Writes the conflicts and the undecided candidates to the review sheet at `path`.
    ///
    /// # Errors
    ///
    /// If the terms cannot be read, or `path` must not be replaced or cannot be written.
    pub fn export_review_sheet(
        &self,
        path: &Path,
        options: &SheetExportOptions,
        context: &TaskContext,
    ) -> Result<Report<SheetExportReport>> {
        let context = &start_stage(context)?;
        let result = export_sheet(self.termbase(), path, options, context)?;
        context.info(ReviewMessage::Exported {
            path,
            row_count: result.row_count,
            conflict_count: result.conflict_count,
        });
        Ok(Report::new(result, context))
    }

    /// Applies the decisions in the sheets at `paths` as one revision.
    ///
    /// # Errors
    ///
    /// If any sheet is invalid or the store cannot be written. No decision is then applied.
    pub fn import_review_sheets(
        &self,
        paths: &[PathBuf],
        options: &SheetImportOptions,
        context: &TaskContext,
    ) -> Result<Report<SheetImportReport>> {
        let context = &start_stage(context)?;
        let result = import_sheets(self.termbase(), paths, options, context)?;
        context.info(ReviewMessage::Imported {
            changed_count: result.changes.len(),
            accepted_count: result.accepted_count,
            rejected_count: result.rejected_count,
            corrected_count: result.corrected_count,
            unchanged_count: result.unchanged_count,
        });
        if options.dry_run {
            context.info(ReviewMessage::DryRun);
        }
        Ok(Report::new(result, context))
    }

    /// Opens the review queue that `lexsmith-web` serves.
    ///
    /// # Errors
    ///
    /// If the terms or the candidates cannot be read.
    pub fn open_review_session(self, context: &TaskContext) -> Result<ReviewSession> {
        Ok(ReviewSession::open(self, context)?)
    }
}

impl ReviewProject for Project {
    fn termbase(&self) -> &Termbase {
        self.termbase()
    }

    fn config_path(&self) -> Option<PathBuf> {
        Some(self.config_path())
    }

    fn reopen(&self) -> Result<Arc<dyn ReviewProject>, Diagnostic> {
        Ok(Arc::new(
            Self::open(self.directory()).map_err(|error| error.to_diagnostic())?,
        ))
    }

    fn open_corpus(&self) -> Option<Corpus> {
        self.open_corpus(&TaskContext::default()).ok()
    }
}
