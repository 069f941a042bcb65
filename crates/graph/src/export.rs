//! Export of a graph as files, which needs no server.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use lexsmith_corpus::write_atomically;
use lexsmith_task::{Activity, Language, TaskContext};
use rayon::prelude::*;

use crate::admin_csv::{write_nodes, write_relationships};
use crate::cypher::write_script;
use crate::error::Error;
use crate::graph::FaultGraph;
use crate::label_prefix::LabelPrefix;
use crate::page::write_page;

/// The file name of the search page.
pub const PAGE_FILE: &str = "index.html";
/// The file name of the Cypher script.
pub const SCRIPT_FILE: &str = "graph.cypher";
/// The file name of the table for `neo4j-admin database import --nodes`.
pub const NODES_FILE: &str = "nodes.csv";
/// The file name of the table for `neo4j-admin database import --relationships`.
pub const RELATIONSHIPS_FILE: &str = "relationships.csv";

/// The options of [`FaultGraph::export`].
#[derive(Debug, Clone)]
pub struct GraphExportOptions {
    /// The prefix of the node labels in the script and the CSV files.
    pub label_prefix: LabelPrefix,
    /// The heading of the search page; `None` for the default title in `language`.
    pub title: Option<String>,
    /// The language of the search page. The default is Chinese, as the cases are.
    pub language: Language,
}

impl Default for GraphExportOptions {
    fn default() -> Self {
        Self {
            label_prefix: LabelPrefix::default(),
            title: None,
            language: Language::Chinese,
        }
    }
}

type ContentWriter<'a> = &'a (dyn Fn(&mut dyn Write) -> io::Result<()> + Sync);

impl FaultGraph {
    /// Writes the search page, the Cypher script and both CSV files into `directory`.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or `context` is cancelled. Each file is replaced atomically,
    /// but some of them may have been replaced already.
    pub fn export(
        &self,
        directory: &Path,
        options: &GraphExportOptions,
        context: &TaskContext,
    ) -> Result<(), Error> {
        let GraphExportOptions {
            label_prefix,
            title,
            language,
        } = options;
        let files: [(&str, ContentWriter); _] = [
            (PAGE_FILE, &|output| {
                write_page(self, title.as_deref(), *language, output)
            }),
            (SCRIPT_FILE, &|output| {
                write_script(self, label_prefix, output)
            }),
            (NODES_FILE, &|output| {
                write_nodes(self, label_prefix, output)
            }),
            (RELATIONSHIPS_FILE, &|output| {
                write_relationships(self, output)
            }),
        ];
        let file_count = files.len() as u64;
        let written_count = AtomicU64::new(0);
        context.report_progress(Activity::Writing, 0, file_count)?;
        files.par_iter().try_for_each(|(file_name, write_content)| {
            write_atomically(&directory.join(file_name), write_content)?;
            let completed = written_count.fetch_add(1, Ordering::Relaxed) + 1;
            Ok(context.report_progress(Activity::Writing, completed, file_count)?)
        })
    }
}
