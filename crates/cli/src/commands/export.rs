//! `lexsmith export`

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};

use lexsmith_pipeline::termbase::{ExportFilter, ExportFormat};
use lexsmith_pipeline::{ExportOptions, LexiconSource};

use crate::console::Console;
use crate::error::{Error, Result};
use crate::value_parsers::create_enum_parser;

#[derive(clap::Args)]
pub struct ExportArgs {
    lexicon: PathBuf,
    #[arg(
        long,
        value_name = "F",
        ignore_case = true,
        required_unless_present = "output",
        value_parser = create_enum_parser([
            ("jieba", ExportFormat::Jieba),
            ("hanlp", ExportFormat::Hanlp),
            ("ik", ExportFormat::Ik),
            ("solr-synonyms", ExportFormat::SolrSynonyms),
            ("spacy", ExportFormat::Spacy),
            ("tbx", ExportFormat::Tbx),
            ("csv", ExportFormat::Csv),
            ("xlsx", ExportFormat::Xlsx),
            ("jsonl", ExportFormat::Jsonl),
            ("word2vec", ExportFormat::Word2vec),
            ("word2vec-binary", ExportFormat::Word2vecBinary),
            ("finalfusion", ExportFormat::Finalfusion),
            ("projector", ExportFormat::Projector),
        ])
    )]
    format: Option<ExportFormat>,
    #[arg(
        long = "out",
        value_name = "FILE",
        required_if_eq("format", "projector")
    )]
    output: Option<PathBuf>,
    #[arg(long = "type", value_name = "T")]
    types: Vec<String>,
    #[arg(long)]
    trained_only: bool,
}

impl ExportArgs {
    pub fn execute(self, console: &Console) -> Result {
        let output_path = self.output.filter(|path| path != Path::new("-"));
        let inferred_format = output_path
            .as_deref()
            .and_then(ExportFormat::from_extension);
        let format = self
            .format
            .or(inferred_format)
            .ok_or(Error::ExportFormatRequired)?;
        inferred_format
            .is_none_or(|inferred| inferred == format)
            .ok_or(Error::ExportFormatMismatch)?;

        let options = ExportOptions {
            format,
            filter: ExportFilter {
                types: self.types,
                trained_only: self.trained_only,
            },
        };
        let (lexicon, context) = (LexiconSource::open(&self.lexicon)?, console.context());
        if let Some(path) = output_path {
            return Ok(
                console.print_json_report(&lexicon.export_to_file(&path, &options, context)?)?
            );
        }
        if format.is_binary() && io::stdout().is_terminal() {
            return Err(Error::BinaryOutputToTerminal);
        }
        let writer = BufWriter::new(console.open_data_stream());
        Ok(console.print_stream_report(&lexicon.export_to_writer(writer, &options, context)?)?)
    }
}
