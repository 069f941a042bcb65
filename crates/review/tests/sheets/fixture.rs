//! A temporary termbase with candidates, and shortcuts for exporting and importing its sheets.

use std::fs;
use std::path::PathBuf;

use lexsmith_corpus::read_table;
use lexsmith_lexicon::{Candidate, CandidateContext, EntityType, EntityTypes};
use lexsmith_review::{
    Error, InvalidSheetRow, SheetExportOptions, SheetImportOptions, SheetImportReport,
    export_sheet, import_sheets,
};
use lexsmith_task::TaskContext;
use lexsmith_termbase::Termbase;
use tempfile::TempDir;

use crate::table::SheetTable;

/// Terms that a spreadsheet program parses as formulas, numbers, dates or markup, sorted by key.
pub const AUTO_CONVERTED_TERMS: [&str; 7] = [
    "+24V电源",
    "-Z轴",
    "0401",
    "1E10",
    "3-1",
    "<b>罐耳",
    "=K7继电器",
];

pub struct SheetFixture {
    pub directory: TempDir,
    pub termbase: Termbase,
    pub context: TaskContext,
}

pub fn create_candidate(term: &str) -> Candidate {
    Candidate {
        term: term.to_owned(),
        frequency: 2,
        contexts: vec![CandidateContext {
            text: format!("{term}坏了"),
            file: "log.txt".to_owned(),
            line: 7,
        }],
        ..Candidate::default()
    }
}

/// Returns the rows of an [`Error::InvalidRows`], and panics on any other result.
pub fn unwrap_invalid_rows(result: Result<SheetImportReport, Error>) -> Vec<InvalidSheetRow> {
    match result {
        Err(Error::InvalidRows { rows }) => rows,
        _ => panic!("expected invalid rows, got {result:?}"),
    }
}

impl SheetFixture {
    pub fn new(candidate_terms: &[&str]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let entity_types = [("FPN", "故障现象"), ("FCE", "故障原因")].map(|(name, display)| {
            let (name, display) = (name.to_owned(), display.to_owned());
            EntityType::Displayed { name, display }
        });
        let fixture = Self {
            termbase: Termbase::new(directory.path(), EntityTypes::from_iter(entity_types)),
            directory,
            context: TaskContext::default(),
        };
        fixture.write_candidates(candidate_terms);
        fixture
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write_candidates(&self, terms: &[&str]) {
        let candidates: Vec<_> = terms.iter().copied().map(create_candidate).collect();
        self.termbase.write_candidates(&candidates).unwrap();
    }

    /// Replaces the rows of `terms.tsv`, as a manual edit does.
    pub fn write_terms_file(&self, rows: &str) {
        let contents = format!("term\tstatus\ttype\n{rows}");
        fs::write(self.termbase.terms_path(), contents).unwrap();
    }

    /// Exports a sheet with the default options, and reads it back.
    pub fn export_table(&self, name: &str) -> SheetTable {
        self.export_table_with(name, &SheetExportOptions::default())
            .unwrap()
    }

    pub fn export_table_with(
        &self,
        name: &str,
        options: &SheetExportOptions,
    ) -> Result<SheetTable, Error> {
        export_sheet(
            &self.termbase,
            &self.resolve_path(name),
            options,
            &self.context,
        )?;
        let mut table = self.read_worksheet(name, 0);
        // The last row of a workbook has only the prompt to add terms.
        table.rows.retain(|row| !row[0].is_empty());
        Ok(table)
    }

    pub fn read_worksheet(&self, name: &str, index: usize) -> SheetTable {
        let worksheet = read_table(&self.resolve_path(name), None)
            .unwrap()
            .remove(index);
        let rows = worksheet.rows.into_iter().map(|row| row.cells).collect();
        SheetTable { rows }
    }

    pub fn write_csv(&self, name: &str, table: &SheetTable) -> PathBuf {
        let path = self.resolve_path(name);
        fs::write(&path, table.to_csv()).unwrap();
        path
    }

    /// Writes `table` to the file `name`, which also identifies the reviewer, and imports it.
    pub fn import_table(&self, name: &str, table: &SheetTable) -> Result<SheetImportReport, Error> {
        self.import_files(&[self.write_csv(name, table)])
    }

    pub fn import_files(&self, paths: &[PathBuf]) -> Result<SheetImportReport, Error> {
        import_sheets(
            &self.termbase,
            paths,
            &SheetImportOptions::default(),
            &self.context,
        )
    }

    /// Lists the stored terms with their assessments, as in `天轮 accepted as FPN, 进行 rejected`.
    pub fn format_terms(&self) -> String {
        let terms = self.termbase.read_terms().unwrap().into_iter();
        let entries =
            terms.map(|term| format!("{} {}", term.term, term.format_stored_assessment()));
        entries.collect::<Vec<_>>().join(", ")
    }
}
