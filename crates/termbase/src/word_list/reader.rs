//! Detects the format of a word list, and dispatches to its parser.

use std::path::Path;

use lexsmith_corpus::{Encoding, is_json, is_table, read_text};
use lexsmith_lexicon::EntityTypes;
use lexsmith_task::{Message, TaskContext};

use super::annotations::{is_annotated, read_entities};
use super::json::parse_json_rows;
use super::list::{WordList, WordListFormat};
use super::plain_text::parse_plain_text;
use super::source_file::SourceFile;
use super::table::{parse_sheets, read_table_file};
use super::tbx::{is_xml, parse_tbx};
use crate::error::{Error, TermRowError, WordListError};

/// Overrides for the detection that [`WordList::read`] performs.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordListOptions {
    /// The format; by default, detected from the extension and the content.
    pub format: Option<WordListFormat>,
    /// The text encoding; by default, detected from the content.
    pub encoding: Option<Encoding>,
}

#[derive(Message)]
#[message(prefix = "termbase-import")]
enum WordListMessage<'a> {
    /// A file was read.
    FileRead {
        path: &'a Path,
        format: WordListFormat,
        term_count: usize,
    },
    /// Terms were omitted because the file does not accept them.
    UnacceptedTerms { path: &'a Path, count: usize },
    /// Lines were skipped as titles, totals, prose or code.
    SkippedLines {
        path: &'a Path,
        #[message(items)]
        lines: &'a [String],
    },
    /// Columns have unrecognized headings.
    IgnoredColumns {
        path: &'a Path,
        #[message(items)]
        headings: &'a [String],
    },
}

impl WordList {
    /// Reads the terms in the file at `path`. A term without a source gets the file name.
    ///
    /// Reports the detected format through `context`, and warns about what was omitted.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, invalid, ambiguous or empty, if a term's type is not one of
    /// `entity_types`, or if the task is cancelled.
    pub fn read(
        path: &Path,
        options: &WordListOptions,
        entity_types: &EntityTypes,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let file = SourceFile {
            path,
            encoding: options.encoding,
            entity_types,
            context,
        };
        let read_content = || read_text(path, options.encoding);
        let mut list = match options.format.or_else(|| detect_format_by_extension(path)) {
            Some(WordListFormat::Table) => read_table_file(file),
            Some(WordListFormat::Labelled) => read_entities(file),
            Some(WordListFormat::Tbx) => parse_tbx(file, &read_content()?),
            Some(format) => parse_plain_text(file, &read_content()?, Some(format)),
            None => parse_unknown_format(file, &read_content()?),
        }?;
        if list.terms.is_empty() {
            return Err(file.create_file_error(WordListError::NoTerms));
        }
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        for term in list.terms.iter_mut().filter(|term| term.source.is_empty()) {
            term.source = file_name.to_string();
        }
        report_word_list(&list, path, context);
        Ok(list)
    }
}

fn detect_format_by_extension(path: &Path) -> Option<WordListFormat> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        _ if is_table(path) => Some(WordListFormat::Table),
        "tbx" | "xml" => Some(WordListFormat::Tbx),
        _ => None,
    }
}

fn parse_unknown_format(file: SourceFile<'_>, content: &str) -> Result<WordList, Error> {
    if is_xml(content) {
        parse_tbx(file, content)
    } else if let Some(rows) = parse_json_rows(file, content)? {
        parse_sheets(file, &[rows])
    } else if is_annotated(content) {
        read_entities(file)
    } else if let Some(line_index) = content.lines().position(is_json) {
        Err(file.create_line_error(line_index + 1, TermRowError::UnexpectedJson))
    } else {
        parse_plain_text(file, content, None)
    }
}

fn report_word_list(list: &WordList, path: &Path, context: &TaskContext) {
    context.info(WordListMessage::FileRead {
        path,
        format: list.format,
        term_count: list.terms.len(),
    });
    if let count @ 1.. = list.unaccepted_count {
        context.warn(WordListMessage::UnacceptedTerms { path, count });
    }
    let (lines, headings) = (&list.skipped_lines, &list.ignored_columns);
    context.warn(WordListMessage::SkippedLines { path, lines });
    context.warn(WordListMessage::IgnoredColumns { path, headings });
}
