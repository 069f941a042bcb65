//! The id of a sheet row, such as `r7-e7bd90e880b3`.
//!
//! The term is encoded in hexadecimal, which no spreadsheet program converts. Import therefore
//! needs no state from the export, and works after the candidates are mined again or deleted.

use std::fmt;

pub(super) struct RowId {
    /// The store revision from which the sheet was exported.
    pub revision: u64,
    pub term: String,
}

impl RowId {
    pub fn parse(cell: &str) -> Option<Self> {
        let (revision, hex) = cell.strip_prefix(['r', 'R'])?.split_once('-')?;
        let parse_byte = |offset| u8::from_str_radix(hex.get(offset..offset + 2)?, 16).ok();
        let bytes: Option<Vec<u8>> = (0..hex.len()).step_by(2).map(parse_byte).collect();
        Some(Self {
            revision: revision.parse().ok()?,
            term: String::from_utf8(bytes?).ok()?,
        })
    }
}

impl fmt::Display for RowId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "r{}-", self.revision)?;
        self.term
            .bytes()
            .try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}
