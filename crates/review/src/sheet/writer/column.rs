//! The columns of a sheet: their order, headings and widths.

use lexsmith_task::Message;

/// A column, which renders as its heading.
///
/// Only `Term`, `Id` and the editable columns may have a heading that `HeaderMapping` recognizes,
/// so that a suggested type is never imported as a vote. A column's hint is shown as a tooltip,
/// which is limited to 255 characters.
#[derive(Clone, Copy, PartialEq, Eq, Message)]
#[message(prefix = "review-column")]
pub(super) enum SheetColumn {
    Term,
    Decision,
    EntityType,
    SuggestedType,
    Votes,
    Contexts,
    LongerTerms,
    ShorterTerms,
    Correction,
    Canonical,
    Note,
    Locations,
    Frequency,
    Id,
}

impl SheetColumn {
    /// All columns, from left to right. Those that most rows need fit on a laptop screen.
    pub const ALL: [Self; 14] = [
        Self::Term,
        Self::Decision,
        Self::EntityType,
        Self::SuggestedType,
        Self::Votes,
        Self::Contexts,
        Self::LongerTerms,
        Self::ShorterTerms,
        Self::Correction,
        Self::Canonical,
        Self::Note,
        Self::Locations,
        Self::Frequency,
        Self::Id,
    ];

    pub fn index(self) -> u16 {
        self as u16
    }

    pub fn width_in_pixels(self) -> u32 {
        match self {
            Self::Frequency | Self::Id => 70,
            Self::Decision => 88,
            Self::EntityType | Self::SuggestedType => 100,
            Self::ShorterTerms | Self::Correction | Self::Canonical | Self::Note => 120,
            Self::Term | Self::LongerTerms | Self::Locations => 165,
            Self::Votes => 220,
            Self::Contexts => 490,
        }
    }

    /// Returns whether the column is for the reviewer's input.
    pub fn is_editable(self) -> bool {
        matches!(
            self,
            Self::Decision | Self::EntityType | Self::Correction | Self::Canonical | Self::Note
        )
    }

    pub fn is_hidden_when_empty(self) -> bool {
        matches!(
            self,
            Self::SuggestedType
                | Self::Votes
                | Self::LongerTerms
                | Self::ShorterTerms
                | Self::Locations
        )
    }
}
