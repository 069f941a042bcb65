//! The groups of arguments that several commands share.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use lexsmith_pipeline::corpus::{Encoding, RecordFormat};
use lexsmith_pipeline::tagger::{DeviceKind, InferenceOptions, Precision, TrainingRecipe};
use lexsmith_pipeline::{LexiconSource, RecordInput, RecordOutput, TaggingModel};

use crate::error::Result;
use crate::value_parsers::{create_enum_parser, parse_localized};

#[derive(clap::Args)]
pub struct EncodingArgs {
    #[arg(long, value_name = "NAME", value_parser = parse_localized::<Encoding>)]
    pub encoding: Option<Encoding>,
}

#[derive(clap::Args)]
pub struct ColumnArgs {
    #[arg(long = "column", value_name = "NAME")]
    pub columns: Vec<String>,
}

#[derive(clap::Args)]
pub struct RecordInputArgs {
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    table: ColumnArgs,
    #[command(flatten)]
    decoding: EncodingArgs,
}

impl From<RecordInputArgs> for RecordInput {
    fn from(args: RecordInputArgs) -> Self {
        Self {
            path: args.input,
            encoding: args.decoding.encoding,
            columns: args.table.columns,
        }
    }
}

#[derive(clap::Args)]
pub struct RecordOutputArgs {
    #[arg(
        long = "format",
        value_name = "F",
        default_value = "jsonl",
        ignore_case = true,
        value_parser = create_enum_parser([
            (PossibleValue::new("jsonl").alias("doccano"), RecordFormat::Jsonl),
            (PossibleValue::new("label-studio"), RecordFormat::LabelStudio),
            (PossibleValue::new("bio"), RecordFormat::Bio),
        ])
    )]
    record_format: RecordFormat,
    #[arg(long, value_name = "FILE")]
    labelling_config: Option<PathBuf>,
}

impl From<RecordOutputArgs> for RecordOutput {
    fn from(args: RecordOutputArgs) -> Self {
        Self {
            format: args.record_format,
            labelling_config_path: args.labelling_config,
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct DeviceArgs {
    #[arg(
        long,
        default_value = "cpu",
        value_parser = create_enum_parser([
            ("cpu", DeviceKind::Cpu),
            ("cuda", DeviceKind::Cuda),
            ("metal", DeviceKind::Metal),
        ])
    )]
    pub device: DeviceKind,
}

#[derive(Clone, Copy, clap::Args)]
pub struct InferenceArgs {
    #[arg(
        long,
        default_value = "int8",
        value_parser = create_enum_parser([("int8", Precision::Int8), ("f32", Precision::F32)])
    )]
    precision: Precision,
    #[command(flatten)]
    processor: DeviceArgs,
}

impl From<InferenceArgs> for InferenceOptions {
    fn from(args: InferenceArgs) -> Self {
        Self {
            precision: args.precision,
            device: args.processor.device,
        }
    }
}

#[derive(clap::Args)]
pub struct ModelArgs {
    model: PathBuf,
    #[arg(long = "lexicon", value_name = "LEXICON")]
    lexicon_overrides: Vec<PathBuf>,
    #[command(flatten)]
    inference: InferenceArgs,
}

impl ModelArgs {
    /// Opens the model, and the lexicons that override its own.
    pub fn open_model(&self) -> Result<(TaggingModel, Vec<LexiconSource>)> {
        let model = TaggingModel::open(&self.model, self.inference.into())?;
        Ok((model, open_lexicons(&self.lexicon_overrides)?))
    }
}

#[derive(clap::Args)]
pub struct HyperparameterArgs {
    #[arg(
        long,
        default_value = "default",
        value_parser = create_enum_parser([
            ("default", TrainingRecipe::Default),
            ("paper", TrainingRecipe::Paper),
        ])
    )]
    pub recipe: TrainingRecipe,
    #[arg(long, value_name = "NAME")]
    pub bert: Option<String>,
    #[arg(long, value_name = "N")]
    pub layers: Option<usize>,
    #[arg(long, value_name = "N")]
    pub freeze: Option<usize>,
    #[arg(long, value_name = "N")]
    pub epochs: Option<usize>,
    #[arg(long, value_name = "N")]
    pub batch_size: Option<usize>,
    #[arg(long, value_name = "RATE")]
    pub learning_rate: Option<f32>,
    #[command(flatten)]
    pub processor: DeviceArgs,
}

pub fn open_lexicons(paths: &[PathBuf]) -> Result<Vec<LexiconSource>> {
    Ok(paths
        .iter()
        .map(LexiconSource::open)
        .collect::<Result<_, _>>()?)
}
