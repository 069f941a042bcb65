//! Lookup of diagnostics, `{"code", "arguments", "message"}`, in a JSON report or error.

use serde_json::Value;

/// Returns the arguments of each diagnostic with `code`, at any depth of `json`.
pub fn find_all_arguments<'a>(json: &'a Value, code: &str) -> Vec<&'a Value> {
    let children: Vec<_> = match json {
        Value::Object(_) if json["code"] == code => return vec![&json["arguments"]],
        Value::Object(fields) => fields.values().collect(),
        Value::Array(elements) => elements.iter().collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|child| find_all_arguments(child, code))
        .collect()
}

/// Returns the arguments of the first diagnostic with `code`, and asserts that `json` has one.
#[track_caller]
pub fn get_arguments<'a>(json: &'a Value, code: &str) -> &'a Value {
    let Some(arguments) = find_all_arguments(json, code).into_iter().next() else {
        panic!("no diagnostic has the code {code}: {json:#}");
    };
    arguments
}

/// Asserts that `json` has a diagnostic with `code`.
#[track_caller]
pub fn assert_has_code(json: &Value, code: &str) {
    get_arguments(json, code);
}

/// Asserts that the argument `path` in `arguments` ends with `expected_suffix`.
#[track_caller]
pub fn assert_path_ends_with(arguments: &Value, expected_suffix: &str) {
    let path = arguments["path"].as_str().unwrap_or_default();
    assert!(path.ends_with(expected_suffix), "{arguments:#}");
}
