//! Parsing of one row of a completed sheet.

use lexsmith_corpus::TableRow;
use lexsmith_lexicon::{EntityTypes, Status, Term};
use lexsmith_termbase::spreadsheet::{
    is_auto_conversion, is_ditto, is_error_value, is_word_list, strip_formula_escape,
};
use lexsmith_termbase::{HeaderMapping, TermColumn, Vote};
use lexsmith_text::to_key;

use super::row_id::RowId;
use crate::error::SheetRowError;

/// The keys of the decisions that mean "no opinion", separated by spaces.
const ABSTENTIONS: &str = "? ?? - / — skip unsure maybe n/a 待定 不确定 不知道 不清楚 存疑 跳过";
/// Cell values that mean "not applicable", and are read as blank.
const PLACEHOLDERS: [&str; 9] = ["-", "--", "—", "——", "/", "／", "无", "n/a", "N/A"];
const LIST_SEPARATORS: [char; 6] = ['、', '，', ',', '；', ';', '\n'];

/// The decision in one row.
pub(super) struct RowDecision {
    pub line: usize,
    /// The store revision from which the sheet was exported.
    pub seen_revision: u64,
    /// The term in the row's term column.
    pub original: String,
    /// The reviewer's assessment. Its text differs from `original` if the row has a correction.
    pub term: Term,
}

impl RowDecision {
    /// Returns whether the row replaces `original` with a term that has another key.
    pub fn is_correction(&self) -> bool {
        self.original != self.term.term && to_key(&self.original) != to_key(&self.term.term)
    }

    pub fn to_vote(&self, reviewer: &str) -> Vote {
        Vote {
            reviewer: reviewer.to_owned(),
            seen_revision: self.seen_revision,
            term: self.term.clone(),
        }
    }

    /// Returns the assessments that the row implies for its term, its correction and its canonical
    /// form.
    pub fn list_implied_terms(&self) -> impl Iterator<Item = Term> {
        let rejected_original = self.is_correction().then(|| Term {
            canonical: Some(self.term.term.clone()),
            ..Term::new(&self.original, Status::Rejected)
        });
        let accepted_canonical = self
            .term
            .get_distinct_canonical()
            .map(|canonical| Term::new(canonical, Status::Accepted));
        [
            rejected_original,
            Some(self.term.clone()),
            accepted_canonical,
        ]
        .into_iter()
        .flatten()
    }
}

pub(super) enum ParsedRow {
    /// The reviewer did not edit the row.
    Blank,
    /// The reviewer abstained on this term.
    Abstention(String),
    /// The reviewer added or annotated this term without a decision.
    Undecided(String),
    Decision(RowDecision),
}

/// A parser for the rows of one table.
pub(super) struct RowParser<'a> {
    pub header: &'a HeaderMapping,
    pub entity_types: &'a EntityTypes,
    /// The revision of a row without an id: the oldest one in the table's ids.
    pub default_revision: u64,
    /// Whether any decision in the table is a check mark. Only then does `x` mean a rejection.
    pub has_check_marks: bool,
}

impl RowParser<'_> {
    pub fn parse_row(
        &self,
        mut row: TableRow,
        id: Option<&RowId>,
    ) -> Result<ParsedRow, SheetRowError> {
        let header = self.header;
        let original = restore_term(header.get_cell(&row, TermColumn::Term), id).to_owned();
        let decision_text = header.get_cell(&row, TermColumn::Status).to_owned();
        for cell in &mut row.cells {
            if PLACEHOLDERS.contains(&cell.trim()) {
                cell.clear();
            }
        }
        let get_cell = |column| header.get_cell(&row, column);
        let canonical = get_cell(TermColumn::Canonical);
        let correction = Some(strip_formula_escape(get_cell(TermColumn::Correction)))
            .filter(|correction| !correction.is_empty() && *correction != original);
        let has_annotation =
            correction.is_some() || !canonical.is_empty() || !get_cell(TermColumn::Note).is_empty();
        let has_id_column = header.has_column(TermColumn::Id);
        // A spreadsheet's fill-down often extends beyond the last term.
        if original.is_empty() && !has_annotation && has_id_column {
            return Ok(ParsedRow::Blank);
        }

        let is_added = id.is_none() && has_id_column;
        let status = match self.parse_decision(&decision_text)? {
            None if !decision_text.is_empty() && !has_annotation => {
                return Ok(ParsedRow::Abstention(original));
            }
            None if !decision_text.is_empty() => return Ok(ParsedRow::Undecided(original)),
            // Some reviewers reject the original and others accept the correction, with one intent.
            _ if correction.is_some() => Status::Accepted,
            Some(status) => status,
            None if !get_cell(TermColumn::EntityType).is_empty() => Status::Accepted,
            None if !original.is_empty() && (is_added || has_annotation) => {
                return Ok(ParsedRow::Undecided(original));
            }
            None => return Ok(ParsedRow::Blank),
        };

        if id.is_none_or(|id| id.term != original) {
            validate_single_term(&original)?;
        }
        for text in correction.into_iter().chain([canonical]) {
            validate_replacement(text)?;
        }
        let parse_term = |text| header.parse_term(&row, text, status, self.entity_types);
        let mut term = parse_term(&original)?;
        let original = term.term.clone();
        if let Some(correction) = correction {
            term = parse_term(correction)?;
        }
        term.source = "review".to_owned();
        let term_texts = [&*original, &term.term, canonical];
        if let Some(text) = term_texts.into_iter().find(|text| is_error_value(text)) {
            return Err(SheetRowError::ErrorValue { text: text.into() });
        }
        Ok(ParsedRow::Decision(RowDecision {
            line: row.line,
            seen_revision: id.map_or(self.default_revision, |id| id.revision),
            original,
            term,
        }))
    }

    /// Parses a decision cell. Returns `None` if `text` is blank or an abstention.
    fn parse_decision(&self, text: &str) -> Result<Option<Status>, SheetRowError> {
        if text.is_empty() {
            return Ok(None);
        }
        match Status::parse(text) {
            Some(status @ (Status::Accepted | Status::Rejected)) => Ok(Some(status)),
            _ if self.has_check_marks && to_key(text) == "x" => Ok(Some(Status::Rejected)),
            _ if ABSTENTIONS.split(' ').any(|key| key == to_key(text)) => Ok(None),
            _ => Err(SheetRowError::UnknownDecision { text: text.into() }),
        }
    }
}

/// Validates a correction or a canonical form, where a comment would be accepted as a term.
fn validate_replacement(text: &str) -> Result<(), SheetRowError> {
    if is_ditto(text) || Status::parse(text).is_some() {
        return Err(SheetRowError::NotATerm { text: text.into() });
    }
    validate_single_term(text)
}

fn validate_single_term(text: &str) -> Result<(), SheetRowError> {
    (!is_word_list(text, &LIST_SEPARATORS)).ok_or_else(|| SheetRowError::MultipleTerms {
        text: text.replace('\n', " "),
    })
}

/// Returns the term of `id` if a spreadsheet program has converted or cleared `cell`. Otherwise
/// returns the term in `cell`, which is the one that the reviewer saw or typed.
fn restore_term<'a>(cell: &'a str, id: Option<&'a RowId>) -> &'a str {
    let text = strip_formula_escape(cell);
    match id {
        Some(RowId { term, .. })
            if cell.is_empty() || cell == term || is_auto_conversion(term, text) =>
        {
            term
        }
        _ => text,
    }
}
