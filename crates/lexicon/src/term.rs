//! A term with its status, entity type and canonical form.

use lexsmith_task::Message;
use lexsmith_text::to_key;
use serde::Serialize;

use crate::entity_type::UNTYPED_LABEL;
use crate::status::Status;

/// The maximum length of a term. Longer text is a sentence or comes from a malformed file.
const MAX_TERM_CHARS: usize = 200;

/// One row of `terms.tsv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Term {
    /// The surface form, before normalization.
    pub term: String,
    /// The review status.
    pub status: Status,
    /// The name of a user-defined entity type.
    #[serde(rename = "type")]
    pub entity_type: Option<String>,
    /// The canonical form, if this term is a variant.
    pub canonical: Option<String>,
    /// The file, reviewer or stage that added the term.
    pub source: String,
    /// A free-text note.
    pub note: String,
}

/// The status, entity type and canonical form of a term, as a phrase for use in messages.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
#[message(code = "lexicon-term-assessment")]
pub struct TermAssessment {
    status: Status,
    entity_type: Option<String>,
    canonical: Option<String>,
}

/// The reason why a text is not a valid term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "lexicon-term")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum TermError {
    /// The text has more than `max_chars` characters.
    TooLong { max_chars: usize },
    /// The text is empty after normalization.
    Empty,
}

impl Term {
    /// The headings of `terms.tsv`, in the order of [`to_cells`](Self::to_cells).
    pub const HEADINGS: [&str; 6] = ["term", "status", "type", "canonical", "source", "note"];

    /// Creates a term with `status` and no other attribute.
    pub fn new(term: impl Into<String>, status: Status) -> Self {
        Self {
            term: term.into(),
            status,
            entity_type: None,
            canonical: None,
            source: String::new(),
            note: String::new(),
        }
    }

    /// Creates a term from `cells`, each passed through [`sanitize_cell`]. The status cell is
    /// ignored in favour of `status`.
    pub fn from_cells(cells: [&str; 6], status: Status) -> Self {
        let [term, _, entity_type, canonical, source, note] = cells.map(sanitize_cell);
        let to_optional = |cell: String| (!cell.is_empty()).then_some(cell);
        Self {
            term,
            status,
            entity_type: to_optional(entity_type),
            canonical: to_optional(canonical),
            source,
            note,
        }
    }

    /// Checks that `text` can be the surface form of a term.
    ///
    /// # Errors
    ///
    /// If `text` is too long, or has an empty key.
    pub fn validate_text(text: &str) -> Result<(), TermError> {
        let max_chars = MAX_TERM_CHARS;
        (text.chars().count() <= max_chars).ok_or(TermError::TooLong { max_chars })?;
        (!to_key(&sanitize_cell(text)).is_empty()).ok_or(TermError::Empty)
    }

    /// Returns the entity type, or [`UNTYPED_LABEL`] if there is none.
    pub fn label(&self) -> &str {
        self.entity_type.as_deref().unwrap_or(UNTYPED_LABEL)
    }

    /// Returns the canonical form, if it is a valid term whose key differs from this term's key.
    pub fn get_distinct_canonical(&self) -> Option<&str> {
        self.canonical.as_deref().filter(|canonical| {
            Self::validate_text(canonical).is_ok() && to_key(canonical) != to_key(&self.term)
        })
    }

    /// Returns whether `other` has the same status, and no conflicting entity type or canonical
    /// form. An absent value conflicts with nothing, and rejected terms are always compatible.
    pub fn is_compatible_with(&self, other: &Self) -> bool {
        let is_compatible = |left: &Option<String>, right: &Option<String>| {
            left.is_none() || right.is_none() || left == right
        };
        self.status == other.status
            && (self.status == Status::Rejected
                || is_compatible(&self.entity_type, &other.entity_type)
                    && is_compatible(&self.canonical, &other.canonical))
    }

    /// Copies an absent entity type or canonical form from the compatible term `other`, and
    /// appends its note.
    pub fn merge_from(&mut self, other: &Self) {
        if self.entity_type.is_none() {
            self.entity_type.clone_from(&other.entity_type);
        }
        if self.canonical.is_none() {
            self.canonical.clone_from(&other.canonical);
        }
        if self.note.is_empty() {
            self.note.clone_from(&other.note);
        } else if !self.note.contains(&other.note) {
            self.note = format!("{}; {}", self.note, other.note);
        }
    }

    /// Returns the status, entity type and canonical form as a translatable message.
    pub fn to_assessment(&self) -> TermAssessment {
        TermAssessment {
            status: self.status,
            entity_type: self.entity_type.clone(),
            canonical: self.canonical.clone(),
        }
    }

    /// Formats the assessment for a conflict note, as in `accepted as FLN for 闸盘`. Notes are
    /// stored, so the text depends on neither the language nor the catalog.
    pub fn format_stored_assessment(&self) -> String {
        let mut assessment = self.status.name().to_owned();
        for (prefix, value) in [(" as ", &self.entity_type), (" for ", &self.canonical)] {
            if let Some(value) = value {
                assessment.extend([prefix, value]);
            }
        }
        assessment
    }

    /// Returns the cells in the column order of `terms.tsv`.
    pub fn to_cells(&self) -> [&str; 6] {
        [
            &self.term,
            self.status.name(),
            self.entity_type.as_deref().unwrap_or_default(),
            self.canonical.as_deref().unwrap_or_default(),
            &self.source,
            &self.note,
        ]
    }

    /// Returns the term as it would be read back after being stored.
    #[must_use]
    pub fn to_sanitized(&self) -> Self {
        Self::from_cells(self.to_cells(), self.status)
    }
}

/// Replaces each control character of `text` with a space, and trims the result. A tab or a line
/// break would otherwise terminate a TSV field or record.
pub fn sanitize_cell(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}
