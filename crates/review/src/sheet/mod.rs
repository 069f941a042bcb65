//! Review sheets: workbooks and CSV files that reviewers complete in a spreadsheet program.
//!
//! [`export`] selects the rows, and [`writer`] formats them. [`import`] gets the decisions from
//! [`reader`], which ignores the language of a sheet: the headings and the decision words that it
//! recognizes are defined in code, so editing a translation cannot make an old sheet unreadable.

mod agreement;
mod export;
mod import;
mod import_report;
mod reader;
mod row_id;
mod row_parser;
mod validation;
mod writer;

pub use agreement::ReviewerAgreement;
pub use export::{SheetExportOptions, SheetExportReport, export_sheet};
pub use import::{SheetImportOptions, import_sheets};
pub use import_report::{ImportedChange, SheetImportReport};

/// The number of rows between two progress reports.
const PROGRESS_INTERVAL: usize = 1024;
