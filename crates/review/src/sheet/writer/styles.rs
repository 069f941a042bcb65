//! The cell formats of a workbook. The colours match those of the web pages.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder};

use super::column::SheetColumn;

const TEXT_COLOUR: u32 = 0x1D_24_30;
const SECONDARY_TEXT_COLOUR: u32 = 0x62_6B_79;
const DISABLED_TEXT_COLOUR: u32 = 0x9A_A1_AC;
const INVERSE_TEXT_COLOUR: u32 = 0xFF_FF_FF;
const BORDER_COLOUR: u32 = 0xDF_DD_D6;
const ACCENT_COLOUR: u32 = 0x1F_5F_A8;
const HEADING_COLOUR: u32 = 0x1B_36_5A;
const HIGHLIGHT_COLOUR: u32 = 0xB3_35_2C;
const ACCEPTED_COLOUR: u32 = 0x1C_7A_4A;
const ACCEPTED_BACKGROUND: u32 = 0xE1_F3_E8;
const ERROR_BACKGROUND: u32 = 0xFB_E7_E4;
const EDITABLE_BACKGROUND: u32 = 0xFF_FA_E8;
const EDITABLE_HEADING_BACKGROUND: u32 = 0xF6_CF_6B;

/// Excel's code for A4 paper.
pub(super) const PAPER_SIZE_A4: u8 = 9;

const LINE_HEIGHT_POINTS: f64 = 16.5;
const ROW_PADDING_POINTS: f64 = 7.5;

/// Returns the height in points of a row with `line_count` lines of text.
pub(super) fn compute_row_height(line_count: usize) -> f64 {
    LINE_HEIGHT_POINTS * line_count as f64 + ROW_PADDING_POINTS
}

pub(super) fn create_text_format() -> Format {
    // The number format "@" also keeps typed input, such as 0401, as text.
    Format::new()
        .set_num_format("@")
        .set_font_name("Microsoft YaHei")
        .set_font_size(10)
        .set_font_color(TEXT_COLOUR)
        .set_align(FormatAlign::VerticalCenter)
        .set_align(FormatAlign::Left)
        .set_indent(1)
}

/// Creates the format of a table cell, which has wrapped text and a bottom border.
pub(super) fn create_cell_format() -> Format {
    create_text_format()
        .set_text_wrap()
        .set_border_bottom(FormatBorder::Thin)
        .set_border_bottom_color(BORDER_COLOUR)
}

pub(super) fn create_title_format() -> Format {
    create_text_format()
        .set_bold()
        .set_font_size(16)
        .set_font_color(HEADING_COLOUR)
}

pub(super) fn create_heading_format(is_editable: bool) -> Format {
    let (foreground, background) = match is_editable {
        true => (TEXT_COLOUR, EDITABLE_HEADING_BACKGROUND),
        false => (INVERSE_TEXT_COLOUR, HEADING_COLOUR),
    };
    create_text_format()
        .set_bold()
        .set_font_color(foreground)
        .set_background_color(background)
}

pub(super) fn create_term_format() -> Format {
    create_cell_format().set_bold().set_font_size(11)
}

/// Creates the format of the term inside a context.
pub(super) fn create_highlight_format() -> Format {
    create_text_format()
        .set_bold()
        .set_font_color(HIGHLIGHT_COLOUR)
}

pub(super) fn create_prompt_format() -> Format {
    create_cell_format().set_font_color(ACCENT_COLOUR)
}

/// Creates the default format of `column`, which also applies to the rows that a reviewer adds.
pub(super) fn create_column_format(column: SheetColumn) -> Format {
    let secondary_format = create_cell_format()
        .set_font_size(9)
        .set_font_color(SECONDARY_TEXT_COLOUR);
    match column {
        _ if column.is_editable() || column == SheetColumn::Term => create_cell_format()
            .set_background_color(EDITABLE_BACKGROUND)
            .set_border(FormatBorder::Thin)
            .set_border_color(BORDER_COLOUR),
        SheetColumn::Contexts => create_cell_format(),
        SheetColumn::SuggestedType => create_cell_format().set_font_color(ACCENT_COLOUR),
        SheetColumn::Votes => secondary_format.set_font_color(TEXT_COLOUR),
        SheetColumn::Frequency => secondary_format.set_num_format("0"),
        SheetColumn::Id => secondary_format
            .set_font_color(DISABLED_TEXT_COLOUR)
            .unset_text_wrap()
            .set_shrink(),
        _ => secondary_format,
    }
}

pub(super) fn create_accepted_format() -> Format {
    Format::new()
        .set_font_color(ACCEPTED_COLOUR)
        .set_background_color(ACCEPTED_BACKGROUND)
}

pub(super) fn create_rejected_format() -> Format {
    Format::new()
        .set_font_color(DISABLED_TEXT_COLOUR)
        .set_font_strikethrough()
}

/// Creates the format of a blank decision cell in a row that has other input.
pub(super) fn create_missing_decision_format() -> Format {
    Format::new().set_background_color(ERROR_BACKGROUND)
}
