//! Dispatches an export to the writer of its format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use lexsmith_corpus::write_atomically;
use lexsmith_lexicon::{EntityTypes, Lexicon, Term};
use lexsmith_task::TaskContext;

use super::filter::ExportFilter;
use super::format::ExportFormat;
use super::report::{ExportReport, ExportWarning, WriteSummary};
use super::vectors::VectorTable;
use super::{dictionaries, json_lines, solr, tables, tbx};
use crate::error::Error;

/// A validated selection of terms, and the format to write them in.
pub struct Exporter {
    format: ExportFormat,
    terms: Vec<Term>,
    /// Present only for a vector format.
    lexicon: Option<Lexicon>,
    includes_plain_words: bool,
}

impl Exporter {
    /// Selects the `terms` that are in use and pass `filter`, whose type names are resolved with
    /// `entity_types`. `lexicon` supplies the vectors, and is ignored unless
    /// [`format.has_vectors()`](ExportFormat::has_vectors).
    ///
    /// # Errors
    ///
    /// If `filter` names a type that no term in use has, if `format` requires vectors and there are
    /// none, or if another format would be empty.
    pub fn new(
        format: ExportFormat,
        terms: Vec<Term>,
        lexicon: Option<Lexicon>,
        entity_types: &EntityTypes,
        filter: &ExportFilter,
    ) -> Result<Self, Error> {
        let lexicon = lexicon.filter(|lexicon| format.has_vectors() && lexicon.dimension() > 0);
        let terms = filter.select_terms(terms, lexicon.as_ref(), entity_types)?;
        if format.has_vectors() {
            lexicon.is_some().ok_or(Error::NoVectorsToExport)?;
        } else {
            (!terms.is_empty()).ok_or(Error::NoTermsToExport)?;
        }
        Ok(Self {
            format,
            terms,
            lexicon,
            includes_plain_words: filter.types.is_empty(),
        })
    }

    /// Writes the export to `writer`, and emits each [`ExportWarning`] through `context`. For
    /// [`ExportFormat::Projector`], writes only the vectors.
    ///
    /// # Errors
    ///
    /// If `writer` fails, a vector is corrupt, or the task is cancelled.
    pub fn write(
        &self,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> Result<ExportReport, Error> {
        let vectors = self.collect_vectors()?;
        let summary = self
            .write_format(&vectors, writer, context)
            .map_err(|source| map_cancellation_error(Error::WriteExport { source }, context))?;
        Ok(report_export(summary, vectors, None, context))
    }

    /// Writes the export to `path` atomically, compressed if the extension is `gz`, and emits each
    /// [`ExportWarning`] through `context`.
    ///
    /// It replaces the files of [`ExportFormat::list_output_paths`] without any check.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, a vector is corrupt, or the task is cancelled.
    pub fn save(&self, path: &Path, context: &TaskContext) -> Result<ExportReport, Error> {
        let vectors = self.collect_vectors()?;
        let mut summary = WriteSummary::default();
        write_atomically(path, |writer| {
            summary = if has_gzip_extension(path) {
                write_gzip(writer, |writer| {
                    self.write_format(&vectors, writer, context)
                })?
            } else {
                self.write_format(&vectors, writer, context)?
            };
            Ok(())
        })
        .map_err(|error| map_cancellation_error(error.into(), context))?;
        let metadata_path = self.format.get_metadata_path(path);
        if let Some(path) = &metadata_path {
            write_atomically(path, |writer| vectors.write_projector_metadata(writer))?;
        }
        Ok(report_export(summary, vectors, metadata_path, context))
    }

    /// Returns the vectors to export, which are none unless the format has vectors.
    fn collect_vectors(&self) -> Result<VectorTable<'_>, Error> {
        match &self.lexicon {
            Some(lexicon) => VectorTable::new(lexicon, &self.terms, self.includes_plain_words),
            None => Ok(VectorTable::default()),
        }
    }

    fn write_format(
        &self,
        vectors: &VectorTable<'_>,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        let terms = self.terms.as_slice();
        match self.format {
            ExportFormat::Jieba => dictionaries::write_jieba(terms, writer, context),
            ExportFormat::Hanlp => dictionaries::write_hanlp(terms, writer, context),
            ExportFormat::Ik => dictionaries::write_ik(terms, writer, context),
            ExportFormat::SolrSynonyms => solr::write_synonyms(terms, writer, context),
            ExportFormat::Spacy => json_lines::write_spacy_patterns(terms, writer, context),
            ExportFormat::Tbx => tbx::write_tbx(terms, writer, context),
            ExportFormat::Csv => tables::write_csv_table(terms, writer, context),
            ExportFormat::Xlsx => tables::write_workbook(terms, writer, context),
            ExportFormat::Jsonl => json_lines::write_objects(terms.iter(), writer, context),
            ExportFormat::Word2vec => vectors.write_word2vec_text(writer, context),
            ExportFormat::Word2vecBinary => vectors.write_word2vec_binary(writer, context),
            ExportFormat::Finalfusion => vectors.write_finalfusion(writer, context),
            ExportFormat::Projector => vectors.write_projector_vectors(writer, context),
        }
    }
}

/// Emits the warnings of a finished export, and returns its report.
fn report_export(
    summary: WriteSummary,
    vectors: VectorTable<'_>,
    metadata_path: Option<PathBuf>,
    context: &TaskContext,
) -> ExportReport {
    context.warn(ExportWarning::NoVector {
        terms: vectors.missing_terms,
    });
    for warning in summary.warnings {
        context.warn(warning);
    }
    ExportReport {
        entry_count: summary.entry_count,
        metadata_path,
    }
}

/// Returns [`Error::Cancelled`] if the task is cancelled, and otherwise `error`. The format writers
/// return cancellation as an I/O error.
fn map_cancellation_error(error: Error, context: &TaskContext) -> Error {
    context.check_cancelled().err().map_or(error, Error::from)
}

fn has_gzip_extension(path: &Path) -> bool {
    let extension = path.extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn write_gzip<T>(
    writer: &mut dyn Write,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let mut encoder = BufWriter::new(GzEncoder::new(writer, Compression::fast()));
    let result = write_contents(&mut encoder)?;
    let mut encoder = encoder.into_inner().map_err(|error| error.into_error())?;
    encoder.try_finish()?;
    Ok(result)
}
