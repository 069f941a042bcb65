//! Term mining: takes a corpus, and returns ranked candidate terms.
//!
//! A [`Miner`] reads the distinct sentences of a corpus, and extracts and scores candidates by the
//! method in its [`MineConfig`]. A [`Reranker`] reorders those candidates after each review
//! decision, without the corpus.
//!
//! ```
//! use lexsmith_corpus::{Corpus, CorpusOptions};
//! use lexsmith_mine::{MineConfig, Miner, StopWords};
//! use lexsmith_task::TaskContext;
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("log.txt");
//! std::fs::write(&path, "深度指示器的指针不动。已经校准了深度指示器。深度指示器应当每天检查。")?;
//! let context = TaskContext::default();
//! let miner = Miner {
//!     corpus: &Corpus::open(&[path], &CorpusOptions::default(), &context)?,
//!     config: &MineConfig::default(),
//!     stop_words: &StopWords::default(),
//!     terms: &[],
//! };
//! assert_eq!(miner.mine_candidates(&context)?.candidates[0].term, "深度指示器");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cleanup;
mod config;
mod entities;
mod error;
mod exclusion;
mod explanation;
mod filter_chain;
mod job;
mod miner;
mod numerals;
mod phrases;
mod reranker;
mod rounding;
mod sentence;
mod sentence_reader;
mod span_vocabulary;
mod stop_words;
mod tfidf;
mod variants;

pub use config::{MineConfig, MiningMethod};
pub use error::Error;
pub use exclusion::ExclusionReason;
pub use explanation::{RankExplanation, TermExplanation};
pub use filter_chain::{CandidateFilter, FilterStats};
pub use miner::{Miner, MiningResult};
pub use phrases::{FeatureContribution, FeatureGroup};
pub use reranker::{CandidateRanking, Reranker};
pub use stop_words::{DEFAULT_STOP_WORDS, StopWords};
