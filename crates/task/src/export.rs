//! Export of catalog messages as JSON, for scripts in web pages.

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use serde_json::{Map, Value, json};

use crate::catalog::get_source;
use crate::language::Language;

/// Returns the messages whose codes start with `prefix`, keyed by the rest of the code.
///
/// A message is an array of parts. Each part is a string, `{"variable": name}`, or
/// `{"variable": name, "variants": {key: parts}, "default": key}`.
///
/// # Panics
///
/// If one of the messages calls a function or refers to another message.
pub fn export_messages(prefix: &str, language: Language) -> Map<String, Value> {
    let resource = fluent_syntax::parser::parse_runtime(get_source(language));
    let entries = resource.expect("the catalog is valid Fluent").body;
    let messages = entries.iter().filter_map(|entry| match entry {
        Entry::Message(message) => {
            let key = message.id.name.strip_prefix(prefix)?;
            Some((key.to_owned(), export_pattern(message.value.as_ref()?)))
        }
        _ => None,
    });
    messages.collect()
}

fn export_pattern(pattern: &Pattern<&str>) -> Value {
    Value::from_iter(pattern.elements.iter().map(|element| match element {
        PatternElement::TextElement { value } => json!(value),
        PatternElement::Placeable { expression } => export_expression(expression),
    }))
}

fn export_expression(expression: &Expression<&str>) -> Value {
    match expression {
        Expression::Inline(InlineExpression::StringLiteral { value }) => {
            json!(fluent_syntax::unicode::unescape_unicode_to_string(value))
        }
        Expression::Inline(InlineExpression::VariableReference { id }) => {
            json!({ "variable": id.name })
        }
        Expression::Select {
            selector: InlineExpression::VariableReference { id },
            variants,
        } => {
            let mut selector = json!({ "variable": id.name });
            for variant in variants {
                let (VariantKey::Identifier { name: key }
                | VariantKey::NumberLiteral { value: key }) = variant.key;
                selector["variants"][key] = export_pattern(&variant.value);
                if variant.default {
                    selector["default"] = json!(key);
                }
            }
            selector
        }
        _ => panic!("a page message supports only text, variables and selectors: {expression:?}"),
    }
}
