//! `lexsmith train`

use std::path::PathBuf;

use lexsmith_pipeline::tagger::{EncoderKind, HeadKind, TrainConfig};
use lexsmith_pipeline::{DatasetPaths, LexiconSource, TrainOptions, train_tagger};
use lexsmith_task::Message;

use super::eval::write_scores;
use crate::arguments::{EncodingArgs, HyperparameterArgs};
use crate::console::Console;
use crate::error::Result;
use crate::interrupt::install_checkpoint_handler;
use crate::value_parsers::create_enum_parser;

#[derive(clap::Args)]
pub struct TrainArgs {
    #[arg(long, value_name = "FILE")]
    train: PathBuf,
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    #[arg(long)]
    lexicon: Option<PathBuf>,
    #[arg(long = "out", value_name = "MODEL")]
    output: PathBuf,
    #[arg(long)]
    resume: bool,
    #[arg(
        long,
        default_value = "bert",
        value_parser = create_enum_parser([
            ("bert", EncoderKind::Bert),
            ("bilstm", EncoderKind::Bilstm),
        ])
    )]
    encoder: EncoderKind,
    #[arg(
        long,
        default_value = "crf",
        value_parser = create_enum_parser([
            ("crf", HeadKind::Crf),
            ("softmax", HeadKind::Softmax),
            ("bilstm-crf", HeadKind::BilstmCrf),
        ])
    )]
    head: HeadKind,
    #[command(flatten)]
    hyperparameters: HyperparameterArgs,
    #[arg(long, value_name = "K")]
    adapter_layer: Option<usize>,
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[arg(long, value_name = "MODEL", conflicts_with = "bert")]
    teacher: Option<PathBuf>,
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "teacher")]
    unlabelled: Vec<PathBuf>,
    #[command(flatten)]
    decoding: EncodingArgs,
}

#[derive(Message)]
#[message(code = "cli-train-config-ignored")]
struct ConfigIgnoredMessage {
    config_path: PathBuf,
}

impl TrainArgs {
    pub fn execute(self, console: &Console) -> Result {
        install_checkpoint_handler(console)?;
        let options = self.into_options()?;
        let project = options.lexicon.as_ref().and_then(LexiconSource::as_project);
        if let Some(project) = project.filter(|project| !project.config().train.is_empty()) {
            console.context().info(ConfigIgnoredMessage {
                config_path: project.config_path(),
            });
        }
        let report = train_tagger(&options, console.context())?;
        Ok(console.print_report(&report, |output| {
            write_scores(output, &report.result.scores)
        })?)
    }

    fn into_options(self) -> Result<TrainOptions> {
        let HyperparameterArgs {
            recipe,
            bert,
            layers,
            freeze,
            epochs,
            batch_size,
            learning_rate,
            processor,
        } = self.hyperparameters;
        let config = TrainConfig {
            recipe,
            encoder: self.encoder,
            head: self.head,
            from: self.from,
            bert,
            layers,
            freeze,
            adapter_layer: self.adapter_layer,
            epochs,
            batch_size,
            learning_rate,
            seed: self.seed,
            teacher: self.teacher,
            device: processor.device,
        };
        Ok(TrainOptions {
            config,
            dataset: DatasetPaths {
                train: self.train,
                dev: self.dev,
                test: self.test,
            },
            encoding: self.decoding.encoding,
            lexicon: self.lexicon.map(LexiconSource::open).transpose()?,
            unlabelled_paths: self.unlabelled,
            output_directory: self.output,
            must_resume: self.resume,
        })
    }
}
