//! Checks messages against the English catalog at compile time.
//!
//! `lexsmith-task` embeds the same files, so an edit to one rebuilds every crate that derives a
//! message. Its tests check the Chinese catalog against the English one.

use std::fs;

const CATALOG_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../task/locales/en");

/// Checks that the catalog defines `code`, and that each variable in its text is bound by one of
/// `field_names`. The first segment of `code` names the catalog file.
pub fn check_message(code: &str, field_names: &[String]) -> Result<(), String> {
    let file_stem = code.split('-').next().unwrap_or(code);
    let path = format!("{CATALOG_DIRECTORY}/{file_stem}.ftl");
    let source =
        fs::read_to_string(&path).map_err(|error| format!("cannot read {path}: {error}"))?;

    let definition = format!("{code} =");
    let mut lines = source
        .lines()
        .skip_while(|line| !line.starts_with(&definition));
    let first_line = lines
        .next()
        .ok_or_else(|| format!("{file_stem}.ftl does not define `{code}`"))?;
    let continuation = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '}']));

    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut variables = std::iter::once(first_line)
        .chain(continuation)
        .flat_map(|line| line.split('$').skip(1))
        .filter_map(|suffix| suffix.split(is_separator).next());
    let is_bound = |variable: &str| {
        let candidates = [
            Some(variable),
            variable.strip_prefix("has_"),
            variable.strip_suffix("_count"),
        ];
        field_names
            .iter()
            .any(|name| candidates.contains(&Some(name)))
    };
    match variables.find(|variable| !variable.is_empty() && !is_bound(variable)) {
        Some(variable) => Err(format!("`{code}` uses `${variable}`, which is not a field")),
        None => Ok(()),
    }
}
