//! The `cases` stage: splits casebooks into fault cases, one JSON line each.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lexsmith_cases::{CaseExtractor, CasebookLayout, CasebookReader, CueLists, UnassignedText};
use lexsmith_corpus::{Corpus, Encoding, IoResultExt, emit_skip_warnings, write_atomically};
use lexsmith_lexicon::Lexicon;
use lexsmith_tagger::InferenceOptions;
use lexsmith_task::{Activity, Message, TaskContext};
use lexsmith_termbase::parse_terms;
use lexsmith_text::EntityRecognizer;
use rayon::prelude::*;
use serde::Serialize;

use super::case_summary::{CaseSummary, report_unassigned_texts};
use super::example::ExampleLexicon;
use crate::error::{Error, Result};
use crate::generated_files::create_corpus_options;
use crate::lexicon_source::LexiconSource;
use crate::model::TaggingModel;
use crate::overwrite_check::check_signature;
use crate::report::{Report, start_stage};

/// The options of [`extract_cases`].
#[derive(Clone, Debug, Default)]
pub struct CaseOptions {
    /// Casebooks, or directories of them; if empty, standard input.
    pub paths: Vec<PathBuf>,
    /// The encoding, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The layout of a text file, if it must not be detected.
    pub layout: Option<CasebookLayout>,
    /// The lexicon of systems, machine types and parts; by default the built-in CNC lexicon.
    pub lexicon: Option<LexiconSource>,
    /// A model that finds the equipment instead of the lexicon alone.
    pub model_directory: Option<PathBuf>,
    /// The device and the precision of that model.
    pub inference: InferenceOptions,
    /// A file of cue words, whose lists replace the default ones.
    pub cues_path: Option<PathBuf>,
    /// The JSON Lines file for the text that belongs to no case.
    pub unassigned_text_path: Option<PathBuf>,
}

#[derive(Message)]
#[message(prefix = "pipeline-cases")]
enum CaseMessage<'a> {
    BuiltInLexicon,
    UnmatchedTypeLists {
        path: &'a Path,
        types: &'a [String],
        lists: Vec<&'static str>,
    },
    UnassignedTextNotSaved,
    UnknownColumns {
        #[message(items)]
        columns: &'a BTreeSet<String>,
    },
}

/// The state that accumulates over all casebooks.
#[derive(Default)]
struct ExtractionState {
    summary: CaseSummary,
    unassigned_texts: Vec<UnassignedText>,
    unknown_columns: BTreeSet<String>,
}

/// Writes the cases in `options.paths` to `writer` as JSON Lines.
///
/// # Errors
///
/// If an input is invalid, there is no case, or `writer` fails.
pub fn extract_cases(
    options: &CaseOptions,
    writer: impl Write,
    context: &TaskContext,
) -> Result<Report<CaseSummary>> {
    let context = &start_stage(context)?;
    if let Some(path) = &options.unassigned_text_path {
        check_signature(path, r#"{"kind":"#)?;
    }
    let cues = options
        .cues_path
        .as_deref()
        .map(CueLists::open)
        .transpose()?
        .unwrap_or_default();
    let lexicon = match &options.lexicon {
        Some(source) => source.load_for_matching(context)?,
        None => Lexicon::build(&parse_terms(ExampleLexicon::Cnc.terms())?, None)?,
    };

    let state = if let Some(directory) = &options.model_directory {
        let mut model = TaggingModel::open(directory, options.inference)?;
        if let Some(source) = &options.lexicon {
            model = model.stack_lexicon(source, context)?;
        }
        check_type_lists(directory, model.tagger().entity_types(), &cues, context);
        let recognizer = model.as_recognizer();
        write_cases(
            options,
            &cues,
            CaseExtractor::new(&cues, &lexicon, &recognizer),
            writer,
            context,
        )?
    } else {
        match &options.lexicon {
            Some(source) => check_type_lists(source.path(), lexicon.entity_types(), &cues, context),
            None => context.info(CaseMessage::BuiltInLexicon),
        }
        write_cases(
            options,
            &cues,
            CaseExtractor::new(&cues, &lexicon, &lexicon),
            writer,
            context,
        )?
    };

    report_unassigned_texts(&state.unassigned_texts, context);
    if let Some(path) = &options.unassigned_text_path {
        write_atomically(path, |writer| {
            write_json_lines(writer, &state.unassigned_texts)
        })?;
    } else if !state.unassigned_texts.is_empty() {
        context.info(CaseMessage::UnassignedTextNotSaved);
    }
    context.warn(CaseMessage::UnknownColumns {
        columns: &state.unknown_columns,
    });
    (state.summary.case_count > 0).ok_or(Error::NoCases)?;
    context.info(state.summary);
    Ok(Report::new(state.summary, context))
}

/// Warns of the cue lists that none of `types`, from the lexicon or model at `path`, is in.
fn check_type_lists(path: &Path, types: &[String], cues: &CueLists, context: &TaskContext) {
    let lists = cues.find_unmatched_type_lists(types);
    if !lists.is_empty() {
        context.warn(CaseMessage::UnmatchedTypeLists { path, types, lists });
    }
}

fn write_cases(
    options: &CaseOptions,
    cues: &CueLists,
    mut extractor: CaseExtractor<impl EntityRecognizer>,
    mut writer: impl Write,
    context: &TaskContext,
) -> Result<ExtractionState> {
    let casebooks = list_casebooks(options, context)?;
    let total_bytes = casebooks.iter().map(|(_, byte_count)| byte_count).sum();
    let (mut state, mut completed_bytes) = (ExtractionState::default(), 0);
    for (path, byte_count) in casebooks {
        let mut reader =
            CasebookReader::open(path.as_deref(), options.encoding, options.layout, cues)?;
        state
            .unknown_columns
            .extend(reader.list_unknown_columns().into_iter().map(str::to_owned));
        while let Some(batch) = reader.next().transpose()? {
            let cases = extractor.extract_cases(&batch, context)?;
            write_json_lines(&mut writer, &cases)?;
            state.summary.count_cases(&cases);
            state.unassigned_texts.extend(batch.unassigned_texts);
            if path.is_some() {
                context.report_progress(
                    Activity::ExtractingCases,
                    completed_bytes + reader.bytes_read(),
                    total_bytes,
                )?;
            }
        }
        completed_bytes += byte_count;
    }
    writer.flush()?;
    Ok(state)
}

/// Lists the path and size of each input. The path `None` is standard input.
fn list_casebooks(
    options: &CaseOptions,
    context: &TaskContext,
) -> Result<Vec<(Option<PathBuf>, u64)>> {
    if options.paths.is_empty() {
        return Ok(vec![(None, 0)]);
    }
    let corpus = Corpus::open(
        &options.paths,
        &create_corpus_options(options.encoding, &[]),
        context,
    )?;
    // A casebook's columns are selected by heading, so the corpus's selection does not apply.
    emit_skip_warnings(
        corpus
            .skipped()
            .iter()
            .filter(|warning| !warning.is_about_columns()),
        context,
    );
    let mut casebooks = Vec::new();
    for path in corpus.files() {
        // An empty file may be the one that the shell has created for this stage's output.
        if let byte_count @ 1.. = path.metadata().map_read_error(path)?.len() {
            casebooks.push((Some(path.clone()), byte_count));
        }
    }
    Ok(casebooks)
}

/// Serializes `values` in parallel, and writes them in order.
fn write_json_lines(writer: &mut dyn Write, values: &[impl Serialize + Sync]) -> io::Result<()> {
    let lines = values
        .par_iter()
        .map(|value| Ok(serde_json::to_string(value)? + "\n"));
    writer.write_all(lines.collect::<io::Result<String>>()?.as_bytes())
}
