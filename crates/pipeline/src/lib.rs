//! Every lexsmith stage, as one API for the command line, the web server and other programs.
//!
//! | Input | Stages |
//! |---|---|
//! | a lexicon directory: [`Project`] | `mine`, `add_terms`, review, `undo`, `embed`, `compile`, `run` |
//! | that, or a compiled lexicon: [`LexiconSource`] | match, segment, similar words, export, `describe`, `diff` |
//! | a trained model: [`TaggingModel`] | `tag`, `evaluate` |
//! | labelled text | [`train_tagger`], [`compare_models`] |
//! | casebooks | [`extract_cases`], [`build_graph`] |
//!
//! A stage takes its options and a [`TaskContext`], through which it reports progress and can be
//! cancelled. It returns a serializable [`Report`] with its warnings, and never prints.
//!
//! ```
//! use lexsmith_pipeline::{ExampleLexicon, MiningOptions, Project, TaskContext};
//!
//! # let directory = tempfile::tempdir()?;
//! let context = TaskContext::default();
//! let project = Project::create_example(directory.path(), ExampleLexicon::Cnc)?;
//! let report = project.mine(&MiningOptions::default(), &context)?;
//! assert!(!report.result.candidates.is_empty());
//! println!("{}", serde_json::to_string(&report)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build_cache;
mod config;
mod config_error;
mod error;
mod generated_files;
mod layout;
mod lexicon_router;
mod lexicon_source;
mod model;
mod overwrite_check;
mod project;
mod records;
mod report;
mod stages;

pub use config::{DatasetPaths, ProjectConfig};
pub use config_error::ConfigError;
pub use error::{Error, ProtectedFile, Result, RoutingError};
pub use generated_files::open_corpus;
pub use lexicon_router::RoutingOptions;
pub use lexicon_source::LexiconSource;
pub use lexsmith_task::TaskContext;
pub use model::TaggingModel;
pub use project::Project;
pub use records::{RecordInput, RecordOutput, StreamSummary};
pub use report::Report;
pub use stages::*;
// The types in options and reports, so that a caller needs no other dependency.
pub use {
    lexsmith_cases as cases, lexsmith_compare as compare, lexsmith_corpus as corpus,
    lexsmith_embed as embed, lexsmith_graph as graph, lexsmith_lexicon as lexicon,
    lexsmith_mine as mine, lexsmith_review as review, lexsmith_tagger as tagger,
    lexsmith_task as task, lexsmith_termbase as termbase, lexsmith_text as text,
};
