//! clap value parsers for the libraries' types, which do not depend on clap.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lexsmith_task::{Diagnostic, Message};

/// Returns a parser that maps each name in `variants` to its value.
pub fn create_enum_parser<T, const N: usize>(
    variants: [(impl Into<PossibleValue>, T); N],
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let variants = variants.map(|(name, value)| (name.into(), value));
    PossibleValuesParser::new(variants.clone().map(|(name, _)| name)).map(move |argument| {
        let variant = variants
            .iter()
            .find(|(name, _)| name.matches(&argument, true));
        variant
            .expect("the inner parser accepts only these names")
            .1
    })
}

/// Parses `argument` with `FromStr`, keeping the error translatable.
pub fn parse_localized<T: FromStr<Err: Message>>(argument: &str) -> Result<T, Diagnostic> {
    argument
        .parse()
        .map_err(|error: T::Err| error.to_diagnostic())
}
