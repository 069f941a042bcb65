//! The top-level command line.

#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::{CommandFactory, FromArgMatches, Parser};
use lexsmith_task::Language;

use crate::commands::Command;
use crate::console::{ConsoleArgs, detect_language};
use crate::help::localize_help;

// Help text is in the catalog (`help.ftl`), so clap's types have no doc comments.
#[derive(Parser)]
#[command(name = "lexsmith", version)]
pub struct Cli {
    #[command(flatten)]
    pub console: ConsoleArgs,
    #[arg(
        long,
        alias = "workers",
        global = true,
        value_name = "N",
        display_order = 904
    )]
    pub threads: Option<NonZeroUsize>,
    #[command(subcommand)]
    pub command: Command,
}

/// Builds the command tree with its help in `language`.
pub fn build_localized_command(language: Language) -> clap::Command {
    localize_help(Cli::command(), language)
}

/// Parses `arguments`, which start with the program name.
///
/// The catalog is loaded only after a first attempt fails, as it does for `--help`, so that a
/// normal start avoids that overhead.
pub fn parse_arguments(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let matches = Cli::command()
        .try_get_matches_from(arguments)
        .or_else(|_| {
            build_localized_command(find_language(arguments)).try_get_matches_from(arguments)
        })?;
    Cli::from_arg_matches(&matches)
}

/// Returns the language that `--lang` or the locale selects, even if `arguments` are invalid.
pub fn find_language(arguments: &[OsString]) -> Language {
    let requested = arguments.iter().enumerate().find_map(|(index, argument)| {
        let value = match argument.to_str()?.strip_prefix("--lang")? {
            "" => arguments.get(index + 1)?.to_str()?,
            suffix => suffix.strip_prefix('=')?,
        };
        value.parse().ok()
    });
    requested.unwrap_or_else(detect_language)
}
