//! The return value of every stage.

use lexsmith_task::{Cancelled, Diagnostic, TaskContext};
use serde::Serialize;

/// The result of a stage, with the warnings that it emitted.
///
/// It serializes as one object: the keys of `result`, and `warnings`.
#[derive(Clone, Debug, Serialize)]
pub struct Report<T> {
    /// What the stage computed.
    #[serde(flatten)]
    pub result: T,
    /// The warnings, in order. The observer of the context has received them too.
    pub warnings: Vec<Diagnostic>,
}

impl<T> Report<T> {
    /// Creates the report of the stage whose context, from [`start_stage`], is `context`.
    pub(crate) fn new(result: T, context: &TaskContext) -> Self {
        Self {
            result,
            warnings: context.warnings(),
        }
    }
}

/// Returns the context of a new stage, which collects that stage's warnings.
pub(crate) fn start_stage(context: &TaskContext) -> Result<TaskContext, Cancelled> {
    context.check_cancelled()?;
    Ok(context.create_child())
}
