//! A message as data: a code and its arguments.

/// A language-independent error, warning or status message.
///
/// It serializes as `{"code", "arguments", "message"}`. `message` is always English, so that JSON
/// output does not depend on the locale.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub(crate) code: &'static str,
    pub(crate) arguments: Vec<(&'static str, Argument)>,
}

/// A value in a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// An integer, which can select a plural form.
    Integer(i128),
    /// A floating-point number.
    Float(f64),
    /// A flag, which selects the variant `[true]` or `[false]`.
    Boolean(bool),
    /// Text that is not translated, such as a term or a path.
    Text(String),
    /// A nested message.
    Message(Diagnostic),
    /// An optional value, rendered as an empty string when absent.
    Optional(Option<Box<Argument>>),
    /// Values that are rendered inline, separated by commas.
    List(Vec<Argument>),
    /// Values that are rendered after the message, one per line.
    Items(Vec<Argument>),
}

impl Diagnostic {
    /// Returns the argument called `name`.
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        let mut arguments = self.arguments.iter();
        arguments.find_map(|(key, value)| (*key == name).then_some(value))
    }

    /// Returns whether this diagnostic, or one nested in its arguments, has `code`.
    pub fn contains_code(&self, code: &str) -> bool {
        self.code == code
            || self
                .arguments
                .iter()
                .any(|(_, value)| value.contains_code(code))
    }

    /// Returns the [`Argument::Items`], if the message declares any.
    pub(crate) fn items(&self) -> Option<&[Argument]> {
        self.arguments.iter().find_map(|(_, value)| match value {
            Argument::Items(items) => Some(items.as_slice()),
            _ => None,
        })
    }
}

impl Argument {
    fn contains_code(&self, code: &str) -> bool {
        match self {
            Self::Message(diagnostic) => diagnostic.contains_code(code),
            Self::Optional(Some(value)) => value.contains_code(code),
            Self::List(values) | Self::Items(values) => {
                values.iter().any(|value| value.contains_code(code))
            }
            _ => false,
        }
    }
}
