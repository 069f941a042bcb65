//! The name of an input in messages.

use std::path::{Path, PathBuf};

use lexsmith_task::{Argument, Message, ToArgument};

/// A file or standard input. As a field of a message, it renders as the path or as a translation
/// of "standard input".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputPath {
    /// The file at this path.
    File(PathBuf),
    /// Standard input.
    StandardInput,
}

#[derive(Message)]
#[message(code = "corpus-standard-input")]
struct StandardInputLabel;

impl ToArgument for InputPath {
    fn to_argument(&self) -> Argument {
        match self {
            Self::File(path) => path.to_argument(),
            Self::StandardInput => StandardInputLabel.to_argument(),
        }
    }
}

impl From<&Path> for InputPath {
    fn from(path: &Path) -> Self {
        Self::File(path.to_owned())
    }
}

impl From<Option<&Path>> for InputPath {
    fn from(path: Option<&Path>) -> Self {
        path.map_or(Self::StandardInput, Self::from)
    }
}
