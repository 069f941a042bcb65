//! Format detection from the name of a file.

use std::path::Path;

/// The class of formats that a file extension indicates, which selects a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    PlainText,
    JsonLines,
    Delimited,
    Workbook,
    /// Word, PDF or HTML. The content selects the parser, since many `.doc` files are HTML.
    RichText,
    Archive,
}

impl FileKind {
    /// Returns the kind of the file at `path`, or `None` if its extension is not supported.
    pub fn from_path(path: &Path) -> Option<Self> {
        match get_extension(path).as_str() {
            "txt" | "md" | "markdown" | "log" => Some(Self::PlainText),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "csv" | "tsv" => Some(Self::Delimited),
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" | "et" => Some(Self::Workbook),
            "docx" | "docm" | "doc" | "wps" | "rtf" | "odt" | "pdf" => Some(Self::RichText),
            "zip" | "rar" | "7z" | "tar" | "tgz" => Some(Self::Archive),
            _ if has_html_extension(path) => Some(Self::RichText),
            // An empty or numeric inner extension: `log.gz`, or the rotated `pump.log.1.gz`.
            inner if has_gzip_extension(path) && inner.bytes().all(|b| b.is_ascii_digit()) => {
                Some(Self::PlainText)
            }
            _ => None,
        }
    }
}

/// Returns the lower-case extension of `path`, ignoring `.gz`: `csv` for `a.CSV.gz`.
pub(crate) fn get_extension(path: &Path) -> String {
    let inner_name = path.file_stem().filter(|_| has_gzip_extension(path));
    let extension = inner_name.map_or(path, Path::new).extension();
    extension.map_or_default(|extension| extension.to_string_lossy().to_ascii_lowercase())
}

pub(crate) fn has_gzip_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(crate) fn has_html_extension(path: &Path) -> bool {
    matches!(
        get_extension(path).as_str(),
        "html" | "htm" | "xhtml" | "shtml"
    )
}
