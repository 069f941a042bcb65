//! The `diff` stage: compares the terms of two lexicons.

use lexsmith_task::{Message, TaskContext};
use lexsmith_termbase::{TermChange, TermDiff};

use crate::error::Result;
use crate::lexicon_source::LexiconSource;
use crate::report::{Report, start_stage};

#[derive(Message)]
#[message(prefix = "pipeline-diff")]
enum DiffMessage {
    Identical,
    Finished { counts: Vec<Self> },
    Added { count: usize },
    Removed { count: usize },
    Retyped { count: usize },
    Relinked { count: usize },
    Respelled { count: usize },
}

impl LexiconSource {
    /// Lists the terms in use that `newer` adds, removes or changes.
    ///
    /// # Errors
    ///
    /// If either lexicon cannot be read.
    pub fn diff(&self, newer: &Self, context: &TaskContext) -> Result<Report<TermDiff>> {
        let context = &start_stage(context)?;
        let diff = TermDiff::new(&self.read_terms()?, &newer.read_terms()?);
        let to_count = |changes: &[TermChange]| Some(changes.len()).filter(|&count| count > 0);
        let counts = [
            to_count(&diff.added).map(|count| DiffMessage::Added { count }),
            to_count(&diff.removed).map(|count| DiffMessage::Removed { count }),
            to_count(&diff.retyped).map(|count| DiffMessage::Retyped { count }),
            to_count(&diff.relinked).map(|count| DiffMessage::Relinked { count }),
            to_count(&diff.respelled).map(|count| DiffMessage::Respelled { count }),
        ];
        let counts: Vec<_> = counts.into_iter().flatten().collect();
        context.info(if counts.is_empty() {
            DiffMessage::Identical
        } else {
            DiffMessage::Finished { counts }
        });
        Ok(Report::new(diff, context))
    }
}
