//! The user dictionaries of the word segmenters jieba, HanLP and IK.

use std::collections::BTreeSet;
use std::io::{self, Write};

use lexsmith_lexicon::{JIEBA, Term};
use lexsmith_task::TaskContext;
use lexsmith_text::{is_han, to_key};

use super::report::{ExportWarning, WriteSummary, filter_spellings};
use crate::progress::track_writing;

/// The part-of-speech tag "other proper noun", for a term whose entity type cannot be its tag.
const DEFAULT_TAG: &str = "nz";
/// HanLP's default frequency. For jieba, it is added to the minimum frequency that keeps the
/// isolated term unsplit, so that the term also outscores overlapping words in a sentence.
const BASE_FREQUENCY: usize = 1000;

pub(super) fn write_jieba(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    let (terms, space_warning) = exclude_terms_with_spaces(terms);
    let mut invalid_types = BTreeSet::new();
    for term in track_writing(&terms, context) {
        let term = term?;
        let type_name = term.entity_type.as_deref().unwrap_or(DEFAULT_TAG);
        let tag = to_jieba_tag(type_name).unwrap_or_else(|| {
            invalid_types.insert(type_name);
            DEFAULT_TAG.to_owned()
        });
        let frequency = JIEBA.suggest_freq(&term.term) + BASE_FREQUENCY;
        writeln!(writer, "{} {frequency} {tag}", term.term)?;
    }
    let warnings = [
        space_warning,
        ExportWarning::InvalidJiebaTag {
            entity_types: invalid_types.into_iter().map(str::to_owned).collect(),
        },
        ExportWarning::SplitByJieba {
            terms: filter_spellings(terms.iter().copied(), is_split_by_jieba),
        },
    ];
    Ok(WriteSummary::new(terms.len(), warnings))
}

/// Converts `type_name` to lower-case letters, if possible. Python's jieba parses any other tag as
/// part of the word.
fn to_jieba_tag(type_name: &str) -> Option<String> {
    let tag = type_name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    (!tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_lowercase())).then_some(tag)
}

fn is_split_by_jieba(word: &str) -> bool {
    let is_word_char = |c: char| {
        matches!(c, '\u{4E00}'..='\u{9FD5}') || c.is_ascii_alphanumeric() || "+#&._%-".contains(c)
    };
    word.chars().nth(1).is_some() && !word.chars().all(is_word_char)
}

pub(super) fn write_hanlp(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    let (terms, space_warning) = exclude_terms_with_spaces(terms);
    for term in track_writing(&terms, context) {
        let term = term?;
        let type_name = term.entity_type.as_deref().unwrap_or(DEFAULT_TAG);
        let tag = type_name.replace(char::is_whitespace, "_");
        writeln!(writer, "{} {tag} {BASE_FREQUENCY}", term.term)?;
    }
    Ok(WriteSummary::new(terms.len(), [space_warning]))
}

pub(super) fn write_ik(
    terms: &[Term],
    writer: &mut dyn Write,
    context: &TaskContext,
) -> io::Result<WriteSummary> {
    let (terms, space_warning) = exclude_terms_with_spaces(terms);
    let mut unmatched_terms = Vec::new();
    for term in track_writing(&terms, context) {
        let spelling = &term?.term;
        let word = normalize_for_ik(spelling);
        if !word.chars().all(|c| is_han(c) || c.is_ascii_alphanumeric()) {
            unmatched_terms.push(spelling.clone());
        }
        writeln!(writer, "{word}")?;
    }
    let unmatched_warning = ExportWarning::UnmatchedByIk {
        terms: unmatched_terms,
    };
    let warnings = [space_warning, unmatched_warning];
    Ok(WriteSummary::new(terms.len(), warnings))
}

/// Folds width and case as IK does. IK does not convert traditional characters.
fn normalize_for_ik(spelling: &str) -> String {
    let fold_char = |c: char| {
        if is_han(c) {
            c.into()
        } else {
            to_key(&c.to_string())
        }
    };
    spelling.chars().map(fold_char).collect()
}

/// Returns the `terms` without whitespace, and a warning that lists the others.
fn exclude_terms_with_spaces(terms: &[Term]) -> (Vec<&Term>, ExportWarning) {
    let has_space = |spelling: &str| spelling.contains(char::is_whitespace);
    let warning = ExportWarning::ContainsSpace {
        terms: filter_spellings(terms, has_space),
    };
    let included_terms = terms.iter().filter(|term| !has_space(&term.term));
    (included_terms.collect(), warning)
}
