//! Rendering of records, and concatenation of the results. They are separate steps so that records
//! can be rendered in parallel.

use std::io::{self, Write};

use lexsmith_text::Mention;

use super::{bio, label_studio};
use crate::record::Record;

/// An output format for records and their entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RecordFormat {
    /// JSON Lines, which doccano imports.
    #[default]
    Jsonl,
    /// One JSON array of Label Studio tasks, with the entities as predictions.
    LabelStudio,
    /// One character and its tag per line, and a blank line after each text.
    Bio,
}

impl RecordFormat {
    /// Appends `record` and its `mentions` to `buffer`, which must then be written through a
    /// [`RecordWriter`].
    ///
    /// # Errors
    ///
    /// If JSON serialization fails.
    pub fn render_record(
        self,
        record: &Record,
        mentions: &[Mention],
        buffer: &mut Vec<u8>,
    ) -> io::Result<()> {
        match self {
            Self::Jsonl => record.write_jsonl(buffer, mentions),
            // A blank text cannot be annotated.
            _ if record.text.trim().is_empty() => Ok(()),
            Self::LabelStudio => label_studio::write_task(buffer, record, mentions),
            Self::Bio => bio::write_tags(buffer, &record.text, mentions),
        }
    }
}

/// Concatenates the buffers that [`RecordFormat::render_record`] filled into one valid file.
pub struct RecordWriter<W> {
    writer: W,
    is_array: bool,
    is_empty: bool,
}

impl<W: Write> RecordWriter<W> {
    /// Wraps `writer`. The output is incomplete until [`finish`](Self::finish) is called.
    pub fn new(format: RecordFormat, writer: W) -> Self {
        Self {
            writer,
            is_array: format == RecordFormat::LabelStudio,
            is_empty: true,
        }
    }

    /// Writes the end of the file, and flushes the writer.
    ///
    /// # Errors
    ///
    /// If the underlying writer fails.
    pub fn finish(mut self) -> io::Result<()> {
        if self.is_array {
            let opening_bracket = if self.is_empty { "[" } else { "" };
            writeln!(self.writer, "{opening_bracket}\n]")?;
        }
        self.writer.flush()
    }
}

impl<W: Write> Write for RecordWriter<W> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        // Each task starts with a comma. That of the first task is replaced with `[`.
        if self.is_array && self.is_empty && !buffer.is_empty() {
            self.is_empty = false;
            return self.writer.write_all(b"[").map(|()| 1);
        }
        self.writer.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
