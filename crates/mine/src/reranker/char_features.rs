//! The character n-gram features of a term.

/// All keys with at least this many characters share one length feature.
const MAX_LENGTH_BUCKET: usize = 7;

/// A binary feature of a term's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum CharFeature {
    Length(u8),
    FirstChar(char),
    LastChar(char),
    FirstBigram(char, char),
    LastBigram(char, char),
    Unigram(char),
    Bigram(char, char),
}

/// Calls `visit` with `(feature, value)` for each feature of `key`.
///
/// The prefix and the suffix have features of their own, because a Chinese compound ends in its
/// head noun and a repair action starts with its verb. The unigrams and the bigrams are each
/// L2-normalized, so that a long term does not get a more confident prediction than a short one.
pub(super) fn visit_char_features(key: &str, mut visit: impl FnMut(CharFeature, f32)) {
    let char_count = key.chars().count();
    visit(
        CharFeature::Length(char_count.min(MAX_LENGTH_BUCKET) as u8),
        0.5,
    );
    let mut previous_char = None;
    for (index, current) in key.chars().enumerate() {
        let is_last = index + 1 == char_count;
        visit(
            CharFeature::Unigram(current),
            0.9 / (char_count as f32).sqrt(),
        );
        if is_last {
            visit(CharFeature::LastChar(current), 0.5);
        }
        let Some(previous) = previous_char.replace(current) else {
            visit(CharFeature::FirstChar(current), 0.4);
            continue;
        };
        visit(
            CharFeature::Bigram(previous, current),
            0.7 / ((char_count - 1) as f32).sqrt(),
        );
        if index == 1 {
            visit(CharFeature::FirstBigram(previous, current), 0.7);
        }
        if is_last {
            visit(CharFeature::LastBigram(previous, current), 0.5);
        }
    }
}
