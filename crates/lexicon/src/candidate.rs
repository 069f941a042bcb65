//! Candidate terms, which mining produces and review consumes.

use serde::Serialize;

/// A word or phrase that may be a term.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Candidate {
    /// The surface form in the corpus.
    pub term: String,
    /// The ranking score. Higher is better, and scores are comparable only within one run.
    pub score: f64,
    /// The number of occurrences.
    pub frequency: u64,
    /// The number of documents that contain the candidate.
    pub document_count: u64,
    /// Up to two example occurrences.
    pub contexts: Vec<CandidateContext>,
    /// The most frequent candidates that contain this one.
    pub longer_terms: Vec<String>,
    /// The candidates that this one contains, longest first.
    pub shorter_terms: Vec<String>,
    /// The other surface forms in the corpus.
    pub variants: Vec<String>,
    /// The entity type that a tagger predicted, or else one inferred from the typed terms.
    pub suggested_type: Option<String>,
    /// The maximum confidence of a tagger, if one found the candidate.
    pub confidence: Option<f32>,
    /// The feature values behind `score`, which allow reranking without the corpus.
    #[serde(skip)]
    pub features: Vec<f32>,
}

/// An example occurrence of a candidate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CandidateContext {
    /// The original sentence, or the part of it around the candidate.
    pub text: String,
    /// The path of the file, relative to the corpus directory.
    pub file: String,
    /// The line or row number, starting at 1; 0 if it is unknown.
    pub line: usize,
}
