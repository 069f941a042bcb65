//! Export of a sheet: selection of its rows, and protection of the file that it would replace.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lexsmith_corpus::write_atomically;
use lexsmith_lexicon::{Candidate, EntityTypes, Status, Term};
use lexsmith_mine::{CandidateRanking, Reranker};
use lexsmith_task::{Activity, Language, TaskContext};
use lexsmith_termbase::{TermStore, Termbase, Vote, report_store_warnings};
use lexsmith_text::to_key;
use serde::Serialize;

use super::reader::ParsedSheet;
use super::writer::{SheetContent, SheetRow, build_workbook};
use crate::error::Error;

/// The options of [`export_sheet`].
#[derive(Clone, Debug)]
pub struct SheetExportOptions {
    /// The language of the headings, the hints and the guide. The default is Chinese.
    pub language: Language,
    /// The maximum number of undecided terms, or `None` for all.
    pub max_undecided_terms: Option<usize>,
    /// Whether to append the accepted and rejected terms.
    pub include_decided: bool,
}

impl Default for SheetExportOptions {
    fn default() -> Self {
        Self {
            language: Language::Chinese,
            max_undecided_terms: None,
            include_decided: false,
        }
    }
}

/// The result of [`export_sheet`].
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct SheetExportReport {
    /// The number of terms in the sheet, including conflicts.
    #[serde(rename = "rows")]
    pub row_count: usize,
    /// The number of terms in conflict.
    #[serde(rename = "conflicts")]
    pub conflict_count: usize,
}

/// Writes an `.xlsx` or `.csv` sheet to `path`. It lists all conflicts, then the undecided terms,
/// reranked by the decisions so far.
///
/// # Errors
///
/// If `path` has another extension, if it exists and is not a fully imported sheet, if a file
/// cannot be read or written, or if the task is cancelled.
pub fn export_sheet(
    termbase: &Termbase,
    path: &Path,
    options: &SheetExportOptions,
    context: &TaskContext,
) -> Result<SheetExportReport, Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "xlsx" && extension != "csv" {
        return Err(Error::UnknownFormat { path: path.into() });
    }
    let candidates = termbase.read_candidates()?;
    let existing_sheet = read_existing_sheet(path, termbase.entity_types())?;

    // The lock blocks other processes, so it is held only while the decisions are copied.
    let store = termbase.lock()?;
    if existing_sheet.is_some_and(|sheet| !sheet.is_imported(&store)) {
        return Err(Error::UnimportedDecisions { path: path.into() });
    }
    let decisions = DecisionSnapshot::new(&store, options.include_decided);
    let store_warnings = store.warnings().to_vec();
    // The row ids refer to the snapshot's revision, so it must be on disk before the sheet is.
    store.commit()?;
    report_store_warnings(&store_warnings, context);

    let ranking = Reranker::new(&candidates).rank_candidates(&decisions.terms);
    let rows = decisions.select_rows(&candidates, &ranking, options);
    let row_count = rows.len();
    let content = SheetContent {
        language: options.language,
        entity_types: termbase.entity_types(),
        revision: decisions.revision,
        stored_terms: &decisions.terms,
        rows,
    };
    context.report_progress(Activity::Writing, 0, row_count as u64)?;
    if extension == "xlsx" {
        let bytes = build_workbook(&content, context)?;
        write_atomically(path, |writer| writer.write_all(&bytes))?;
    } else {
        write_atomically(path, |writer| content.write_csv(writer))?;
    }
    // The file is complete, so a late cancellation is ignored.
    _ = context.report_progress(Activity::Writing, row_count as u64, row_count as u64);
    Ok(SheetExportReport {
        row_count,
        conflict_count: decisions.list_terms(Status::Conflict).count(),
    })
}

/// Reads the sheet at `path`. Returns `None` if the file is missing or empty.
fn read_existing_sheet(
    path: &Path,
    entity_types: &EntityTypes,
) -> Result<Option<ParsedSheet>, Error> {
    if !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(None);
    }
    ParsedSheet::read(path, None, entity_types)
        .map(Some)
        .map_err(|_| Error::NotASheet { path: path.into() })
}

/// A copy of the decisions in the store at one revision.
struct DecisionSnapshot {
    revision: u64,
    terms: Vec<Term>,
    /// The active votes on each decided term that the sheet lists.
    votes_by_term: HashMap<String, Vec<Vote>>,
}

impl DecisionSnapshot {
    fn new(store: &TermStore, include_decided: bool) -> Self {
        let listed_terms = store.terms().filter(|term| match term.status {
            Status::Conflict => true,
            Status::Accepted | Status::Rejected => include_decided,
            Status::Auto => false,
        });
        let votes_by_term = listed_terms
            .map(|Term { term, .. }| {
                (
                    term.clone(),
                    store.list_active_votes(term).cloned().collect(),
                )
            })
            .collect();
        Self {
            revision: store.revision(),
            terms: store.terms().cloned().collect(),
            votes_by_term,
        }
    }

    fn list_terms(&self, status: Status) -> impl Iterator<Item = &str> {
        let terms = self.terms.iter().filter(move |term| term.status == status);
        terms.map(|term| term.term.as_str())
    }

    fn select_rows<'a>(
        &'a self,
        candidates: &'a [Candidate],
        ranking: &'a CandidateRanking,
        options: &SheetExportOptions,
    ) -> Vec<SheetRow<'a>> {
        let candidates_by_key: HashMap<_, _> = candidates
            .iter()
            .map(|candidate| (to_key(&candidate.term), candidate))
            .collect();
        let create_row = |term: &'a str| {
            let candidate = candidates_by_key.get(&to_key(term)).copied();
            let votes = self.votes_by_term.get(term).map_or_default(Vec::as_slice);
            let suggested_type = ranking
                .suggest_type(term)
                .or_else(|| candidate?.suggested_type.as_deref());
            SheetRow {
                term,
                candidate,
                // Reviewers' votes supersede a predicted type.
                suggested_type: suggested_type.filter(|_| votes.is_empty()),
                votes,
            }
        };

        let mut listed_keys = HashSet::new();
        let undecided_terms = ranking
            .candidate_indices()
            .iter()
            .map(|&index| candidates[index].term.as_str())
            .chain(self.list_terms(Status::Auto))
            .filter(|term| listed_keys.insert(to_key(term)))
            .take(options.max_undecided_terms.unwrap_or(usize::MAX));
        let decided_terms = self
            .list_terms(Status::Accepted)
            .chain(self.list_terms(Status::Rejected))
            .filter(|_| options.include_decided);
        self.list_terms(Status::Conflict)
            .chain(undecided_terms)
            .chain(decided_terms)
            .map(create_row)
            .collect()
    }
}
