//! Exclusion of lexsmith's own files from a corpus.

use std::{assert_matches, fs};

use lexsmith_pipeline::corpus::{self, Corpus, RecordFormat, SkipWarning};
use lexsmith_pipeline::review::SheetExportOptions;
use lexsmith_pipeline::task::{Language, Message};
use lexsmith_pipeline::termbase::{ExportFilter, ExportFormat};
use lexsmith_pipeline::{
    CaseOptions, CompileOptions, EmbedOptions, Error, ExportOptions, GraphOptions, LexiconSource,
    MatchOptions, RecordInput, RecordOutput, Result, TaskContext, build_graph, extract_cases,
    open_corpus,
};

use crate::fixture::{CASEBOOK, TestDirectory, list_codes, resolve_repository_path};

fn open_directory_as_corpus(directory: &TestDirectory) -> Result<Corpus> {
    let paths = [directory.path().to_owned()];
    open_corpus(&paths, None, &[], &TaskContext::default())
}

/// Asserts that the corpus of `directory` is only `log.txt`, and that it excludes `expected_count`
/// other files as generated.
#[track_caller]
fn assert_excludes_generated_files(directory: &TestDirectory, expected_count: usize) {
    let corpus = open_directory_as_corpus(directory).unwrap();
    assert_eq!(corpus.files(), [directory.resolve_path("log.txt")]);
    let generated_files = corpus.skipped().iter().filter(|warning| {
        matches!(warning, SkipWarning::Excluded { reason, .. }
            if reason.code() == "pipeline-corpus-generated-file")
    });
    assert_eq!(generated_files.count(), expected_count, "{corpus:?}");
}

#[test]
fn open_corpus_ignores_lexicon_and_model_files_without_warning() {
    let directory = TestDirectory::new();
    for name in [
        "lexicon.toml",
        "terms.tsv",
        "votes.tsv",
        "stop-words.txt",
        "build/a.txt",
        "model/vocab.txt",
        "tagger/model.safetensors",
        "tagger/vocab.txt",
        ".git/a.txt",
        "~$open.xlsx",
        "photo.jpg",
    ] {
        directory.write_file(name, "不读");
    }
    directory.write_file("sheet.csv", "评审\n术语,决定,类型\n罐耳,,\n");
    assert_matches!(
        open_directory_as_corpus(&directory),
        Err(Error::Corpus(corpus::Error::NoDocuments { .. }))
    );

    directory.write_file("log.txt", "主轴");
    let context = TaskContext::default();
    let corpus = open_corpus(&[directory.path().to_owned()], None, &[], &context).unwrap();
    let texts = corpus.documents().map(|document| document.unwrap().text);
    assert_eq!(Vec::from_iter(texts), ["主轴"]);
    assert_eq!(
        list_codes(&context.warnings()),
        ["corpus-skipped-unknown-format", "corpus-skipped-excluded"]
    );
}

#[test]
fn open_corpus_reads_reserved_names_outside_lexicon_directory() {
    let directory = TestDirectory::new();
    let expected = ["build/a.txt", "model/a.txt", "stop-words.txt"]
        .map(|name| directory.write_file(name, "主轴断裂"));
    let corpus = open_directory_as_corpus(&directory).unwrap();
    assert_eq!(corpus.files(), expected);
}

#[test]
fn open_corpus_excludes_page_only_if_lexsmith_is_its_generator() {
    let directory = TestDirectory::new();
    let [_, expected] = ["lexsmith", "Word"].map(|generator| {
        let html = format!(r#"<meta name="generator" content="{generator}"><p>罐耳"#);
        directory.write_file(&format!("{generator}.html"), html)
    });
    let corpus = open_directory_as_corpus(&directory).unwrap();
    assert_eq!(corpus.files(), [expected]);
    assert_matches!(corpus.skipped(), [SkipWarning::Excluded { .. }]);
}

#[test]
fn open_corpus_excludes_exports() {
    let (directory, context) = (TestDirectory::new(), TaskContext::default());
    directory.write_file("log.txt", "天轮 3 号轴承异响\n");
    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\ttype\tcanonical\n天轮\taccepted\tFLN\t\n天车轮\tauto\tFLN\t天轮\n\
         FANUC 0i\taccepted\t系统\t\nI/O模块\taccepted\t部件\t\n=K7,继电器\taccepted\t\tI/O模块\n\
         0401\taccepted\t\t\n进行\trejected\t\t\n",
    );
    let project = directory.open_project();
    let vectors = "3 2\nFANUC 0i 0.6 0.8\n天轮 1 0\n滑车 0 1\n";
    let vectors_path = Some(directory.write_file("public.vec", vectors));
    project
        .compile(&CompileOptions { vectors_path }, &context)
        .unwrap();

    let source = LexiconSource::from(project);
    let exports = [
        (ExportFormat::Jieba, "jieba.txt"),
        (ExportFormat::Hanlp, "hanlp.txt"),
        (ExportFormat::SolrSynonyms, "synonyms.txt"),
        (ExportFormat::Spacy, "patterns.jsonl"),
        (ExportFormat::Jsonl, "terms.jsonl"),
        (ExportFormat::Csv, "terms.csv"),
        (ExportFormat::Xlsx, "terms.xlsx"),
        (ExportFormat::Word2vec, "vectors.txt"),
    ];
    for (format, name) in exports {
        let filter = ExportFilter::default();
        let (path, options) = (
            directory.resolve_path(name),
            ExportOptions { format, filter },
        );
        source.export_to_file(&path, &options, &context).unwrap();
    }
    assert_excludes_generated_files(&directory, exports.len());
}

#[test]
fn open_corpus_excludes_review_sheets() {
    let directory = TestDirectory::with_lexicon();
    for language in Language::ALL {
        for extension in ["csv", "xlsx"] {
            let path = directory.resolve_path(&format!("{}.{extension}", language.tag()));
            let options = SheetExportOptions {
                language,
                ..SheetExportOptions::default()
            };
            directory
                .open_project()
                .export_review_sheet(&path, &options, &TaskContext::default())
                .unwrap();
        }
    }
    assert_excludes_generated_files(&directory, 4);
}

#[test]
fn open_corpus_excludes_graph_files() {
    let directory = TestDirectory::new();
    directory.write_file("log.txt", "主轴不转。");
    let options = GraphOptions {
        case_paths: vec![Some(resolve_repository_path("tests/neo4j/cases.jsonl"))],
        output_directory: Some(directory.path().to_owned()),
        ..GraphOptions::default()
    };
    build_graph(&options, &TaskContext::default()).unwrap();
    // The fourth file, the Cypher script, does not have the extension of a document.
    assert_excludes_generated_files(&directory, 3);
    let corpus = open_directory_as_corpus(&directory).unwrap();
    assert_eq!(corpus.skipped().len(), 4);
}

#[test]
fn open_corpus_excludes_cases_and_unassigned_text() {
    let directory = TestDirectory::new();
    let options = CaseOptions {
        paths: vec![directory.write_file("log.txt", format!("第1章 主轴\n{CASEBOOK}"))],
        unassigned_text_path: Some(directory.resolve_path("unassigned.jsonl")),
        ..CaseOptions::default()
    };
    let writer = fs::File::create(directory.resolve_path("cases.jsonl")).unwrap();
    extract_cases(&options, writer, &TaskContext::default()).unwrap();
    assert_excludes_generated_files(&directory, 2);
}

#[test]
fn open_corpus_excludes_term_map_and_bio_output() {
    let (directory, context) = (TestDirectory::with_lexicon(), TaskContext::default());
    let project = directory.open_project();
    let embed_options = EmbedOptions {
        map_path: Some(directory.resolve_path("map.html")),
        ..EmbedOptions::default()
    };
    project.embed(&embed_options, &context).unwrap();

    let match_options = MatchOptions {
        input: RecordInput {
            path: Some(directory.resolve_path("log.txt")),
            ..RecordInput::default()
        },
        output: RecordOutput {
            format: RecordFormat::Bio,
            ..RecordOutput::default()
        },
        ..MatchOptions::default()
    };
    let writer = fs::File::create(directory.resolve_path("bio.txt")).unwrap();
    LexiconSource::from(project)
        .match_records(&match_options, writer, &context)
        .unwrap();
    assert_excludes_generated_files(&directory, 2);
}
