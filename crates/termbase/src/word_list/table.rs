//! Tables of terms, with or without a header.

use lexsmith_corpus::{TableRow, read_table};
use lexsmith_lexicon::{EntityTypes, Status, Term};
use lexsmith_task::Activity;
use lexsmith_text::to_key;

use super::dictionary::{DictionaryEntry, is_number, resolve_tag};
use super::list::{WordList, WordListFormat};
use super::markup::strip_cell_markup;
use super::source_file::SourceFile;
use crate::error::{Error, TermRowError, WordListError};
use crate::header_mapping::{HeaderMapping, MAX_TITLE_ROWS, REVISION_PREFIX, TermColumn};
use crate::progress::track_progress;
use crate::spreadsheet::{is_ditto, is_word_list, strip_formula_escape};

/// The keys of the labels of a total row.
const TOTAL_KEYS: [&str; 4] = ["合计", "总计", "小计", "total"];
/// The columns that together identify a review sheet.
const REVIEW_COLUMNS: [TermColumn; 3] =
    [TermColumn::Status, TermColumn::Correction, TermColumn::Id];

pub(super) fn read_table_file(file: SourceFile<'_>) -> Result<WordList, Error> {
    let sheets = read_table(file.path, file.encoding)?.into_iter();
    parse_sheets(file, &Vec::from_iter(sheets.map(|sheet| sheet.rows)))
}

/// Parses the `sheets` that have a header or, if none has one, all of them.
pub(super) fn parse_sheets(
    file: SourceFile<'_>,
    sheets: &[Vec<TableRow>],
) -> Result<WordList, Error> {
    let mut list = WordList::new(WordListFormat::Table);
    let mut has_header = false;
    for rows in sheets {
        if let Some((header_index, mapping)) = HeaderMapping::find(file.path, rows)? {
            let (header, body) = (&rows[header_index], &rows[header_index + 1..]);
            parse_mapped_sheet(&mut list, file, &mapping, header, body)?;
            has_header = true;
        }
    }
    if !has_header {
        for rows in sheets {
            parse_headerless_sheet(&mut list, file, rows)?;
        }
    }
    Ok(list)
}

fn parse_mapped_sheet(
    list: &mut WordList,
    file: SourceFile<'_>,
    mapping: &HeaderMapping,
    header: &TableRow,
    body: &[TableRow],
) -> Result<(), Error> {
    // Only `review import` applies a sheet's corrections, and records its rejections and reviewer.
    if REVIEW_COLUMNS
        .into_iter()
        .all(|column| mapping.has_column(column))
    {
        return Err(file.create_file_error(WordListError::ReviewSheet));
    }
    let ignored_headings = mapping
        .list_unmapped_headings(header)
        .filter(|heading| !heading.starts_with(REVISION_PREFIX));
    list.ignored_columns
        .extend(ignored_headings.map(str::to_owned));
    for row in track_progress(body, Activity::Reading, file.context) {
        let row = row?;
        if row.cells != header.cells {
            parse_mapped_row(list, mapping, row, file.entity_types)
                .map_err(|reason| file.create_line_error(row.line, reason))?;
        }
    }
    Ok(())
}

fn parse_mapped_row(
    list: &mut WordList,
    mapping: &HeaderMapping,
    row: &TableRow,
    entity_types: &EntityTypes,
) -> Result<(), TermRowError> {
    let cells = row.cells.iter().map(|cell| strip_formula_escape(cell));
    let row = &TableRow {
        line: row.line,
        cells: cells.map(str::to_owned).collect(),
    };
    let has_status = mapping.has_column(TermColumn::Status);
    let spelling = match mapping.get_cell(row, TermColumn::Term) {
        "" => None,
        // Each row with a status is an explicit decision, so its term is never treated as markup.
        cell if has_status => Some(cell),
        cell => extract_spelling(list, cell),
    };
    let Some(spelling) = spelling else {
        return Ok(());
    };
    if has_status && mapping.parse_status(row)? != Some(Status::Accepted) {
        list.unaccepted_count += 1;
    } else {
        let term = mapping.parse_term(row, spelling, Status::Accepted, entity_types)?;
        let aliases = parse_aliases(&term, mapping.get_cell(row, TermColumn::Aliases))?;
        list.terms.push(term);
        list.terms.extend(aliases);
    }
    Ok(())
}

/// Parses the aliases of `term` in `cell`. A symbol or a single character, such as 无, is a
/// placeholder and is ignored.
fn parse_aliases(term: &Term, cell: &str) -> Result<Vec<Term>, TermRowError> {
    if is_ditto(cell) {
        let cell = cell.to_owned();
        return Err(TermRowError::DittoAliases { cell });
    }
    let is_alias = |name: &&str| {
        name.chars().filter(|c| c.is_alphanumeric()).count() > 1
            && to_key(name) != to_key(&term.term)
    };
    let create_alias = |name: &str| {
        Term::validate_text(name)?;
        Ok(Term {
            entity_type: term.entity_type.clone(),
            canonical: term.canonical.clone().or_else(|| Some(term.term.clone())),
            ..Term::new(name, Status::Accepted)
        })
    };
    cell.split(['、', '，', ',', '；', ';', '|', '\n'])
        .map(str::trim)
        .flat_map(|name| name.split(move |c| c == '/' && is_word_list(name, &['/'])))
        .filter(is_alias)
        .map(create_alias)
        .collect()
}

fn parse_headerless_sheet(
    list: &mut WordList,
    file: SourceFile<'_>,
    rows: &[TableRow],
) -> Result<(), Error> {
    let (title_rows, body) = rows.split_at(count_title_rows(rows));
    let titles = title_rows
        .iter()
        .map(|row| list_filled_cells(row).join(" "));
    list.skipped_lines.extend(titles);
    for row in track_progress(body, Activity::Reading, file.context) {
        let row = row?;
        parse_headerless_row(list, row, file.entity_types)
            .map_err(|reason| file.create_line_error(row.line, reason))?;
    }
    Ok(())
}

/// Parses a term with an optional type and frequency. Any other row is ambiguous without a header.
fn parse_headerless_row(
    list: &mut WordList,
    row: &TableRow,
    entity_types: &EntityTypes,
) -> Result<(), TermRowError> {
    let mut cells = list_filled_cells(row);
    match cells.first().and_then(|cell| extract_spelling(list, cell)) {
        Some(spelling) => cells[0] = spelling,
        None => return Ok(()),
    }
    let (spelling, entity_type) = match cells[..] {
        [spelling] => (spelling, None),
        [spelling, tag] if let Some(name) = resolve_tag(tag, entity_types) => {
            (spelling, Some(name))
        }
        _ if let Some(entry) = DictionaryEntry::from_fields(&cells, entity_types) => {
            (entry.word, entry.entity_type)
        }
        _ => return Err(TermRowError::AmbiguousColumns),
    };
    Ok(list.push_term(spelling, entity_type)?)
}

/// Returns the term in the non-empty `cell`. Markup or a total label is added to the skipped lines
/// of `list` instead.
fn extract_spelling<'a>(list: &mut WordList, cell: &'a str) -> Option<&'a str> {
    let spelling = strip_cell_markup(cell).filter(|text| !TOTAL_KEYS.contains(&&*to_key(text)));
    if spelling.is_none() {
        list.skipped_lines.push(cell.to_owned());
    }
    spelling
}

/// Counts the leading `rows` that have no frequency, if all the other rows have one.
fn count_title_rows(rows: &[TableRow]) -> usize {
    let has_frequency =
        |row: &TableRow| matches!(list_filled_cells(row)[..], [_, cell, ..] if is_number(cell));
    let body_index = rows.iter().take(MAX_TITLE_ROWS + 1).position(has_frequency);
    let is_frequency_list = |body: &[TableRow]| body.len() > 2 && body.iter().all(has_frequency);
    body_index
        .filter(|&index| is_frequency_list(&rows[index..]))
        .unwrap_or(0)
}

fn list_filled_cells(row: &TableRow) -> Vec<&str> {
    let cells = row
        .cells
        .iter()
        .map(|cell| strip_formula_escape(cell.trim()));
    cells.filter(|cell| !cell.is_empty()).collect()
}
