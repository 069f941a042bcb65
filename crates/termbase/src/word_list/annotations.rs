//! Extraction of terms from the entities of labelled data.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lexsmith_corpus::{is_json, read_annotations};
use lexsmith_lexicon::{Status, Term, UNTYPED_LABEL};
use lexsmith_task::Activity;
use lexsmith_text::{NormalizedText, to_key};

use super::list::{WordList, WordListFormat};
use super::source_file::SourceFile;
use crate::error::Error;
use crate::progress::track_progress;

/// The maximum number of lines that format detection examines.
const MAX_SAMPLE_LINES: usize = 1000;

/// The frequencies of the spellings and labels of the entities that have one key.
#[derive(Default)]
struct EntityFrequencies {
    spellings: BTreeMap<String, usize>,
    labels: BTreeMap<String, usize>,
}

/// Returns whether `content` is JSON, or more than 75% of its lines end with a sequence tag. The
/// threshold prevents one corrupt line from causing the others to be imported as terms.
pub(super) fn is_annotated(content: &str) -> bool {
    let lines = content.lines().map(str::trim_end);
    let sample = Vec::from_iter(lines.filter(|line| !line.is_empty()).take(MAX_SAMPLE_LINES));
    let tagged_count = sample.iter().filter(|line| has_sequence_tag(line)).count();
    is_json(content) || 4 * tagged_count > 3 * sample.len()
}

/// Returns whether `line` ends with a tag such as `O` or `B-FLN`.
fn has_sequence_tag(line: &str) -> bool {
    let tag = line.rsplit_once([' ', '\t']).map_or("", |(_, tag)| tag);
    match tag.to_ascii_uppercase().as_bytes() {
        [prefix, b'-' | b'_', _, ..] => b"BIMESLU".contains(prefix),
        tag => tag == b"O",
    }
}

/// Returns each entity with its most frequent spelling and label. Single characters are omitted,
/// because they would match too often.
pub(super) fn read_entities(file: SourceFile<'_>) -> Result<WordList, Error> {
    let mut frequencies_by_key = BTreeMap::<String, EntityFrequencies>::new();
    let examples = read_annotations(file.path, file.encoding)?;
    for example in track_progress(examples, Activity::Reading, file.context) {
        let example = example?;
        let text = NormalizedText::new(example.text);
        for entity in example.entities {
            let spelling = text.slice(entity.span).trim();
            let key = to_key(spelling);
            if key.chars().count() > 1 && Term::validate_text(spelling).is_ok() {
                let EntityFrequencies { spellings, labels } =
                    frequencies_by_key.entry(key).or_default();
                *spellings.entry(spelling.to_owned()).or_default() += 1;
                if entity.label != UNTYPED_LABEL {
                    *labels.entry(entity.label).or_default() += 1;
                }
            }
        }
    }
    let mut list = WordList::new(WordListFormat::Labelled);
    for EntityFrequencies { spellings, labels } in frequencies_by_key.into_values() {
        let entity_type = file.entity_types.resolve_name(&find_most_frequent(labels));
        list.terms.push(Term {
            entity_type: entity_type.map_err(|error| file.create_file_error(error))?,
            ..Term::new(find_most_frequent(spellings), Status::Accepted)
        });
    }
    Ok(list)
}

/// Returns the most frequent key, or an empty string if there is none. Ties resolve to the smallest
/// key, so the result does not depend on the order of the data.
fn find_most_frequent(frequencies: BTreeMap<String, usize>) -> String {
    let entries = frequencies.into_iter();
    let most_frequent = entries.min_by_key(|&(_, frequency)| Reverse(frequency));
    most_frequent.map_or_default(|(key, _)| key)
}
