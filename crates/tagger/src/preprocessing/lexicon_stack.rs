//! Lookup in a model's own lexicon combined with its overrides.

use std::sync::Arc;

use lexsmith_lexicon::{EntryId, Lexicon, LexiconEntry, LexiconMatch, VectorAlignment};
use lexsmith_text::{NormalizedText, Span};

use super::lexicon_override::LexiconOverride;
use crate::error::Result;

/// The category of a matched word, which does not depend on the lexicon that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WordKind {
    /// A word that has a vector but is not a term.
    Plain,
    /// A term without a type that the base lexicon has.
    Untyped,
    /// A term, with the index of its type in the base lexicon.
    Typed(usize),
}

impl WordKind {
    fn new(entry: LexiconEntry<'_>, base_type_index: Option<usize>) -> Self {
        match base_type_index {
            Some(index) => Self::Typed(index),
            None if entry.is_term => Self::Untyped,
            None => Self::Plain,
        }
    }

    /// Returns the index of the kind in its one-hot encoding.
    pub(super) fn to_index(self) -> usize {
        match self {
            Self::Plain => 0,
            Self::Untyped => 1,
            Self::Typed(index) => 2 + index,
        }
    }
}

/// The lexicon entry that provides a word's vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VectorSource {
    Base(EntryId),
    /// An entry of the override at this index in the stack.
    Override(usize, EntryId),
}

/// An occurrence of a lexicon word in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordMatch {
    /// The span in the normalized text.
    pub span: Span,
    pub kind: WordKind,
    pub vector_source: Option<VectorSource>,
}

/// The lexicons of one call to a model.
#[derive(Clone, Copy)]
pub(crate) struct LexiconStack<'a> {
    /// The lexicon that the model was trained with.
    base: &'a Lexicon,
    /// If not empty, these replace the terms of `base`. The first that has a term defines it.
    overrides: &'a [Arc<LexiconOverride>],
}

impl<'a> LexiconStack<'a> {
    pub(super) fn new(base: &'a Lexicon, overrides: &'a [Arc<LexiconOverride>]) -> Self {
        Self { base, overrides }
    }

    pub(crate) fn has_overrides(self) -> bool {
        !self.overrides.is_empty()
    }

    /// Returns all words in `text`, including nested ones, sorted by span.
    pub(super) fn match_words(self, text: &NormalizedText) -> Vec<WordMatch> {
        let base_matches = self.base.match_entries(text).into_iter();
        let mut words: Vec<_> = base_matches
            .map(|lexicon_match| self.convert_base_match(lexicon_match))
            .collect();
        if self.has_overrides() {
            // The model was trained with the base lexicon's plain words, which a term list lacks.
            words.retain(|word| word.kind == WordKind::Plain);
            for (index, lexicon_override) in self.overrides.iter().enumerate() {
                for lexicon_match in lexicon_override.lexicon.match_entries(text) {
                    words.push(self.convert_override_match(index, lexicon_match));
                }
            }
            words.sort_by_key(|word| (word.span, word.kind == WordKind::Plain));
            words.dedup_by_key(|word| word.span);
        }
        // The encoder represents a single character better than its word vector does.
        words.retain(|word| word.kind != WordKind::Plain || word.span.len() > 1);
        words
    }

    fn convert_base_match(self, LexiconMatch { span, entry_id }: LexiconMatch) -> WordMatch {
        let entry = self.base.get_entry(entry_id);
        WordMatch {
            span,
            kind: WordKind::new(entry, entry.type_index),
            vector_source: Some(VectorSource::Base(entry_id)),
        }
    }

    fn convert_override_match(
        self,
        override_index: usize,
        LexiconMatch { span, entry_id }: LexiconMatch,
    ) -> WordMatch {
        let lexicon_override = &self.overrides[override_index];
        let entry = lexicon_override.lexicon.get_entry(entry_id);
        let mapping = lexicon_override.get_type_mapping(entry_id);
        let base_source = self.base.find_entry(entry.key).map(VectorSource::Base);
        let aligned_source = (lexicon_override.alignment != VectorAlignment::Unrelated)
            .then_some(VectorSource::Override(override_index, entry_id));
        WordMatch {
            span,
            kind: WordKind::new(entry, mapping.base_index),
            vector_source: base_source.or(aligned_source),
        }
    }

    /// Returns the smallest fraction of the base terms that an override lacks, or 0 without one.
    pub(crate) fn get_missing_term_ratio(self) -> f64 {
        self.overrides
            .iter()
            .map(|lexicon_override| lexicon_override.missing_term_ratio)
            .reduce(f64::min)
            .unwrap_or(0.0)
    }

    pub(crate) fn find_term(self, key: &str) -> Option<LexiconEntry<'a>> {
        if !self.has_overrides() {
            return self.find_base_term(key);
        }
        let (lexicon_override, id) = self.find_override_term(key)?;
        Some(lexicon_override.lexicon.get_entry(id))
    }

    /// Returns the index of the label that an override assigns to the term `key`, unless the base
    /// lexicon has that term with the same type.
    pub(crate) fn find_new_term_label(self, key: &str) -> Option<usize> {
        let (lexicon_override, id) = self.find_override_term(key)?;
        let mapping = lexicon_override.get_type_mapping(id);
        let base_type_index = self.find_base_term(key).and_then(|term| term.type_index);
        let is_new = base_type_index.is_none() || base_type_index != mapping.base_index;
        mapping.label_index.filter(|_| is_new)
    }

    fn find_base_term(self, key: &str) -> Option<LexiconEntry<'a>> {
        self.base.find_term(key).map(|id| self.base.get_entry(id))
    }

    fn find_override_term(self, key: &str) -> Option<(&'a LexiconOverride, EntryId)> {
        self.overrides.iter().find_map(|lexicon_override| {
            let id = lexicon_override.lexicon.find_term(key)?;
            Some((&**lexicon_override, id))
        })
    }

    /// Copies the vector of `source`, transformed to the base lexicon's space, to `output`. If the
    /// entry has no vector, `output` is unchanged.
    pub(super) fn copy_vector(self, source: VectorSource, output: &mut [f32]) -> Result<()> {
        let (lexicon, alignment, id) = match source {
            VectorSource::Base(id) => (self.base, &VectorAlignment::Identical, id),
            VectorSource::Override(index, id) => {
                let lexicon_override = &self.overrides[index];
                (&lexicon_override.lexicon, &lexicon_override.alignment, id)
            }
        };
        if let Some(vector) = lexicon.get_vector(id)?
            && let Some(vector) = alignment.transform_vector(vector)
        {
            output.copy_from_slice(&vector);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{FixtureData, build_lexicon, read_fixture_data};

    fn create_override(base: &Arc<Lexicon>, terms: &[(&str, &str)]) -> Arc<LexiconOverride> {
        Arc::new(LexiconOverride::new(build_lexicon(terms), base, base.entity_types()).unwrap())
    }

    #[test]
    fn match_words_uses_override_terms_with_base_plain_words_and_vectors() {
        let base = Arc::new(read_fixture_data().build_lexicon());
        let overrides = [create_override(&base, &[("齿轮", "fce"), ("主轴", "NEW")])];
        let stack = LexiconStack::new(&base, &overrides);
        let term_count = base.term_count() as f64;
        assert_eq!(
            stack.get_missing_term_ratio(),
            (term_count - 1.0) / term_count
        );
        assert!(overrides[0].unknown_types().eq(["NEW"]));

        let get_base_source = |key| base.find_entry(key).map(VectorSource::Base);
        let words = stack.match_words(&NormalizedText::new("主轴齿轮不当漏油"));
        assert_eq!(
            Vec::from_iter(words.iter().map(|word| (word.kind, word.vector_source))),
            [
                (WordKind::Untyped, None),
                (WordKind::Typed(0), get_base_source("齿轮")),
                (WordKind::Plain, get_base_source("不当"))
            ]
        );
    }

    #[test]
    fn lexicon_stack_takes_type_from_first_override_with_term() {
        let base = Arc::new(read_fixture_data().build_lexicon());
        let overrides = [
            create_override(&base, &[("罐耳", "FLN"), ("齿轮", "FLN")]),
            create_override(&base, &[("罐耳", "FCE"), ("不当", "FCE")]),
        ];
        let stack = LexiconStack::new(&base, &overrides);
        assert!(overrides[0].find_type_conflicts(&overrides[1]).eq(["罐耳"]));
        let words = stack.match_words(&NormalizedText::new("罐耳不当"));
        assert_eq!(
            Vec::from_iter(words.iter().map(|word| word.kind)),
            [WordKind::Typed(1), WordKind::Typed(0)]
        );
        let labels = ["罐耳", "不当", "齿轮"].map(|key| stack.find_new_term_label(key));
        assert_eq!(labels, [Some(1), Some(0), None]);
    }

    #[test]
    fn copy_vector_rotates_override_vector() {
        let base = Arc::new(build_lexicon(&[("泵", "FLN")]));
        let data = FixtureData {
            texts: Vec::new(),
            words: vec![("主轴".into(), Some("FLN".into()), vec![0.6, 0.8])],
        };
        let mut lexicon_override = LexiconOverride::new(data.build_lexicon(), &base, &[]).unwrap();
        lexicon_override.alignment = VectorAlignment::Rotated {
            rotation: vec![0.0, -1.0, 1.0, 0.0],
            retrieval_accuracy: 1.0,
        };
        let overrides = [Arc::new(lexicon_override)];
        let stack = LexiconStack::new(&base, &overrides);

        let word = stack.match_words(&NormalizedText::new("主轴"))[0];
        let mut vector = [0.0; 2];
        stack
            .copy_vector(word.vector_source.unwrap(), &mut vector)
            .unwrap();
        assert_eq!(vector, [-0.8, 0.6]);
    }
}
