//! The JSON exports of doccano and Label Studio, as an array or as one object per line.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::annotated_text::AnnotatedText;
use super::offsets::{RawSpan, resolve_spans};
use super::parse_error::AnnotationParseError;
use crate::line_error::{AnnotationError, InputLineError};
use crate::line_reader::find_line_number;

/// The fields in which different versions of doccano store spans.
const SPAN_FIELDS: [&str; 4] = ["entities", "label", "labels", "annotations"];

/// The texts of the records parsed so far.
#[derive(Default)]
struct RecordCollector {
    annotated: Vec<AnnotatedText>,
    /// The Label Studio tasks that have no `annotations` field, labelled with their predictions.
    predicted: Vec<AnnotatedText>,
    /// Whether any record is not such a task.
    has_annotated_record: bool,
    has_span_field: bool,
}

impl RecordCollector {
    fn add_record(&mut self, json: &str) -> Result<(), AnnotationError> {
        let record: Value =
            serde_json::from_str(json).map_err(|error| AnnotationError::InvalidJson {
                message: error.to_string(),
            })?;
        let text = find_text(&record).ok_or(AnnotationError::MissingText)?;
        let annotations = record.get("annotations").or(record.get("completions"));
        let is_predicted = is_task(&record) && annotations.is_none();
        self.has_annotated_record |= !is_predicted;
        let spans = if is_task(&record) {
            // An unfinished task is unlabelled; it is not a text without entities.
            let Some(spans) = find_task_spans(annotations.unwrap_or(&record["predictions"])) else {
                return Ok(());
            };
            Some(spans)
        } else {
            find_record_spans(&record)?
        };
        self.has_span_field |= spans.is_some();
        let spans: Result<Vec<_>, _> = spans.into_iter().flatten().map(parse_span).collect();
        let annotated_text = AnnotatedText {
            entities: resolve_spans(text, &spans?)?,
            text: text.to_owned(),
        };
        if is_predicted {
            self.predicted.push(annotated_text);
        } else {
            self.annotated.push(annotated_text);
        }
        Ok(())
    }
}

pub(super) fn parse_json(content: &str) -> Result<Vec<AnnotatedText>, AnnotationParseError> {
    let mut collector = RecordCollector::default();
    for (record, record_number) in split_records(content)?.into_iter().zip(1..) {
        collector.add_record(record.get()).map_err(|reason| {
            let range = content.substr_range(record.get()).unwrap_or_default();
            AnnotationParseError {
                line: find_line_number(content, range.start),
                reason: InputLineError::InvalidRecord {
                    record_number,
                    reason: Box::new(reason),
                },
            }
        })?;
    }
    collector.has_span_field.ok_or(AnnotationParseError {
        line: 1,
        reason: InputLineError::NoSpanField,
    })?;
    // In a file with human annotations, a prediction is a text that has not been reviewed yet.
    Ok(if collector.has_annotated_record {
        collector.annotated
    } else {
        collector.predicted
    })
}

/// Returns the records as slices of `content`, from which their line numbers can be computed.
fn split_records(content: &str) -> Result<Vec<&RawValue>, AnnotationParseError> {
    let convert_error = |line, error: serde_json::Error| AnnotationParseError {
        line,
        reason: InputLineError::InvalidJson {
            message: error.to_string(),
        },
    };
    if content.trim_start().starts_with('[') {
        return serde_json::from_str(content).map_err(|error| convert_error(error.line(), error));
    }
    let mut stream = Deserializer::from_str(content).into_iter();
    let records: Result<_, _> = stream.by_ref().collect();
    records.map_err(|error| convert_error(find_line_number(content, stream.byte_offset()), error))
}

/// Returns whether `record` is from Label Studio's full export, which nests the text in `data`.
/// Its minimal export has doccano's structure.
fn is_task(record: &Value) -> bool {
    record["data"].is_object()
}

fn find_text(record: &Value) -> Option<&str> {
    let data = &record["data"];
    let candidates = [&record["text"], &data["text"], data];
    candidates.into_iter().find_map(Value::as_str).or_else(|| {
        // The only string field of a Label Studio project can have any name.
        let mut strings = data.as_object()?.values().filter_map(Value::as_str);
        strings.next().filter(|_| strings.next().is_none())
    })
}

/// Returns the spans of the ground-truth annotation, or else of the last that was not cancelled.
fn find_task_spans(annotations: &Value) -> Option<Vec<&Value>> {
    let annotation = iterate_array(annotations)
        .filter(|annotation| annotation.is_object() && annotation["was_cancelled"] != true)
        .max_by_key(|annotation| annotation["ground_truth"] == true)?;
    let values = iterate_array(&annotation["result"]).map(|result| &result["value"]);
    Some(values.filter(|value| is_labelled_region(value)).collect())
}

/// Distinguishes a region from the relations, choices and comments in a Label Studio result.
fn is_labelled_region(value: &Value) -> bool {
    value.get("labels").is_some()
}

/// Returns the spans of a doccano-style `record`, or `None` if it has no field for spans.
fn find_record_spans(record: &Value) -> Result<Option<Vec<&Value>>, AnnotationError> {
    let standard_fields = SPAN_FIELDS.iter().filter_map(|name| record.get(name));
    // Label Studio's minimal export names the field after a control in the user's project.
    let custom_fields = record
        .as_object()
        .into_iter()
        .flat_map(|object| object.values())
        .filter(|field| is_labelled_region(&field[0]));
    let fields: Vec<&Value> = standard_fields.chain(custom_fields).collect();
    let is_span = |value: &Value| value.is_array() || value.is_object();
    if let Some(spans) = fields.iter().find(|field| is_span(&field[0])) {
        return Ok(Some(iterate_array(spans).collect()));
    }
    let is_empty = |field: &Value| field.is_null() || field.as_array().is_some_and(Vec::is_empty);
    match fields.iter().find(|field| !is_empty(field)) {
        Some(field) => Err(AnnotationError::InvalidSpanList {
            value: field.to_string(),
        }),
        None => Ok((!fields.is_empty()).then(Vec::new)),
    }
}

/// Returns the elements of `value`, or none if it is not an array.
fn iterate_array(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Parses `[start, end, label]`, doccano's span object, or Label Studio's.
fn parse_span(span: &Value) -> Result<RawSpan<'_>, AnnotationError> {
    let parse_offset = |index: usize, doccano_field: &str, field: &'static str| {
        let value = span
            .get(index)
            .or(span.get(doccano_field))
            .or(span.get(field));
        let offset = value.and_then(parse_integer);
        offset.ok_or_else(|| AnnotationError::InvalidOffset {
            span: span.to_string(),
            field,
        })
    };
    let label = span.get(2).or(span.get("label"));
    let label = match label.unwrap_or(&span["labels"][0]) {
        Value::String(name) if !name.trim().is_empty() => name.trim(),
        Value::Number(id) => {
            let label = id.to_string();
            return Err(AnnotationError::NumericLabel { label });
        }
        _ => {
            let span = span.to_string();
            return Err(AnnotationError::MissingLabel { span });
        }
    };
    Ok(RawSpan {
        start: parse_offset(0, "start_offset", "start")?,
        end: parse_offset(1, "end_offset", "end")?,
        label,
        quote: span["text"].as_str(),
    })
}

/// Parses `2`, and also `2.0` and `"2"`, to which spreadsheets and data frames convert it.
fn parse_integer(value: &Value) -> Option<usize> {
    let json = value.to_string();
    json.trim_matches('"').trim_suffix(".0").parse().ok()
}
