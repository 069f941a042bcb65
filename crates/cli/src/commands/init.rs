//! `lexsmith init`

use std::path::{Path, PathBuf};

use lexsmith_pipeline::{ExampleLexicon, InitOptions, Project};
use lexsmith_task::Message;
use serde_json::json;

use crate::arguments::ColumnArgs;
use crate::console::Console;
use crate::error::Result;
use crate::value_parsers::create_enum_parser;

// The usage puts DIR first, because after `--corpus` it would be parsed as a corpus path.
#[derive(clap::Args)]
#[command(
    override_usage = "lexsmith init <DIR> [--corpus <PATH>...] [OPTIONS]\n       \
                            lexsmith init [DIR] --example <NAME>"
)]
pub struct InitArgs {
    #[arg(value_name = "DIR", required_unless_present = "example")]
    directory: Option<PathBuf>,
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "corpus",
        value_parser = create_enum_parser([
            ("hoist", ExampleLexicon::Hoist),
            ("cnc", ExampleLexicon::Cnc),
        ])
    )]
    example: Option<ExampleLexicon>,
    #[arg(long, value_name = "PATH", num_args = 1..)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    table: ColumnArgs,
}

#[derive(Message)]
#[message(prefix = "cli-init")]
enum InitMessage<'a> {
    Example {
        directory: &'a Path,
    },
    WithCorpus {
        directory: &'a Path,
        config_path: &'a Path,
    },
    WithoutCorpus {
        directory: &'a Path,
        config_path: &'a Path,
    },
}

impl InitArgs {
    pub fn execute(self, console: &Console) -> Result {
        let project = match self.example {
            Some(example) => Project::create_example(
                self.directory.unwrap_or_else(|| example.name().into()),
                example,
            )?,
            None => {
                let options = InitOptions {
                    corpus: self.corpus,
                    columns: self.table.columns,
                };
                Project::create(self.directory.unwrap_or_default(), &options)?
            }
        };
        let (directory, config_path) = (project.directory(), &project.config_path());
        console.context().info(match self.example {
            Some(_) => InitMessage::Example { directory },
            None if project.has_corpus() => InitMessage::WithCorpus {
                directory,
                config_path,
            },
            None => InitMessage::WithoutCorpus {
                directory,
                config_path,
            },
        });
        Ok(console.print_json_report(
            &json!({ "directory": directory.to_string_lossy(), "warnings": [] }),
        )?)
    }
}
