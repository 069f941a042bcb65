//! The `undo` stage: lists and reverts revisions of the terms.

use std::collections::BTreeMap;

use lexsmith_task::{Message, TaskContext};
use lexsmith_termbase::{RevisionSummary, report_store_warnings};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::project::Project;
use crate::report::{Report, start_stage};

/// The result of [`Project::list_revisions`].
#[derive(Debug, Serialize)]
pub struct RevisionList {
    /// The revisions that can be undone, by number.
    pub revisions: BTreeMap<u64, RevisionSummary>,
}

/// The result of [`Project::undo`].
#[derive(Clone, Copy, Debug, Serialize, Message)]
#[message(code = "pipeline-undo-finished")]
pub struct UndoSummary {
    /// The revision that was reverted.
    #[serde(rename = "undone")]
    pub undone_revision: u64,
    /// The number of terms that it had changed.
    #[serde(rename = "terms")]
    pub term_count: usize,
    /// The revision of the undo itself, which can be undone in turn.
    pub revision: Option<u64>,
}

impl Project {
    /// Lists the revisions that [`undo`](Self::undo) can revert.
    ///
    /// # Errors
    ///
    /// If the store cannot be read.
    pub fn list_revisions(&self, context: &TaskContext) -> Result<Report<RevisionList>> {
        let context = &start_stage(context)?;
        let revisions = self.termbase().open_dry_run()?.list_undoable_revisions();
        Ok(Report::new(RevisionList { revisions }, context))
    }

    /// Reverts the revision numbered `undone_revision`, keeping all later ones.
    ///
    /// # Errors
    ///
    /// If there is no such revision, or the store cannot be written.
    pub fn undo(&self, undone_revision: u64, context: &TaskContext) -> Result<Report<UndoSummary>> {
        let context = &start_stage(context)?;
        let mut store = self.termbase().lock()?;
        let term_count = store.undo_revision(undone_revision);
        if term_count == 0 {
            return Err(Error::RevisionNotFound {
                revision: undone_revision,
                directory: self.directory().to_owned(),
            });
        }
        report_store_warnings(store.warnings(), context);
        let summary = UndoSummary {
            undone_revision,
            term_count,
            revision: store.pending_revision(),
        };
        store.commit()?;
        context.info(summary);
        Ok(Report::new(summary, context))
    }
}
