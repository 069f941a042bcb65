//! Input and output of the stages that stream records: match, segment and tag.

use std::io::{self, Write};
use std::path::PathBuf;

use lexsmith_corpus::{
    Encoding, Record, RecordFormat, RecordReader, RecordWriter, build_labelling_config,
    emit_skip_warnings, write_atomically,
};
use lexsmith_lexicon::EntityType;
use lexsmith_task::{Activity, Message, TaskContext};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::overwrite_check::check_signature;

/// The batch size of the stages that process each record independently.
const PARALLEL_BATCH_CHARS: usize = 1 << 20;

/// The source of the records.
#[derive(Clone, Debug, Default)]
pub struct RecordInput {
    /// Lines of text, JSON Lines, a document or a table; `None` is standard input.
    pub path: Option<PathBuf>,
    /// The encoding, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The table columns to read, by heading or number; if empty, all that contain text.
    pub columns: Vec<String>,
}

/// The format in which records are written with their entities.
#[derive(Clone, Debug, Default)]
pub struct RecordOutput {
    /// The record format.
    pub format: RecordFormat,
    /// The file for Label Studio's labelling config. Without one, that format emits the config as
    /// a message.
    pub labelling_config_path: Option<PathBuf>,
}

/// The result of a stage that streams records.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct StreamSummary {
    /// The number of records that were processed.
    #[serde(rename = "records")]
    pub record_count: usize,
}

#[derive(Message)]
#[message(code = "pipeline-labelling-config")]
struct LabellingConfigMessage<'a> {
    config: &'a str,
}

impl RecordInput {
    /// Calls `process_batch` for each batch of about `batch_chars` characters, in order.
    pub(crate) fn process_batches(
        &self,
        activity: Activity,
        batch_chars: usize,
        context: &TaskContext,
        mut process_batch: impl FnMut(Vec<Record>) -> Result<()>,
    ) -> Result<StreamSummary> {
        if let Some(path) = self.path.clone().filter(|path| !path.exists()) {
            return Err(Error::InputNotFound { path });
        }
        let mut reader =
            RecordReader::open_with_columns(self.path.as_deref(), self.encoding, &self.columns)?;
        emit_skip_warnings(reader.skipped(), context);
        let mut record_count = 0;
        loop {
            let batch = reader.read_batch(batch_chars)?;
            if batch.is_empty() {
                return Ok(StreamSummary { record_count });
            }
            record_count += batch.len();
            process_batch(batch)?;
            match reader.progress() {
                Some((completed, total)) => context.report_progress(activity, completed, total)?,
                None => context.check_cancelled()?,
            }
        }
    }

    /// Calls `render_record` for each record in parallel, and writes the results in input order.
    pub(crate) fn render_in_parallel(
        &self,
        activity: Activity,
        writer: &mut dyn Write,
        context: &TaskContext,
        render_record: impl Fn(&Record, &mut Vec<u8>) -> io::Result<()> + Sync,
    ) -> Result<StreamSummary> {
        self.process_batches(activity, PARALLEL_BATCH_CHARS, context, |batch| {
            let buffers = batch
                .into_par_iter()
                .try_fold(Vec::new, |mut buffer, record| {
                    render_record(&record, &mut buffer).map(|()| buffer)
                })
                .collect::<io::Result<Vec<_>>>()?;
            Ok(buffers
                .iter()
                .try_for_each(|buffer| writer.write_all(buffer))?)
        })
    }
}

impl RecordOutput {
    /// Saves or emits the labelling config for `entity_types`, and wraps `writer` in the format.
    pub(crate) fn open_writer<W: Write>(
        &self,
        writer: W,
        entity_types: &[EntityType],
        context: &TaskContext,
    ) -> Result<RecordWriter<W>> {
        let labels = entity_types
            .iter()
            .map(|label| (label.name(), label.display_name()));
        let config = build_labelling_config(labels);
        if let Some(path) = &self.labelling_config_path {
            check_signature(path, "<View")?;
            write_atomically(path, |writer| writer.write_all(config.as_bytes()))?;
        } else if self.format == RecordFormat::LabelStudio {
            context.info(LabellingConfigMessage {
                config: config.trim_end(),
            });
        }
        Ok(RecordWriter::new(self.format, writer))
    }
}
