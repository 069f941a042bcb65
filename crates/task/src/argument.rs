//! Conversion of field values to the arguments of a [`Diagnostic`].

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Argument, Diagnostic};

/// A value that can be a field of a message.
pub trait ToArgument {
    /// Converts the value to an argument.
    fn to_argument(&self) -> Argument;
}

/// The builder that the derive macro calls, after it has checked `code` against the catalog.
#[doc(hidden)]
impl Diagnostic {
    pub fn new(code: &'static str) -> Self {
        Self {
            code,
            arguments: Vec::new(),
        }
    }

    pub fn with_argument(mut self, name: &'static str, value: &impl ToArgument) -> Self {
        self.arguments.push((name, value.to_argument()));
        self
    }

    pub fn with_items(
        mut self,
        name: &'static str,
        items: impl Iterator<Item: ToArgument>,
    ) -> Self {
        let items = items.map(|item| item.to_argument()).collect();
        self.arguments.push((name, Argument::Items(items)));
        self
    }
}

macro_rules! impl_for_integers {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::Integer(*self as i128)
            }
        }
    )*};
}

macro_rules! impl_for_strings {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        }
    )*};
}

macro_rules! impl_for_collections {
    ($($type:ty),*) => {$(
        impl<T: ToArgument> ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::List(self.iter().map(T::to_argument).collect())
            }
        }
    )*};
}

impl_for_integers!(u8, u16, u32, u64, usize, i32, i64);
impl_for_strings!(char, str, String, Cow<'_, str>);
impl_for_collections!([T], Vec<T>, BTreeSet<T>);

impl ToArgument for f64 {
    fn to_argument(&self) -> Argument {
        Argument::Float(*self)
    }
}

impl ToArgument for f32 {
    fn to_argument(&self) -> Argument {
        // A cast would turn 0.1 into 0.10000000149011612.
        Argument::Float(self.to_string().parse().unwrap_or(f64::NAN))
    }
}

impl ToArgument for bool {
    fn to_argument(&self) -> Argument {
        Argument::Boolean(*self)
    }
}

impl ToArgument for Path {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.display().to_string())
    }
}

impl ToArgument for PathBuf {
    fn to_argument(&self) -> Argument {
        self.as_path().to_argument()
    }
}

impl ToArgument for Diagnostic {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl ToArgument for Argument {
    fn to_argument(&self) -> Argument {
        self.clone()
    }
}

impl<T: ToArgument + ?Sized> ToArgument for Box<T> {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl<T: ToArgument> ToArgument for Option<T> {
    fn to_argument(&self) -> Argument {
        Argument::Optional(self.as_ref().map(|value| Box::new(value.to_argument())))
    }
}

impl<T: ToArgument, const N: usize> ToArgument for [T; N] {
    fn to_argument(&self) -> Argument {
        self.as_slice().to_argument()
    }
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

/// Translates the common error kinds, and unwraps a [`Diagnostic`] that a reader or a writer has
/// returned as the payload of an `io::Error`.
impl ToArgument for io::Error {
    fn to_argument(&self) -> Argument {
        let code = match (self.get_ref(), self.kind()) {
            (Some(payload), _) => {
                return match payload.downcast_ref::<Diagnostic>() {
                    Some(diagnostic) => diagnostic.to_argument(),
                    None => Argument::Text(payload.to_string()),
                };
            }
            (_, io::ErrorKind::NotFound) => "task-io-not-found",
            (_, io::ErrorKind::PermissionDenied) => "task-io-permission-denied",
            (_, io::ErrorKind::IsADirectory) => "task-io-is-a-directory",
            (_, io::ErrorKind::NotADirectory) => "task-io-not-a-directory",
            (_, io::ErrorKind::ReadOnlyFilesystem) => "task-io-read-only-filesystem",
            (_, io::ErrorKind::StorageFull) => "task-io-storage-full",
            (_, io::ErrorKind::AddrInUse) => "task-io-address-in-use",
            (_, io::ErrorKind::ConnectionRefused) => "task-io-connection-refused",
            _ => return Argument::Text(self.to_string()),
        };
        Argument::Message(Diagnostic::new(code))
    }
}
