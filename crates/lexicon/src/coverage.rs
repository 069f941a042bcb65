//! The coverage of a corpus by the terms of a lexicon.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use lexsmith_corpus::Corpus;
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::{NormalizedText, remove_overlaps_by_length};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Error;
use crate::lexicon::Lexicon;

/// The minimum number of corpus bytes between two progress events.
const PROGRESS_INTERVAL_BYTES: u64 = 1 << 18;

/// Statistics of the longest matches of a lexicon's terms in a corpus.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct CorpusCoverage {
    /// The number of documents.
    #[serde(rename = "documents")]
    pub document_count: u64,
    /// The number of documents that contain a term.
    #[serde(rename = "documents_with_terms")]
    pub matched_document_count: u64,
    /// The number of Chinese characters, letters and digits.
    #[serde(rename = "characters")]
    pub char_count: u64,
    /// The number of those characters that are inside a match.
    #[serde(rename = "characters_in_terms")]
    pub matched_char_count: u64,
    /// The number of matches for each label.
    #[serde(rename = "matches")]
    pub match_counts: BTreeMap<String, u64>,
    /// The terms that never occur, not even inside a longer term.
    #[serde(rename = "unseen_terms")]
    pub unmatched_terms: Vec<String>,
}

impl CorpusCoverage {
    /// Matches the terms of `lexicon` in one pass over `corpus`. Progress is in bytes.
    ///
    /// # Errors
    ///
    /// If a document cannot be read, or `context` is cancelled.
    pub fn measure(
        lexicon: &Lexicon,
        corpus: &Corpus,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let is_matched = Vec::from_fn(lexicon.len(), |_| AtomicBool::new(false));
        let (byte_count, mut next_report_offset) = (corpus.byte_count(), 0);
        let texts = corpus.documents().map(|document| -> Result<_, Error> {
            let document = document?;
            context.check_cancelled()?;
            if document.bytes_read >= next_report_offset {
                context.report_progress(Activity::Matching, document.bytes_read, byte_count)?;
                next_report_offset = document.bytes_read + PROGRESS_INTERVAL_BYTES;
            }
            Ok(document.text)
        });
        let measure_text =
            |text| Self::measure_document(lexicon, &NormalizedText::new(text), &is_matched);
        let mut coverage = texts
            .par_bridge()
            .map(|text| text.map(measure_text))
            .try_reduce(Self::default, |total, other| Ok(total.add_counts(other)))?;
        coverage.unmatched_terms = lexicon
            .term_entries()
            .filter(|(id, _)| !is_matched[id.0 as usize].load(Ordering::Relaxed))
            .map(|(_, entry)| entry.surface.to_owned())
            .collect();
        Ok(coverage)
    }

    /// Counts the Chinese characters, letters and digits in `chars`.
    pub fn count_alphanumeric(chars: &[char]) -> u64 {
        chars.iter().filter(|c| c.is_alphanumeric()).count() as u64
    }

    /// Returns the counts for `text`, and sets `is_matched` for each term that occurs in it.
    fn measure_document(
        lexicon: &Lexicon,
        text: &NormalizedText,
        is_matched: &[AtomicBool],
    ) -> Self {
        let matches = lexicon.match_all_terms(text);
        for term_match in &matches {
            is_matched[term_match.entry_id.0 as usize].store(true, Ordering::Relaxed);
        }
        let mut coverage = Self {
            document_count: 1,
            matched_document_count: u64::from(!matches.is_empty()),
            char_count: Self::count_alphanumeric(text.chars()),
            ..Self::default()
        };
        for term_match in remove_overlaps_by_length(matches, |term_match| term_match.span) {
            let matched_chars = &text.chars()[term_match.span.range()];
            coverage.matched_char_count += Self::count_alphanumeric(matched_chars);
            let label = lexicon.get_label(term_match.entry_id).to_owned();
            *coverage.match_counts.entry(label).or_default() += 1;
        }
        coverage
    }

    fn add_counts(mut self, other: Self) -> Self {
        self.document_count += other.document_count;
        self.matched_document_count += other.matched_document_count;
        self.char_count += other.char_count;
        self.matched_char_count += other.matched_char_count;
        for (label, count) in other.match_counts {
            *self.match_counts.entry(label).or_default() += count;
        }
        self
    }
}
