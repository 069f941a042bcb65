//! The prefix that separates the labels of several graphs in one database.

use std::str::FromStr;

use lexsmith_task::Message;

use crate::ontology::NodeKind;

/// The prefix of every node label of a graph. The default is empty.
///
/// Cypher has no parameters for labels, so a prefix is limited to characters that need no quoting.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LabelPrefix(String);

/// The error of parsing a [`LabelPrefix`] that is not an ASCII identifier.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Message)]
#[message(code = "graph-invalid-label-prefix")]
pub struct InvalidLabelPrefix {
    prefix: String,
}

impl LabelPrefix {
    /// Returns the prefixed label of nodes of `kind`.
    pub fn format_label(&self, kind: NodeKind) -> String {
        format!("{}{}", self.0, kind.label())
    }
}

impl FromStr for LabelPrefix {
    type Err = InvalidLabelPrefix;

    fn from_str(prefix: &str) -> Result<Self, Self::Err> {
        let is_identifier = prefix.starts_with(|c: char| c.is_ascii_alphabetic())
            && prefix
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_');
        let prefix = prefix.to_owned();
        if is_identifier {
            Ok(Self(prefix))
        } else {
            Err(InvalidLabelPrefix { prefix })
        }
    }
}
