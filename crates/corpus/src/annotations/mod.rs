//! Reading annotated text. The content of a file, not its name, determines the format.

mod annotated_text;
mod conll;
mod json;
mod offsets;
mod parse_error;

use std::collections::BTreeMap;
use std::path::Path;

use lexsmith_text::to_key;

pub use self::annotated_text::AnnotatedText;
use crate::decoder::read_text;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::line_error::InputLineError;
use crate::signature::is_json;

/// Reads character-level BIO, BMES, BIOES or BILOU, doccano JSON Lines, or Label Studio JSON.
///
/// # Errors
///
/// If the file cannot be read, has an invalid tag or span, or contains no annotated text.
pub fn read_annotations(
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<Vec<AnnotatedText>, Error> {
    let content = read_text(path, encoding)?;
    let result = if is_json(&content) {
        json::parse_json(&content)
    } else {
        conll::parse_conll(&content)
    };
    let mut texts = result.map_err(|error| Error::from_line(path, error.line, error.reason))?;
    if texts.is_empty() {
        return Err(Error::from_line(path, 1, InputLineError::NoAnnotatedText));
    }
    unify_label_spellings(&mut texts);
    for AnnotatedText { entities, .. } in &mut texts {
        entities.sort_unstable();
        entities.dedup();
    }
    Ok(texts)
}

/// Replaces each label with the most frequent spelling of its key. Otherwise `FLN`, `fln` and
/// `ＦＬＮ` would be trained and scored as three entity types.
fn unify_label_spellings(texts: &mut [AnnotatedText]) {
    let mut counts = BTreeMap::new();
    for entity in texts.iter().flat_map(|text| &text.entities) {
        *counts.entry(entity.label.clone()).or_insert(0_usize) += 1;
    }
    // The last spelling of a key is kept: the most frequent, then the first in code point order.
    let mut spellings: Vec<_> = counts.into_iter().rev().collect();
    spellings.sort_by_key(|&(_, count)| count);
    let spelling_by_key: BTreeMap<_, _> = spellings
        .into_iter()
        .map(|(label, _)| (to_key(&label), label))
        .collect();
    for entity in texts.iter_mut().flat_map(|text| &mut text.entities) {
        let spelling = &spelling_by_key[&to_key(&entity.label)];
        entity.label.clone_from(spelling);
    }
}
