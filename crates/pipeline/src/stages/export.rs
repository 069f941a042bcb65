//! The `export` stage: writes terms or vectors in another tool's format.

use std::io::Write;
use std::path::Path;

use lexsmith_task::{Message, TaskContext};
use lexsmith_termbase::{ExportFilter, ExportFormat, ExportReport, Exporter};

use crate::error::Result;
use crate::lexicon_source::LexiconSource;
use crate::overwrite_check::check_export_path;
use crate::report::{Report, start_stage};

/// The options of [`LexiconSource::export_to_file`] and [`LexiconSource::export_to_writer`].
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// The output format.
    pub format: ExportFormat,
    /// The selection of terms and vectors.
    pub filter: ExportFilter,
}

#[derive(Message)]
#[message(prefix = "pipeline-export")]
enum ExportMessage<'a> {
    Terms {
        count: usize,
        path: Option<&'a Path>,
    },
    Vectors {
        count: usize,
        path: Option<&'a Path>,
    },
    Metadata {
        path: &'a Path,
    },
}

impl LexiconSource {
    /// Exports to `path`, compressed if it ends in `.gz`.
    ///
    /// # Errors
    ///
    /// If there is nothing to export, or `path` holds a user's file or cannot be written.
    pub fn export_to_file(
        &self,
        path: &Path,
        options: &ExportOptions,
        context: &TaskContext,
    ) -> Result<Report<ExportReport>> {
        let context = &start_stage(context)?;
        let exporter = self.create_exporter(options, context)?;
        check_export_path(path, self, options.format)?;
        let result = exporter.save(path, context)?;
        report_export(&result, options.format, Some(path), context);
        Ok(Report::new(result, context))
    }

    /// Exports to `writer`.
    ///
    /// # Errors
    ///
    /// If there is nothing to export, or `writer` fails.
    pub fn export_to_writer(
        &self,
        mut writer: impl Write,
        options: &ExportOptions,
        context: &TaskContext,
    ) -> Result<Report<ExportReport>> {
        let context = &start_stage(context)?;
        let result = self
            .create_exporter(options, context)?
            .write(&mut writer, context)?;
        writer.flush()?;
        report_export(&result, options.format, None, context);
        Ok(Report::new(result, context))
    }

    fn create_exporter(&self, options: &ExportOptions, context: &TaskContext) -> Result<Exporter> {
        let terms = self.read_terms()?;
        let lexicon = options
            .format
            .has_vectors()
            .then(|| self.load(context))
            .transpose()?;
        Ok(Exporter::new(
            options.format,
            terms,
            lexicon,
            &self.get_declared_types(),
            &options.filter,
        )?)
    }
}

fn report_export(
    result: &ExportReport,
    format: ExportFormat,
    path: Option<&Path>,
    context: &TaskContext,
) {
    let count = result.entry_count;
    context.info(if format.has_vectors() {
        ExportMessage::Vectors { count, path }
    } else {
        ExportMessage::Terms { count, path }
    });
    if let Some(path) = &result.metadata_path {
        context.info(ExportMessage::Metadata { path });
    }
}
