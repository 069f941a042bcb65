//! `lexsmith review serve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use lexsmith_pipeline::Project;
use lexsmith_task::Message;
use lexsmith_web::{ReviewServer, ServerOptions};
use serde_json::json;

use crate::console::Console;
use crate::error::Result;
use crate::runtime::build_runtime;

#[derive(clap::Args)]
pub struct ServeArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[arg(long, value_name = "ADDRESS")]
    host: Option<String>,
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    // Reviewers who shared one name would replace each other's votes.
    #[arg(long, value_name = "NAME", conflicts_with = "host")]
    reviewer: Option<String>,
    #[arg(long)]
    no_open: bool,
}

#[derive(Message)]
#[message(prefix = "cli-serve")]
enum ServeMessage {
    Started,
    Unencrypted,
}

impl ServeArgs {
    pub fn execute(self, console: &Console) -> Result {
        let (context, is_shared) = (console.context(), self.host.is_some());
        let options = ServerOptions {
            host: self.host,
            port: self.port,
            reviewer: self.reviewer,
            language: console.get_expert_language(),
        };
        let session = Project::open(&self.directory)?.open_review_session(context)?;
        let server = ReviewServer::bind(session, options)?;
        context.info(ServeMessage::Started);
        if is_shared {
            context.warn(ServeMessage::Unencrypted);
        }
        let report = json!({ "urls": server.urls(), "warnings": context.warnings() });
        console.print_report(&report, |output| {
            writeln!(output, "{}", server.urls().join("\n"))
        })?;
        // The link is printed regardless, so a failure to open a browser is not an error.
        if !self.no_open && io::stdout().is_terminal() {
            open::that_in_background(&server.urls()[0]);
        }
        let shutdown = async { _ = tokio::signal::ctrl_c().await };
        Ok(build_runtime()?.block_on(server.serve(shutdown))?)
    }
}
