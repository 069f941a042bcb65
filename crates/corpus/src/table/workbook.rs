//! Reading `.xlsx`, `.xlsb`, `.xls` and `.ods` workbooks with calamine.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use calamine::{Cell, DataRef, Ods, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsb, Xlsx};

use super::sheet::{TableBudget, TableSheet};
use super::sheet_builder::SheetBuilder;
use crate::byte_reader::read_bytes;
use crate::error::Error;
use crate::extraction_error::{CorruptionDetail, ExtractionError, FileFormat};
use crate::limits::MAX_CELLS;
use crate::office_archive::{OfficeArchive, XmlEvent, get_attribute, parse_integer_attribute};
use crate::panic_guard::catch_parser_panic;
use crate::signature::{COMPOUND_FILE_MAGIC, ZIP_MAGIC, is_encrypted_package};

const ODS_CONTENT_PART: &str = "content.xml";
const XLSB_WORKBOOK_PART: &str = "xl/workbook.bin";

/// Reads every worksheet. The content of the file, not its extension, determines the format.
pub(super) fn read_workbook(path: &Path) -> Result<Vec<TableSheet>, Error> {
    let bytes = read_bytes(path)?;
    catch_parser_panic(FileFormat::Workbook, || parse_workbook(&bytes))
        .map_err(|reason| Error::from_extraction(path, reason))
}

fn parse_workbook(bytes: &[u8]) -> Result<Vec<TableSheet>, ExtractionError> {
    if bytes.starts_with(COMPOUND_FILE_MAGIC) {
        (!is_encrypted_package(bytes)).ok_or(ExtractionError::Encrypted)?;
        return parse_xls(bytes);
    }
    bytes
        .starts_with(ZIP_MAGIC)
        .ok_or(ExtractionError::Corrupt {
            format: FileFormat::Workbook,
            detail: CorruptionDetail::MissingWorkbookSignature,
        })?;
    let mut archive = OfficeArchive::open(bytes, FileFormat::Workbook)?;
    if archive.has_part(ODS_CONTENT_PART) {
        check_ods_size(&mut archive)?;
        let workbook = Ods::new(Cursor::new(bytes)).map_err(convert_error)?;
        read_worksheets(workbook, read_dense_range)
    } else if archive.has_part(XLSB_WORKBOOK_PART) {
        parse_xlsb(bytes)
    } else {
        parse_xlsx(bytes)
    }
}

fn parse_xls(bytes: &[u8]) -> Result<Vec<TableSheet>, ExtractionError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let workbook = Xls::new_with_options(Cursor::new(bytes), options);
    let workbook = workbook.map_err(|error| match error {
        XlsError::Password => ExtractionError::Encrypted,
        XlsError::CellLimitExceeded { .. } => ExtractionError::TooManyCells {
            max_cells: MAX_CELLS,
        },
        _ => convert_error(error),
    })?;
    read_worksheets(workbook, |workbook, name, builder| {
        read_dense_range(workbook, name, builder)?;
        let merged_ranges = workbook.merge_cells_by_sheet_name(name);
        builder.fill_merged_cells(&merged_ranges.map_err(convert_error)?)
    })
}

fn parse_xlsb(bytes: &[u8]) -> Result<Vec<TableSheet>, ExtractionError> {
    let workbook = Xlsb::new(Cursor::new(bytes)).map_err(convert_error)?;
    read_worksheets(workbook, |workbook, name, builder| {
        let mut reader = workbook
            .worksheet_cells_reader(name)
            .map_err(convert_error)?;
        read_cell_stream(|| reader.next_cell(), builder)
    })
}

fn parse_xlsx(bytes: &[u8]) -> Result<Vec<TableSheet>, ExtractionError> {
    let workbook = Xlsx::new(Cursor::new(bytes)).map_err(convert_error)?;
    read_worksheets(workbook, |workbook, name, builder| {
        let mut reader = workbook
            .worksheet_cells_reader(name)
            .map_err(convert_error)?;
        read_cell_stream(move || reader.next_cell(), builder)?;
        let merged_ranges = workbook.merge_cells_by_sheet_name(name);
        builder.fill_merged_cells(&merged_ranges.map_err(convert_error)?)
    })
}

/// Calls `read_cells` with the name of each worksheet. Chart and macro sheets are skipped.
fn read_worksheets<'a, W: Reader<Cursor<&'a [u8]>>>(
    mut workbook: W,
    read_cells: impl Fn(&mut W, &str, &mut SheetBuilder) -> Result<(), ExtractionError>,
) -> Result<Vec<TableSheet>, ExtractionError> {
    let mut builder = SheetBuilder::default();
    let mut worksheets = workbook.sheets_metadata().to_vec();
    worksheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets = worksheets.into_iter().map(|calamine::Sheet { name, .. }| {
        read_cells(&mut workbook, &name, &mut builder)?;
        let rows = builder.take_rows()?;
        Ok(TableSheet { name, rows })
    });
    sheets.collect()
}

fn read_cell_stream<'a, E: Display>(
    mut read_cell: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, E>,
    builder: &mut SheetBuilder,
) -> Result<(), ExtractionError> {
    while let Some(cell) = read_cell().map_err(convert_error)? {
        let (row, column) = cell.get_position();
        let value = cell.get_value().clone().into();
        builder.set_cell(row as usize, column as usize, &value)?;
    }
    Ok(())
}

/// Reads a sheet of a format for which calamine has no streaming reader.
fn read_dense_range<'a>(
    workbook: &mut impl Reader<Cursor<&'a [u8]>, Error: Display>,
    sheet_name: &str,
    builder: &mut SheetBuilder,
) -> Result<(), ExtractionError> {
    let range = workbook
        .worksheet_range(sheet_name)
        .map_err(convert_error)?;
    // A range starts at the first used cell, not at A1.
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        builder.set_cell(top as usize + row, left as usize + column, value)
    })
}

/// Checks the size of each sheet against the limits. calamine allocates the bounding rectangle of
/// an `.ods` sheet when it opens the file, so its size cannot be queried first.
fn check_ods_size(archive: &mut OfficeArchive<'_>) -> Result<(), ExtractionError> {
    let mut budget = TableBudget::default();
    let (mut row, mut column, mut height, mut width) = (0_usize, 0_usize, 0_usize, 0_usize);
    let (mut row_repeat_count, mut cell_repeat_count) = (1, 1);
    archive.parse_part(ODS_CONTENT_PART, |event| {
        match event {
            XmlEvent::Start(element) => {
                let parse_repeat_count = |name| parse_integer_attribute(element, name).unwrap_or(1);
                match element.local_name().into_inner() {
                    "table-row" => {
                        row_repeat_count = parse_repeat_count("number-rows-repeated");
                        (row, column) = (row.saturating_add(row_repeat_count), 0);
                    }
                    "table-cell" | "covered-table-cell" => {
                        let column_repeat_count = parse_repeat_count("number-columns-repeated");
                        column = column.saturating_add(column_repeat_count);
                        cell_repeat_count = row_repeat_count.saturating_mul(column_repeat_count);
                        if get_attribute(element, "value-type").is_some() {
                            (height, width) = (row, width.max(column));
                        }
                    }
                    _ => {}
                }
            }
            XmlEvent::Text(text) => {
                budget.consume_cells(0, text.trim().len().saturating_mul(cell_repeat_count))?;
            }
            XmlEvent::End("table") => {
                budget.consume_cells(height.saturating_mul(width), 0)?;
                (row, height, width) = (0, 0, 0);
            }
            XmlEvent::End(_) => {}
        }
        Ok(())
    })
}

fn convert_error(error: impl Display) -> ExtractionError {
    ExtractionError::from_parser_error(FileFormat::Workbook, error)
}
