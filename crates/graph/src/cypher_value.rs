//! Values for Neo4j, which are sent as Bolt parameters or written as Cypher literals.

use std::borrow::Cow;
use std::fmt::{self, Write};

use neo4rs::BoltType;

/// A value that displays as a Cypher literal. There is no null: unknown properties are omitted.
#[derive(Debug)]
pub enum CypherValue<'a> {
    Text(Cow<'a, str>),
    Integer(i64),
    /// Must be finite.
    Float(f64),
    List(Vec<Self>),
    /// The keys are static, so they cannot hold user text and need no quoting.
    Map(Vec<(&'static str, Self)>),
}

impl fmt::Display for CypherValue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let get_separator = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Text(text) => write_string_literal(formatter, text),
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::Float(number) => write!(formatter, "{number:?}"),
            Self::List(values) => {
                formatter.write_char('[')?;
                for (index, value) in values.iter().enumerate() {
                    write!(formatter, "{}{value}", get_separator(index))?;
                }
                formatter.write_char(']')
            }
            Self::Map(entries) => {
                formatter.write_char('{')?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(formatter, "{}{key}: {value}", get_separator(index))?;
                }
                formatter.write_char('}')
            }
        }
    }
}

/// Quotes `text`, and escapes every character that a shell could treat as a line ending.
fn write_string_literal(formatter: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let needs_escape =
        |c: char| matches!(c, '"' | '\\' | '\u{2028}' | '\u{2029}') || c.is_control();
    formatter.write_char('"')?;
    for segment in text.split_inclusive(needs_escape) {
        let verbatim = segment.trim_end_matches(needs_escape);
        formatter.write_str(verbatim)?;
        match segment[verbatim.len()..].chars().next() {
            Some(c @ ('"' | '\\' | '\n' | '\r' | '\t')) => {
                write!(formatter, "{}", c.escape_default())?
            }
            Some(c) => write!(formatter, "\\u{:04X}", u32::from(c))?,
            None => {}
        }
    }
    formatter.write_char('"')
}

impl From<CypherValue<'_>> for BoltType {
    fn from(value: CypherValue<'_>) -> Self {
        match value {
            CypherValue::Text(text) => text.into_owned().into(),
            CypherValue::Integer(number) => number.into(),
            CypherValue::Float(number) => number.into(),
            CypherValue::List(values) => {
                Self::List(Vec::from_iter(values.into_iter().map(Self::from)).into())
            }
            CypherValue::Map(entries) => {
                let entries = entries
                    .into_iter()
                    .map(|(key, value)| (key.into(), value.into()));
                Self::Map(entries.collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// The escape sequences in use mean the same in Cypher and in JSON.
        #[test]
        fn string_literal_round_trips_on_one_line(
            text in "[\\\\u\"'0轴𠮷;\u{2028}\u{85}\\x00-\\x1f]*",
        ) {
            let literal = CypherValue::Text(text.as_str().into()).to_string();
            prop_assert_eq!(literal.find(|c: char| c.is_control() || c == '\u{2028}'), None);
            prop_assert_eq!(serde_json::from_str::<String>(&literal).unwrap(), text);
        }
    }
}
