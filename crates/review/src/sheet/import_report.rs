//! The report of a sheet import, and the messages that are derived from it.

use lexsmith_lexicon::{Status, Term};
use lexsmith_task::{Message, TaskContext};
use serde::{Serialize, Serializer};

use super::agreement::ReviewerAgreement;

/// The result of [`import_sheets`](crate::import_sheets).
// In this file, fields are in the alphabetical order of their JSON keys.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct SheetImportReport {
    /// The number of new votes to accept a term.
    #[serde(rename = "accepted")]
    pub accepted_count: usize,
    /// The agreement of these sheets' reviewers with each other and with earlier reviewers.
    pub agreements: Vec<ReviewerAgreement>,
    /// The terms whose row in `terms.tsv` changed, sorted by key.
    pub changes: Vec<ImportedChange>,
    /// All terms of the termbase that are now in conflict.
    pub conflicts: Vec<String>,
    /// The number of new votes to replace a term with its correction.
    #[serde(rename = "corrected")]
    pub corrected_count: usize,
    /// The terms whose row has the id of another term, as after sorting only some columns.
    pub displaced: Vec<String>,
    /// The pairs of terms that are now each other's canonical form.
    pub mutual_aliases: Vec<[String; 2]>,
    /// The terms on which a vote had no effect because of a newer decision.
    pub overruled: Vec<String>,
    /// The number of new votes to reject a term.
    #[serde(rename = "rejected")]
    pub rejected_count: usize,
    /// The terms on which a vote replaced an earlier one by the same reviewer.
    pub revised: Vec<String>,
    /// The revision to undo in order to revert the import, or `None` if nothing was written.
    pub revision: Option<u64>,
    /// The number of votes that had already been imported.
    #[serde(rename = "unchanged")]
    pub unchanged_count: usize,
    /// The terms that were added or annotated without a decision.
    pub undecided: Vec<String>,
    /// The terms on which a reviewer abstained.
    pub unsure: Vec<String>,
}

/// A term that an import changed. The `source` of both states is cleared.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ImportedChange {
    /// The state after the import, or `None` if the term is no longer stored.
    #[serde(serialize_with = "serialize_term_state")]
    pub after: Option<Term>,
    /// The state before the import, or `None` if the term was not stored.
    #[serde(serialize_with = "serialize_term_state")]
    pub before: Option<Term>,
    /// The text of the term.
    pub term: String,
}

fn serialize_term_state<S: Serializer>(
    term: &Option<Term>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct TermState<'a> {
        canonical: Option<&'a str>,
        note: &'a str,
        status: Status,
        #[serde(rename = "type")]
        entity_type: Option<&'a str>,
    }
    let state = term.as_ref().map(|term| TermState {
        canonical: term.canonical.as_deref(),
        note: &term.note,
        status: term.status,
        entity_type: term.entity_type.as_deref(),
    });
    state.serialize(serializer)
}

/// A result of an import that the user should check. See the fields of [`SheetImportReport`].
#[derive(Message)]
#[message(prefix = "review-import")]
pub(super) enum SheetImportWarning<'a> {
    /// The sheets contain no input from a reviewer.
    Blank,
    /// Votes replaced earlier ones by the same reviewer.
    Revised {
        #[message(items)]
        terms: &'a [String],
    },
    /// Votes had no effect because of newer decisions.
    Overruled {
        #[message(items)]
        terms: &'a [String],
    },
    /// Rows were edited but have no decision.
    Undecided {
        #[message(items)]
        terms: &'a [String],
    },
    /// A reviewer abstained.
    Unsure {
        #[message(items)]
        terms: &'a [String],
    },
    /// Rows have the ids of other terms.
    Displaced {
        #[message(items)]
        terms: &'a [String],
    },
    /// Terms are each other's canonical form.
    MutualAliases {
        #[message(items)]
        pairs: &'a [[String; 2]],
    },
    /// Terms are in conflict.
    Conflicts {
        #[message(items)]
        terms: Vec<ConflictMessage<'a>>,
    },
}

/// A term in conflict, whose `note` lists the votes.
#[derive(Message)]
#[message(code = "review-import-conflict")]
pub(super) struct ConflictMessage<'a> {
    term: &'a str,
    note: &'a str,
}

#[derive(Message)]
#[message(code = "review-import-agreements")]
struct AgreementListMessage<'a> {
    #[message(items)]
    pairs: Vec<AgreementMessage<'a>>,
}

#[derive(Message)]
#[message(code = "review-import-agreement")]
struct AgreementMessage<'a> {
    first_reviewer: &'a str,
    second_reviewer: &'a str,
    same_decision_count: usize,
    shared_count: usize,
    percent: usize,
    kappa: Option<f64>,
    same_type_count: usize,
    typed_count: usize,
}

impl<'a> From<&'a ReviewerAgreement> for AgreementMessage<'a> {
    fn from(agreement: &'a ReviewerAgreement) -> Self {
        let [first_reviewer, second_reviewer] = &agreement.reviewers;
        Self {
            first_reviewer,
            second_reviewer,
            same_decision_count: agreement.same_decision_count,
            shared_count: agreement.shared_count,
            percent: 100 * agreement.same_decision_count / agreement.shared_count,
            kappa: agreement.kappa,
            same_type_count: agreement.same_type_count,
            typed_count: agreement.typed_count,
        }
    }
}

impl SheetImportReport {
    /// Emits each non-empty list of terms as a warning, and the agreements as a status message.
    /// `conflicting_terms` are the stored rows of [`conflicts`](Self::conflicts).
    pub(super) fn emit_messages(&self, conflicting_terms: &[Term], context: &TaskContext) {
        use SheetImportWarning as Warning;

        let conflicts = conflicting_terms
            .iter()
            .map(|Term { term, note, .. }| ConflictMessage { term, note });
        for warning in [
            Warning::Revised {
                terms: &self.revised,
            },
            Warning::Overruled {
                terms: &self.overruled,
            },
            Warning::Undecided {
                terms: &self.undecided,
            },
            Warning::Unsure {
                terms: &self.unsure,
            },
            Warning::Displaced {
                terms: &self.displaced,
            },
            Warning::MutualAliases {
                pairs: &self.mutual_aliases,
            },
            Warning::Conflicts {
                terms: conflicts.collect(),
            },
        ] {
            context.warn(warning);
        }
        let pairs = self.agreements.iter().map(AgreementMessage::from).collect();
        context.info(AgreementListMessage { pairs });
    }
}
