//! Trains several taggers on one labelled data set, and compares their scores.
//!
//! A [`ComparisonPlan`] takes the data and the lexicons, and has one trial for each model and seed.
//! Running it trains the trials that have no stored result yet. The resulting [`ComparisonReport`]
//! has each model's scores with 95% confidence intervals, and renders as one HTML page.
//!
//! ```
//! use lexsmith_compare::{CompareOptions, ComparisonPlan, ModelKind};
//! use lexsmith_corpus::AnnotatedText;
//! use lexsmith_lexicon::{Lexicon, Status, Term};
//! use lexsmith_tagger::DatasetSplit;
//! use lexsmith_task::{Language, TaskContext};
//! use lexsmith_text::{Entity, Span};
//!
//! let entity = Entity { span: Span::new(0, 2), label: "FLN".into() };
//! let [train, dev, test] = ["主轴断裂", "主轴抖动", "主轴异响"]
//!     .map(|text| vec![AnnotatedText { text: text.into(), entities: vec![entity.clone()] }]);
//! let term = Term { entity_type: Some("FLN".into()), ..Term::new("主轴", Status::Accepted) };
//! let lexicons = vec![("hoist".to_owned(), Lexicon::build(&[term], None)?)];
//!
//! let options = CompareOptions { models: vec![ModelKind::Lexicon], ..Default::default() };
//! let (split, directory) = (DatasetSplit { train, dev, test }, tempfile::tempdir()?);
//! let context = TaskContext::default();
//! let plan = ComparisonPlan::new(options, split, lexicons, directory.path(), &context)?;
//! let report = plan.run(&context)?;
//! assert_eq!(report.rows[0].f1.value, 1.0);
//! assert!(report.render_page(Language::Chinese)?.contains("hoist"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bootstrap;
mod error;
mod error_analysis;
mod model_name;
mod options;
mod page;
mod plan;
mod report;
mod trial;
mod trial_result;

pub use bootstrap::IntervalEstimate;
pub use error::Error;
pub use model_name::{ModelKind, ModelName};
pub use options::CompareOptions;
pub use plan::{ComparisonPlan, TrainingTimeEstimate};
pub use report::{ComparisonReport, ModelScores};
