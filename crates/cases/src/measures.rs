//! Extraction of measures, by scanning backwards from each outcome such as 故障排除 or 故障依旧.
//!
//! A success that only supports a conclusion (脱开电机后报警消失，说明…) is provisional: a later
//! repair replaces it. A repair that ends a section without an outcome counts as successful.

use std::mem;
use std::ops::Range;

use crate::case::SectionKind;
use crate::clauses::{Clause, ClauseList};
use crate::cue_lists::CueLists;
use crate::cue_matcher::{trim_leading_cues, trim_trailing_cues};

/// The suffix of a completed action, as in 更换电池后.
const COMPLETION_SUFFIX: char = '后';
/// The maximum distance from the first clause of a measure to its outcome.
const MAX_LOOKBACK_CLAUSES: usize = 12;

/// The measures of one section, as byte ranges of the document.
#[derive(Debug, Default)]
pub struct SectionMeasures {
    pub successful: Vec<Range<usize>>,
    pub failed: Vec<Range<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum MeasureOutcome {
    Success,
    /// A normal state is reported, which implies success only after a repair.
    NormalState,
    Failure,
}

/// The function of a clause that precedes an outcome.
#[derive(Debug, Clone, Copy, PartialEq)]
enum ClauseRole {
    /// An action with a measure cue.
    Repair,
    /// An action with [`COMPLETION_SUFFIX`] but no measure cue.
    CompletedAction,
    TestRun,
    /// Part of the diagnosis, at which the backward scan stops.
    Diagnosis,
    Other,
}

/// The state of the scan over the outcomes of a section.
#[derive(Default)]
struct MeasureScanState {
    measures: SectionMeasures,
    /// The index of the first clause after the last outcome that was used.
    unresolved_start: usize,
    /// Whether the next successful measure replaces the last one.
    is_last_provisional: bool,
}

impl MeasureScanState {
    fn record_success(&mut self, measure: Range<usize>, is_provisional: bool) {
        if mem::replace(&mut self.is_last_provisional, is_provisional) {
            self.measures.successful.pop();
        }
        self.measures.successful.push(measure);
    }

    /// Marks the last successful measure as failed, because the fault recurred right after it.
    fn record_recurrence(&mut self) {
        let SectionMeasures { successful, failed } = &mut self.measures;
        let last_failure_start = failed.last().map(|measure| measure.start);
        failed.extend(successful.pop_if(|measure| last_failure_start < Some(measure.start)));
        self.is_last_provisional = false;
    }
}

pub fn extract_measures(section: &ClauseList, cues: &CueLists) -> SectionMeasures {
    let mut state = scan_outcomes(section, cues);
    let SectionMeasures { successful, failed } = &mut state.measures;
    if section.kind == SectionKind::Measure
        && failed.is_empty()
        && (successful.is_empty() || !section.numbered_lists.is_empty())
    {
        *successful = split_measure_section(section, cues);
    } else if (successful.is_empty() || state.is_last_provisional)
        && section.kind != SectionKind::Cause
        && let Some(repair) = find_final_repair(section, state.unresolved_start, cues)
    {
        // Many cases end with the repair, and do not state that it succeeded.
        state.record_success(repair, false);
    }
    state.measures
}

/// Returns the last measure whose success is stated.
pub fn find_last_successful_measure(section: &ClauseList, cues: &CueLists) -> Option<Range<usize>> {
    scan_outcomes(section, cues).measures.successful.pop()
}

/// Returns whether `clause` states a success and no action.
pub fn is_success_only(clause: Clause, cues: &CueLists) -> bool {
    find_outcome(clause.text, cues).is_some_and(|(outcome, offset)| {
        outcome == MeasureOutcome::Success && find_action_before(clause, offset, cues).is_none()
    })
}

/// Returns whether `text` states that the fault was fixed, or that it persisted.
pub fn has_explicit_outcome(text: &str, cues: &CueLists) -> bool {
    find_outcome(text, cues).is_some_and(|(outcome, _)| outcome != MeasureOutcome::NormalState)
}

/// Finds the measure that precedes each outcome in `section`.
fn scan_outcomes(section: &ClauseList, cues: &CueLists) -> MeasureScanState {
    let mut state = MeasureScanState::default();
    for (index, &clause) in section.clauses.iter().enumerate() {
        let Some((outcome, outcome_offset)) = find_outcome(clause.text, cues) else {
            continue;
        };
        let sentence = section.find_sentence(index);
        let min_index = state
            .unresolved_start
            .max(index.saturating_sub(MAX_LOOKBACK_CLAUSES));
        let collect_clauses_from = |start: usize| -> Vec<_> {
            let clauses = section.clauses[start.max(min_index)..index].iter().copied();
            clauses
                .chain(find_action_before(clause, outcome_offset, cues))
                .collect()
        };
        let preceding_clauses = collect_clauses_from(sentence.start);
        let preceding_roles = || {
            preceding_clauses
                .iter()
                .map(|&clause| classify_clause(clause, cues))
        };

        // In 更换电池。试车，故障排除。 the repair is in the previous sentence.
        let find_earlier_repair = || {
            if outcome == MeasureOutcome::NormalState
                || !preceding_roles()
                    .all(|role| matches!(role, ClauseRole::TestRun | ClauseRole::Other))
            {
                return None;
            }
            let previous_sentence = section.find_sentence(sentence.start.saturating_sub(1));
            find_repair(&collect_clauses_from(previous_sentence.start), cues)
        };
        let repair = find_repair(&preceding_clauses, cues).or_else(find_earlier_repair);
        match (outcome, repair) {
            (MeasureOutcome::Failure, Some(repair)) => state.measures.failed.push(repair),
            (MeasureOutcome::NormalState, Some(repair)) => state.record_success(repair, true),
            (MeasureOutcome::Success, Some(repair)) => {
                let next_clause = section.clauses.get(index + 1);
                let has_conclusion =
                    next_clause.is_some_and(|next| cues.conclusion.is_match(next.text));
                state.record_success(repair, has_conclusion);
            }
            (MeasureOutcome::Success, None)
                if state.unresolved_start <= sentence.start
                    && let Some(action) = find_last_action(&preceding_clauses, cues) =>
            {
                if state.is_last_provisional || state.measures.successful.is_empty() {
                    state.record_success(action, true);
                }
            }
            (MeasureOutcome::NormalState, None)
                if sentence.end == section.clauses.len()
                    && preceding_roles().any(|role| role == ClauseRole::CompletedAction)
                    && state.measures.successful.is_empty() =>
            {
                let action = find_last_action(&preceding_clauses, cues);
                state.measures.successful.extend(action);
            }
            (MeasureOutcome::Failure, None)
                if index <= state.unresolved_start + 1 && !cues.has_locating_cue(clause.text) =>
            {
                state.record_recurrence();
            }
            _ => continue,
        }
        state.unresolved_start = index + 1;
    }
    state
}

/// Returns the outcome that the clause `text` states, and the offset of its cue.
fn find_outcome(text: &str, cues: &CueLists) -> Option<(MeasureOutcome, usize)> {
    if let Some(cue) = cues.failure.find_first(text) {
        return (!cues.has_normal_state(text)).then_some((MeasureOutcome::Failure, cue.start));
    }
    if let Some(cue) = cues.success.find_first(text) {
        let outcome = if cues.is_negated(text, cue.start) {
            MeasureOutcome::Failure
        } else {
            MeasureOutcome::Success
        };
        return (!cues.denial.is_match(text)).then_some((outcome, cue.start));
    }
    let cue = cues.normal_state.find_last(text)?;
    let is_outcome = !cues.is_negated(text, cue.start) && !cues.has_locating_cue(text);
    is_outcome.then_some((MeasureOutcome::NormalState, cue.start))
}

/// Returns the prefix of `clause` that states an action before the outcome at `outcome_offset`.
fn find_action_before<'a>(
    clause: Clause<'a>,
    outcome_offset: usize,
    cues: &CueLists,
) -> Option<Clause<'a>> {
    let prefix = &clause.text[..outcome_offset];
    if let Some(offset) = prefix.rfind(COMPLETION_SUFFIX) {
        return Some(clause.slice_to(offset + COMPLETION_SUFFIX.len_utf8()));
    }
    let action = trim_trailing_cues(
        prefix,
        &[&cues.outcome_subject, &cues.test_run, &cues.negation],
    );
    cues.measure
        .is_match(action)
        .then(|| clause.slice_to(action.len()))
}

fn classify_clause(clause: Clause, cues: &CueLists) -> ClauseRole {
    let text = trim_leading_cues(clause.text, &[&cues.filler]);
    let is_completed = text.ends_with(COMPLETION_SUFFIX);
    let after_test_run = cues.test_run.strip_prefix(text);
    let action = after_test_run.unwrap_or(text);
    let is_diagnosis = || {
        cues.has_locating_cue(text)
            || cues.cause_lead_in.is_match(text)
            || cues.cause_closer.is_match(text) && !text.starts_with('使')
            || cues.has_defect(text)
    };
    // 未拧紧 and 被修改 describe the fault, not a repair.
    let is_negated_or_passive =
        |before: &str| cues.negation.is_suffix_of(before) || before.ends_with('被');
    match cues.measure.find_first(action) {
        Some(verb) if is_negated_or_passive(&action[..verb.start]) => ClauseRole::Diagnosis,
        Some(verb)
            if verb.start == 0
                && !cues.finding.is_match(text)
                && !cues.defect.is_suffix_of(text) =>
        {
            ClauseRole::Repair
        }
        Some(_) if is_completed || !is_diagnosis() => ClauseRole::Repair,
        _ if after_test_run.is_some()
            || cues
                .test_run
                .is_suffix_of(text.trim_end_matches(COMPLETION_SUFFIX)) =>
        {
            ClauseRole::TestRun
        }
        _ if is_completed && !cues.finding.is_match(text) => ClauseRole::CompletedAction,
        _ if is_diagnosis() => ClauseRole::Diagnosis,
        _ => ClauseRole::Other,
    }
}

/// Returns the `clauses` after the last one that is part of the diagnosis, in reverse order.
fn classify_trailing_clauses<'a>(
    clauses: &[Clause<'a>],
    cues: &CueLists,
) -> Vec<(Clause<'a>, ClauseRole)> {
    clauses
        .iter()
        .rev()
        .map(|&clause| (clause, classify_clause(clause, cues)))
        .take_while(|&(_, role)| role != ClauseRole::Diagnosis)
        .collect()
}

/// Returns the measure at the end of `clauses`, if it has a measure cue.
fn find_repair(clauses: &[Clause], cues: &CueLists) -> Option<Range<usize>> {
    let trailing_clauses = classify_trailing_clauses(clauses, cues);
    let (first, _) = trailing_clauses
        .iter()
        .rfind(|(_, role)| *role == ClauseRole::Repair)?;
    let (last, _) = trailing_clauses
        .iter()
        .find(|(_, role)| matches!(role, ClauseRole::Repair | ClauseRole::CompletedAction))?;
    trim_measure(*first, *last, cues)
}

/// Returns the last repair in `section` from clause `min_index` on, within one sentence.
fn find_final_repair(
    section: &ClauseList,
    min_index: usize,
    cues: &CueLists,
) -> Option<Range<usize>> {
    let last_index = (min_index..section.clauses.len())
        .rfind(|&index| classify_clause(section.clauses[index], cues) == ClauseRole::Repair)?;
    let first_index = section.find_sentence(last_index).start.max(min_index);
    find_repair(&section.clauses[first_index..=last_index], cues)
}

/// Returns the last action in `clauses`, for a success that follows no measure cue.
fn find_last_action(clauses: &[Clause], cues: &CueLists) -> Option<Range<usize>> {
    let trailing_clauses = classify_trailing_clauses(clauses, cues);
    let find_last_with_role =
        |expected| trailing_clauses.iter().find(|(_, role)| *role == expected);
    let &(action, _) = find_last_with_role(ClauseRole::CompletedAction)
        .or(find_last_with_role(ClauseRole::Other))
        .or(trailing_clauses.first())?;
    trim_measure(action, action, cues)
}

/// Returns the range from `first` to `last`, without function words such as 于是在…之后.
fn trim_measure(first: Clause, last: Clause, cues: &CueLists) -> Option<Range<usize>> {
    let first_text = trim_leading_cues(first.text, &[&cues.filler]);
    let after_preposition = first_text
        .strip_prefix('在')
        .filter(|rest| cues.measure.is_prefix_of(rest));
    let start = first
        .keep_suffix(after_preposition.unwrap_or(first_text))
        .start;

    let mut last_text = last.text.trim_end_matches(COMPLETION_SUFFIX);
    let before_test_run = trim_trailing_cues(last_text, &[&cues.test_run])
        .trim_end_matches([COMPLETION_SUFFIX, '并']);
    if cues.measure.is_match(before_test_run) {
        last_text = before_test_run;
    }
    let end = last.start + last_text.trim_end_matches(['之', '以']).len();
    (start < end).then_some(start..end)
}

/// Returns each list item of a measure section, or each sentence if it has no list.
fn split_measure_section(section: &ClauseList, cues: &CueLists) -> Vec<Range<usize>> {
    let items = if section.numbered_lists.is_empty() {
        section.iter_sentences().collect()
    } else {
        section.numbered_lists.concat()
    };
    let ranges = items.into_iter().filter_map(|mut item| {
        item.end -= usize::from(is_success_only(section.clauses[item.end - 1], cues));
        (!item.is_empty()).then(|| section.to_byte_range(item))
    });
    ranges.collect()
}
