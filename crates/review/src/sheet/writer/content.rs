//! The rows of a sheet and the values of their cells, independent of the file format.

use std::io::{self, Write};
use std::iter;

use lexsmith_lexicon::{Candidate, CandidateContext, EntityTypes, Status, Term};
use lexsmith_task::{Language, Message};
use lexsmith_termbase::{Vote, spreadsheet};

use super::column::SheetColumn;
use super::excerpt::{TextRun, create_excerpt};
use super::labels::SheetLabel;
use crate::sheet::row_id::RowId;

/// The maximum number of contexts, longer terms or shorter terms in a cell, one per line.
pub(super) const MAX_CELL_ITEMS: usize = 2;
/// Prevents a long note from filling the screen or exceeding the size limit of a cell.
const MAX_VOTE_CHARS: usize = 80;

/// The data of one sheet.
pub(in crate::sheet) struct SheetContent<'a> {
    pub language: Language,
    pub entity_types: &'a EntityTypes,
    /// The store revision, for the row ids.
    pub revision: u64,
    /// The terms of every status at that revision, for the examples in the guide.
    pub stored_terms: &'a [Term],
    pub rows: Vec<SheetRow<'a>>,
}

/// A term to review.
pub(in crate::sheet) struct SheetRow<'a> {
    pub term: &'a str,
    /// `None` if the term is not a current candidate.
    pub candidate: Option<&'a Candidate>,
    pub suggested_type: Option<&'a str>,
    /// The earlier votes on the term.
    pub votes: &'a [Vote],
}

pub(super) enum CellValue {
    Lines(Vec<String>),
    /// Lines in which the term is highlighted.
    Excerpts(Vec<Vec<TextRun>>),
    Number(u64),
}

impl CellValue {
    /// Converts the value to plain text without line breaks, so that each CSV record is one line.
    fn into_csv_field(self) -> String {
        let bracket_term = |TextRun { text, is_term }| match is_term {
            true => format!("【{text}】"),
            false => text,
        };
        let lines = match self {
            Self::Lines(lines) => lines,
            Self::Excerpts(excerpts) => excerpts
                .into_iter()
                .map(|runs| runs.into_iter().map(bracket_term).collect())
                .collect(),
            Self::Number(number) => return number.to_string(),
        };
        lines.join(" / ")
    }
}

impl SheetContent<'_> {
    pub fn write_csv(&self, writer: &mut dyn Write) -> io::Result<()> {
        let header = SheetColumn::ALL.map(|column| column.render(self.language));
        let records = self.rows.iter().map(|row| {
            SheetColumn::ALL.map(|column| self.build_cell(row, column).into_csv_field())
        });
        spreadsheet::write_csv(writer, iter::once(header).chain(records))
    }

    pub(super) fn build_cell(&self, row: &SheetRow, column: SheetColumn) -> CellValue {
        let contexts = row
            .candidate
            .iter()
            .flat_map(|candidate| &candidate.contexts);
        let contexts = contexts.take(MAX_CELL_ITEMS);
        let truncate_list = |terms: &[String]| terms.iter().take(MAX_CELL_ITEMS).cloned().collect();
        let lines = match (column, row.candidate) {
            (SheetColumn::Term, _) => vec![row.term.to_owned()],
            (SheetColumn::SuggestedType, _) if let Some(name) = row.suggested_type => {
                vec![self.entity_types.get_display_name(name).to_owned()]
            }
            (SheetColumn::Votes, _) => row
                .votes
                .iter()
                .map(|vote| self.format_vote(vote))
                .collect(),
            (SheetColumn::Contexts, _) => {
                let excerpts = contexts.map(|context| create_excerpt(&context.text, row.term));
                return CellValue::Excerpts(excerpts.collect());
            }
            (SheetColumn::LongerTerms, Some(candidate)) => truncate_list(&candidate.longer_terms),
            (SheetColumn::ShorterTerms, Some(candidate)) => truncate_list(&candidate.shorter_terms),
            (SheetColumn::Locations, _) => contexts.filter_map(format_location).collect(),
            (SheetColumn::Frequency, Some(candidate)) => {
                return CellValue::Number(candidate.frequency);
            }
            (SheetColumn::Id, _) => {
                let (revision, term) = (self.revision, row.term.to_owned());
                vec![RowId { revision, term }.to_string()]
            }
            _ => Vec::new(),
        };
        CellValue::Lines(lines)
    }

    /// Formats a vote as in `张工：接受，故障现象`, truncated to [`MAX_VOTE_CHARS`].
    fn format_vote(&self, Vote { reviewer, term, .. }: &Vote) -> String {
        let render_label = |label: SheetLabel| label.render(self.language);
        let reviewer = match reviewer.as_str() {
            "" => &render_label(SheetLabel::NoReviewer),
            name => name,
        };
        let mut fields = vec![render_label(match term.status {
            Status::Accepted | Status::Auto => SheetLabel::Accept,
            Status::Rejected => SheetLabel::Reject,
            Status::Conflict => SheetLabel::Conflict,
        })];
        if let Some(name) = &term.entity_type {
            fields.push(self.entity_types.get_display_name(name).to_owned());
        }
        if let Some(canonical) = &term.canonical {
            fields.push(format!("→{canonical}"));
        }
        if !term.note.is_empty() {
            fields.push(term.note.clone());
        }
        let fields = &fields.join(&render_label(SheetLabel::FieldSeparator));
        let text = SheetLabel::Vote { reviewer, fields }.render(self.language);
        match text.char_indices().nth(MAX_VOTE_CHARS) {
            Some((offset, _)) => format!("{}…", &text[..offset]),
            None => text,
        }
    }
}

fn format_location(CandidateContext { file, line, .. }: &CandidateContext) -> Option<String> {
    (!file.is_empty()).then(|| match line {
        0 => file.clone(),
        _ => format!("{file}:{line}"),
    })
}
