//! The entries of a compiled lexicon.

/// The index of an entry in its lexicon, below [`Lexicon::len`](crate::Lexicon::len). Entries are
/// sorted by key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub u32);

/// A term, or a plain word: one that is in the lexicon only because it has a vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LexiconEntry<'a> {
    /// The normalized form.
    pub key: &'a str,
    /// The surface form, before normalization.
    pub surface: &'a str,
    /// The canonical form, if the entry is a variant.
    pub canonical: Option<&'a str>,
    /// Whether the entry is a term rather than a plain word.
    pub is_term: bool,
    /// An index into [`Lexicon::entity_types`](crate::Lexicon::entity_types).
    pub type_index: Option<usize>,
    /// Whether the vector was composed from substrings rather than trained.
    pub is_composed: bool,
}

impl<'a> LexiconEntry<'a> {
    /// Returns the canonical form, which defaults to the surface form.
    pub fn canonical_form(&self) -> &'a str {
        self.canonical.unwrap_or(self.surface)
    }
}
