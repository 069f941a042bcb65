//! Checks for defects in labelled data, to be run before hours of training.

use std::collections::BTreeMap;

use lexsmith_corpus::AnnotatedText;
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::{Entity, NormalizedText, to_key};
use rustc_hash::FxHashMap;

/// A model rarely learns a type that has fewer training entities.
const MIN_ENTITIES_PER_TYPE: usize = 20;
const MAX_EXCERPT_CHARS: usize = 20;

/// One kind of defect, with all its occurrences.
#[derive(Message)]
#[message(prefix = "tagger-dataset-warning")]
enum DatasetWarning {
    /// A text is in two files.
    DuplicateTexts {
        #[message(items)]
        findings: Vec<DatasetFinding>,
    },
    /// A span starts or ends with whitespace.
    UntrimmedSpans {
        #[message(items)]
        findings: Vec<DatasetFinding>,
    },
    /// Two spans share a character.
    OverlappingSpans {
        #[message(items)]
        findings: Vec<DatasetFinding>,
    },
    /// The training texts have few or no entities of a type.
    RareTypes {
        #[message(items)]
        findings: Vec<DatasetFinding>,
    },
    /// Most texts of a file have no entity.
    MostlyUnlabelledFiles {
        #[message(items)]
        findings: Vec<DatasetFinding>,
    },
}

/// One occurrence of a defect.
#[derive(Message)]
#[message(prefix = "tagger-dataset-finding")]
enum DatasetFinding {
    /// The text at `location` equals the one at `first_location`.
    DuplicateText {
        location: TextLocation,
        first_location: TextLocation,
        excerpt: String,
    },
    /// `span` starts or ends with whitespace.
    UntrimmedSpan {
        location: TextLocation,
        span: String,
    },
    /// `first_span` and `second_span` overlap.
    OverlappingSpans {
        location: TextLocation,
        first_span: String,
        second_span: String,
    },
    /// The training texts have only `entity_count` entities of `entity_type`.
    RareType {
        entity_type: String,
        entity_count: usize,
    },
    /// `unlabelled_count` of the texts of `file` have no entity.
    MostlyUnlabelledFile {
        file: String,
        unlabelled_count: usize,
        text_count: usize,
    },
}

/// A text of a file. `number` counts from 1.
#[derive(Message)]
#[message(code = "tagger-text-location")]
struct TextLocation {
    file: String,
    number: usize,
}

/// A file's display name and its texts.
type NamedDataset<'a> = (String, &'a [AnnotatedText]);

/// Emits a warning for each kind of defect in `files`, which are pairs of a display name and texts.
/// The first file is the training set.
pub fn check_datasets(files: &[(String, &[AnnotatedText])], context: &TaskContext) {
    context.warn(DatasetWarning::DuplicateTexts {
        findings: find_duplicate_texts(files),
    });
    let (mut untrimmed_spans, mut overlapping_spans) = (Vec::new(), Vec::new());
    for (file_index, number, annotated) in iter_numbered_texts(files) {
        let get_location = || create_location(files, file_index, number);
        let text = NormalizedText::new(annotated.text.as_str());
        let get_span_text = |entity: &Entity| text.slice(entity.span).to_owned();
        let entities = get_distinct_entities(annotated);
        for span in entities.iter().copied().map(get_span_text) {
            if span != span.trim() {
                let location = get_location();
                untrimmed_spans.push(DatasetFinding::UntrimmedSpan { location, span });
            }
        }
        for (first, second) in find_overlapping_pairs(&entities) {
            overlapping_spans.push(DatasetFinding::OverlappingSpans {
                location: get_location(),
                first_span: get_span_text(first),
                second_span: get_span_text(second),
            });
        }
    }
    context.warn(DatasetWarning::UntrimmedSpans {
        findings: untrimmed_spans,
    });
    context.warn(DatasetWarning::OverlappingSpans {
        findings: overlapping_spans,
    });
    context.warn(DatasetWarning::RareTypes {
        findings: find_rare_types(files),
    });
    context.warn(DatasetWarning::MostlyUnlabelledFiles {
        findings: find_mostly_unlabelled_files(files),
    });
}

/// Returns every text of `files`, with its file index and its number in that file.
fn iter_numbered_texts<'a>(
    files: &[NamedDataset<'a>],
) -> impl Iterator<Item = (usize, usize, &'a AnnotatedText)> {
    let files = files.iter().enumerate();
    files.flat_map(|(file_index, (_, texts))| {
        (1..)
            .zip(*texts)
            .map(move |(number, text)| (file_index, number, text))
    })
}

fn create_location(files: &[NamedDataset], file_index: usize, number: usize) -> TextLocation {
    let file = files[file_index].0.clone();
    TextLocation { file, number }
}

/// Returns the entities of `annotated`, sorted and without duplicates.
fn get_distinct_entities(annotated: &AnnotatedText) -> Vec<&Entity> {
    let mut entities = Vec::from_iter(&annotated.entities);
    entities.sort_unstable();
    entities.dedup();
    entities
}

fn find_duplicate_texts(files: &[NamedDataset]) -> Vec<DatasetFinding> {
    let (mut first_occurrences, mut findings) = (FxHashMap::default(), Vec::new());
    for (file_index, number, AnnotatedText { text, .. }) in iter_numbered_texts(files) {
        let (first_file_index, first_number) = *first_occurrences
            .entry(to_key(text))
            .or_insert((file_index, number));
        if first_file_index != file_index && !text.trim().is_empty() {
            // A finding is one line.
            let excerpt = text.chars().take(MAX_EXCERPT_CHARS);
            let excerpt = excerpt.map(|c| if c.is_control() { ' ' } else { c });
            findings.push(DatasetFinding::DuplicateText {
                location: create_location(files, file_index, number),
                first_location: create_location(files, first_file_index, first_number),
                excerpt: excerpt.collect(),
            });
        }
    }
    findings
}

/// Pairs each of the sorted `entities` with the earlier one that ends last, if the two overlap.
fn find_overlapping_pairs<'a>(entities: &[&'a Entity]) -> Vec<(&'a Entity, &'a Entity)> {
    let Some((&(mut rightmost), later_entities)) = entities.split_first() else {
        return Vec::new();
    };
    let mut pairs = Vec::new();
    for &entity in later_entities {
        if rightmost.span.overlaps(entity.span) {
            pairs.push((rightmost, entity));
        }
        if entity.span.end >= rightmost.span.end {
            rightmost = entity;
        }
    }
    pairs
}

fn find_rare_types(files: &[NamedDataset]) -> Vec<DatasetFinding> {
    let mut training_counts = BTreeMap::new();
    for (file_index, _, annotated) in iter_numbered_texts(files) {
        for entity in get_distinct_entities(annotated) {
            *training_counts.entry(&entity.label).or_insert(0) += usize::from(file_index == 0);
        }
    }
    training_counts
        .into_iter()
        .filter(|&(_, entity_count)| entity_count < MIN_ENTITIES_PER_TYPE)
        .map(|(entity_type, entity_count)| DatasetFinding::RareType {
            entity_type: entity_type.clone(),
            entity_count,
        })
        .collect()
}

fn find_mostly_unlabelled_files(files: &[NamedDataset]) -> Vec<DatasetFinding> {
    let findings = files.iter().filter_map(|(file, texts)| {
        let unlabelled_count = texts.iter().filter(|text| text.entities.is_empty()).count();
        (2 * unlabelled_count > texts.len()).then(|| DatasetFinding::MostlyUnlabelledFile {
            file: file.clone(),
            unlabelled_count,
            text_count: texts.len(),
        })
    });
    findings.collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::fixture::annotate_text;

    /// Replaces each message in `value` with its arguments.
    fn extract_arguments(value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(extract_arguments).collect(),
            Value::Object(message) => (message["arguments"].as_object().unwrap().iter())
                .map(|(name, argument)| (name.clone(), extract_arguments(argument)))
                .collect(),
            _ => value.clone(),
        }
    }

    /// Returns an object that maps the code of each warning, without its prefix, to its findings.
    fn collect_findings(files: &[NamedDataset]) -> Value {
        let context = TaskContext::default();
        check_datasets(files, &context);
        let findings = context.warnings().into_iter().map(|warning| {
            let kind = warning.code().trim_prefix("tagger-dataset-warning-");
            (kind, extract_arguments(&json!(warning))["findings"].take())
        });
        findings.collect()
    }

    #[test]
    fn check_datasets_reports_each_defect_with_its_location() {
        let mut train = vec![annotate_text("主轴断裂", &[(0, 2, "FLN"), (2, 4, "FPN")]); 20];
        assert_eq!(collect_findings(&[("train".into(), &train)]), json!({}));

        train.push(annotate_text(
            "齿轮啮合不当",
            &[(0, 6, "FPN"), (0, 2, "FLN"), (4, 6, "FPN")],
        ));
        let dev = [
            annotate_text("罐耳 松动", &[(0, 3, "fln")]),
            annotate_text("主軸断裂", &[]),
        ];
        let test = [annotate_text("正常", &[])];
        let files: [NamedDataset; _] = [
            ("train".into(), &train),
            ("dev".into(), &dev),
            ("test".into(), &test),
        ];
        let nested_location = json!({"file": "train", "number": 21});
        let expected = json!({
            "duplicate-texts": [{
                "location": {"file": "dev", "number": 2},
                "first_location": {"file": "train", "number": 1},
                "excerpt": "主軸断裂",
            }],
            "untrimmed-spans": [{"location": {"file": "dev", "number": 1}, "span": "罐耳 "}],
            "overlapping-spans": [
                {"location": nested_location, "first_span": "齿轮", "second_span": "齿轮啮合不当"},
                {"location": nested_location, "first_span": "齿轮啮合不当", "second_span": "不当"},
            ],
            "rare-types": [{"entity_type": "fln", "entity_count": 0}],
            "mostly-unlabelled-files": [{"file": "test", "unlabelled_count": 1, "text_count": 1}],
        });
        assert_eq!(collect_findings(&files), expected);
    }
}
