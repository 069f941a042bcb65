//! Selection of terms to which one decision is likely to apply.
//!
//! A Chinese term ends with its head noun: 闸瓦磨损 and 衬垫磨损 are both wear, and 制动器 and 减速器
//! are both devices. Terms with a common suffix therefore usually have the same entity type. Word
//! vectors are no alternative: they are trained after review, and a long candidate has none.

use std::cmp::Reverse;

/// Comparing a longer suffix would favour the same term with a different start boundary.
const MAX_SUFFIX_CHARS: usize = 2;

/// Returns up to `limit` of `items` whose keys share a suffix with `key`, longest suffix first and
/// otherwise in input order.
///
/// An item that is itself a suffix of `key` is usually a fragment, and is omitted. So is the later
/// of two items if one is a suffix of the other.
pub(super) fn find_similar_terms<T>(
    key: &str,
    items: impl Iterator<Item = T>,
    get_key: impl Fn(&T) -> &str,
    limit: usize,
) -> Vec<T> {
    let mut matches: Vec<_> = items
        .map(|item| (count_common_suffix_chars(key, get_key(&item)), item))
        .filter(|(suffix_length, item)| *suffix_length > 0 && !key.ends_with(get_key(item)))
        .collect();
    matches.sort_by_key(|(suffix_length, _)| Reverse(*suffix_length));
    let mut selected = Vec::new();
    for (_, item) in matches {
        if selected.len() == limit {
            break;
        }
        let item_key = get_key(&item);
        let is_redundant = selected.iter().map(&get_key).any(|selected_key| {
            selected_key.ends_with(item_key) || item_key.ends_with(selected_key)
        });
        if !is_redundant {
            selected.push(item);
        }
    }
    selected
}

/// All digits compare as equal, so that model numbers are similar to each other.
fn count_common_suffix_chars(first: &str, second: &str) -> usize {
    let pairs = first.chars().rev().zip(second.chars().rev());
    pairs
        .take(MAX_SUFFIX_CHARS)
        .take_while(|(left, right)| {
            left == right || left.is_ascii_digit() && right.is_ascii_digit()
        })
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_similar_terms_prefers_longer_suffixes_and_omits_fragments() {
        let keys = "破损 闸瓦 瓦磨损 闸瓦磨损 衬垫磨损 垫磨损 轮衬垫磨损 轴瓦磨损 缺损".split(' ');
        let similar_terms = find_similar_terms("闸瓦磨损", keys, |key| key, 3);
        assert_eq!(similar_terms, ["衬垫磨损", "轴瓦磨损", "破损"]);
    }
}
