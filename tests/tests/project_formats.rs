//! Lexicon directories and review sheets that earlier releases wrote. Never regenerate the files.

#![cfg(test)]

use std::fs;

use lexsmith_pipeline::review::SheetImportOptions;
use lexsmith_pipeline::{Project, TaskContext};
use lexsmith_tests::resolve_repository_path;
use tempfile::TempDir;

const ALL_FILE_NAMES: [&str; 3] = ["lexicon.toml", "terms.tsv", "votes.tsv"];
const STORE_FILE_NAMES: [&str; 2] = ["terms.tsv", "votes.tsv"];

/// A temporary copy of a frozen lexicon directory.
struct ProjectCopy {
    project: Project,
    directory: TempDir,
}

impl ProjectCopy {
    /// Copies `file_names` from the directory of the format `version`.
    fn new(version: u32, file_names: &[&str]) -> Self {
        let source = resolve_repository_path(&format!("tests/formats/folder-v{version}"));
        let directory = tempfile::tempdir().unwrap();
        for name in file_names {
            fs::copy(source.join(name), directory.path().join(name)).unwrap();
        }
        Self {
            project: Project::open(directory.path()).unwrap(),
            directory,
        }
    }

    fn import_sheet(&self, file_name: &str) {
        let path = resolve_repository_path("tests/formats").join(file_name);
        let (options, context) = (SheetImportOptions::default(), TaskContext::default());
        self.project
            .import_review_sheets(&[path], &options, &context)
            .unwrap();
    }

    /// Formats each term with its assessment, in the stored syntax.
    fn format_terms(&self) -> String {
        let terms = self.project.termbase().read_terms().unwrap();
        let entries = terms
            .iter()
            .map(|term| format!("{} {}", term.term, term.format_stored_assessment()));
        Vec::from_iter(entries).join(", ")
    }
}

/// Asserts that `terms.tsv` and `votes.tsv` of `version` each give `expected_terms` alone, and that
/// together they are at `expected_revision`. A difference would add a revision for a manual edit.
fn assert_store_opens(version: u32, expected_terms: &str, expected_revision: u64) {
    for file_name in STORE_FILE_NAMES {
        let copy = ProjectCopy::new(version, &[file_name]);
        assert_eq!(copy.format_terms(), expected_terms, "{file_name}");
    }
    let copy = ProjectCopy::new(version, &STORE_FILE_NAMES);
    let store = copy.project.termbase().lock().unwrap();
    assert_eq!(store.revision(), expected_revision);
}

#[test]
fn project_opens_version_1_config() {
    let ProjectCopy { project, directory } = ProjectCopy::new(1, &["lexicon.toml"]);
    let config = project.config();
    assert_eq!(config.corpus, [directory.path().join("documents")]);
    assert_eq!(config.types[1].display_name(), "故障现象");
    assert_eq!((config.mine.top_words, config.embed.epochs), (20, Some(2)));
}

#[test]
fn store_opens_version_1() {
    let expected_terms = "减速器 auto, 大绳 accepted as FLN for 钢丝绳, 天轮 accepted as FLN, \
                          衬垫磨偏 accepted as FCE, 进行 rejected, 闸瓦过热 conflict";
    assert_store_opens(1, expected_terms, 7);
}

#[test]
fn store_opens_version_2_with_withdrawn_and_restored_votes() {
    let expected_terms = "大绳 accepted as FLN for 钢丝绳, 度指示 rejected as FLN for 深度指示器, \
                          深度指示器 accepted as FLN, 钢丝绳 accepted as FLN, 闸瓦过热 conflict";
    assert_store_opens(2, expected_terms, 10);
}

#[test]
fn store_opens_version_3_with_undo_and_concurrent_edit() {
    let expected_terms = "天轮 accepted, 滚筒 accepted, 罐耳 conflict, 闸瓦过热 accepted as FPN";
    assert_store_opens(3, expected_terms, 5);
}

#[test]
fn import_reads_version_1_sheets() {
    for file_name in ["sheet-v1.csv", "sheet-v1.xlsx"] {
        let copy = ProjectCopy::new(1, &ALL_FILE_NAMES);
        copy.import_sheet(file_name);
        assert_eq!(
            copy.format_terms(),
            "0401 accepted, =K7继电器 accepted as FLN, 以后 rejected, 减速器 auto, \
             大绳 accepted as FLN for 钢丝绳, 天轮 accepted as FLN, 罐耳 accepted as FLN, \
             衬垫磨偏 accepted as FCE, 进行 rejected, 闸瓦过热 accepted as FPN",
            "{file_name}"
        );
    }
}

#[test]
fn import_reads_version_2_sheets_with_corrections_and_suggestions() {
    for file_name in ["sheet-v2.xlsx", "sheet-v2-en.csv"] {
        let copy = ProjectCopy::new(2, &ALL_FILE_NAMES);
        copy.import_sheet(file_name);
        assert_eq!(
            copy.format_terms(),
            "0401 accepted, =K7继电器 accepted as FLN, 以后 rejected, \
             大绳 accepted as FLN for 钢丝绳, 天轮衬垫 accepted as FLN, \
             度指示 rejected as FLN for 深度指示器, 深度指示器 accepted as FLN, 滚筒 accepted, \
             绳筒 accepted for 滚筒, 罐耳 accepted as FLN, 轮衬垫 rejected as FLN for 天轮衬垫, \
             钢丝绳 accepted as FLN, 闸瓦过热 accepted as FPN",
            "{file_name}"
        );
    }
}
