//! The normalization rules: each character is folded independently, then whitespace is collapsed.
//!
//! Nothing depends on more context than the two characters around a space, so a term normalizes
//! the same on its own as inside any text. `build.rs` decides what each character folds to.

/// The folded form of each BMP character as little-endian UTF-16, or 0 to consult `OTHER_FOLDS`.
static BMP_FOLDS: &[u8; 2 << 16] = include_bytes!(concat!(env!("OUT_DIR"), "/bmp_folds.bin"));

/// The remaining characters that change, sorted, with their folded forms.
static OTHER_FOLDS: &[(char, &str)] = include!(concat!(env!("OUT_DIR"), "/other_folds.rs"));

/// Returns whether `c` is a Chinese character.
pub fn is_han(c: char) -> bool {
    matches!(c,
        '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '〇'
        | '\u{20000}'..='\u{3FFFF}')
}

/// Calls `emit` with each normalized character and the index of its source in `original`.
pub(crate) fn normalize(original: &str, mut emit: impl FnMut(char, usize)) {
    let mut previous = None;
    let mut pending_space = None;
    let mut push = |c: char, origin: usize| match c {
        '\n' => pending_space = Some((c, origin)),
        ' ' => pending_space = pending_space.or(Some((c, origin))),
        _ => {
            if let Some((space, space_origin)) = pending_space.take()
                && let Some(previous) = previous
                && (space == '\n' || !(is_han(previous) || is_han(c)))
            {
                emit(space, space_origin);
            }
            emit(c, origin);
            previous = Some(c);
        }
    };
    for (origin, c) in original.chars().enumerate() {
        if let Some(folded) = look_up_bmp_fold(c) {
            push(folded, origin);
        } else if let Ok(index) = OTHER_FOLDS.binary_search_by_key(&c, |&(from, _)| from) {
            for folded in OTHER_FOLDS[index].1.chars() {
                push(folded, origin);
            }
        } else {
            push(c, origin);
        }
    }
}

#[inline]
fn look_up_bmp_fold(c: char) -> Option<char> {
    let unit = u16::from_le_bytes(*BMP_FOLDS.as_chunks().0.get(c as usize)?);
    char::from_u32(unit.into()).filter(|&folded| folded != '\0')
}
