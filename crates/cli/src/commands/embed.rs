//! `lexsmith embed`

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use lexsmith_pipeline::embed::{EmbedConfig, EmbedModel};
use lexsmith_pipeline::{EmbedOptions, Project, SimilarityEvaluation};
use lexsmith_task::{Diagnostic, Message};

use crate::arguments::ColumnArgs;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::value_parsers::parse_localized;

#[derive(clap::Args)]
pub struct EmbedArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[command(flatten)]
    table: ColumnArgs,
    #[arg(long, value_name = "PAIRS")]
    evaluate: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", value_parser = parse_map_path)]
    map: Option<PathBuf>,
    #[arg(long, conflicts_with = "EmbedConfigArgs")]
    no_train: bool,
    #[command(flatten)]
    overrides: EmbedConfigArgs,
}

// The aliases are gensim's names.
#[derive(clap::Args)]
#[command(next_help_heading = "embed-training")]
struct EmbedConfigArgs {
    #[arg(long, visible_alias = "sg", value_parser = parse_localized::<EmbedModel>)]
    model: Option<EmbedModel>,
    #[arg(
        long,
        visible_alias = "vector-size",
        alias = "vector_size",
        value_name = "N",
        conflicts_with = "from"
    )]
    dimension: Option<usize>,
    #[arg(long, value_name = "N")]
    window: Option<usize>,
    #[arg(long, visible_alias = "negative", value_name = "N")]
    negatives: Option<usize>,
    #[arg(
        long,
        alias = "ns_exponent",
        value_name = "X",
        allow_negative_numbers = true
    )]
    ns_exponent: Option<f64>,
    #[arg(long, value_name = "X")]
    sample: Option<f64>,
    #[arg(long, value_name = "X")]
    alpha: Option<f32>,
    #[arg(long, alias = "min_alpha", value_name = "X")]
    min_alpha: Option<f32>,
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
    #[arg(long, alias = "min_count", value_name = "N")]
    min_count: Option<NonZeroU64>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "LEXICON|FILE")]
    from: Option<PathBuf>,
    #[arg(long, value_name = "X")]
    lockf: Option<f32>,
}

#[derive(Message)]
#[message(prefix = "cli-embed")]
enum EmbedCommandMessage<'a> {
    MapExtension,
    Correlation {
        file: &'a str,
        rho: Option<f64>,
        evaluated_pair_count: usize,
        pair_count: usize,
    },
}

impl EmbedArgs {
    pub fn execute(self, console: &Console) -> Result {
        let project = Project::open(&self.directory)?.with_columns(&self.table.columns);
        let options = EmbedOptions {
            config: Some(self.overrides.override_config(&project.config().embed)?),
            skip_training: self.no_train,
            similarity_paths: self.evaluate,
            map_path: self.map,
        };
        let report = project.embed(&options, console.context())?;
        Ok(console.print_report(&report, |output| {
            for SimilarityEvaluation { file, correlation } in &report.result.evaluations {
                let message = EmbedCommandMessage::Correlation {
                    file,
                    rho: correlation.rho,
                    evaluated_pair_count: correlation.evaluated_pair_count,
                    pair_count: correlation.pair_count,
                };
                writeln!(output, "{}", message.render(console.language()))?;
            }
            Ok(())
        })?)
    }
}

impl EmbedConfigArgs {
    fn override_config(self, stored: &EmbedConfig) -> Result<EmbedConfig> {
        let from = self.from.or_else(|| stored.from.clone());
        if self.lockf.is_some() && from.is_none() {
            return Err(Error::LockfRequiresFrom);
        }
        Ok(EmbedConfig {
            model: self.model.unwrap_or(stored.model),
            dimension: self.dimension.unwrap_or(stored.dimension),
            window: self.window.unwrap_or(stored.window),
            negatives: self.negatives.unwrap_or(stored.negatives),
            ns_exponent: self.ns_exponent.unwrap_or(stored.ns_exponent),
            sample: self.sample.unwrap_or(stored.sample),
            alpha: self.alpha.or(stored.alpha),
            min_alpha: self.min_alpha.unwrap_or(stored.min_alpha),
            epochs: self.epochs.map(NonZeroUsize::get).or(stored.epochs),
            min_count: self.min_count.map(NonZeroU64::get).or(stored.min_count),
            seed: self.seed.unwrap_or(stored.seed),
            from,
            lockf: self.lockf.unwrap_or(stored.lockf),
        })
    }
}

/// Requires an HTML extension, so that a mistake such as `--map terms.tsv` replaces no file.
fn parse_map_path(argument: &str) -> Result<PathBuf, Diagnostic> {
    let name = argument.to_ascii_lowercase();
    let is_page = name.ends_with(".html") || name.ends_with(".htm");
    is_page
        .then(|| argument.into())
        .ok_or_else(|| EmbedCommandMessage::MapExtension.to_diagnostic())
}
