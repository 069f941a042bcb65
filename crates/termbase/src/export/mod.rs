//! Export in the formats of other tools, with warnings about what each format cannot represent.

mod dictionaries;
mod exporter;
mod filter;
mod format;
mod json_lines;
mod report;
mod solr;
mod synonym_groups;
mod tables;
mod tbx;
mod vectors;

pub use exporter::Exporter;
pub use filter::ExportFilter;
pub use format::ExportFormat;
pub use report::{ExportReport, ExportWarning};
