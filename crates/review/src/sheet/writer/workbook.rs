//! A sheet as an `.xlsx` workbook, with drop-down lists, tooltips and conditional formats.
//!
//! All editable cells are on the first worksheet, because saving as CSV keeps only one.

use lexsmith_task::{Activity, Language, Message, TaskContext};
use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, Formula, IgnoreError, Note, Workbook, Worksheet,
    XlsxError, column_number_to_name,
};

use super::column::SheetColumn;
use super::content::{CellValue, MAX_CELL_ITEMS, SheetContent};
use super::excerpt::TextRun;
use super::guide::SheetGuide;
use super::labels::{SheetLabel, render_hint};
use super::styles;
use crate::error::Error;
use crate::sheet::PROGRESS_INTERVAL;

/// The number of rows below the last term that have drop-down lists, for added terms.
const EXTRA_ROW_COUNT: u32 = 500;
/// The number of Chinese characters that fit on one line of the votes column.
const VOTE_CHARS_PER_LINE: usize = 16;
const MAX_VOTE_LINES: usize = 12;

/// Returns the bytes of an `.xlsx` file.
pub(in crate::sheet) fn build_workbook(
    content: &SheetContent,
    context: &TaskContext,
) -> Result<Vec<u8>, Error> {
    let (language, guide) = (content.language, SheetGuide::new(content));
    let last_term_row =
        u32::try_from(content.rows.len()).map_err(|_| XlsxError::RowColumnLimitError)?;
    let mut workbook = Workbook::new();
    let worksheet = workbook.add_worksheet();
    // This fails if there are too many rows, so it precedes the slow steps.
    worksheet.autofilter(0, 0, last_term_row, SheetColumn::Id.index())?;
    let last_row = last_term_row + EXTRA_ROW_COUNT;
    configure_layout(worksheet, language)?;
    add_data_validations(worksheet, last_row, guide.create_type_range(), language)?;
    add_conditional_formats(worksheet, last_row, language)?;
    write_rows(worksheet, content, context)?;
    worksheet.write_with_format(
        last_term_row + 1,
        SheetColumn::Contexts.index(),
        SheetLabel::AddTermsPrompt.render(language),
        &styles::create_prompt_format(),
    )?;
    worksheet.ignore_error_range(1, 0, last_row, 0, IgnoreError::NumberStoredAsText)?;
    workbook.push_worksheet(guide.build_worksheet()?);
    Ok(workbook.save_to_buffer()?)
}

/// Sets the view options, the print options and the column formats, and writes the header row.
fn configure_layout(worksheet: &mut Worksheet, language: Language) -> Result<(), XlsxError> {
    let decision_index = SheetColumn::Decision.index();
    worksheet
        .set_name(SheetLabel::ReviewWorksheet.render(language))?
        .set_screen_gridlines(false)
        .set_freeze_panes(1, 1)?
        .set_selection(1, decision_index, 1, decision_index)?
        .set_default_row_height(styles::compute_row_height(MAX_CELL_ITEMS))
        .set_row_height(0, styles::compute_row_height(1) + 4.5)?
        .set_landscape()
        .set_paper_size(styles::PAPER_SIZE_A4)
        .set_print_fit_to_pages(1, 0)
        .set_repeat_rows(0, 0)?;
    for column in SheetColumn::ALL {
        let index = column.index();
        let heading_format = styles::create_heading_format(column.is_editable());
        let note = Note::new(render_hint(&column, language))
            .add_author_prefix(false)
            .set_width(280)
            .set_height(110);
        worksheet
            .set_column_width_pixels(index, column.width_in_pixels())?
            .set_column_format(index, &styles::create_column_format(column))?
            .write_with_format(0, index, column.render(language), &heading_format)?
            .insert_note(0, index, &note)?;
    }
    Ok(())
}

/// Adds the drop-down lists and the tooltips, down to the index `last_row`.
fn add_data_validations(
    worksheet: &mut Worksheet,
    last_row: u32,
    type_range: Option<Formula>,
    language: Language,
) -> Result<(), XlsxError> {
    // These rules never reject input, because import recognizes more values than the lists show.
    let create_rule = || DataValidation::new().show_error_message(false);
    let add_tooltip = |rule: DataValidation, column: SheetColumn| {
        rule.set_input_message(render_hint(&column, language))
    };
    let mut apply_rule = |first_row, last_row, column: SheetColumn, rule: &DataValidation| {
        worksheet
            .add_data_validation(first_row, column.index(), last_row, column.index(), rule)
            .map(drop)
    };

    let decisions = [SheetLabel::Accept, SheetLabel::Reject, SheetLabel::Unsure];
    let decisions = decisions.map(|label| label.render(language));
    let decision_rule = create_rule().allow_list_strings(&decisions)?;
    let type_rule = match type_range {
        Some(range) => create_rule().allow_list_formula(range),
        None => create_rule().allow_any_value(),
    };
    // Only the first row, which is selected on opening, has a tooltip: it covers the next term.
    for (column, rule) in [
        (SheetColumn::Decision, decision_rule),
        (SheetColumn::EntityType, type_rule),
    ] {
        apply_rule(2, last_row, column, &rule)?;
        apply_rule(1, 1, column, &add_tooltip(rule, column)?)?;
    }
    for column in [SheetColumn::Correction, SheetColumn::Canonical] {
        let rule = add_tooltip(create_rule().allow_any_value(), column)?;
        apply_rule(1, last_row, column, &rule)?;
    }
    // Import ignores this column, so a type that was entered there would be lost.
    let read_only_rule = DataValidation::new()
        .allow_custom(Formula::new("=FALSE"))
        .set_error_message(render_hint(&SheetColumn::SuggestedType, language))?;
    apply_rule(1, last_row, SheetColumn::SuggestedType, &read_only_rule)
}

/// Formats each row according to how import will read it, for the most common decision words.
fn add_conditional_formats(
    worksheet: &mut Worksheet,
    last_row: u32,
    language: Language,
) -> Result<(), XlsxError> {
    use SheetColumn::{Canonical, Correction, Decision, EntityType, Id, Note, Term};

    let to_reference = |column: SheetColumn| format!("${}2", column_number_to_name(column.index()));
    let is_filled = |column| format!(r#"{}<>"""#, to_reference(column));
    let is_blank = |column| format!(r#"{}="""#, to_reference(column));
    let is_decision_in = |words: [&str; 5]| {
        let decision = to_reference(Decision);
        words
            .map(|word| format!(r#"{decision}&""="{word}""#))
            .join(",")
    };
    let is_accepted = is_decision_in([&SheetLabel::Accept.render(language), "是", "√", "y", "1"]);
    let is_rejected = is_decision_in([&SheetLabel::Reject.render(language), "否", "×", "n", "0"]);
    let is_undecided = is_blank(Decision);

    let rejected_formula = format!("OR({is_rejected},{})", is_filled(Correction));
    let accepted_formula = format!(
        "OR({is_accepted},AND({is_undecided},{}))",
        is_filled(EntityType)
    );
    let missing_decision_formula = format!(
        "AND({},{is_undecided},{},{},OR({},{},{}))",
        is_filled(Term),
        is_blank(EntityType),
        is_blank(Correction),
        is_blank(Id),
        is_filled(Canonical),
        is_filled(Note),
    );
    for (column, formula, format) in [
        (Term, rejected_formula, styles::create_rejected_format()),
        (Term, accepted_formula, styles::create_accepted_format()),
        (
            Decision,
            missing_decision_formula,
            styles::create_missing_decision_format(),
        ),
    ] {
        let rule = ConditionalFormatFormula::new()
            .set_rule(formula.as_str())
            .set_format(format)
            .set_stop_if_true(true);
        worksheet.add_conditional_format(1, column.index(), last_row, column.index(), &rule)?;
    }
    Ok(())
}

/// Writes one row for each term, and hides the optional columns that remain empty.
fn write_rows(
    worksheet: &mut Worksheet,
    content: &SheetContent,
    context: &TaskContext,
) -> Result<(), Error> {
    let term_format = styles::create_term_format();
    let excerpt_format = styles::create_column_format(SheetColumn::Contexts);
    let (text_font, term_font) = (
        styles::create_text_format(),
        styles::create_highlight_format(),
    );
    let select_font = |run: &TextRun| if run.is_term { &term_font } else { &text_font };
    let mut is_empty_column = SheetColumn::ALL.map(|_| true);

    for (row_index, row) in (1..).zip(&content.rows) {
        if (row_index as usize).is_multiple_of(PROGRESS_INTERVAL) {
            let total = content.rows.len() as u64;
            context.report_progress(Activity::Writing, u64::from(row_index), total)?;
        }
        for (column, is_empty) in SheetColumn::ALL.into_iter().zip(&mut is_empty_column) {
            let index = column.index();
            match content.build_cell(row, column) {
                CellValue::Lines(lines) if lines.is_empty() => continue,
                CellValue::Excerpts(excerpts) if excerpts.iter().all(Vec::is_empty) => continue,
                CellValue::Lines(lines) if column == SheetColumn::Term => worksheet
                    .write_string_with_format(row_index, index, lines.concat(), &term_format),
                CellValue::Lines(lines) => {
                    if column == SheetColumn::Votes {
                        worksheet.set_row_height(row_index, compute_votes_height(&lines))?;
                    }
                    worksheet.write_string(row_index, index, lines.join("\n"))
                }
                CellValue::Excerpts(excerpts) => {
                    let runs = join_excerpts(excerpts);
                    let runs =
                        Vec::from_iter(runs.iter().map(|run| (select_font(run), &*run.text)));
                    worksheet.write_rich_string_with_format(
                        row_index,
                        index,
                        &runs,
                        &excerpt_format,
                    )
                }
                CellValue::Number(number) => {
                    worksheet.write_number(row_index, index, number as f64)
                }
            }?;
            *is_empty = false;
        }
    }
    for (column, is_empty) in SheetColumn::ALL.into_iter().zip(is_empty_column) {
        if is_empty && column.is_hidden_when_empty() {
            worksheet.set_column_hidden(column.index())?;
        }
    }
    Ok(())
}

/// Returns the row height at which the formatted `votes` are visible after wrapping.
fn compute_votes_height(votes: &[String]) -> f64 {
    let count_lines = |vote: &String| vote.chars().count().div_ceil(VOTE_CHARS_PER_LINE);
    let line_count: usize = votes.iter().map(count_lines).sum();
    styles::compute_row_height(line_count.clamp(MAX_CELL_ITEMS, MAX_VOTE_LINES))
}

/// Joins `excerpts` with line breaks. Adjacent runs with the same font are merged, because the
/// file repeats the font definition for each run.
fn join_excerpts(excerpts: Vec<Vec<TextRun>>) -> Vec<TextRun> {
    let mut merged_runs: Vec<TextRun> = Vec::new();
    for excerpt in excerpts {
        let line_break = (!merged_runs.is_empty()).then(|| TextRun {
            text: "\n".to_owned(),
            is_term: false,
        });
        for run in line_break.into_iter().chain(excerpt) {
            match merged_runs.last_mut() {
                Some(last_run) if last_run.is_term == run.is_term => last_run.text += &run.text,
                _ => merged_runs.push(run),
            }
        }
    }
    merged_runs
}
