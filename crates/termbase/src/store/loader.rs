//! Loads the state by replaying the journal and reconciling `terms.tsv` with it.

use std::path::Path;

use lexsmith_lexicon::EntityTypes;

use super::journal::{CommittedRecords, Journal};
use super::manual_edits::{find_stale_rows, record_manual_edits};
use super::record::JournalRecord;
use super::state::StoreState;
use super::terms_parser::TermsTable;
use super::terms_writer::is_unmodified;
use super::warning::StoreWarning;
use crate::error::Error;

/// The condition of the files at load time.
#[derive(Default)]
pub(super) struct LoadReport {
    /// Whether the journal ended with an incomplete write.
    pub has_torn_write: bool,
    /// Whether `terms.tsv` may lack committed records.
    pub is_terms_file_incomplete: bool,
    /// Whether `terms.tsv` was saved from a copy of an earlier revision.
    pub is_terms_file_stale: bool,
    pub warnings: Vec<StoreWarning>,
    /// The reason why `terms.tsv` must not be overwritten.
    pub overwrite_error: Option<Error>,
}

/// Replays `records`, which were read from `journal`, and adds the manual edits in the file at
/// `terms_path` as pending records. `cached_state` is used only if `records` is incremental.
pub(super) fn load_state(
    cached_state: StoreState,
    records: CommittedRecords,
    journal: Option<&Journal>,
    terms_path: &Path,
    entity_types: &EntityTypes,
) -> Result<(StoreState, LoadReport), Error> {
    let mut state = if records.is_incremental {
        cached_state
    } else {
        StoreState::default()
    };
    let mut report = LoadReport {
        has_torn_write: records.has_torn_write,
        is_terms_file_incomplete: !records.unsaved.is_empty(),
        ..LoadReport::default()
    };
    state.replay_records(records.saved);

    // After an unsaved manual edit, a file that equals the saved revision reverts that edit.
    let has_unsaved_edits = records.unsaved.iter().any(JournalRecord::is_manual_edit);
    if !has_unsaved_edits && is_unmodified(terms_path, &state, entity_types) {
        state.replay_records(records.unsaved);
        return Ok((state, report));
    }
    let saved = state.create_snapshot();
    state.replay_records(records.unsaved);

    let Some(table) = TermsTable::open(terms_path)? else {
        report.is_terms_file_incomplete |= !saved.terms.is_empty();
        return Ok((state, report));
    };
    // A revision that this journal has not reached belongs to a different journal.
    let file_revision = table
        .parse_revision()
        .filter(|&revision| revision <= state.committed_revision());
    let is_stale = file_revision.is_some_and(|revision| revision < saved.revision);
    let base = match journal.zip(file_revision) {
        Some((journal, revision)) if revision != saved.revision => {
            let mut base_state = StoreState::default();
            base_state.replay_records(journal.parse_records_until(revision)?);
            base_state.create_snapshot()
        }
        _ => saved,
    };

    let parsed = table.parse_rows(&base.terms, entity_types)?;
    record_manual_edits(&mut state, base, &parsed.terms, is_stale);
    report.is_terms_file_stale = is_stale;
    report.overwrite_error = parsed.overwrite_error;
    report.warnings = parsed.warnings;
    if is_stale {
        report
            .warnings
            .extend(find_stale_rows(&state, &parsed.terms));
    }
    Ok((state, report))
}
