//! Terms, word vectors, and the compiled lexicon that matches and segments text.
//!
//! [`Term`]s and optional [`Vectors`] compile to a [`Lexicon`], which is saved as one file and
//! memory-mapped when opened. It finds terms in text, keeps them whole in a [`Segmenter`], and
//! finds nearest neighbours. [`LexiconSummary`] and [`CorpusCoverage`] report on a lexicon, and
//! [`align_vectors`] maps the vectors of one lexicon into the space of another.
//!
//! ```
//! use lexsmith_lexicon::{Lexicon, Status, Term};
//! use lexsmith_text::NormalizedText;
//!
//! let lexicon = Lexicon::build(&[Term::new("减速器", Status::Accepted)], None)?;
//!
//! let text = NormalizedText::new("減速器漏油");
//! let mention = lexicon.create_mention(&text, lexicon.match_longest_terms(&text)[0]);
//! assert_eq!(mention.entity.span.range(), 0..3);
//! assert_eq!(mention.canonical.as_deref(), Some("减速器"));
//! # Ok::<(), lexsmith_lexicon::Error>(())
//! ```

mod alignment;
mod binary_format;
mod candidate;
mod compiler;
mod composition;
mod coverage;
mod entity_type;
mod entry;
mod error;
mod lexicon;
mod matcher;
mod nearest_neighbours;
mod segmenter;
mod status;
mod summary;
mod term;
mod vector_file;
mod vector_math;
mod vectors;

pub use alignment::{VectorAlignment, align_vectors};
pub use candidate::{Candidate, CandidateContext};
pub use coverage::CorpusCoverage;
pub use entity_type::{EntityType, EntityTypeError, EntityTypes, UNTYPED_LABEL};
pub use entry::{EntryId, LexiconEntry};
pub use error::{Error, FormatError, VectorFileError, VectorRowError};
pub use lexicon::Lexicon;
pub use matcher::LexiconMatch;
pub use nearest_neighbours::Neighbour;
pub use segmenter::{JIEBA, Segmenter};
pub use status::Status;
pub use summary::{LexiconSummary, StatusCounts, VectorCounts};
pub use term::{Term, TermAssessment, TermError, sanitize_cell};
pub use vector_math::compute_dot_product;
pub use vectors::{MAX_DIMENSION, Vectors, VectorsBuilder, to_word2vec_token};
