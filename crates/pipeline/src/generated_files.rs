//! Recognition of the files that lexsmith writes, so that no corpus includes them.
//!
//! A new kind of output must be recognized here too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::{
    Corpus, CorpusOptions, Encoding, ExclusionFilter, FilePreview, TableRow, emit_skip_warnings,
};
use lexsmith_tagger::get_weights_path;
use lexsmith_task::{Diagnostic, Message, TaskContext};
use lexsmith_text::to_key;

use crate::error::Result;
use crate::layout::{
    BUILD_DIRECTORY_NAME, CONFIG_FILE_NAME, MODEL_DIRECTORY_NAME, SOURCE_FILE_NAMES,
    STOP_WORDS_FILE_NAME, TERMS_FILE_NAME,
};

/// Pairs of headings that identify a review sheet, or a table of terms, candidates, vectors, nodes
/// or relationships.
const GENERATED_HEADINGS: [[&str; 2]; 7] = [
    ["术语", "决定"],
    ["term", "decision"],
    ["term", "status"],
    ["term", "score"],
    ["word", "vector"],
    ["lexsmith_id:id", ":label"],
    [":start_id", "lexsmith_order:long"],
];

#[derive(Message)]
#[message(prefix = "pipeline-corpus")]
enum CorpusMessage<'a> {
    GeneratedFile,
    Opened {
        #[message(items)]
        files: &'a [PathBuf],
    },
}

#[derive(Debug)]
struct GeneratedFileFilter;

/// Opens the documents under `paths` except lexsmith's own files, and warns of those it skips.
///
/// # Errors
///
/// If a path cannot be read, or there is no document.
pub fn open_corpus(
    paths: &[PathBuf],
    encoding: Option<Encoding>,
    columns: &[String],
    context: &TaskContext,
) -> Result<Corpus> {
    let corpus = Corpus::open(paths, &create_corpus_options(encoding, columns), context)?;
    context.debug(CorpusMessage::Opened {
        files: corpus.files(),
    });
    emit_skip_warnings(corpus.skipped(), context);
    Ok(corpus)
}

/// Returns corpus options that exclude lexsmith's own files.
pub(crate) fn create_corpus_options(
    encoding: Option<Encoding>,
    columns: &[String],
) -> CorpusOptions {
    CorpusOptions {
        encoding,
        columns: columns.to_vec(),
        exclusion: Some(Arc::new(GeneratedFileFilter)),
    }
}

/// Returns whether `path` is a non-empty file that a corpus would read.
pub(crate) fn is_user_document(path: &Path) -> bool {
    let options = create_corpus_options(None, &[]);
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
        && Corpus::open(&[path.to_owned()], &options, &TaskContext::default()).is_ok()
}

impl ExclusionFilter for GeneratedFileFilter {
    fn is_ignored(&self, path: &Path) -> bool {
        let mut reserved_names = SOURCE_FILE_NAMES.iter().chain(&[
            STOP_WORDS_FILE_NAME,
            BUILD_DIRECTORY_NAME,
            MODEL_DIRECTORY_NAME,
        ]);
        let has_sibling = |name: &&str| path.with_file_name(name).exists();
        let is_lexicon_file = reserved_names.any(|name| path.ends_with(name))
            && [CONFIG_FILE_NAME, TERMS_FILE_NAME].iter().any(has_sibling);
        is_lexicon_file || get_weights_path(path).exists()
    }

    fn find_exclusion_reason(&self, preview: FilePreview<'_>) -> Option<Diagnostic> {
        let is_generated = match preview {
            FilePreview::Lines(lines) => is_generated_text(lines),
            FilePreview::Rows(rows) => rows.iter().any(is_generated_header),
            FilePreview::HtmlGenerator(generator) => generator.eq_ignore_ascii_case("lexsmith"),
        };
        is_generated.then(|| CorpusMessage::GeneratedFile.to_diagnostic())
    }
}

fn is_generated_header(row: &TableRow) -> bool {
    let has_heading = |heading: &&str| row.cells.iter().any(|cell| to_key(cell) == *heading);
    GENERATED_HEADINGS
        .iter()
        .any(|pair| pair.iter().all(has_heading))
}

/// Returns whether `lines` start an output of `export`, of `cases` or of `--format bio`.
fn is_generated_text(lines: &[String]) -> bool {
    let Some(first_line) = lines.first() else {
        return false;
    };
    first_line.starts_with("# Written by lexsmith")
        || is_generated_json(first_line)
        || (!first_line.is_empty() && lines.iter().all(|line| is_dictionary_or_bio_line(line)))
        || (first_line.split(' ').all(is_number) && lines.iter().all(|line| is_vector_line(line)))
}

fn is_generated_json(line: &str) -> bool {
    let is_term = line.starts_with(r#"{"term":"#) || line.contains(r#"","pattern":""#);
    let is_case = line.starts_with(r#"{"number":"#) && line.contains(r#","symptom":"#);
    let is_unassigned_text =
        line.starts_with(r#"{"kind":"#) && line.contains(r#","start_offset":"#);
    is_case || is_unassigned_text || (is_term && !line.contains(r#""text":"#))
}

fn is_dictionary_or_bio_line(line: &str) -> bool {
    match line.split(' ').collect::<Vec<_>>()[..] {
        // jieba: word, frequency, tag
        [_, frequency, tag] if is_number(frequency) => {
            tag.bytes().all(|byte| byte.is_ascii_lowercase())
        }
        // HanLP: word, tag, frequency
        [_, _, "1000"] => true,
        [character, tag] | ["", character @ "", tag] => {
            character.chars().count() <= 1
                && (tag == "O" || tag.starts_with("B-") || tag.starts_with("I-"))
        }
        _ => line.is_empty(),
    }
}

fn is_vector_line(line: &str) -> bool {
    line.split_once(' ')
        .is_some_and(|(_, components)| components.split(' ').all(is_number))
}

fn is_number(field: &str) -> bool {
    field.parse::<f32>().is_ok()
}
