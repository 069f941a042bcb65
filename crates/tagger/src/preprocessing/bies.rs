//! The position of a token in an entity or a word.

use lexsmith_text::Span;

/// The position of a token in a span. Stored weights depend on the order of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BiesTag {
    Begin,
    Inside,
    End,
    Single,
}

impl BiesTag {
    pub(crate) const ALL: [Self; 4] = [Self::Begin, Self::Inside, Self::End, Self::Single];
    pub(crate) const COUNT: usize = Self::ALL.len();

    pub(crate) fn new(is_first: bool, is_last: bool) -> Self {
        match (is_first, is_last) {
            (true, false) => Self::Begin,
            (false, false) => Self::Inside,
            (false, true) => Self::End,
            (true, true) => Self::Single,
        }
    }

    /// Returns the position of `index` in `span`, which must contain it.
    pub(crate) fn from_index(index: usize, span: Span) -> Self {
        Self::new(index == span.start, index + 1 == span.end)
    }
}
