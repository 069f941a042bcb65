//! A graph of fault cases, exported to Neo4j and to a search page.
//!
//! A [`FaultGraph`] has one symptom node per case, with a [`RelationKind`] to each system, part,
//! cause and measure that the case names. [`FaultGraph::export`] writes a search page, a Cypher
//! script and CSV files. [`Neo4jClient::load`] writes to a server, on the caller's Tokio runtime.
//!
//! ```
//! use lexsmith_graph::{FaultGraph, GraphExportOptions, PAGE_FILE};
//! use lexsmith_task::TaskContext;
//!
//! let mut graph = FaultGraph::default();
//! for line in [
//!     r#"{"symptom": "X轴抖动", "positions": [{"text": "X轴"}]}"#,
//!     r#"{"symptom": "ｘ 軸过热", "positions": [{"text": "ｘ 軸"}]}"#,
//! ] {
//!     graph.add_case(serde_json::from_str(line)?);
//! }
//! assert_eq!(graph.compute_stats().node_counts["FaultPosition"], 1);
//!
//! # let directory = tempfile::tempdir()?;
//! graph.export(directory.path(), &GraphExportOptions::default(), &TaskContext::default())?;
//! assert!(directory.path().join(PAGE_FILE).exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admin_csv;
mod case_reader;
mod cypher;
mod cypher_value;
mod error;
mod export;
mod graph;
mod label_prefix;
mod neo4j_client;
mod node_id;
mod ontology;
mod page;
mod properties;
mod stats;

pub use error::{CaseParseError, Error, Neo4jError, Neo4jRequestError};
pub use export::{GraphExportOptions, NODES_FILE, PAGE_FILE, RELATIONSHIPS_FILE, SCRIPT_FILE};
pub use graph::FaultGraph;
pub use label_prefix::{InvalidLabelPrefix, LabelPrefix};
pub use neo4j_client::{ConnectionOptions, Neo4jClient, PASSWORD_VARIABLE};
pub use ontology::{NodeKind, RelationKind};
pub use stats::GraphStats;
