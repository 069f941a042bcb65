//! Deterministic word2vec training, with diagnostics and a term map.
//!
//! A [`TokenizedCorpus`] is a corpus segmented once, with a lexicon's terms kept whole.
//! [`TokenizedCorpus::train_vectors`] trains on it with an [`EmbedConfig`]. The same corpus, terms
//! and config give bit-identical vectors on any number of threads and any instruction set.
//! [`EmbeddingDiagnostics`] and [`SimilarityDataset`] evaluate vectors, and [`render_term_map`]
//! plots them.
//!
//! ```
//! use lexsmith_corpus::{Corpus, CorpusOptions};
//! use lexsmith_embed::{EmbedConfig, TokenizedCorpus};
//! use lexsmith_lexicon::Lexicon;
//! use lexsmith_task::TaskContext;
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("log.txt");
//! std::fs::write(&path, "检查轴承，更换轴承。\n".repeat(10))?;
//! let context = TaskContext::default();
//! let corpus = Corpus::open(&[path], &CorpusOptions::default(), &context)?;
//!
//! let tokenized = TokenizedCorpus::from_corpus(&corpus, &Lexicon::build(&[], None)?, &context)?;
//! let (vectors, _summary) = tokenized.train_vectors(&EmbedConfig::default(), &context)?;
//! assert_eq!(vectors.get_vector("轴承").map(<[f32]>::len), Some(200));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod diagnostics;
mod error;
mod initialization;
mod kernel;
mod map;
mod nearest_neighbours;
mod postprocessing;
mod replica;
mod row_cache;
mod simd;
mod similarity_eval;
mod tokenized_corpus;
mod training;
mod vocabulary;
mod weights;

pub use config::{EmbedConfig, EmbedModel, UnknownEmbedModel};
pub use diagnostics::{
    EmbeddingDiagnostics, Isotropy, NeighbourPurity, VectorCoverage, VectorDrift,
};
pub use error::Error;
pub use map::render_term_map;
pub use similarity_eval::{RankCorrelation, SimilarityDataset};
pub use tokenized_corpus::TokenizedCorpus;
pub use training::EmbeddingSummary;
