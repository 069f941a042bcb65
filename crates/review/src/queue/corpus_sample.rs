//! An in-memory prefix of the corpus, for finding contexts and measuring coverage.
//!
//! Candidates have their own contexts, but mining omits decided terms, and a term that a reviewer
//! adds may never have been a candidate.

use lexsmith_corpus::Corpus;
use lexsmith_lexicon::{CorpusCoverage, Lexicon, Status, Term};
use lexsmith_text::{NormalizedText, split_sentences};
use rustc_hash::FxHashMap;

use super::snippet::ContextSnippet;

/// Small enough to search during an operation, and to match again after every decision.
const MAX_SAMPLE_CHARS: u64 = 1_000_000;

struct SampledSentence {
    text: NormalizedText,
    file: String,
    line: usize,
}

#[derive(Default)]
pub(super) struct CorpusSample {
    sentences: Vec<SampledSentence>,
    /// The number of alphanumeric characters in `sentences`.
    char_count: u64,
}

impl CorpusSample {
    /// Reads `corpus` up to the size limit or the first error. Errors are ignored, because review
    /// does not require a corpus and mining reports them.
    pub fn read(corpus: &Corpus) -> Self {
        let mut sample = Self::default();
        for document in corpus.documents().map_while(Result::ok) {
            for (line_index, line) in document.text.lines().map(NormalizedText::new).enumerate() {
                for span in split_sentences(line.chars()) {
                    if sample.is_truncated() {
                        return sample;
                    }
                    let text = NormalizedText::new(line.slice(line.to_original(span)));
                    sample.char_count += CorpusCoverage::count_alphanumeric(text.chars());
                    sample.sentences.push(SampledSentence {
                        text,
                        file: corpus.display_name(document.file_index).to_owned(),
                        line: document.line + if document.is_record { 0 } else { line_index },
                    });
                }
            }
        }
        sample
    }

    pub fn is_truncated(&self) -> bool {
        self.char_count >= MAX_SAMPLE_CHARS
    }

    pub fn find_snippets(&self, key: &str) -> impl Iterator<Item = ContextSnippet> {
        self.sentences
            .iter()
            .filter_map(|SampledSentence { text, file, line }| {
                ContextSnippet::extract(key, text, file, *line)
            })
    }

    /// Returns the fraction of the characters that the accepted `terms` match, by entity type name,
    /// which is empty for untyped terms. Returns `None` if the sample is empty.
    pub fn measure_coverage(&self, terms: &[Term]) -> Option<FxHashMap<String, f64>> {
        if self.char_count == 0 {
            return None;
        }
        let accepted_terms = terms.iter().filter(|term| term.status == Status::Accepted);
        let lexicon = Lexicon::build(&Vec::from_iter(accepted_terms.cloned()), None).ok()?;
        let mut char_counts_by_type: FxHashMap<_, u64> = FxHashMap::default();
        for SampledSentence { text, .. } in &self.sentences {
            for term_match in lexicon.match_longest_terms(text) {
                let type_index = lexicon.get_entry(term_match.entry_id).type_index;
                *char_counts_by_type.entry(type_index).or_default() +=
                    CorpusCoverage::count_alphanumeric(&text.chars()[term_match.span.range()]);
            }
        }
        let coverage = char_counts_by_type
            .into_iter()
            .map(|(type_index, char_count)| {
                let name = type_index.map_or_default(|index| lexicon.entity_types()[index].clone());
                (name, char_count as f64 / self.char_count as f64)
            });
        Some(coverage.collect())
    }
}
