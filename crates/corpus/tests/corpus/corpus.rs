//! Opening a corpus: discovery, exclusion, skipped files, progress and cancellation.

use std::assert_matches;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, mpsc};

use lexsmith_corpus::{
    Corpus, CorpusOptions, Error, ExclusionFilter, ExtractionError, FilePreview, SkipWarning,
    emit_skip_warnings,
};
use lexsmith_task::{Activity, Diagnostic, Event, Message, TaskContext};

use crate::fixture::{TestDirectory, create_gzip, read_document_texts, read_sample};

/// Ignores `build`, and excludes a file whose preview has a line, a cell or a generator `generated`.
#[derive(Debug)]
struct TestFilter;

impl ExclusionFilter for TestFilter {
    fn is_ignored(&self, path: &Path) -> bool {
        path.ends_with("build")
    }

    fn find_exclusion_reason(&self, preview: FilePreview<'_>) -> Option<Diagnostic> {
        let has_marker = |texts: &[String]| texts.iter().any(|text| text == "generated");
        let is_excluded = match preview {
            FilePreview::Lines(lines) => has_marker(lines),
            FilePreview::Rows(rows) => rows.iter().any(|row| has_marker(&row.cells)),
            FilePreview::HtmlGenerator(generator) => generator == "generated",
        };
        is_excluded.then(|| ExtractionError::Archive.to_diagnostic())
    }
}

fn create_filtered_options() -> CorpusOptions {
    CorpusOptions {
        exclusion: Some(Arc::new(TestFilter)),
        ..CorpusOptions::default()
    }
}

fn open_with_defaults(paths: &[PathBuf], context: &TaskContext) -> Result<Corpus, Error> {
    Corpus::open(paths, &CorpusOptions::default(), context)
}

#[test]
fn documents_are_files_rows_or_json_lines() {
    let directory = TestDirectory::new();
    let text_path = directory.write_file("a.TXT", "主轴\r\n\r\n断裂\r\n");
    directory.write_file("b/c.md", "# 齿轮");
    directory.write_file("d.csv", "罐耳,磨损\n,\n天轮,异响\n");
    directory.write_file("e.jsonl", "{\"text\":\"闸盘\"}\n\n{\"text\":\"偏摆\"}");
    let context = TaskContext::default();

    let paths = [directory.path().into(), text_path.clone()];
    let corpus = open_with_defaults(&paths, &context).unwrap();
    let expected = [
        "主轴\n\n断裂",
        "# 齿轮",
        "罐耳\n磨损",
        "天轮\n异响",
        "闸盘",
        "偏摆",
    ];
    assert_eq!(read_document_texts(&corpus), expected);
    assert_eq!(corpus.display_name(1), "b/c.md");
    let last_document = corpus.documents().last().unwrap().unwrap();
    assert_eq!(last_document.bytes_read, corpus.byte_count());

    let single_file_corpus = open_with_defaults(&[text_path], &context).unwrap();
    assert_eq!(read_document_texts(&single_file_corpus), ["主轴", "断裂"]);
}

#[test]
fn open_ignores_hidden_lock_and_filtered_paths_without_warning() {
    let directory = TestDirectory::new();
    for name in ["build/a.txt", ".git/a.txt", "~$open.xlsx"] {
        directory.write_file(name, "不读");
    }
    let options = create_filtered_options();
    assert_matches!(
        directory.open_corpus_with_options(&options),
        Err(Error::NoDocuments { skipped, .. }) if skipped.is_empty()
    );
    assert_eq!(
        read_document_texts(&directory.open_corpus().unwrap()),
        ["不读"]
    );

    let roots = [directory.path().join("build")];
    assert!(Corpus::open(&roots, &options, &TaskContext::default()).is_ok());
}

#[test]
fn open_excludes_files_by_preview() {
    let directory = TestDirectory::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "不读").unwrap();
    workbook.add_worksheet().write(3, 1, "generated").unwrap();
    let excluded_paths = [
        directory.write_file("a.csv", "评审\n术语,generated\n罐耳,\n"),
        directory.write_file("b.html", "<meta name=Generator content=generated><p>罐耳"),
        directory.write_file("c.html", "<meta name=generator content=generated>"),
        directory.write_file("d.txt", "\n".repeat(19) + "generated"),
        directory.write_file("e.xlsx", workbook.save_to_buffer().unwrap()),
    ];
    let included_path = directory.write_file("f.txt", "\n".repeat(20) + "generated");

    let corpus = directory
        .open_corpus_with_options(&create_filtered_options())
        .unwrap();
    assert_eq!(corpus.files(), [included_path]);
    let expected = excluded_paths.map(|path| SkipWarning::Excluded {
        path,
        reason: ExtractionError::Archive.to_diagnostic(),
    });
    assert_eq!(corpus.skipped(), expected);
}

#[test]
fn open_skips_unreadable_files_and_summarizes_routine_ones() {
    let directory = TestDirectory::new();
    for number in 1..=7 {
        directory.write_file(&format!("{number}.doc"), read_sample("manual.doc"));
        directory.write_file(&format!("{number}.jpg"), "");
    }
    directory.write_file("binary.gz", create_gzip([0, 1, 2]));
    let Err(Error::NoDocuments { skipped, .. }) = directory.open_corpus() else {
        panic!("expected NoDocuments");
    };
    let expected_documents = Vec::from_fn(7, |index| SkipWarning::Unreadable {
        path: directory.path().join(format!("{}.doc", index + 1)),
        reason: ExtractionError::LegacyDocument,
    });
    assert_eq!(skipped[..7], expected_documents);
    assert!(
        skipped[7]
            .to_diagnostic()
            .contains_code("corpus-decode-invalid-text")
    );
    assert_matches!(skipped[8], SkipWarning::UnknownFormat { .. });
    assert_eq!(skipped[13..], [SkipWarning::More { count: 2 }]);

    directory.write_file("log.txt", "主轴");
    let corpus = directory.open_corpus().unwrap();
    assert_eq!(read_document_texts(&corpus), ["主轴"]);
    let context = TaskContext::default();
    emit_skip_warnings(corpus.skipped(), &context);
    let expected = Vec::from_iter(skipped.iter().map(Message::to_diagnostic));
    assert_eq!(context.warnings(), expected);
}

#[test]
fn open_reports_progress_in_files() {
    let directory = TestDirectory::new();
    for name in ["a.txt", "b.txt", "c.jpg"] {
        directory.write_file(name, "主轴");
    }
    let (sender, receiver) = mpsc::channel();
    let context = TaskContext::with_observer(move |event| match event {
        Event::Progress {
            activity: Activity::Reading,
            completed,
            total,
        } => sender.send((completed, total)).unwrap(),
        _ => panic!("unexpected event {event:?}"),
    });
    open_with_defaults(&[directory.path().into()], &context).unwrap();
    assert_eq!(
        Vec::from_iter(receiver.try_iter()),
        [(0, 3), (1, 3), (2, 3), (3, 3)]
    );
}

#[test]
fn open_stops_when_cancelled_after_the_first_file() {
    static CONTEXT: OnceLock<TaskContext> = OnceLock::new();
    let context = CONTEXT.get_or_init(|| {
        TaskContext::with_observer(|event| {
            if let Event::Progress { completed: 1, .. } = event {
                CONTEXT.wait().cancel();
            }
        })
    });
    let directory = TestDirectory::new();
    let paths = ["a.txt", "b.txt"].map(|name| directory.write_file(name, "主轴"));
    assert_matches!(
        open_with_defaults(&paths, context),
        Err(Error::Cancelled(_))
    );
}
