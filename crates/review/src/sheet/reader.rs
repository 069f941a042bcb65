//! Reading of a completed sheet, whose rows and columns may have been moved, added or deleted.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lexsmith_corpus::{Encoding, TableRow, read_table};
use lexsmith_lexicon::{EntityTypes, Status};
use lexsmith_termbase::{HeaderMapping, TermColumn, TermStore};
use lexsmith_text::to_key;

use super::row_id::RowId;
use super::row_parser::{ParsedRow, RowDecision, RowParser};
use crate::error::{Error, InvalidSheetRow};

const CHECK_MARKS: [char; 5] = ['√', '✓', '✔', '✅', '☑'];

/// The reviewer's input in one file.
#[derive(Default)]
pub(super) struct ParsedSheet {
    /// The decisions, in row order.
    pub decisions: Vec<RowDecision>,
    /// The terms that were added or annotated without a decision.
    pub undecided_terms: Vec<String>,
    /// The terms on which the reviewer abstained.
    pub unsure_terms: Vec<String>,
    /// The decided terms whose row has the id of another term in the sheet.
    pub displaced_terms: Vec<String>,
    pub invalid_rows: Vec<InvalidSheetRow>,
}

impl ParsedSheet {
    /// Reads each table in `path` that has a term column and a decision column.
    pub fn read(
        path: &Path,
        encoding: Option<Encoding>,
        entity_types: &EntityTypes,
    ) -> Result<Self, Error> {
        let mut sheet = None;
        for table in read_table(path, encoding)? {
            if let Some((header_index, header)) = HeaderMapping::find(path, &table.rows)?
                && header.has_column(TermColumn::Status)
            {
                let rows = extract_data_rows(table.rows, header_index, &header);
                let sheet: &mut Self = sheet.get_or_insert_default();
                sheet.parse_rows(path, rows, &header, entity_types);
            }
        }
        let mut sheet = sheet.ok_or_else(|| Error::MissingHeader { path: path.into() })?;
        sheet.merge_duplicates();
        Ok(sheet)
    }

    /// Returns whether `store` contains all of the reviewer's input.
    pub fn is_imported(&self, store: &TermStore) -> bool {
        let mut votes = self
            .decisions
            .iter()
            .flat_map(|decision| decision.to_vote("").expand_correction(&decision.original));
        self.invalid_rows.is_empty()
            && self.undecided_terms.is_empty()
            && votes.all(|vote| store.has_vote(&vote))
    }

    fn parse_rows(
        &mut self,
        path: &Path,
        rows: Vec<(TableRow, Option<RowId>)>,
        header: &HeaderMapping,
        entity_types: &EntityTypes,
    ) {
        let ids = rows.iter().filter_map(|(_, id)| id.as_ref());
        let exported_terms: HashSet<_> = ids.clone().map(|id| id.term.clone()).collect();
        let parser = RowParser {
            header,
            entity_types,
            default_revision: ids.map(|id| id.revision).min().unwrap_or(0),
            has_check_marks: rows.iter().any(|(row, _)| {
                header
                    .get_cell(row, TermColumn::Status)
                    .starts_with(CHECK_MARKS)
            }),
        };
        for (row, id) in rows {
            let line = row.line;
            match parser.parse_row(row, id.as_ref()) {
                Ok(ParsedRow::Blank) => {}
                Ok(ParsedRow::Abstention(term)) => self.unsure_terms.push(term),
                Ok(ParsedRow::Undecided(term)) => self.undecided_terms.push(term),
                Ok(ParsedRow::Decision(decision)) => {
                    if id.is_some_and(|id| id.term != decision.original)
                        && exported_terms.contains(&decision.original)
                    {
                        self.displaced_terms.push(decision.original.clone());
                    }
                    self.decisions.push(decision);
                }
                Err(reason) => self.invalid_rows.push(InvalidSheetRow {
                    path: path.to_owned(),
                    line,
                    reason,
                }),
            }
        }
    }

    /// Merges compatible decisions on one term, so that a later row does not erase the fields of
    /// an earlier one.
    fn merge_duplicates(&mut self) {
        let mut first_indices = HashMap::with_capacity(self.decisions.len());
        let mut merged: Vec<RowDecision> = Vec::with_capacity(self.decisions.len());
        for decision in self.decisions.drain(..) {
            let keys = (to_key(&decision.original), to_key(&decision.term.term));
            let index = *first_indices.entry(keys).or_insert(merged.len());
            match merged.get_mut(index) {
                Some(first) if first.term.is_compatible_with(&decision.term) => {
                    first.term.merge_from(&decision.term);
                }
                _ => merged.push(decision),
            }
        }
        self.decisions = merged;
    }
}

/// Returns `rows` with their ids, excluding title rows and every copy of the header row.
fn extract_data_rows(
    rows: Vec<TableRow>,
    header_index: usize,
    header: &HeaderMapping,
) -> Vec<(TableRow, Option<RowId>)> {
    let headings = rows[header_index].cells.clone();
    let data_rows = rows.into_iter().enumerate().filter_map(|(index, row)| {
        let id = RowId::parse(header.get_cell(&row, TermColumn::Id));
        // Sorting can move data rows above the header. They have an id or a decision.
        let is_title = index < header_index
            && id.is_none()
            && Status::parse(header.get_cell(&row, TermColumn::Status)).is_none();
        (!is_title && row.cells != headings).then_some((row, id))
    });
    data_rows.collect()
}
