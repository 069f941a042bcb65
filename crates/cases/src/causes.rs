//! Extraction of confirmed and suspected causes.
//!
//! Each clause yields at most one candidate, with its [`EvidenceKind`]. The confirmed causes are
//! those that are stated, and the last defect that was found. If there are none but the fault was
//! fixed, the best of the weaker candidates is used.

use std::ops::Range;

use crate::case::SectionKind;
use crate::cause_candidates::{CauseCandidate, EvidenceKind, find_candidates, find_title_cause};
use crate::clauses::ClauseList;
use crate::cue_lists::CueLists;
use crate::normalized_document::NormalizedDocument;

/// The causes of one case, as byte ranges of the document.
#[derive(Debug, Default)]
pub struct CaseCauses {
    pub confirmed: Vec<Range<usize>>,
    pub suspected: Vec<Range<usize>>,
}

/// Extracts the causes from the `title` and the diagnosis `sections` of a case.
pub fn extract_causes(
    document: &NormalizedDocument,
    title: Option<Range<usize>>,
    sections: &[ClauseList],
    successful_measures: &[Range<usize>],
    cues: &CueLists,
) -> CaseCauses {
    let has_measure_section = sections
        .iter()
        .any(|section| section.kind == SectionKind::Measure);
    let candidates = sections
        .iter()
        .flat_map(|section| find_candidates(section, has_measure_section, cues))
        .collect();
    let selector = CauseSelector {
        document,
        candidates,
        successful_measures,
    };
    let title_cause = title.and_then(|title| find_title_cause(document, title, cues));
    let mut confirmed = selector.select_confirmed(title_cause, cues);
    if confirmed.is_empty() && !successful_measures.is_empty() {
        confirmed.extend(selector.select_fallback());
    }
    let suspected = selector.iter_ranges(EvidenceKind::Suspected);
    deduplicate_causes(&document.text, confirmed, suspected)
}

/// Chooses the confirmed causes of a case from its candidates.
struct CauseSelector<'a> {
    document: &'a NormalizedDocument,
    candidates: Vec<CauseCandidate>,
    successful_measures: &'a [Range<usize>],
}

impl CauseSelector<'_> {
    fn iter_ranges(&self, evidence: EvidenceKind) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.candidates
            .iter()
            .filter(move |candidate| candidate.evidence == evidence)
            .map(|candidate| candidate.range.clone())
    }

    /// Returns the last candidate with `evidence` that starts before the end of the repair, or else
    /// the first one after it. The text after the repair is mostly advice.
    fn find_last_before_repair(&self, evidence: EvidenceKind) -> Option<Range<usize>> {
        let repair_end = self
            .successful_measures
            .last()
            .map_or(usize::MAX, |measure| measure.end);
        self.iter_ranges(evidence)
            .rfind(|cause| cause.start < repair_end)
            .or_else(|| self.iter_ranges(evidence).next())
    }

    /// Returns the stated causes, the last defect found, and `title_cause`.
    fn select_confirmed(
        &self,
        title_cause: Option<Range<usize>>,
        cues: &CueLists,
    ) -> Vec<Range<usize>> {
        let has_defect =
            |cause: &Range<usize>| cues.has_defect(&self.document.masked_text[cause.clone()]);
        let found_defect = self.find_last_before_repair(EvidenceKind::DefectFound);
        // A diagnosis goes from general to specific: 模块击穿 supersedes an earlier 故障在驱动器.
        let last_defect_start = self
            .iter_ranges(EvidenceKind::Stated)
            .filter(has_defect)
            .chain(found_defect.clone())
            .map(|cause| cause.start)
            .max();
        let mut confirmed: Vec<_> = self
            .iter_ranges(EvidenceKind::Stated)
            .filter(|cause| has_defect(cause) || last_defect_start <= Some(cause.start))
            .collect();
        if let Some(defect) = found_defect
            && !title_cause.as_ref().is_some_and(has_defect)
            && confirmed
                .last()
                .is_none_or(|stated| stated.end <= defect.start)
        {
            confirmed.push(defect);
        }
        confirmed.extend(title_cause);
        confirmed
    }

    /// Returns the best candidate for a fault that was fixed but has no confirmed cause.
    fn select_fallback(&self) -> Option<Range<usize>> {
        let has_suspected_cause = self.iter_ranges(EvidenceKind::Suspected).next().is_some();
        let mentioned_cause = self.find_last_before_repair(EvidenceKind::Mentioned);
        self.find_repaired_suspected_cause()
            .or(self.find_last_before_repair(EvidenceKind::Observed))
            .or(mentioned_cause.filter(|_| !has_suspected_cause))
    }

    /// Returns the suspected cause that is most similar to the measure: 更换编码器 confirms 编码器不良.
    fn find_repaired_suspected_cause(&self) -> Option<Range<usize>> {
        // Several measures for several suspected causes are advice, and confirm none of them.
        let [measure] = self.successful_measures else {
            return None;
        };
        let text = &self.document.text;
        self.iter_ranges(EvidenceKind::Suspected)
            .map(|cause| {
                (
                    count_shared_bigrams(&text[cause.clone()], &text[measure.clone()]),
                    cause,
                )
            })
            .filter(|&(bigram_count, _)| bigram_count > 0)
            .max_by_key(|&(bigram_count, _)| bigram_count)
            .map(|(_, cause)| cause)
    }
}

/// Removes each cause whose text is contained in that of a confirmed cause, or of an earlier
/// suspected one.
fn deduplicate_causes(
    text: &str,
    confirmed: Vec<Range<usize>>,
    suspected: impl Iterator<Item = Range<usize>>,
) -> CaseCauses {
    let is_substring = |inner: &Range<usize>, outer: &Range<usize>| {
        text[outer.clone()].contains(&text[inner.clone()])
    };
    let mut causes = CaseCauses::default();
    for cause in confirmed {
        if !causes
            .confirmed
            .iter()
            .any(|other| is_substring(&cause, other))
        {
            causes
                .confirmed
                .retain(|other| !is_substring(other, &cause));
            causes.confirmed.push(cause);
        }
    }
    for cause in suspected {
        let mut other_causes = causes.confirmed.iter().chain(&causes.suspected);
        if !other_causes.any(|other| is_substring(&cause, other)) {
            causes.suspected.push(cause);
        }
    }
    causes
}

/// Counts the character bigrams of `cause`, other than 故障, that occur in `measure`.
fn count_shared_bigrams(cause: &str, measure: &str) -> usize {
    let boundaries: Vec<_> = cause
        .char_indices()
        .map(|(offset, _)| offset)
        .chain([cause.len()])
        .collect();
    boundaries
        .array_windows()
        .map(|&[start, _, end]| &cause[start..end])
        .filter(|&bigram| bigram != "故障" && measure.contains(bigram))
        .count()
}
