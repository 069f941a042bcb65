//! Maps the columns of a term table by their headings, in any order.

use std::path::Path;

use lexsmith_corpus::TableRow;
use lexsmith_lexicon::{EntityTypes, Status, Term};
use lexsmith_text::to_key;

use crate::error::{Error, TermRowError};

/// The prefix of the last heading of `terms.tsv`, which the revision number follows.
pub(crate) const REVISION_PREFIX: &str = "revision ";
/// The maximum number of title rows above a table.
pub(crate) const MAX_TITLE_ROWS: usize = 5;

/// A recognized column of a term table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermColumn {
    /// The term.
    Term,
    /// The status, or a reviewer's decision.
    Status,
    /// The entity type.
    EntityType,
    /// The canonical form.
    Canonical,
    /// The source of the term.
    Source,
    /// Free text.
    Note,
    /// The row id in a review sheet.
    Id,
    /// The replacement that a reviewer enters for a term with wrong boundaries.
    Correction,
    /// The aliases of the term in a glossary.
    Aliases,
}

/// The keys of the headings of each [`TermColumn`], in descending priority.
const HEADING_KEYS: [&str; 9] = [
    "term 术语 terms 术语名称 候选词 词条 词语 词汇 词 word 中文 名称 name",
    "决定 decision status 状态 是否接受 审核结果 结论",
    "type 类型 entity entity_type 实体类型 类别 分类 label category",
    "canonical 标准词 规范词 标准名称",
    "source 来源",
    "note 备注 notes comment 说明",
    "编号 id",
    "改正为 correction 更正为 修正为 改为",
    "aliases 别名 俗称 同义词 别称 又称 简称 synonyms alias",
];
/// The number of leading term headings, `term` and `术语`, that are unlikely to be terms.
const UNAMBIGUOUS_HEADING_COUNT: usize = 2;

/// The index of each [`TermColumn`] in one table.
#[derive(Clone, Debug)]
pub struct HeaderMapping {
    column_indices: [Option<usize>; HEADING_KEYS.len()],
}

impl HeaderMapping {
    /// Returns the mapping for a table without a header: the columns of `terms.tsv`, in order.
    pub(crate) fn from_default_order() -> Self {
        let get_index = |index| (index < Term::HEADINGS.len()).then_some(index);
        Self {
            column_indices: std::array::from_fn(get_index),
        }
    }

    /// Finds the row that has a heading for the term column, and returns its index in `rows` with
    /// its mapping. `path` is used only in errors.
    ///
    /// # Errors
    ///
    /// If that row has the same heading twice.
    pub fn find(path: &Path, rows: &[TableRow]) -> Result<Option<(usize, Self)>, Error> {
        let header = find_header_index(rows).map(|index| {
            let row = &rows[index];
            let mapping = Self::from_row(row);
            let mapping = mapping.map_err(|reason| Error::from_row_error(path, row.line, reason));
            Ok((index, mapping?))
        });
        header.transpose()
    }

    fn from_row(row: &TableRow) -> Result<Self, TermRowError> {
        let mut column_indices = [None; HEADING_KEYS.len()];
        for (column_index, heading_keys) in column_indices.iter_mut().zip(HEADING_KEYS) {
            *column_index = match match_headings(row, heading_keys)[..] {
                [best, second, ..] if best.rank == second.rank => {
                    let heading = row.cells[best.column_index].clone();
                    return Err(TermRowError::DuplicateHeading { heading });
                }
                [best, ..] => Some(best.column_index),
                [] => None,
            };
        }
        Ok(Self { column_indices })
    }

    /// Returns whether the table has `column`.
    pub fn has_column(&self, column: TermColumn) -> bool {
        self.column_indices[column as usize].is_some()
    }

    /// Returns the trimmed cell of `row` in `column`, or an empty string if there is none.
    pub fn get_cell<'a>(&self, row: &'a TableRow, column: TermColumn) -> &'a str {
        let cell = self.column_indices[column as usize].and_then(|index| row.cells.get(index));
        cell.map_or("", |cell| cell.trim())
    }

    /// Builds a term from `spelling`, `status` and the other cells of `row`.
    ///
    /// # Errors
    ///
    /// If `spelling` is not a valid term, a cell has an unclosed quotation mark, or the entity type
    /// is not one of `entity_types`.
    pub fn parse_term(
        &self,
        row: &TableRow,
        spelling: &str,
        status: Status,
        entity_types: &EntityTypes,
    ) -> Result<Term, TermRowError> {
        Term::validate_text(spelling)?;
        let spans_rows = |cell: &String| cell.contains('\n') && cell.contains('\t');
        if row.cells.iter().any(spans_rows) {
            return Err(TermRowError::UnclosedQuote);
        }
        let entity_type = entity_types.resolve_name(self.get_cell(row, TermColumn::EntityType))?;
        let cells = [
            spelling,
            status.name(),
            entity_type.as_deref().unwrap_or_default(),
            self.get_cell(row, TermColumn::Canonical),
            self.get_cell(row, TermColumn::Source),
            self.get_cell(row, TermColumn::Note),
        ];
        Ok(Term::from_cells(cells, status))
    }

    /// Parses the status cell of `row`, or returns `None` if it is empty.
    pub(crate) fn parse_status(&self, row: &TableRow) -> Result<Option<Status>, TermRowError> {
        match self.get_cell(row, TermColumn::Status) {
            "" => Ok(None),
            cell if let Some(status) = Status::parse(cell) => Ok(Some(status)),
            cell => Err(TermRowError::InvalidStatus {
                cell: cell.to_owned(),
            }),
        }
    }

    /// Returns the headings in `header_row` that are not mapped to a [`TermColumn`].
    pub(crate) fn list_unmapped_headings<'a>(
        &self,
        header_row: &'a TableRow,
    ) -> impl Iterator<Item = &'a str> {
        list_other_cells(header_row, &self.column_indices)
    }

    /// Returns the first non-empty cell of `row` that no field of [`Term`] stores.
    pub(crate) fn find_unstored_cell<'a>(&self, row: &'a TableRow) -> Option<&'a str> {
        list_other_cells(row, &self.column_indices[..Term::HEADINGS.len()]).next()
    }
}

/// Returns the trimmed, non-empty cells of `row` that are outside `column_indices`.
fn list_other_cells<'a>(
    row: &'a TableRow,
    column_indices: &[Option<usize>],
) -> impl Iterator<Item = &'a str> {
    let cells = row.cells.iter().map(|cell| cell.trim()).enumerate();
    cells
        .filter(|(index, cell)| !cell.is_empty() && !column_indices.contains(&Some(*index)))
        .map(|(_, cell)| cell)
}

/// Returns the first row with a term heading and another known heading. If there is none, returns
/// a row near the top that has only a term heading.
fn find_header_index(rows: &[TableRow]) -> Option<usize> {
    let [term_keys, other_keys @ ..] = HEADING_KEYS;
    let is_status_name =
        |cell: &String| Status::parse(cell).is_some_and(|status| status.name() == cell);
    let mut fallback_index = None;
    for (index, row) in rows.iter().enumerate() {
        let Some(&HeadingMatch { rank, .. }) = match_headings(row, term_keys).first() else {
            continue;
        };
        // A data row can have a term such as 名称, but it also has a status.
        if row.cells.iter().any(is_status_name) {
            continue;
        }
        let has_heading = |keys: &&str| !match_headings(row, keys).is_empty();
        if other_keys.iter().any(has_heading) {
            return Some(index);
        }
        let is_unambiguous = rank < UNAMBIGUOUS_HEADING_COUNT || row.cells.len() > 1;
        if index == 0 || (index <= MAX_TITLE_ROWS && is_unambiguous) {
            fallback_index = Some(index);
        }
    }
    fallback_index
}

/// A cell that has one of the headings of a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeadingMatch {
    /// The index of the heading in its entry of [`HEADING_KEYS`].
    rank: usize,
    column_index: usize,
}

/// Returns the cells of `row` that match one of `heading_keys`, sorted by rank. A cell may give
/// its heading in two languages, and a suffix in parentheses is ignored.
fn match_headings(row: &TableRow, heading_keys: &str) -> Vec<HeadingMatch> {
    let match_cell = |(column_index, cell): (usize, &String)| {
        let heading = cell.split(['(', '（']).next()?;
        let ranks = heading
            .split(|c: char| c.is_whitespace() || c == '/')
            .filter(|word| !word.is_empty())
            .map(to_key)
            .map(|word| heading_keys.split(' ').position(|key| key == word));
        // `None` is the minimum, so one unknown word excludes the cell.
        let rank = ranks.min()??;
        Some(HeadingMatch { rank, column_index })
    };
    let mut matches = Vec::from_iter(row.cells.iter().enumerate().filter_map(match_cell));
    matches.sort_unstable();
    matches
}
