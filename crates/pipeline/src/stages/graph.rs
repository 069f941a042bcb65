//! The `graph` stage: joins fault cases into a graph, in files or in a Neo4j server.

use std::path::{Path, PathBuf};

use lexsmith_corpus::Encoding;
use lexsmith_graph::{
    FaultGraph, GraphExportOptions, GraphStats, LabelPrefix, NODES_FILE, Neo4jClient, PAGE_FILE,
    RELATIONSHIPS_FILE, SCRIPT_FILE,
};
use lexsmith_task::{Message, TaskContext};
use serde::Serialize;

use crate::error::Result;
use crate::overwrite_check::check_page_path;
use crate::report::{Report, start_stage};

/// The options of [`build_graph`].
#[derive(Clone, Debug, Default)]
pub struct GraphOptions {
    /// The outputs of [`extract_cases`](crate::extract_cases). `None` is standard input.
    pub case_paths: Vec<Option<PathBuf>>,
    /// The encoding, if it must not be detected.
    pub encoding: Option<Encoding>,
    /// The directory for the search page, the Cypher script and the CSV files.
    pub output_directory: Option<PathBuf>,
    /// The label prefix, and the title and language of the search page.
    pub export: GraphExportOptions,
}

/// The result of [`build_graph`].
#[derive(Serialize)]
pub struct BuiltGraph {
    /// The counts of cases, nodes and relations.
    #[serde(flatten)]
    pub stats: GraphStats,
    /// The graph, for [`load_graph`].
    #[serde(skip)]
    pub graph: FaultGraph,
}

#[derive(Message)]
#[message(prefix = "pipeline-graph")]
enum GraphMessage<'a> {
    Built {
        case_count: usize,
        node_count: usize,
        relation_count: usize,
    },
    Duplicates {
        count: usize,
    },
    Exported {
        page: &'a Path,
        script: &'a str,
        nodes: &'a str,
        relationships: &'a str,
    },
    Loaded,
}

/// Builds the graph of `options.case_paths`, and writes it to `options.output_directory` if set.
///
/// # Errors
///
/// If an input is invalid, or the directory holds another web page or cannot be written.
pub fn build_graph(options: &GraphOptions, context: &TaskContext) -> Result<Report<BuiltGraph>> {
    let context = &start_stage(context)?;
    if let Some(directory) = &options.output_directory {
        check_page_path(&directory.join(PAGE_FILE))?;
    }
    let mut graph = FaultGraph::default();
    for path in &options.case_paths {
        graph.read_cases(path.as_deref(), options.encoding, context)?;
    }
    let stats = graph.compute_stats();
    context.info(GraphMessage::Built {
        case_count: stats.case_count,
        node_count: stats.node_counts.values().sum(),
        relation_count: stats.relation_counts.values().sum(),
    });
    if stats.duplicate_count > 0 {
        context.warn(GraphMessage::Duplicates {
            count: stats.duplicate_count,
        });
    }
    if let Some(directory) = &options.output_directory {
        graph.export(directory, &options.export, context)?;
        let page = &directory.join(PAGE_FILE);
        context.info(GraphMessage::Exported {
            page,
            script: SCRIPT_FILE,
            nodes: NODES_FILE,
            relationships: RELATIONSHIPS_FILE,
        });
    }
    Ok(Report::new(BuiltGraph { stats, graph }, context))
}

/// Loads `graph` into Neo4j. It must run on the tokio runtime that connected `client`.
///
/// # Errors
///
/// If the server rejects a statement or the connection fails.
pub async fn load_graph(
    graph: &FaultGraph,
    client: Neo4jClient,
    label_prefix: &LabelPrefix,
    context: &TaskContext,
) -> Result<()> {
    client.load(graph, label_prefix, context).await?;
    context.info(GraphMessage::Loaded);
    Ok(())
}
