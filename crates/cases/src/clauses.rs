//! Splitting of a section into clauses, sentences and numbered lists.

use std::iter;
use std::ops::Range;

use lexsmith_text::is_han;

use crate::case::SectionKind;
use crate::list_markers::find_numbered_lists;
use crate::normalized_document::NormalizedDocument;
use crate::punctuation::SENTENCE_TERMINATORS;

/// A parenthesis that does not close within this many bytes is treated as unmatched.
const MAX_PARENTHESIZED_BYTES: usize = 90;

/// The text between two punctuation marks.
#[derive(Debug, Clone, Copy)]
pub struct Clause<'a> {
    /// A slice of [`NormalizedDocument::masked_text`].
    pub text: &'a str,
    /// The offset of `text` in the document.
    pub start: usize,
    /// A number that the clauses of one sentence share. Each list item starts a sentence.
    pub sentence_id: usize,
}

impl Clause<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    /// Returns the part of the clause from byte `offset` of its text on.
    pub fn slice_from(self, offset: usize) -> Self {
        Self {
            text: &self.text[offset..],
            start: self.start + offset,
            ..self
        }
    }

    /// Returns the part of the clause before byte `offset` of its text.
    pub fn slice_to(self, offset: usize) -> Self {
        Self {
            text: &self.text[..offset],
            ..self
        }
    }

    /// Returns the part of the clause that is `suffix`, with which its text must end.
    pub fn keep_suffix(self, suffix: &str) -> Self {
        self.slice_from(self.text.len() - suffix.len())
    }
}

/// The items of a numbered list, each as a range of clause indices. No item or list is empty.
pub type NumberedList = Vec<Range<usize>>;

/// The clauses of one section.
pub struct ClauseList<'a> {
    pub kind: SectionKind,
    pub clauses: Vec<Clause<'a>>,
    pub numbered_lists: Vec<NumberedList>,
}

impl<'a> ClauseList<'a> {
    /// Splits `range` of `document`, which is a section of `kind`.
    pub fn new(document: &'a NormalizedDocument, range: Range<usize>, kind: SectionKind) -> Self {
        let mut section = Self {
            kind,
            clauses: Vec::new(),
            numbered_lists: Vec::new(),
        };
        let mut start = range.start;
        let mut item_starts_by_list = Vec::new();
        for markers in find_numbered_lists(&document.text[range.clone()]) {
            let item_starts = item_starts_by_list.push_mut(Vec::new());
            for marker in markers {
                section.push_clauses(document, start..range.start + marker.start);
                start = range.start + marker.end;
                item_starts.push(section.clauses.len());
            }
        }
        section.push_clauses(document, start..range.end);
        section.numbered_lists = item_starts_by_list
            .iter()
            .map(|item_starts| section.create_numbered_list(item_starts))
            .filter(|list| !list.is_empty())
            .collect();
        section
    }

    /// Returns the clause indices of the sentence that contains clause `index`. The range is empty
    /// if `index` is out of bounds.
    pub fn find_sentence(&self, index: usize) -> Range<usize> {
        let Some(&Clause { sentence_id, .. }) = self.clauses.get(index) else {
            return index..index;
        };
        let start = self
            .clauses
            .partition_point(|clause| clause.sentence_id < sentence_id);
        let end = self
            .clauses
            .partition_point(|clause| clause.sentence_id <= sentence_id);
        start..end
    }

    /// Returns the clause indices of each sentence.
    pub fn iter_sentences(&self) -> impl Iterator<Item = Range<usize>> {
        let find_next = |previous: &Range<usize>| Some(self.find_sentence(previous.end));
        iter::successors(Some(self.find_sentence(0)), find_next)
            .take_while(|sentence| !sentence.is_empty())
    }

    /// Returns the range of the document that the clauses at `indices` cover.
    pub fn to_byte_range(&self, indices: Range<usize>) -> Range<usize> {
        self.clauses[indices.start].start..self.clauses[indices.end - 1].end()
    }

    /// Returns whether the text of any clause at `indices` satisfies `predicate`.
    pub fn has_clause(&self, indices: Range<usize>, predicate: impl Fn(&str) -> bool) -> bool {
        self.clauses[indices]
            .iter()
            .any(|clause| predicate(clause.text))
    }

    /// Creates the list whose items start at the clause indices `item_starts`.
    fn create_numbered_list(&self, item_starts: &[usize]) -> NumberedList {
        // The end of a list is unmarked, so its last item is assumed to be one sentence.
        let last_item = item_starts
            .last()
            .map(|&start| start..self.find_sentence(start).end);
        item_starts
            .array_windows()
            .map(|&[start, end]| start..end)
            .chain(last_item)
            .filter(|item| !item.is_empty())
            .collect()
    }

    /// Splits `range` at punctuation and appends its clauses, the first of which starts a sentence.
    fn push_clauses(&mut self, document: &'a NormalizedDocument, range: Range<usize>) {
        let text = &document.text[range.clone()];
        let is_digit = |c: char| c.is_ascii_digit();
        let mut sentence_id = self
            .clauses
            .last()
            .map_or(0, |clause| clause.sentence_id + 1);
        let (mut clause_start, mut parenthesis_end) = (0, 0);
        for (offset, c) in text.char_indices().chain([(text.len(), '。')]) {
            let before = &text[..offset];
            let after = text.get(offset + c.len_utf8()..).unwrap_or_default();
            let ends_clause = match c {
                '(' => {
                    let mut bytes = after.bytes().take(MAX_PARENTHESIZED_BYTES);
                    let inner_length = bytes.position(|byte| byte == b')');
                    parenthesis_end = inner_length.map_or(0, |length| offset + length);
                    false
                }
                _ if offset < parenthesis_end => false,
                ',' | ':' => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
                // OCR reads both commas and full stops as periods.
                '.' => before.ends_with(is_han) || after.starts_with(is_han),
                _ => SENTENCE_TERMINATORS.contains(&c),
            };
            if ends_clause {
                let clause_range =
                    document.trim_separators(range.start + clause_start..range.start + offset);
                if document.has_words(clause_range.clone()) {
                    self.clauses.push(Clause {
                        start: clause_range.start,
                        text: &document.masked_text[clause_range],
                        sentence_id,
                    });
                }
                sentence_id += usize::from(SENTENCE_TERMINATORS.contains(&c));
                clause_start = offset + c.len_utf8();
            }
        }
    }
}
