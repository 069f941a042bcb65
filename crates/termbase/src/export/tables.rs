//! The columns of `terms.tsv` in the spreadsheet formats CSV and XLSX.

use std::io::{self, Write};
use std::iter;

use lexsmith_lexicon::Term;
use lexsmith_task::{Activity, TaskContext};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::report::{ExportWarning, WriteSummary, filter_spellings};
use crate::progress::track_writing;
use crate::spreadsheet::{is_formula, write_csv};

const COLUMN_WIDTHS: [u8; Term::HEADINGS.len()] = [28, 10, 12, 28, 20, 40];

pub(super) fn write_csv_table(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    // The table is written in one call, so there is only one progress report.
    context
        .report_progress(Activity::Writing, 0, terms.len() as u64)
        .map_err(io::Error::other)?;
    let rows = iter::once(Term::HEADINGS).chain(terms.iter().map(Term::to_cells));
    write_csv(writer, rows)?;
    let warnings = [
        ExportWarning::EscapedFormula {
            terms: filter_spellings(terms, is_formula),
        },
        ExportWarning::NumericText {
            terms: filter_spellings(terms, is_numeric),
        },
    ];
    Ok(WriteSummary::new(terms.len(), warnings))
}

/// Returns whether a spreadsheet may parse `text` as a number or a date.
fn is_numeric(text: &str) -> bool {
    let is_numeric_char = |c: char| c.is_ascii_digit() || ".,-/:%Ee".contains(c);
    text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(is_numeric_char)
}

pub(super) fn write_workbook(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    // With the number format "@", a cell such as 0401 remains text when it is edited.
    let text_format = Format::new().set_num_format("@");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    initialize_sheet(sheet, terms.len(), &text_format).map_err(io::Error::other)?;
    for (row_index, term) in (1..).zip(track_writing(terms, context)) {
        sheet
            .write_row_with_format(row_index, 0, term?.to_cells(), &text_format)
            .map_err(io::Error::other)?;
    }
    writer.write_all(&workbook.save_to_buffer().map_err(io::Error::other)?)?;
    Ok(WriteSummary::new(terms.len(), []))
}

/// Formats the columns of `sheet`, and writes a frozen header with a filter over `term_count` rows.
fn initialize_sheet(
    sheet: &mut Worksheet,
    term_count: usize,
    text_format: &Format,
) -> Result<(), XlsxError> {
    sheet.set_name("terms")?;
    for (column_index, width) in (0..).zip(COLUMN_WIDTHS) {
        sheet.set_column_width(column_index, width)?;
        sheet.set_column_format(column_index, text_format)?;
    }
    sheet.write_row_with_format(0, 0, Term::HEADINGS, &text_format.clone().set_bold())?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.autofilter(0, 0, term_count as u32, COLUMN_WIDTHS.len() as u16 - 1)?;
    Ok(())
}
