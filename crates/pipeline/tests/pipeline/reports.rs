//! The warnings in reports, their serialization, and errors of the caller's writer.

use std::assert_matches;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc;

use lexsmith_pipeline::task::{Event, Level};
use lexsmith_pipeline::termbase::{ExportFilter, ExportFormat};
use lexsmith_pipeline::{
    AddOptions, CaseOptions, CompileOptions, Error, ExportOptions, LexiconSource, MatchOptions,
    RecordInput, RunOptions, TagOptions, TaskContext, extract_cases,
};
use serde_json::json;

use crate::fixture::{CASEBOOK, TestDirectory, list_codes, open_model};

/// A writer whose reader has exited.
struct ClosedPipe;

impl Write for ClosedPipe {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the options for a word list with a heading, a new term and a rejected term.
fn create_add_options(directory: &TestDirectory) -> AddOptions {
    AddOptions {
        files: vec![directory.write_file("words.md", "# 部件\n- 罐耳\n- 进行\n")],
        ..AddOptions::default()
    }
}

#[test]
fn report_has_warnings_that_observer_received() {
    let (sender, receiver) = mpsc::channel();
    let context = TaskContext::with_observer(move |event| {
        if let Event::Message { level, diagnostic } = event
            && level == Level::Warning
        {
            sender.send(diagnostic.clone()).unwrap();
        }
    });
    let directory = TestDirectory::with_lexicon();
    let options = create_add_options(&directory);
    let report = directory.open_project().add_terms(&options, &context);
    let warnings = report.unwrap().warnings;
    assert_eq!(
        list_codes(&warnings),
        [
            "termbase-import-skipped-lines",
            "pipeline-add-overruled-terms"
        ]
    );
    assert_eq!(Vec::from_iter(receiver.try_iter()), warnings);
}

#[test]
fn report_omits_warnings_of_earlier_stage_with_same_context() {
    let (directory, context) = (TestDirectory::with_lexicon(), TaskContext::default());
    let project = directory.open_project();
    let add_report = project.add_terms(&create_add_options(&directory), &context);
    assert!(!add_report.unwrap().warnings.is_empty());
    let compile_report = project.compile(&CompileOptions::default(), &context);
    assert_eq!(compile_report.unwrap().warnings, []);
}

#[test]
fn report_serializes_result_and_warnings_as_one_object() {
    let directory = TestDirectory::with_lexicon();
    let options = AddOptions {
        files: vec![directory.write_file("words.md", "# 部件\n- 罐耳\n- 闸盘\n")],
        ..AddOptions::default()
    };
    let project = directory.open_project();
    let report = project.add_terms(&options, &TaskContext::default());
    let report = report.unwrap();
    let expected = json!({
        "added": 1,
        "unchanged": 1,
        "revision": 1,
        "warnings": [{
            "code": "termbase-import-skipped-lines",
            "arguments": {"path": options.files[0], "lines": ["# 部件"]},
            "message": report.warnings[0].to_string(),
        }],
    });
    assert_eq!(json!(report), expected);
}

#[test]
fn run_report_nests_report_and_warnings_of_each_stage() {
    let directory = TestDirectory::with_lexicon();
    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\nFANUC\taccepted\n天轮\tconflict\n",
    );
    let project = directory.open_project();
    let run_project = || {
        let report = project.run(&RunOptions::default(), &TaskContext::default());
        json!(report.unwrap())
    };
    let report = run_project();
    assert_eq!(report["warnings"].as_array().unwrap().len(), 1);
    assert_eq!(report["warnings"][0]["code"], "pipeline-run-conflicts");
    assert_eq!(report["mine"]["documents"], 1);
    let embed_warnings = report["embed"]["warnings"].as_array().unwrap();
    let mut codes = embed_warnings.iter().map(|warning| &warning["code"]);
    assert!(codes.any(|code| code == "pipeline-embed-uncomposable-terms"));
    assert_eq!(report["compile"]["terms"], 1);
    assert_eq!(report["compile"]["warnings"], json!([]));

    let expected = json!({
        "mine": null, "embed": null, "compile": null, "train": null,
        "warnings": report["warnings"],
    });
    assert_eq!(run_project(), expected);
}

#[test]
fn streaming_stages_return_error_of_buffered_writer() {
    let (directory, context) = (TestDirectory::with_lexicon(), &TaskContext::default());
    let source = LexiconSource::from(directory.open_project());
    let path = directory.write_file("book.txt", CASEBOOK);
    let input = RecordInput {
        path: Some(path.clone()),
        ..RecordInput::default()
    };
    let match_options = MatchOptions {
        input: input.clone(),
        ..MatchOptions::default()
    };
    let tag_options = TagOptions {
        input: input.clone(),
        ..TagOptions::default()
    };
    let case_options = CaseOptions {
        paths: vec![path],
        ..CaseOptions::default()
    };
    let export_options = ExportOptions {
        format: ExportFormat::Ik,
        filter: ExportFilter::default(),
    };
    // Each output fits in the buffer, so only a flush reveals the error.
    let create_writer = || BufWriter::new(ClosedPipe);
    let errors = [
        source
            .match_records(&match_options, create_writer(), context)
            .err(),
        source
            .segment_records(&input, create_writer(), context)
            .err(),
        source
            .export_to_writer(create_writer(), &export_options, context)
            .err(),
        open_model()
            .tag_records(&tag_options, create_writer(), context)
            .err(),
        extract_cases(&case_options, create_writer(), context).err(),
    ];
    for error in errors {
        assert_matches!(error, Some(error @ Error::WriteOutput { .. }) if error.is_broken_pipe());
    }
}
