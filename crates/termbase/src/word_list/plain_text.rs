//! Text files, which can contain a plain list, a dictionary or a table.

use lexsmith_corpus::TableRow;
use lexsmith_task::Activity;

use super::dictionary::{DictionaryEntry, detect_line_format};
use super::list::{WordList, WordListFormat};
use super::markup::{NumberedLine, StrippedText, strip_emphasis, strip_markup};
use super::source_file::SourceFile;
use super::table::{parse_sheets, read_table_file};
use crate::error::{Error, WordListError};
use crate::header_mapping::{HeaderMapping, MAX_TITLE_ROWS};
use crate::progress::track_progress;

/// Parses `content` as `format`, which is a list or a dictionary, or detects the format.
pub(super) fn parse_plain_text(
    file: SourceFile<'_>,
    content: &str,
    format: Option<WordListFormat>,
) -> Result<WordList, Error> {
    let mut text = strip_markup(content);
    let mut list = match format {
        Some(format) => parse_lines(file, &text.lines, format),
        None => parse_detected_format(file, &mut text),
    }?;
    let skipped_lines = text.skipped_lines.into_iter().map(str::to_owned);
    list.skipped_lines.extend(skipped_lines);
    Ok(list)
}

fn parse_detected_format(
    file: SourceFile<'_>,
    text: &mut StrippedText<'_>,
) -> Result<WordList, Error> {
    let is_markdown_row =
        |line: &NumberedLine<'_>| line.text.starts_with('|') && line.text.ends_with('|');
    if text.lines.iter().any(is_markdown_row) {
        text.skip_lines(|line| !is_markdown_row(line));
        return parse_sheets(file, &[split_cells(&text.lines, '|')]);
    }
    let header_separator = ['\t', ',', ';'].into_iter().find(|&separator| {
        find_header(file, &text.lines, separator).is_some_and(|(_, cell_count)| cell_count > 1)
    });
    if header_separator.is_none() {
        skip_heading(file, text);
    }
    let format = detect_line_format(text.lines.iter().map(|line| line.text), file.entity_types);
    let is_tab_separated = format != Some(WordListFormat::Dictionary)
        && text.lines.iter().any(|line| line.text.contains('\t'));
    let separator = header_separator.or(is_tab_separated.then_some('\t'));
    match (separator, format) {
        (Some(separator), _) if text.has_markup => {
            parse_sheets(file, &[split_cells(&text.lines, separator)])
        }
        (Some(_), _) => read_table_file(file),
        (None, Some(format)) => parse_lines(file, &text.lines, format),
        (None, None) => Err(file.create_file_error(WordListError::AmbiguousFormat)),
    }
}

/// Splits the first `lines` at `separator`, and returns the index and the cell count of the header.
fn find_header(
    file: SourceFile<'_>,
    lines: &[NumberedLine<'_>],
    separator: char,
) -> Option<(usize, usize)> {
    let rows = split_cells(&lines[..lines.len().min(MAX_TITLE_ROWS + 1)], separator);
    let (index, _) = HeaderMapping::find(file.path, &rows).ok()??;
    Some((index, rows[index].cells.len()))
}

/// Skips a heading such as `术语` or `词语 词频` near the top, and any titles above it.
fn skip_heading(file: SourceFile<'_>, text: &mut StrippedText<'_>) {
    if let Some((index, cell_count)) = find_header(file, &text.lines, ' ')
        && (index == 0 || cell_count > 1)
        && let heading = text.lines[index]
        && DictionaryEntry::parse(heading.text, file.entity_types).is_none()
    {
        text.skip_lines(|line| line.number <= heading.number);
    }
}

fn parse_lines(
    file: SourceFile<'_>,
    lines: &[NumberedLine<'_>],
    format: WordListFormat,
) -> Result<WordList, Error> {
    let mut list = WordList::new(format);
    for line in track_progress(lines, Activity::Reading, file.context) {
        let line = line?;
        let entry = match format {
            WordListFormat::Dictionary => {
                DictionaryEntry::parse_leniently(line.text, file.entity_types)
            }
            _ => DictionaryEntry::from_word(line.text),
        };
        if entry.is_disabled {
            list.unaccepted_count += 1;
        } else {
            list.push_term(entry.word, entry.entity_type)
                .map_err(|error| file.create_line_error(line.number, error))?;
        }
    }
    Ok(list)
}

fn split_cells(lines: &[NumberedLine<'_>], separator: char) -> Vec<TableRow> {
    let split_line = |line: &NumberedLine<'_>| TableRow {
        line: line.number,
        cells: line
            .text
            .split(separator)
            .map(|cell| strip_emphasis(cell.trim()).to_owned())
            .collect(),
    };
    lines.iter().map(split_line).collect()
}
