//! Classes of punctuation in normalized text.

/// The characters that end a sentence.
pub const SENTENCE_TERMINATORS: [char; 5] = ['。', '!', '?', ';', '\n'];

/// The characters that are trimmed from both ends of a title or a clause.
pub const SEPARATORS: [char; 11] = ['。', '!', '?', ';', '\n', ',', '、', ':', '.', ' ', '*'];
