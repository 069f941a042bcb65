//! Rendering of diagnostics as text and as JSON.

use std::convert::Infallible;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::catalog::format_message;
use crate::diagnostic::{Argument, Diagnostic};
use crate::language::Language;

/// The number of items that [`Message::render`] lists before it only counts the rest.
const MAX_LISTED_ITEMS: usize = 10;
/// Fluent stores numbers as `f64`, which is exact up to this integer.
const MAX_EXACT_INTEGER: u128 = 1 << f64::MANTISSA_DIGITS;

/// An error, a warning or a label that has an entry in the catalogs. Derive it.
pub trait Message {
    /// Returns the code and the arguments.
    fn to_diagnostic(&self) -> Diagnostic;

    /// Returns the code that identifies the message, such as `corpus-no-documents`.
    fn code(&self) -> &'static str {
        self.to_diagnostic().code
    }

    /// Renders the message in `language`, with its first ten items.
    fn render(&self, language: Language) -> String {
        DiagnosticRenderer {
            language,
            max_items: MAX_LISTED_ITEMS,
        }
        .render_diagnostic(&self.to_diagnostic())
    }

    /// Renders the message in `language`, with all its items.
    fn render_in_full(&self, language: Language) -> String {
        DiagnosticRenderer {
            language,
            max_items: usize::MAX,
        }
        .render_diagnostic(&self.to_diagnostic())
    }
}

impl Message for Diagnostic {
    fn to_diagnostic(&self) -> Diagnostic {
        self.clone()
    }

    fn code(&self) -> &'static str {
        self.code
    }
}

impl Message for Infallible {
    fn to_diagnostic(&self) -> Diagnostic {
        match *self {}
    }
}

impl<T: Message + ?Sized> Message for &T {
    fn to_diagnostic(&self) -> Diagnostic {
        T::to_diagnostic(self)
    }
}

impl<T: Message + ?Sized> Message for Box<T> {
    fn to_diagnostic(&self) -> Diagnostic {
        T::to_diagnostic(self)
    }
}

struct DiagnosticRenderer {
    language: Language,
    max_items: usize,
}

impl DiagnosticRenderer {
    fn render_diagnostic(&self, diagnostic: &Diagnostic) -> String {
        let mut variables = FluentArgs::new();
        for (name, argument) in &diagnostic.arguments {
            variables.set(*name, self.to_fluent_value(argument));
            match argument {
                Argument::Optional(value) => {
                    variables.set(format!("has_{name}"), value.is_some().to_string());
                }
                Argument::List(values) | Argument::Items(values) => {
                    variables.set(format!("{name}_count"), values.len());
                }
                _ => {}
            }
        }
        let mut text = format_message(diagnostic.code, Some(&variables), self.language)
            .unwrap_or_else(|| diagnostic.code.to_owned());

        let items = diagnostic.items().unwrap_or_default();
        let (listed, omitted) = items.split_at(items.len().min(self.max_items));
        let omission = (!omitted.is_empty()).then(|| {
            let arguments = vec![("count", Argument::Integer(omitted.len() as i128))];
            Argument::Message(Diagnostic {
                code: "task-more-items",
                arguments,
            })
        });
        for item in listed.iter().chain(&omission) {
            text += "\n  ";
            text += &self.render_argument(item).replace('\n', "\n  ");
        }
        text
    }

    fn to_fluent_value(&self, argument: &Argument) -> FluentValue<'static> {
        match argument {
            Argument::Integer(value) if value.unsigned_abs() <= MAX_EXACT_INTEGER => {
                (*value).into()
            }
            Argument::Float(value) if value.is_finite() => (*value).into(),
            Argument::Optional(Some(value)) => self.to_fluent_value(value),
            _ => self.render_argument(argument).into(),
        }
    }

    fn render_argument(&self, argument: &Argument) -> String {
        match argument {
            Argument::Integer(value) => value.to_string(),
            Argument::Float(value) => value.to_string(),
            Argument::Boolean(value) => value.to_string(),
            Argument::Text(text) => text.clone(),
            Argument::Message(diagnostic) => self.render_diagnostic(diagnostic),
            Argument::Optional(Some(value)) => self.render_argument(value),
            Argument::Optional(None) | Argument::Items(_) => String::new(),
            Argument::List(values) => {
                let separator = format_message("task-list-separator", None, self.language);
                let values: Vec<_> = values
                    .iter()
                    .map(|value| self.render_argument(value))
                    .collect();
                values.join(&separator.unwrap_or_default())
            }
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Language::English))
    }
}

impl std::error::Error for Diagnostic {}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let arguments = self.arguments.iter().map(|(name, value)| (name, value));
        let mut object = serializer.serialize_struct("Diagnostic", 3)?;
        object.serialize_field("code", self.code)?;
        object.serialize_field(
            "arguments",
            &std::collections::BTreeMap::from_iter(arguments),
        )?;
        object.serialize_field("message", &self.to_string())?;
        object.end()
    }
}

impl Serialize for Argument {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Boolean(value) => value.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Message(diagnostic) => diagnostic.serialize(serializer),
            Self::Optional(value) => value.serialize(serializer),
            Self::List(values) | Self::Items(values) => values.serialize(serializer),
        }
    }
}
