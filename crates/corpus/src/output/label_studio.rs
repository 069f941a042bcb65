//! Label Studio tasks, and the labelling config that they require.

use std::io::{self, Write};

use lexsmith_text::Mention;
use quick_xml::escape::escape;
use serde::Serialize;

use super::mention_text::slice_mentions;
use crate::record::{JsonFields, Record};

/// The name of the config's `<Text>` element, to which each region refers.
const TEXT_NAME: &str = "text";
/// The name of the config's `<Labels>` control, to which each region refers.
const CONTROL_NAME: &str = "label";

#[derive(Serialize)]
struct LabelStudioTask<'a> {
    data: TaskData<'a>,
    predictions: [TaskPrediction<'a>; 1],
}

#[derive(Serialize)]
struct TaskData<'a> {
    text: &'a str,
    #[serde(flatten)]
    fields: &'a JsonFields,
}

#[derive(Serialize)]
struct TaskPrediction<'a> {
    model_version: &'a str,
    /// The lowest confidence of any entity, so that sorting by it puts uncertain texts first.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
    result: Vec<LabelledRegion<'a>>,
}

#[derive(Serialize)]
struct LabelledRegion<'a> {
    id: String,
    from_name: &'a str,
    to_name: &'a str,
    r#type: &'a str,
    value: RegionValue<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
}

#[derive(Serialize)]
struct RegionValue<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    labels: [&'a str; 1],
}

/// Writes a separating comma, then `record` as a task with `mentions` as its prediction.
pub(super) fn write_task(
    writer: &mut impl Write,
    record: &Record,
    mentions: &[Mention],
) -> io::Result<()> {
    let regions = slice_mentions(&record.text, mentions).zip(1..);
    let regions = regions.map(|((mention, text), number)| LabelledRegion {
        id: format!("e{number}"),
        from_name: CONTROL_NAME,
        to_name: TEXT_NAME,
        r#type: "labels",
        value: RegionValue {
            start: mention.entity.span.start,
            end: mention.entity.span.end,
            text,
            labels: [&mention.entity.label],
        },
        score: mention.confidence,
    });
    let confidences = mentions.iter().filter_map(|mention| mention.confidence);
    let task = LabelStudioTask {
        data: TaskData {
            text: &record.text,
            fields: &record.fields,
        },
        predictions: [TaskPrediction {
            model_version: "lexsmith",
            score: confidences.reduce(f32::min),
            result: regions.collect(),
        }],
    };
    writer.write_all(b",\n")?;
    Ok(serde_json::to_writer(writer, &task)?)
}

/// Returns Label Studio's XML labelling config for `labels`, each a name and a display name.
pub fn build_labelling_config<'a>(labels: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let elements = String::from_iter(labels.into_iter().map(|(name, display_name)| {
        let (value, hint) = (escape(name), escape(display_name));
        format!("    <Label value=\"{value}\" hint=\"{hint}\"/>\n")
    }));
    format!(
        "<View>\n  <Labels name=\"{CONTROL_NAME}\" toName=\"{TEXT_NAME}\">\n{elements}  </Labels>\n  \
         <Text name=\"{TEXT_NAME}\" value=\"${TEXT_NAME}\"/>\n</View>\n"
    )
}
