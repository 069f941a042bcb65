//! Detection of candidate causes, by cue words in a title or a clause.

use std::ops::Range;

use crate::case::SectionKind;
use crate::clauses::{Clause, ClauseList};
use crate::cue_lists::CueLists;
use crate::cue_matcher::trim_leading_cues;
use crate::measures::has_explicit_outcome;
use crate::normalized_document::NormalizedDocument;
use crate::steps::{ListTopic, classify_list};

/// Function words that are trimmed from the end of a cause.
const TRAILING_PARTICLES: [char; 11] = [
    '的', '而', '所', '了', '会', '将', '等', '也', '都', '、', ' ',
];

/// The evidence that a span is the cause, from strongest to weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EvidenceKind {
    /// The text calls it the cause: 原因是…, 由于…引起.
    Stated,
    /// An inspection found it, and it has a defect cue.
    DefectFound,
    /// An inspection found it, but it has no defect cue.
    Observed,
    /// It is a defect outside an inspection, or any remark that follows an inspection.
    Mentioned,
    /// It has an uncertainty cue, or is one of several listed causes.
    Suspected,
}

pub struct CauseCandidate {
    pub evidence: EvidenceKind,
    pub range: Range<usize>,
}

impl CauseCandidate {
    fn new(evidence: EvidenceKind, range: Range<usize>) -> Self {
        Self { evidence, range }
    }

    /// Creates the candidate for the cause in `clause`, if one remains after trimming.
    fn from_clause(evidence: EvidenceKind, clause: Clause, cues: &CueLists) -> Option<Self> {
        Some(Self::new(evidence, trim_cause(clause, cues)?))
    }
}

/// Returns the cause in a title such as 排屑电机卡住引起的故障维修.
pub fn find_title_cause(
    document: &NormalizedDocument,
    title: Range<usize>,
    cues: &CueLists,
) -> Option<Range<usize>> {
    let clause = Clause {
        start: title.start,
        text: &document.masked_text[title],
        sentence_id: 0,
    };
    cues.cause_closer
        .is_match(clause.text)
        .then(|| trim_cause(clause, cues))?
}

/// Returns the candidates of `section`, in text order.
pub fn find_candidates(
    section: &ClauseList,
    has_measure_section: bool,
    cues: &CueLists,
) -> Vec<CauseCandidate> {
    let mut candidates = Vec::new();
    let mut is_listed_cause = vec![false; section.clauses.len()];
    let lists = section.numbered_lists.iter();
    for list in lists.filter(|list| classify_list(section, list, cues) == ListTopic::Causes) {
        let evidence = match list.len() {
            1 => EvidenceKind::Stated,
            _ => EvidenceKind::Suspected,
        };
        for item in list {
            is_listed_cause[item.start] = true;
            candidates.extend(CauseCandidate::from_clause(
                evidence,
                section.clauses[item.start],
                cues,
            ));
        }
    }
    for sentence in section.iter_sentences() {
        let mut is_in_locating_step = false;
        for index in sentence.clone() {
            let clause = section.clauses[index];
            is_in_locating_step |= cues.is_locating_step(clause.text, section.kind);
            if is_listed_cause[index] || cues.denial.is_match(clause.text) {
                continue;
            }
            let has_next = index + 1 < sentence.end && !is_listed_cause[index + 1];
            let context = ClauseContext {
                section_kind: section.kind,
                previous: section.clauses[sentence.start..index].last().copied(),
                next: has_next.then(|| section.clauses[index + 1]),
                is_in_locating_step,
            };
            candidates.extend(find_clause_candidate(clause, context, cues));
        }
    }
    if candidates
        .iter()
        .all(|candidate| candidate.evidence == EvidenceKind::Mentioned)
    {
        candidates.extend(find_whole_section_candidate(
            section,
            has_measure_section,
            cues,
        ));
    }
    candidates.sort_by_key(|candidate| candidate.range.start);
    candidates
}

/// The context of a clause within its sentence.
#[derive(Clone, Copy)]
struct ClauseContext<'a> {
    section_kind: SectionKind,
    previous: Option<Clause<'a>>,
    next: Option<Clause<'a>>,
    /// Whether this clause, or an earlier one of the sentence, describes a locating step.
    is_in_locating_step: bool,
}

fn find_clause_candidate(
    clause: Clause,
    context: ClauseContext,
    cues: &CueLists,
) -> Option<CauseCandidate> {
    let CauseCandidate { evidence, range } = find_stated_cause(clause, context.next, cues)
        .map(|range| CauseCandidate::new(EvidenceKind::Stated, range))
        .or_else(|| find_observed_cause(clause, context, cues))?;
    let has_uncertainty = |clause: Clause| cues.uncertainty.is_match(clause.text);
    let is_uncertain = has_uncertainty(clause)
        || evidence != EvidenceKind::DefectFound && context.previous.is_some_and(has_uncertainty);
    let is_advice =
        context.section_kind == SectionKind::Measure && !cues.measure.is_prefix_of(clause.text);
    let evidence = match evidence {
        EvidenceKind::Observed | EvidenceKind::Mentioned if is_uncertain => return None,
        EvidenceKind::Mentioned if is_advice => return None,
        _ if is_uncertain => EvidenceKind::Suspected,
        _ => evidence,
    };
    let start = find_subject_start(&range, clause, context.previous, cues).unwrap_or(range.start);
    Some(CauseCandidate::new(evidence, start..range.end))
}

/// Returns the offset of the subject in `previous`, if `cause` has none, as in 检查功率管，已经损坏.
fn find_subject_start(
    cause: &Range<usize>,
    clause: Clause,
    previous: Option<Clause>,
    cues: &CueLists,
) -> Option<usize> {
    if cause.end > clause.end() {
        return None;
    }
    let text = clause
        .slice_from(cause.start - clause.start)
        .slice_to(cause.len())
        .text;
    let defect = cues.defect.find_first(text)?;
    let lacks_subject = defect.start == 0 && 2 * defect.end >= text.len();
    let subject = trim_locating_prefix(previous.filter(|_| lacks_subject)?, cues);
    (!subject.text.is_empty()).then_some(subject.start)
}

/// Returns all of `section` as the cause, if it is one sentence with no outcome and no denial.
///
/// A cause section that starts with a measure cue is assumed to be a repair under the wrong
/// heading, unless the case `has_measure_section`.
fn find_whole_section_candidate(
    section: &ClauseList,
    has_measure_section: bool,
    cues: &CueLists,
) -> Option<CauseCandidate> {
    let mut texts = section.clauses.iter().map(|clause| clause.text);
    let is_cause = match section.kind {
        SectionKind::Cause => {
            has_measure_section || !cues.measure.is_prefix_of(section.clauses.first()?.text)
        }
        SectionKind::Analysis => {
            texts.clone().any(|text| cues.has_defect(text))
                && !texts.clone().any(|text| cues.measure.is_match(text))
        }
        _ => false,
    };
    let is_single_statement = is_cause
        && section.iter_sentences().count() == 1
        && !texts
            .clone()
            .any(|text| has_explicit_outcome(text, cues) || cues.denial.is_match(text));
    is_single_statement.then(|| {
        let evidence = if texts.any(|text| cues.uncertainty.is_match(text)) {
            EvidenceKind::Suspected
        } else {
            EvidenceKind::Stated
        };
        CauseCandidate::new(evidence, section.to_byte_range(0..section.clauses.len()))
    })
}

/// Returns the span that `clause` calls a cause. `next` is the following clause of its sentence.
fn find_stated_cause(
    clause: Clause,
    next: Option<Clause>,
    cues: &CueLists,
) -> Option<Range<usize>> {
    match cues.cause_lead_in.find_first(clause.text) {
        Some(lead_in) => find_cause_after_lead_in(clause, lead_in, next, cues),
        None => find_cause_before_effect(clause, next, cues),
    }
}

/// Returns the cause after a cue such as 原因是, which is at `lead_in` of the text of `clause`.
fn find_cause_after_lead_in(
    clause: Clause,
    lead_in: Range<usize>,
    next: Option<Clause>,
    cues: &CueLists,
) -> Option<Range<usize>> {
    let rest = clause.slice_from(lead_in.end);
    // 故障与… introduces a cause only if a cue such as 有关 follows.
    if clause.text[lead_in].ends_with('与') && !cues.cause_closer.is_match(rest.text) {
        return None;
    }
    if !rest.text.is_empty() {
        return trim_cause(rest, cues);
    }
    let next = next?;
    // 原因 also ends clauses that introduce no cause, such as 为查明原因.
    let introduces_next = !clause.text.ends_with("原因")
        || !cues.has_locating_cue(clause.text) && cues.has_defect(next.text);
    introduces_next.then(|| trim_cause(next, cues))?
}

/// Returns the cause before a cue such as 引起, which is in `clause` or starts `next`.
fn find_cause_before_effect(
    clause: Clause,
    next: Option<Clause>,
    cues: &CueLists,
) -> Option<Range<usize>> {
    if cues
        .cause_closer
        .is_prefix_of(trim_leading_cues(clause.text, &[&cues.filler]))
    {
        return None;
    }
    let (prefix, effect) = match cues.cause_closer.find_first(clause.text) {
        Some(closer) => (clause.slice_to(closer.start), &clause.text[closer.start..]),
        None => {
            let effect = trim_leading_cues(next?.text, &[&cues.filler]);
            cues.cause_closer
                .is_prefix_of(effect)
                .then_some((clause, effect))?
        }
    };
    let opener = cues.cause_opener.find_first(prefix.text);
    // 使 and 从而 also introduce intended effects.
    let is_possibly_intended = effect.starts_with('使')
        || effect
            .strip_prefix("从而")
            .is_some_and(|rest| !cues.cause_closer.is_prefix_of(rest));
    let is_explicit = opener.is_some() && !is_possibly_intended || effect == "所致";
    let cause = trim_locating_prefix(
        prefix.slice_from(opener.map_or(0, |opener| opener.end)),
        cues,
    );
    (is_explicit || cues.has_defect(cause.text)).then(|| trim_cause(cause, cues))?
}

/// Returns the finding or the defect that `clause` reports.
fn find_observed_cause(
    clause: Clause,
    context: ClauseContext,
    cues: &CueLists,
) -> Option<CauseCandidate> {
    let finding_cue = cues.finding.find_last(clause.text);
    let is_negated = finding_cue
        .as_ref()
        .is_some_and(|cue| cues.is_negated(clause.text, cue.start));
    if is_negated || cues.has_normal_state(clause.text) || has_explicit_outcome(clause.text, cues) {
        return None;
    }
    let observation = trim_locating_prefix(clause, cues);
    let has_defect = cues.has_defect(observation.text);

    // In 更换损坏的电容, the object of the repair is the cause.
    let action = trim_leading_cues(observation.text, &[&cues.filler]);
    if has_defect && let Some(object) = cues.measure.strip_prefix(action) {
        let end = object.find('后').unwrap_or(object.len());
        let object = observation.keep_suffix(object).slice_to(end);
        return CauseCandidate::from_clause(EvidenceKind::Mentioned, object, cues);
    }

    let previous_text = context.previous.map_or_default(|previous| previous.text);
    let evidence = if has_defect && context.is_in_locating_step {
        EvidenceKind::DefectFound
    } else if cues.measure.is_match(observation.text)
        || !has_defect && cues.defect.is_match(observation.text)
    {
        return None;
    } else if has_defect {
        EvidenceKind::Mentioned
    } else if finding_cue.is_some() || cues.finding.is_suffix_of(previous_text) {
        EvidenceKind::Observed
    } else if cues.inspection.is_match(previous_text)
        && !cues.has_locating_cue(clause.text)
        && !clause.text.contains('后')
    {
        EvidenceKind::Mentioned
    } else {
        return None;
    };
    CauseCandidate::from_clause(evidence, observation, cues)
}

/// Returns the part of `clause` after its last finding or conclusion cue, and after any 经检查.
fn trim_locating_prefix<'a>(clause: Clause<'a>, cues: &CueLists) -> Clause<'a> {
    let [finding_end, conclusion_end] = [&cues.finding, &cues.conclusion]
        .map(|matcher| matcher.find_last(clause.text).map_or(0, |cue| cue.end));
    let rest = clause.slice_from(finding_end.max(conclusion_end));
    rest.keep_suffix(trim_leading_cues(
        rest.text,
        &[&cues.filler, &cues.inspection],
    ))
}

/// Returns the range of `clause` without the function words around the cause, if a cause remains.
fn trim_cause(clause: Clause, cues: &CueLists) -> Option<Range<usize>> {
    let leading_cues = [&cues.filler, &cues.cause_opener, &cues.uncertainty];
    let cause = clause.keep_suffix(trim_leading_cues(clause.text, &leading_cues));
    let closer = cues.cause_closer.find_first(cause.text);
    let end = closer.map_or(cause.text.len(), |closer| closer.start);
    let text = cause.text[..end].trim_end_matches(TRAILING_PARTICLES);
    let is_cause = text.chars().nth(1).is_some() && !cues.non_cause_suffix.is_suffix_of(text);
    is_cause.then(|| cause.slice_to(text.len()).range())
}
