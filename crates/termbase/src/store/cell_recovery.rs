//! Recovery of the cells in `terms.tsv` that a spreadsheet converted to numbers, dates or errors.

use std::collections::BTreeMap;
use std::path::Path;

use lexsmith_lexicon::Term;
use lexsmith_text::to_key;

use super::state::TermMap;
use super::warning::StoreWarning;
use crate::error::{Error, TermRowError};
use crate::spreadsheet::{is_auto_conversion, is_error_value};

/// A parsed row of `terms.tsv`.
pub(super) struct TermRow {
    pub line: usize,
    pub term: Term,
}

/// Restores the converted cells in `rows` from `base_terms`, the terms that the file was written
/// with. Returns a warning for each restored spelling.
pub(super) fn restore_converted_cells(
    path: &Path,
    rows: &mut [TermRow],
    base_terms: &TermMap,
) -> Result<Vec<StoreWarning>, Error> {
    let warnings = restore_spellings(path, rows, base_terms)?;
    if !base_terms.is_empty() {
        for row in rows {
            restore_other_cells(&mut row.term, base_terms);
        }
    }
    Ok(warnings)
}

fn restore_spellings(
    path: &Path,
    rows: &mut [TermRow],
    base_terms: &TermMap,
) -> Result<Vec<StoreWarning>, Error> {
    let mut indices_by_cell = BTreeMap::<String, Vec<usize>>::new();
    for (index, row) in rows.iter().enumerate() {
        let indices = indices_by_cell.entry(row.term.term.clone()).or_default();
        indices.push(index);
    }
    let (present_terms, missing_terms): (Vec<&Term>, Vec<&Term>) = base_terms
        .values()
        .partition(|term| indices_by_cell.contains_key(&term.term));
    let present_terms: BTreeMap<&str, &Term> = present_terms
        .into_iter()
        .map(|term| (&*term.term, term))
        .collect();

    let mut warnings = Vec::new();
    for (cell, indices) in &indices_by_cell {
        if !is_possibly_converted(cell) {
            continue;
        }
        let exact_match = present_terms.get(cell.as_str()).copied();
        let mut originals: Vec<&Term> = missing_terms
            .iter()
            .copied()
            .filter(|term| is_auto_conversion(&term.term, cell))
            .collect();
        if (originals.is_empty() && !is_error_value(cell))
            || (exact_match.is_some() && indices.len() == 1)
        {
            continue;
        }
        originals.extend(exact_match);
        let is_one_to_one = originals.len() == indices.len();
        for &index in indices {
            let TermRow { line, term } = &mut rows[index];
            // Rows that have the same converted spelling are distinguished by their other cells.
            let is_same_row = |original: &&Term| {
                indices.len() == 1 || original.to_cells()[1..] == term.to_cells()[1..]
            };
            let original_index = originals.iter().position(is_same_row);
            let Some(original_index) = original_index.filter(|_| is_one_to_one) else {
                let reason = TermRowError::UnrecoverableTerm { cell: cell.clone() };
                return Err(Error::from_row_error(path, *line, reason));
            };
            term.term.clone_from(&originals.remove(original_index).term);
            if term.term != *cell {
                warnings.push(StoreWarning::RestoredTerm {
                    term: term.term.clone(),
                    cell: cell.clone(),
                });
            }
        }
    }
    Ok(warnings)
}

/// A cheap filter that avoids comparing most cells with every missing term.
fn is_possibly_converted(cell: &str) -> bool {
    cell.starts_with(['#', '=', '\''])
        || cell.contains('?')
        || cell.chars().all(|c| c.is_ascii() || "年月日".contains(c))
}

/// Restores each converted cell of `term` from the base term that has the same key.
fn restore_other_cells(term: &mut Term, base_terms: &TermMap) {
    let base_term = base_terms.get(&to_key(&term.term));
    let Some(base_term) = base_term.filter(|base_term| *base_term != term) else {
        return;
    };
    let mut cells = term.to_cells();
    for (cell, original) in cells.iter_mut().zip(base_term.to_cells()) {
        if is_auto_conversion(original, cell) {
            *cell = original;
        }
    }
    *term = Term::from_cells(cells, term.status);
}
