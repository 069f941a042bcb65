//! Consistency of the English and Chinese catalogs.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, Resource};
use lexsmith_task::{Language, look_up_message};

/// Parses every file in `locales/{directory}` into a map from code to pattern.
fn read_catalog(directory: &str) -> BTreeMap<String, Pattern<String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("locales")
        .join(directory);
    let mut catalog = BTreeMap::new();
    for file in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let Resource { body } = fluent_syntax::parser::parse(fs::read_to_string(&file).unwrap())
            .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", file.display()));
        for entry in body {
            if let Entry::Message(message) = entry {
                let code = message.id.name;
                let file_stem = file.file_stem().unwrap().to_str().unwrap();
                assert!(
                    code.starts_with(&format!("{file_stem}-")),
                    "{code} is in {file_stem}.ftl"
                );
                let previous = catalog.insert(code.clone(), message.value.unwrap());
                assert!(previous.is_none(), "{code} is defined twice");
            }
        }
    }
    catalog
}

/// The variables of a pattern, and its text with placeables omitted.
#[derive(Default)]
struct PatternContents {
    printed_variables: BTreeSet<String>,
    selector_variables: BTreeSet<String>,
    text: String,
}

impl PatternContents {
    fn from_pattern(pattern: &Pattern<String>) -> Self {
        let mut contents = Self::default();
        contents.visit_pattern(pattern);
        contents
    }

    fn visit_pattern(&mut self, pattern: &Pattern<String>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += value,
                PatternElement::Placeable {
                    expression: Expression::Inline(expression),
                } => {
                    self.printed_variables.extend(get_variable(expression));
                }
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => {
                    self.selector_variables.extend(get_variable(selector));
                    variants
                        .iter()
                        .for_each(|variant| self.visit_pattern(&variant.value));
                }
            }
        }
    }
}

fn get_variable(expression: &InlineExpression<String>) -> Option<String> {
    match expression {
        InlineExpression::VariableReference { id } => Some(id.name.clone()),
        InlineExpression::FunctionReference { id, arguments } => {
            assert!(
                ["FIXED", "PERCENT"].contains(&id.name.as_str()),
                "unknown function {}",
                id.name
            );
            get_variable(&arguments.positional[0])
        }
        InlineExpression::StringLiteral { .. } => None,
        _ => panic!("unsupported expression {expression:?}"),
    }
}

#[test]
fn catalogs_define_the_same_codes() {
    let [english, chinese] =
        ["en", "zh"].map(|name| BTreeSet::from_iter(read_catalog(name).into_keys()));
    let untranslated = Vec::from_iter(english.symmetric_difference(&chinese));
    assert!(
        untranslated.is_empty(),
        "defined in only one language: {untranslated:?}"
    );
}

#[test]
fn translations_use_the_same_variables() {
    let english = read_catalog("en");
    for (code, translation) in read_catalog("zh") {
        let [original, translation] =
            [&english[&code], &translation].map(PatternContents::from_pattern);
        let defined = &original.printed_variables | &original.selector_variables;
        assert!(
            translation
                .printed_variables
                .is_superset(&original.printed_variables),
            "{code} omits a variable"
        );
        let used = &translation.printed_variables | &translation.selector_variables;
        assert!(
            used.is_subset(&defined),
            "{code} uses a variable that the English message lacks"
        );
    }
}

#[test]
fn translations_are_not_copies_of_english_sentences() {
    for (code, translation) in read_catalog("zh") {
        let text = PatternContents::from_pattern(&translation).text;
        let is_word =
            |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_sentence = !text.contains("lexsmith") && text.split(' ').filter(is_word).count() > 1;
        assert!(
            !(text.is_ascii() && is_sentence),
            "{code} is not translated: {text}"
        );
    }
}

#[test]
fn every_catalog_file_is_embedded() {
    for (directory, language) in [("en", Language::English), ("zh", Language::Chinese)] {
        for (code, pattern) in read_catalog(directory) {
            let contents = PatternContents::from_pattern(&pattern);
            if contents.printed_variables.is_empty() && contents.selector_variables.is_empty() {
                assert!(
                    look_up_message(&code, language).is_some(),
                    "{code} is not embedded"
                );
            }
        }
    }
}
