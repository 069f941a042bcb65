//! Progress and cancellation of every long stage.

use std::io;

use lexsmith_pipeline::compare::{CompareOptions, ModelKind};
use lexsmith_pipeline::review::{SheetExportOptions, SheetImportOptions};
use lexsmith_pipeline::tagger::TrainConfig;
use lexsmith_pipeline::task::Activity::{
    self, Compiling, Counting, ExtractingCases, FindingContexts, Importing, Matching, Reading,
    Scoring, Segmenting, Tagging, Training, TrainingVectors, Writing,
};
use lexsmith_pipeline::task::Language;
use lexsmith_pipeline::termbase::{ExportFilter, ExportFormat};
use lexsmith_pipeline::{
    AddOptions, CaseOptions, ComparisonJob, CompileOptions, DatasetPaths, DescribeOptions,
    EmbedOptions, ExportOptions, GraphOptions, LexiconSource, MatchOptions, MiningOptions,
    RecordInput, Result, RunOptions, TagOptions, TaskContext, TrainOptions, build_graph,
    compare_models, extract_cases, train_tagger,
};

use crate::fixture::{
    BERT_PATH, CASEBOOK, LABELS, MODEL_PATH, ProgressRecorder, TestDirectory, open_model,
    resolve_repository_path,
};

#[track_caller]
fn assert_cancelled<T>(result: Result<T>) {
    let Err(error) = result else {
        panic!("the stage ignored cancellation");
    };
    assert!(error.is_cancelled(), "{error:?}");
}

/// Cancels `run_stage` at each of its progress events in turn, and asserts that it then fails as
/// cancelled and changes no file in `directory`. Finally it runs the stage to completion, and
/// asserts that it reports `expected_activities`, in that order.
#[track_caller]
fn assert_cancellable_at_every_event<T>(
    directory: &TestDirectory,
    expected_activities: &[Activity],
    run_stage: impl Fn(&TaskContext) -> Result<T>,
) {
    let original_digests = directory.hash_files();
    for cancel_index in 0.. {
        let recorder = ProgressRecorder::new(move |index, _| index == cancel_index);
        let result = run_stage(&recorder.context);
        let events = recorder.list_events();
        // A stage may ignore cancellation at its last event, when its output is complete.
        let is_finished = result.is_ok() && cancel_index + 1 >= events.len();
        if recorder.context.is_cancelled() && !is_finished {
            assert_cancelled(result);
            assert_eq!(directory.hash_files(), original_digests, "{events:?}");
            continue;
        }
        result.unwrap();
        if let Some(event) = events.get(cancel_index) {
            assert_eq!(event.completed, event.total, "cancellation was ignored");
        }
        let is_in_range = events.iter().all(|event| event.completed <= event.total);
        assert!(is_in_range, "{events:?}");
        let mut activities: Vec<_> = events.iter().map(|event| event.activity).collect();
        activities.dedup();
        assert_eq!(activities, expected_activities);
        return;
    }
}

/// Creates a project that has every output of `run`, then changes its corpus and its terms, so that
/// each stage would write a different output.
fn create_stale_project() -> TestDirectory {
    let directory = TestDirectory::with_lexicon();
    let (project, context) = (directory.open_project(), TaskContext::default());
    project.run(&RunOptions::default(), &context).unwrap();
    directory.write_file("log.txt", "检查发现齿轮断裂，更换闸盘衬垫。\n".repeat(8));
    let options = AddOptions {
        files: vec![directory.write_file("words.txt", "衬垫\n")],
        ..AddOptions::default()
    };
    project.add_terms(&options, &context).unwrap();
    directory
}

fn create_record_input(directory: &TestDirectory) -> RecordInput {
    RecordInput {
        path: Some(directory.resolve_path("log.txt")),
        ..RecordInput::default()
    }
}

fn create_dataset(directory: &TestDirectory) -> DatasetPaths {
    let path = directory.write_file("labels.jsonl", LABELS);
    DatasetPaths {
        train: path.clone(),
        dev: Some(path.clone()),
        test: Some(path),
    }
}

fn get_bert_name() -> Option<String> {
    Some(resolve_repository_path(BERT_PATH).display().to_string())
}

#[test]
fn stage_does_nothing_if_context_is_already_cancelled() {
    let (directory, context) = (create_stale_project(), TaskContext::default());
    let (project, original_digests) = (directory.open_project(), directory.hash_files());
    context.cancel();
    assert_cancelled(project.undo(1, &context));
    assert_cancelled(project.run(&RunOptions::default(), &context));
    assert_eq!(directory.hash_files(), original_digests);
}

#[test]
fn is_cancelled_is_false_for_other_errors() {
    let project = TestDirectory::with_lexicon().open_project();
    let error = project.undo(99, &TaskContext::default()).unwrap_err();
    assert!(!error.is_cancelled());
}

#[test]
fn mine_is_cancellable() {
    let directory = create_stale_project();
    let options = MiningOptions {
        accept_top: Some(1),
        ..MiningOptions::default()
    };
    let activities = [Reading, Counting, FindingContexts];
    assert_cancellable_at_every_event(&directory, &activities, |context| {
        directory.open_project().mine(&options, context)
    });
}

#[test]
fn mine_with_model_is_cancellable() {
    let directory = create_stale_project();
    let options = MiningOptions {
        model_directory: Some(resolve_repository_path(MODEL_PATH)),
        ..MiningOptions::default()
    };
    let original_digests = directory.hash_files();
    let recorder = ProgressRecorder::new(|_, event| event.activity == Tagging);
    assert_cancelled(directory.open_project().mine(&options, &recorder.context));
    assert_eq!(directory.hash_files(), original_digests);
}

#[test]
fn embed_is_cancellable() {
    let directory = create_stale_project();
    let activities = [Reading, Segmenting, TrainingVectors];
    assert_cancellable_at_every_event(&directory, &activities, |context| {
        let project = directory.open_project();
        project.embed(&EmbedOptions::default(), context)
    });
}

#[test]
fn compile_is_cancellable() {
    let directory = create_stale_project();
    let public_vectors = directory.write_file("public.vec", "闸盘 1 0\n天轮 0 1\n");
    for vectors_path in [None, Some(public_vectors)] {
        let options = CompileOptions { vectors_path };
        assert_cancellable_at_every_event(&directory, &[Compiling], |context| {
            directory.open_project().compile(&options, context)
        });
    }
}

#[test]
fn add_terms_is_cancellable() {
    let directory = create_stale_project();
    let options = AddOptions {
        files: vec![directory.write_file("words.txt", "罐耳\n罐笼\n")],
        ..AddOptions::default()
    };
    assert_cancellable_at_every_event(&directory, &[Reading, Importing], |context| {
        directory.open_project().add_terms(&options, context)
    });
}

#[test]
fn review_sheet_export_and_import_are_cancellable() {
    let directory = create_stale_project();
    let project = directory.open_project();
    let path = directory.resolve_path("sheet.xlsx");
    assert_cancellable_at_every_event(&directory, &[Writing], |context| {
        project.export_review_sheet(&path, &SheetExportOptions::default(), context)
    });
    let paths = [directory.write_file("sheet.csv", "术语,决定\n天轮,是\n")];
    assert_cancellable_at_every_event(&directory, &[Reading, Importing], |context| {
        project.import_review_sheets(&paths, &SheetImportOptions::default(), context)
    });
}

#[test]
fn export_is_cancellable() {
    let directory = create_stale_project();
    let source = LexiconSource::from(directory.open_project());
    let path = directory.write_file("export.csv", "term,status\n闸盘,accepted\n");
    let options = ExportOptions {
        format: ExportFormat::Csv,
        filter: ExportFilter::default(),
    };
    assert_cancellable_at_every_event(&directory, &[Writing], |context| {
        source.export_to_file(&path, &options, context)
    });
    assert_cancellable_at_every_event(&directory, &[Writing], |context| {
        source.export_to_writer(io::sink(), &options, context)
    });
}

#[test]
fn match_segment_and_describe_are_cancellable() {
    let directory = TestDirectory::with_lexicon();
    let source = LexiconSource::from(directory.open_project());
    let options = MatchOptions {
        input: create_record_input(&directory),
        ..MatchOptions::default()
    };
    assert_cancellable_at_every_event(&directory, &[Compiling, Matching], |context| {
        source.match_records(&options, io::sink(), context)
    });
    assert_cancellable_at_every_event(&directory, &[Compiling, Segmenting], |context| {
        source.segment_records(&options.input, io::sink(), context)
    });
    assert_cancellable_at_every_event(&directory, &[Compiling, Reading, Matching], |context| {
        source.describe(&DescribeOptions::default(), context)
    });
}

#[test]
fn tag_and_evaluate_are_cancellable() {
    let (directory, model) = (TestDirectory::with_lexicon(), open_model());
    let labels_path = directory.write_file("labels.jsonl", LABELS);
    let options = TagOptions {
        input: create_record_input(&directory),
        ..TagOptions::default()
    };
    assert_cancellable_at_every_event(&directory, &[Tagging], |context| {
        model.tag_records(&options, io::sink(), context)
    });
    assert_cancellable_at_every_event(&directory, &[Scoring], |context| {
        model.evaluate(&labels_path, None, &[], context)
    });
}

#[test]
fn extract_cases_is_cancellable() {
    let directory = TestDirectory::new();
    let options = CaseOptions {
        paths: ["a.txt", "b.txt"]
            .map(|name| directory.write_file(name, CASEBOOK))
            .into(),
        unassigned_text_path: Some(directory.write_file("unassigned.jsonl", r#"{"kind":"text"}"#)),
        ..CaseOptions::default()
    };
    assert_cancellable_at_every_event(&directory, &[Reading, ExtractingCases], |context| {
        extract_cases(&options, io::sink(), context)
    });
}

#[test]
fn build_graph_is_cancellable_before_first_file_is_written() {
    let directory = TestDirectory::new();
    // A short file would be read without a progress event.
    let cases = "{\"symptom\": \"主轴不转\"}\n".repeat(5000);
    let options = GraphOptions {
        case_paths: vec![Some(directory.write_file("cases.jsonl", cases))],
        output_directory: Some(directory.path().to_owned()),
        ..GraphOptions::default()
    };
    for activity in [Reading, Writing] {
        let recorder = ProgressRecorder::new(move |_, event| event.activity == activity);
        assert_cancelled(build_graph(&options, &recorder.context));
        assert_eq!(directory.hash_files().len(), 1);
    }
}

#[test]
fn run_keeps_finished_stages_and_continues_after_cancellation() {
    let directory = create_stale_project();
    let project = directory.open_project();
    let read_outputs = || {
        ["candidates.tsv", "vectors.fifu", "lexicon.lex"]
            .map(|name| blake3::hash(&directory.read_bytes(&format!("lex/build/{name}"))))
    };
    let [old_candidates, old_vectors, old_lexicon] = read_outputs();
    let recorder = ProgressRecorder::with_cancellation_during(TrainingVectors);
    assert_cancelled(project.run(&RunOptions::default(), &recorder.context));
    let [candidates, vectors, lexicon] = read_outputs();
    assert_ne!(candidates, old_candidates);
    assert_eq!([vectors, lexicon], [old_vectors, old_lexicon]);

    let report = project.run(&RunOptions::default(), &TaskContext::default());
    let result = report.unwrap().result;
    assert!(result.mine.is_none() && result.embed.is_some() && result.compile.is_some());
}

#[test]
fn train_tagger_keeps_previous_model_and_resumes_after_cancellation() {
    let directory = TestDirectory::new();
    directory.copy_from_repository(MODEL_PATH, "model");
    let options = TrainOptions {
        config: TrainConfig {
            bert: get_bert_name(),
            epochs: Some(2),
            batch_size: Some(1),
            ..TrainConfig::default()
        },
        dataset: create_dataset(&directory),
        output_directory: directory.resolve_path("model"),
        ..TrainOptions::default()
    };
    let original_digests = directory.hash_files();
    let recorder = ProgressRecorder::with_cancellation_during(Training);
    assert_cancelled(train_tagger(&options, &recorder.context));
    let mut digests = directory.hash_files();
    digests.retain(|path, _| original_digests.contains_key(path));
    assert_eq!(digests, original_digests);

    let recorder = ProgressRecorder::new(|_, _| false);
    train_tagger(&options, &recorder.context).unwrap();
    let events = recorder.list_events();
    let mut training_events = events.iter().filter(|event| event.activity == Training);
    // Of the four steps, only those after the checkpoint are repeated.
    assert!(training_events.clone().count() < 5, "{events:?}");
    let last_event = training_events.next_back().unwrap();
    assert_eq!(last_event.completed, last_event.total);
}

#[test]
fn compare_models_keeps_previous_page_after_cancellation() {
    let directory = TestDirectory::new();
    directory.write_file("output/comparison.html", "previous");
    let job = ComparisonJob {
        options: CompareOptions {
            models: vec![ModelKind::Bert],
            bert: get_bert_name(),
            epochs: Some(2),
            batch_size: Some(1),
            ..CompareOptions::default()
        },
        dataset: create_dataset(&directory),
        encoding: None,
        lexicons: Vec::new(),
        output_directory: directory.resolve_path("output"),
        language: Language::English,
        dry_run: false,
    };
    let recorder = ProgressRecorder::with_cancellation_during(Training);
    assert_cancelled(compare_models(&job, &recorder.context));
    assert_eq!(directory.read_bytes("output/comparison.html"), b"previous");

    let report = compare_models(&job, &TaskContext::default()).unwrap();
    assert_eq!(report.result.rows.len(), 1);
    assert_ne!(directory.read_bytes("output/comparison.html"), b"previous");
}
