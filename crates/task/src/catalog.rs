//! The English and Chinese catalogs, which are embedded in the binary and parsed on first use.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::language::Language;

macro_rules! include_catalog {
    ($directory:literal) => {
        include_catalog!($directory: "cases" "cli" "compare" "corpus" "embed" "graph" "help"
            "lexicon" "mine" "pipeline" "review" "tagger" "task" "termbase" "web")
    };
    ($directory:literal: $($file_stem:literal)*) => {
        concat!($(include_str!(concat!("../locales/", $directory, "/", $file_stem, ".ftl")), "\n"),*)
    };
}

type Bundle = FluentBundle<FluentResource>;

/// Returns the Fluent source of all messages in `language`.
pub(crate) fn get_source(language: Language) -> &'static str {
    match language {
        Language::English => include_catalog!("en"),
        Language::Chinese => include_catalog!("zh"),
    }
}

/// Returns the text of a message that has no arguments, or `None` if `code` is not defined.
///
/// Use it where codes are computed, as for command-line help. Otherwise derive `Message`, which
/// checks the code at compile time.
pub fn look_up_message(code: &str, language: Language) -> Option<String> {
    format_message(code, None, language)
}

pub(crate) fn format_message(
    code: &str,
    arguments: Option<&FluentArgs<'_>>,
    language: Language,
) -> Option<String> {
    static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| build_bundle(Language::English));
    static CHINESE: LazyLock<Bundle> = LazyLock::new(|| build_bundle(Language::Chinese));
    let bundle = match language {
        Language::English => &*ENGLISH,
        Language::Chinese => &*CHINESE,
    };
    let pattern = bundle.get_message(code)?.value()?;
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, arguments, &mut errors);
    debug_assert!(errors.is_empty(), "cannot format {code}: {errors:?}");
    Some(text.into_owned())
}

fn build_bundle(language: Language) -> Bundle {
    let locale = language.tag().parse().expect("the language tag is valid");
    let mut bundle = Bundle::new_concurrent(vec![locale]);
    // Bidirectional isolation marks would be copied along with a path or a command.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(get_source(language).to_owned());
    let resource = resource
        .map_err(|(_, errors)| errors)
        .expect("the catalog is valid Fluent");
    bundle
        .add_resource(resource)
        .expect("message codes are unique");
    for (name, scale, suffix) in [("FIXED", 1.0, ""), ("PERCENT", 100.0, "%")] {
        bundle
            .add_function(name, move |values, options| {
                format_number(values, options, scale, suffix)
            })
            .expect("function names are unique");
    }
    bundle
}

/// Formats `values[0] * scale` with the option `digits` (default 0) as its precision. Fluent's own
/// `NUMBER` pads a number but does not round it.
fn format_number<'a>(
    values: &[FluentValue<'a>],
    options: &FluentArgs<'_>,
    scale: f64,
    suffix: &str,
) -> FluentValue<'a> {
    let digits = match options.get("digits") {
        Some(FluentValue::Number(digits)) => digits.value as usize,
        _ => 0,
    };
    match values {
        [FluentValue::Number(number)] => {
            format!("{:.digits$}{suffix}", number.value * scale).into()
        }
        [value] => value.clone(),
        _ => FluentValue::Error,
    }
}
