//! Relations between candidates: spelling variants, and longer and shorter terms.

use std::cmp::Reverse;

use lexsmith_lexicon::Candidate;
use lexsmith_text::{NormalizedText, Span};
use rustc_hash::FxHashMap;

/// The maximum length of each list of related terms that is shown to a reviewer.
const MAX_RELATED_TERMS: usize = 3;
/// Characters that writers interchange inside words, as `(variant, replacement)`.
const INTERCHANGEABLE_CHARS: [(char, char); 8] = [
    ('型', '形'),
    ('联', '连'),
    ('结', '接'),
    ('份', '分'),
    ('象', '像'),
    ('迭', '叠'),
    ('黏', '粘'),
    ('档', '挡'),
];

/// Creates a candidate whose term is the most frequent of `spelling_counts`, and whose variants are
/// the others. A tie goes to the shorter spelling, which has fewer spaces and invisible characters.
pub(crate) fn create_candidate(mut spelling_counts: Vec<(String, u64)>) -> Candidate {
    spelling_counts.sort_by_key(|(spelling, count)| (Reverse(*count), spelling.len()));
    let mut spellings = spelling_counts.into_iter().map(|(spelling, _)| spelling);
    Candidate {
        term: spellings.next().unwrap_or_default(),
        variants: spellings.take(MAX_RELATED_TERMS).collect(),
        ..Candidate::default()
    }
}

/// Fills `longer_terms`, `shorter_terms` and `variants` of each candidate from the others.
pub(crate) fn link_related_candidates(candidates: &mut [Candidate]) {
    let texts: Vec<_> = candidates
        .iter()
        .map(|candidate| NormalizedText::new(&candidate.term))
        .collect();
    let index_by_key: FxHashMap<_, _> = texts.iter().map(NormalizedText::chars).zip(0..).collect();
    let mut frequency_order: Vec<_> = (0..candidates.len()).collect();
    frequency_order.sort_by_key(|&index| Reverse(candidates[index].frequency));

    let mut variant_groups = FxHashMap::<_, Vec<usize>>::default();
    for index in frequency_order {
        let text = &texts[index];
        let shorter_indices =
            iter_subspans(text).filter_map(|span| index_by_key.get(&text.chars()[span.range()]));
        for &shorter_index in shorter_indices {
            add_link(candidates, index, shorter_index, |source| {
                &mut source.shorter_terms
            });
            add_link(candidates, shorter_index, index, |source| {
                &mut source.longer_terms
            });
        }
        let group = variant_groups.entry(to_variant_key(text)).or_default();
        for &variant_index in &*group {
            add_link(candidates, index, variant_index, |source| {
                &mut source.variants
            });
            add_link(candidates, variant_index, index, |source| {
                &mut source.variants
            });
        }
        group.push(index);
    }
}

/// Appends the target's term to the source's list that `select_list` returns, unless it is full.
fn add_link(
    candidates: &mut [Candidate],
    source_index: usize,
    target_index: usize,
    select_list: fn(&mut Candidate) -> &mut Vec<String>,
) {
    if let Ok([source, target]) = candidates.get_disjoint_mut([source_index, target_index]) {
        let list = select_list(source);
        if list.len() < MAX_RELATED_TERMS && !list.contains(&target.term) {
            list.push(target.term.clone());
        }
    }
}

/// Iterates, longest first, over the proper subspans of `text` that have at least two characters
/// and do not split a Latin word or a number.
fn iter_subspans(text: &NormalizedText) -> impl Iterator<Item = Span> {
    let char_count = text.chars().len();
    (2..char_count)
        .rev()
        .flat_map(move |length| {
            (0..=char_count - length).map(move |start| Span::new(start, start + length))
        })
        .filter(|span| !text.splits_word(span.start) && !text.splits_word(span.end))
}

/// Returns a key that is equal for VMC-850 and VMC850, and for O型圈 and O形圈.
fn to_variant_key(text: &NormalizedText) -> String {
    let fold_character = |&character: &char| {
        INTERCHANGEABLE_CHARS
            .iter()
            .find(|&&(variant, _)| variant == character)
            .map_or(character, |&(_, replacement)| replacement)
    };
    text.chars()
        .iter()
        .filter(|character| !matches!(character, '-' | ' '))
        .map(fold_character)
        .collect()
}
