//! Import of completed sheets as votes, in one transaction.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lexsmith_corpus::Encoding;
use lexsmith_lexicon::{Status, Term};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_termbase::{TermStore, Termbase, VoteResult, report_store_warnings};
use lexsmith_text::to_key;

use super::PROGRESS_INTERVAL;
use super::agreement::compute_agreements;
use super::import_report::{ImportedChange, SheetImportReport, SheetImportWarning};
use super::row_parser::RowDecision;
use super::validation::{ReviewerSheet, read_valid_sheets};
use crate::error::Error;

/// The options of [`import_sheets`].
#[derive(Clone, Debug, Default)]
pub struct SheetImportOptions {
    /// The reviewer of all sheets. If `None`, each file counts as a separate reviewer.
    pub reviewer: Option<String>,
    /// The encoding of CSV files. If `None`, it is detected.
    pub encoding: Option<Encoding>,
    /// Whether to compute the report without writing anything.
    pub dry_run: bool,
}

/// Casts the decisions in the sheets at `paths` as votes. Importing a sheet again has no effect.
///
/// Each list of terms in the report that needs attention is also emitted to `context` as a warning.
///
/// # Errors
///
/// If a sheet is unreadable or has an invalid row, if the store cannot be changed, or if the task
/// is cancelled. Either all votes are recorded or none.
pub fn import_sheets(
    termbase: &Termbase,
    paths: &[PathBuf],
    options: &SheetImportOptions,
    context: &TaskContext,
) -> Result<SheetImportReport, Error> {
    let (reviewer, entity_types) = (options.reviewer.as_deref(), termbase.entity_types());
    let sheets = read_valid_sheets(paths, reviewer, options.encoding, entity_types, context)?;
    let mut store = if options.dry_run {
        termbase.open_dry_run()?
    } else {
        termbase.lock()?
    };
    let old_terms: Vec<_> = store.terms().cloned().collect();
    let mut report = SheetImportReport::default();
    let decisions = sort_decisions(&sheets);
    let total = decisions.len() as u64;
    for (index, (reviewer, decision)) in decisions.into_iter().enumerate() {
        if index.is_multiple_of(PROGRESS_INTERVAL) {
            context.report_progress(Activity::Importing, index as u64, total)?;
        }
        apply_decision(&mut store, reviewer, decision, &mut report);
    }
    context.report_progress(Activity::Importing, total, total)?;

    let has_sheet = |reviewer: &String| sheets.iter().any(|sheet| sheet.reviewer == *reviewer);
    report.agreements = compute_agreements(&store)
        .into_iter()
        .filter(|agreement| agreement.reviewers.iter().any(has_sheet))
        .collect();
    report.mutual_aliases = store
        .terms()
        .filter_map(|term| find_mutual_alias(term, &store))
        .collect();
    report.revision = store.pending_revision().filter(|_| !options.dry_run);
    let new_terms: Vec<_> = store.terms().cloned().collect();
    let store_warnings = store.warnings().to_vec();
    store.commit()?;

    let conflicting_terms: Vec<_> = new_terms
        .iter()
        .filter(|term| term.status == Status::Conflict)
        .cloned()
        .collect();
    report.conflicts = Vec::from_iter(conflicting_terms.iter().map(|term| term.term.clone()));
    report.changes = compute_changes(old_terms, new_terms);
    for ReviewerSheet { content, .. } in sheets {
        report.undecided.extend(content.undecided_terms);
        report.unsure.extend(content.unsure_terms);
        report.displaced.extend(content.displaced_terms);
    }

    report_store_warnings(&store_warnings, context);
    if store_warnings.is_empty() && report == SheetImportReport::default() {
        context.warn(SheetImportWarning::Blank);
    }
    report.emit_messages(&conflicting_terms, context);
    Ok(report)
}

/// Returns each decision with its reviewer, in an order that is independent of the row order.
///
/// A vote replaces its reviewer's earlier vote, but the vote that a correction or a canonical form
/// implies extends it. Within one revision, rows without either are therefore applied first.
fn sort_decisions<'a>(sheets: &'a [ReviewerSheet]) -> Vec<(&'a str, &'a RowDecision)> {
    let mut decisions = Vec::new();
    for sheet in sheets {
        let sheet_decisions = sheet.content.decisions.iter();
        decisions.extend(sheet_decisions.map(|decision| (&*sheet.reviewer, decision)));
    }
    decisions.sort_by_cached_key(|(_, decision)| {
        (
            decision.seen_revision,
            decision.is_correction(),
            decision.term.canonical.is_some(),
            to_key(&decision.original),
        )
    });
    decisions
}

/// Casts `decision` as a vote of `reviewer`, and adds the result to `report`.
fn apply_decision(
    store: &mut TermStore,
    reviewer: &str,
    decision: &RowDecision,
    report: &mut SheetImportReport,
) {
    let RowDecision { original, term, .. } = decision;
    let unanimous_type = find_unanimous_type(store, original);
    let result = store.correct_term(original, &decision.to_vote(reviewer));
    // Resolving a conflict replaces its votes, but a blank type does not contradict their type.
    if unanimous_type.is_some()
        && let Some(resolved_term) = store.get_term(original)
        && resolved_term.status == Status::Accepted
        && resolved_term.entity_type.is_none()
    {
        let typed_term = Term {
            entity_type: unanimous_type,
            ..resolved_term.clone()
        };
        store.add_term(&typed_term);
    }
    match result {
        VoteResult::Recorded if decision.is_correction() => report.corrected_count += 1,
        VoteResult::Recorded if term.status == Status::Rejected => report.rejected_count += 1,
        VoteResult::Recorded => report.accepted_count += 1,
        VoteResult::Unchanged => report.unchanged_count += 1,
        VoteResult::Replaced => report.revised.push(original.clone()),
        VoteResult::Overruled => {
            report.overruled.push(original.clone());
            return;
        }
    }
    // The original can be rejected although a newer decision overrules its correction.
    if decision.is_correction()
        && store
            .get_term(&term.term)
            .is_none_or(|stored_term| stored_term.status == Status::Rejected)
    {
        report.overruled.push(term.term.clone());
    }
}

/// Returns the entity type of the accepting votes on `term`, if it is in conflict and they name
/// exactly one type.
fn find_unanimous_type(store: &TermStore, term: &str) -> Option<String> {
    if store.get_term(term)?.status != Status::Conflict {
        return None;
    }
    let mut entity_types = store
        .list_active_votes(term)
        .filter(|vote| vote.term.status == Status::Accepted)
        .filter_map(|vote| vote.term.entity_type.as_ref());
    let first_type = entity_types.next()?;
    entity_types
        .all(|entity_type| entity_type == first_type)
        .then(|| first_type.clone())
}

/// Returns `term` and its canonical form if each is the canonical form of the other. Only the
/// smaller term of a pair gives a result.
fn find_mutual_alias(term: &Term, store: &TermStore) -> Option<[String; 2]> {
    let canonical = store.get_term(term.get_distinct_canonical()?)?;
    let is_mutual = to_key(canonical.get_distinct_canonical()?) == to_key(&term.term);
    let are_used = term.status.is_used() && canonical.status.is_used();
    (is_mutual && are_used && term.term < canonical.term)
        .then(|| [term.term.clone(), canonical.term.clone()])
}

fn compute_changes(old_terms: Vec<Term>, new_terms: Vec<Term>) -> Vec<ImportedChange> {
    let mut states_by_key: BTreeMap<String, [Option<Term>; 2]> = BTreeMap::new();
    for (index, terms) in [old_terms, new_terms].into_iter().enumerate() {
        for mut term in terms {
            // A second acceptance can replace the source, which is not a change to report.
            term.source.clear();
            let states = states_by_key.entry(to_key(&term.term)).or_default();
            states[index] = Some(term);
        }
    }
    states_by_key
        .into_values()
        .filter(|[before, after]| before != after)
        .filter_map(|[before, after]| {
            let term = after.as_ref().or(before.as_ref())?.term.clone();
            Some(ImportedChange {
                after,
                before,
                term,
            })
        })
        .collect()
}
