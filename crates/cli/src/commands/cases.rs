//! `lexsmith cases`

use std::io::Write;
use std::path::PathBuf;

use lexsmith_pipeline::cases::{CasebookLayout, DEFAULT_CUES};
use lexsmith_pipeline::{CaseOptions, LexiconSource, extract_cases};

use crate::arguments::{EncodingArgs, InferenceArgs};
use crate::console::Console;
use crate::error::Result;
use crate::value_parsers::create_enum_parser;

#[derive(clap::Args)]
pub struct CasesArgs {
    files: Vec<PathBuf>,
    #[arg(long)]
    lexicon: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    cues: Option<PathBuf>,
    // `exclusive` would also reject the global options, such as `--lang`.
    #[arg(
        long,
        conflicts_with_all = [
            "files", "lexicon", "cues", "layout", "unassigned_text", "encoding", "model",
            "precision", "device",
        ]
    )]
    print_cues: bool,
    #[arg(
        long,
        value_parser = create_enum_parser([
            ("book", CasebookLayout::Book),
            ("lines", CasebookLayout::Lines),
        ])
    )]
    layout: Option<CasebookLayout>,
    #[arg(long = "leftovers", value_name = "FILE")]
    unassigned_text: Option<PathBuf>,
    #[command(flatten)]
    decoding: EncodingArgs,
    #[arg(long, help_heading = "model")]
    model: Option<PathBuf>,
    #[command(flatten, next_help_heading = "model")]
    inference: InferenceArgs,
}

impl CasesArgs {
    pub fn execute(self, console: &Console) -> Result {
        if self.print_cues {
            return Ok(console
                .open_data_stream()
                .write_all(DEFAULT_CUES.as_bytes())?);
        }
        let options = CaseOptions {
            paths: self.files,
            encoding: self.decoding.encoding,
            layout: self.layout,
            lexicon: self.lexicon.map(LexiconSource::open).transpose()?,
            model_directory: self.model,
            inference: self.inference.into(),
            cues_path: self.cues,
            unassigned_text_path: self.unassigned_text,
        };
        let report = extract_cases(&options, console.open_data_stream(), console.context())?;
        Ok(console.print_stream_report(&report)?)
    }
}
