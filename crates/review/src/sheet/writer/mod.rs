//! Formatting of a sheet as a workbook or as CSV.

mod column;
mod content;
mod excerpt;
mod guide;
mod labels;
mod styles;
mod workbook;

pub(super) use content::{SheetContent, SheetRow};
pub(super) use workbook::build_workbook;
