//! `lexsmith graph`

use std::env;
use std::path::{Path, PathBuf};

use lexsmith_pipeline::graph::{
    ConnectionOptions, GraphExportOptions, LabelPrefix, Neo4jClient, PASSWORD_VARIABLE,
};
use lexsmith_pipeline::{GraphOptions, TaskContext, build_graph, load_graph};

use crate::arguments::EncodingArgs;
use crate::console::Console;
use crate::error::Result;
use crate::runtime::build_runtime;
use crate::value_parsers::parse_localized;

const USER_VARIABLE: &str = "NEO4J_USERNAME";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true).multiple(true))]
pub struct GraphArgs {
    cases: Vec<PathBuf>,
    #[arg(long = "out", value_name = "DIR", group = "destination")]
    output: Option<PathBuf>,
    #[arg(long, value_name = "URL", group = "destination")]
    neo4j: Option<String>,
    #[arg(long, value_name = "NAME", requires = "neo4j")]
    user: Option<String>,
    #[arg(long, value_name = "NAME", requires = "neo4j")]
    database: Option<String>,
    #[arg(long, value_name = "PREFIX", value_parser = parse_localized::<LabelPrefix>)]
    label_prefix: Option<LabelPrefix>,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    decoding: EncodingArgs,
}

impl GraphArgs {
    pub fn execute(self, console: &Console) -> Result {
        let (context, runtime) = (console.context(), build_runtime()?);
        // Connect first, so that a wrong password does not wait for a long read.
        let client = runtime.block_on(self.connect_to_neo4j(context))?;

        let case_paths = self
            .cases
            .into_iter()
            .map(|path| (path != Path::new("-")).then_some(path));
        let mut case_paths: Vec<_> = case_paths.collect();
        if case_paths.is_empty() {
            case_paths.push(None);
        }
        let export = GraphExportOptions {
            label_prefix: self.label_prefix.unwrap_or_default(),
            title: self.title,
            language: console.get_expert_language(),
        };
        let options = GraphOptions {
            case_paths,
            encoding: self.decoding.encoding,
            output_directory: self.output,
            export,
        };
        let report = build_graph(&options, context)?;
        if let Some(client) = client {
            runtime.block_on(load_graph(
                &report.result.graph,
                client,
                &options.export.label_prefix,
                context,
            ))?;
        }
        Ok(console.print_json_report(&report)?)
    }

    async fn connect_to_neo4j(
        &self,
        context: &TaskContext,
    ) -> lexsmith_pipeline::Result<Option<Neo4jClient>> {
        let Some(url) = &self.neo4j else {
            return Ok(None);
        };
        let user = self.user.clone().or_else(|| env::var(USER_VARIABLE).ok());
        let options = ConnectionOptions {
            url,
            user: user.as_deref().unwrap_or("neo4j"),
            password: &env::var(PASSWORD_VARIABLE).unwrap_or_default(),
            database: self.database.as_deref(),
        };
        Ok(Some(Neo4jClient::connect(&options, context).await?))
    }
}
