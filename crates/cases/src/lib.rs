//! Extraction of structured fault cases from casebooks, reports and maintenance logs.
//!
//! A [`CasebookReader`] splits a file into cases by their titles and headings. A [`CaseExtractor`]
//! then finds the equipment of each [`FaultCase`] with a lexicon or a tagger, and its causes,
//! locating steps and measures with the [`CueLists`].
//!
//! The method is that of Wang, Yin and Gao, "Cases Integration System for Fault Diagnosis of CNC
//! Machine Tools Based on Knowledge Graph" (2023), applied by clause and extended to scanned books.
//!
//! ```
//! use lexsmith_cases::{CaseExtractor, CasebookReader, CueLists};
//! use lexsmith_lexicon::{Lexicon, Status, Term};
//! use lexsmith_task::TaskContext;
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("book.txt");
//! std::fs::write(&path, "故障现象：配FANUC O-TD的车床，主轴不转。\n分析：发现皮带断裂，换新后恢复正常。")?;
//! let maker = Term { entity_type: Some("SYS".into()), ..Term::new("FANUC", Status::Accepted) };
//! let (cues, lexicon) = (CueLists::default(), Lexicon::build(&[maker], None)?);
//!
//! let mut extractor = CaseExtractor::new(&cues, &lexicon, &lexicon);
//! for batch in CasebookReader::open(Some(&path), None, None, &cues)? {
//!     let cases = extractor.extract_cases(&batch?, &TaskContext::default())?;
//!     assert_eq!(cases[0].systems[0].name(), "FANUC 0TD");
//!     assert_eq!(cases[0].causes[0].name(), "皮带断裂");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod case;
mod case_builder;
mod case_labels;
mod case_numbers;
mod case_sections;
mod cause_candidates;
mod causes;
mod clauses;
mod cue_file;
mod cue_lists;
mod cue_matcher;
mod equipment;
mod error;
mod extractor;
mod headings;
mod layout;
mod line_classifier;
mod list_markers;
mod measures;
mod normalized_document;
mod pattern;
mod punctuation;
mod reader;
mod segmentation;
mod splitter;
mod steps;
mod systems;
mod table;

pub use batch::{CaseBatch, UnassignedKind, UnassignedText};
pub use case::{CaseItem, CaseSection, FaultCase, SectionKind, SourceLocation};
pub use cue_file::DEFAULT_CUES;
pub use cue_lists::CueLists;
pub use error::{CueSyntaxError, Error};
pub use extractor::CaseExtractor;
pub use layout::CasebookLayout;
pub use reader::CasebookReader;
