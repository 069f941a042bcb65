//! The fixed text of a sheet, other than its column headings and its instructions.

use lexsmith_task::{Language, Message, look_up_message};

#[derive(Message)]
#[message(prefix = "review-label")]
pub(super) enum SheetLabel<'a> {
    /// The name of the first worksheet.
    ReviewWorksheet,
    /// The name of the second worksheet.
    GuideWorksheet,
    /// The prompt below the last term.
    AddTermsPrompt,
    /// The decision to accept. `Status::parse` must recognize it.
    Accept,
    /// The decision to reject. `Status::parse` must recognize it.
    Reject,
    /// An abstention. The row parser must recognize it.
    Unsure,
    /// The decision of a vote that marked a term as a conflict.
    Conflict,
    /// The reviewer of a decision that came from a word list or a manual edit.
    NoReviewer,
    /// One earlier vote, such as `张工：接受，故障现象`.
    Vote { reviewer: &'a str, fields: &'a str },
    /// The separator of a vote's `fields`.
    FieldSeparator,
    /// The title of the guide.
    GuideTitle,
    /// The heading of the guide's situations.
    SituationHeading,
    /// The heading of the guide's instructions.
    InstructionHeading,
    /// The heading of the guide's entity types.
    TypeHeading,
    /// The heading of the guide's example terms.
    ExampleHeading,
    /// The separator of the guide's example terms.
    ExampleSeparator,
}

/// Renders the catalog message whose code is that of `subject`, followed by `-hint`.
pub(super) fn render_hint(subject: &impl Message, language: Language) -> String {
    look_up_message(&format!("{}-hint", subject.code()), language)
        .expect("the catalogs have a hint for each column and each guide topic")
}
