//! The records of the journal.

use super::vote::Vote;
use crate::file_names::TERMS_FILE_NAME;

/// The effect of a record on the earlier records of its term.
///
/// Replay applies the stored action and does not evaluate the voting rules again, so a later
/// release can change those rules without changing any history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JournalAction {
    /// A reviewer's decision, which is merged with those of other reviewers.
    Vote,
    /// A reviewer's decision that replaces the conflicting decisions that the reviewer was shown.
    Settle,
    /// A decision from a stale sheet, which is stored but has no effect.
    Late,
    /// Cancels the identical earlier vote.
    Withdraw,
    /// Reactivates the identical withdrawn vote at its original position.
    Restore,
    /// A term from a word list.
    Add,
    /// A manually changed or added row, which replaces all earlier records.
    Edit,
    /// A manually deleted row.
    Delete,
    /// A top candidate that was accepted without review.
    Auto,
    /// An `auto` term that is no longer a top candidate.
    Expire,
    /// Reverts the term's records, except manual edits, in the revision `seen_revision`.
    Undo,
}

impl JournalAction {
    const ALL: [Self; 11] = [
        Self::Vote,
        Self::Settle,
        Self::Late,
        Self::Withdraw,
        Self::Restore,
        Self::Add,
        Self::Edit,
        Self::Delete,
        Self::Auto,
        Self::Expire,
        Self::Undo,
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.name() == name)
    }

    /// Returns the name that the journal stores.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vote => "vote",
            Self::Settle => "settle",
            Self::Late => "late",
            Self::Withdraw => "withdraw",
            Self::Restore => "restore",
            Self::Add => "add",
            Self::Edit => "edit",
            Self::Delete => "delete",
            Self::Auto => "auto",
            Self::Expire => "expire",
            Self::Undo => "undo",
        }
    }
}

/// One action on one term.
#[derive(Clone, Debug)]
pub(super) struct JournalRecord {
    pub revision: u64,
    pub action: JournalAction,
    pub vote: Vote,
}

impl JournalRecord {
    /// Returns whether the record comes from `terms.tsv`, and not from the command that committed
    /// it.
    pub fn is_manual_edit(&self) -> bool {
        matches!(self.action, JournalAction::Edit | JournalAction::Delete)
            || self.vote.reviewer == TERMS_FILE_NAME
    }

    /// Returns whether the record applies to the term itself, and not to another record.
    pub fn is_decision(&self) -> bool {
        !matches!(
            self.action,
            JournalAction::Withdraw | JournalAction::Restore
        )
    }
}
