//! Extraction of the steps that located a fault, and classification of numbered lists.

use std::ops::Range;

use crate::case::SectionKind;
use crate::clauses::{ClauseList, NumberedList};
use crate::cue_lists::CueLists;
use crate::measures::is_success_only;

/// What the items of a numbered list are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListTopic {
    Causes,
    Steps,
    Measures,
}

/// Classifies `list` as the paper does: by its lead-in, or else by the cues in its items.
pub fn classify_list(section: &ClauseList, list: &NumberedList, cues: &CueLists) -> ListTopic {
    let lead_in = list[0]
        .start
        .checked_sub(1)
        .map_or("", |index| section.clauses[index].text);
    // Tests the first clause of each item.
    let is_majority = |predicate: &dyn Fn(&str) -> bool| {
        let matching_items = list
            .iter()
            .filter(|item| predicate(section.clauses[item.start].text));
        2 * matching_items.count() > list.len()
    };
    let has_cause_lead_in = cues.cause_lead_in.is_match(lead_in)
        || lead_in.is_empty() && section.kind == SectionKind::Cause;
    if cues.locating_lead_in.is_match(lead_in) {
        ListTopic::Steps
    } else if has_cause_lead_in && !is_majority(&|text| cues.inspection.is_match(text)) {
        ListTopic::Causes
    } else if list
        .iter()
        .any(|item| has_locating_step(section, item.clone(), cues))
    {
        ListTopic::Steps
    } else if section.kind == SectionKind::Measure
        || is_majority(&|text| cues.measure.is_match(text) && !cues.has_defect(text))
    {
        ListTopic::Measures
    } else {
        ListTopic::Causes
    }
}

/// Returns each item of a list of steps, and each other sentence from its first locating cue on.
///
/// A step ends where one of `successful_measures` starts.
pub fn extract_steps(
    section: &ClauseList,
    successful_measures: &[Range<usize>],
    cues: &CueLists,
) -> Vec<Range<usize>> {
    let mut steps: Vec<_> = section
        .numbered_lists
        .iter()
        .filter(|list| classify_list(section, list, cues) == ListTopic::Steps)
        .flatten()
        .cloned()
        .collect();
    let mut is_in_list = vec![false; section.clauses.len()];
    for step in &steps {
        is_in_list[step.clone()].fill(true);
    }
    let other_sentences = section
        .iter_sentences()
        .filter(|sentence| !is_in_list[sentence.start]);
    steps.extend(other_sentences.filter_map(|sentence| {
        find_step_in_sentence(section, sentence, successful_measures, cues)
    }));
    steps.sort_by_key(|step| step.start);
    steps
        .into_iter()
        .map(|step| trim_measure_from_step(section, step, successful_measures, cues))
        .map(|step| section.to_byte_range(step))
        .collect()
}

fn has_locating_step(section: &ClauseList, indices: Range<usize>, cues: &CueLists) -> bool {
    section.has_clause(indices, |text| cues.is_locating_step(text, section.kind))
}

/// Returns the clause indices of the step in `sentence`, if it has one.
fn find_step_in_sentence(
    section: &ClauseList,
    sentence: Range<usize>,
    successful_measures: &[Range<usize>],
    cues: &CueLists,
) -> Option<Range<usize>> {
    if !has_locating_step(section, sentence.clone(), cues) {
        return None;
    }
    let first_index = sentence.clone().find(|&index| {
        let clause = section.clauses[index];
        cues.has_locating_cue(clause.text)
            && !cues.locating_lead_in.is_suffix_of(clause.text)
            && !successful_measures
                .iter()
                .any(|measure| measure.start < clause.end() && clause.start < measure.end)
    })?;
    // 打开电柜，发现… is one step: a finding includes the action that led to it.
    let includes_previous_clause = first_index > sentence.start
        && !cues.inspection.is_match(section.clauses[first_index].text);
    Some(first_index - usize::from(includes_previous_clause)..sentence.end)
}

/// Ends `step`, a range of clause indices, before a successful measure or a final success clause.
fn trim_measure_from_step(
    section: &ClauseList,
    step: Range<usize>,
    successful_measures: &[Range<usize>],
    cues: &CueLists,
) -> Range<usize> {
    let measure_index = (step.start + 1..step.end).find(|&index| {
        let clause = section.clauses[index];
        index + 1 == step.end && is_success_only(clause, cues)
            || successful_measures
                .iter()
                .any(|measure| clause.range().contains(&measure.start))
    });
    step.start..measure_index.unwrap_or(step.end)
}
