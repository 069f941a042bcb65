//! Progress, cancellation and diagnostics: what every stage shares with its caller.
//!
//! A stage takes a [`TaskContext`], through which it reports [`Event`]s and observes cancellation.
//! Its errors and warnings derive [`Message`]: each variant is a [`Diagnostic`], a code with
//! arguments, which is rendered from the catalog of a [`Language`].
//!
//! ```
//! use lexsmith_task::{Activity, Language, Message, TaskContext, check_range};
//!
//! let context = TaskContext::with_observer(|event| println!("{event:?}"));
//! context.report_progress(Activity::Reading, 1, 2)?;
//! context.cancel();
//! assert!(context.report_progress(Activity::Reading, 2, 2).is_err());
//!
//! let error = check_range("embed.window", 0, 1..=100).unwrap_err();
//! assert_eq!(error.code(), "task-out-of-range");
//! assert_eq!(error.render(Language::Chinese), "embed.window 必须在 1 到 100 之间，当前为 0");
//! # Ok::<(), lexsmith_task::Cancelled>(())
//! ```

// The derive macro refers to this crate by name.
extern crate self as lexsmith_task;

mod argument;
mod catalog;
mod context;
mod diagnostic;
mod export;
mod language;
mod range;
mod render;

pub use catalog::look_up_message;
pub use context::{Activity, Cancelled, Event, Level, TaskContext};
pub use diagnostic::{Argument, Diagnostic};
pub use export::export_messages;
pub use language::{Language, UnknownLanguage};
pub use range::{RangeError, check_range};
pub use {argument::ToArgument, render::Message};

/// Derives [`Message`](trait@Message), [`ToArgument`] and `Display` (in English).
///
/// An enum takes `#[message(prefix = "corpus")]`, which gives the variant `NoDocuments` the code
/// `corpus-no-documents`. A struct takes `#[message(code = "…")]`. The code must be defined in
/// `locales/en/corpus.ftl` and use only the variant's fields, or compilation fails.
///
/// | Declaration | In the [Fluent](https://projectfluent.org) catalog |
/// |---|---|
/// | `Variant(Inner)` | no entry: the variant renders as `Inner` |
/// | `name: T`, where `T` is [`ToArgument`] | `$name`; a nested message is rendered in the same language |
/// | `name: Option<T>` | also `$has_name`, which is `true` or `false` |
/// | `name: Vec<T>` | `$name` joined with commas, and `$name_count` |
/// | `#[message(items)] name: Vec<T>` | `$name_count`; the items follow the message, one per line |
/// | `#[message(display)] name: T` | `$name`, from `Display`: for errors of other libraries |
/// | `#[message(skip)] name: T` | not an argument |
///
/// `FIXED($name, digits: 2)` rounds a number, and `PERCENT($name, digits: 1)` formats a ratio.
pub use lexsmith_task_derive::Message;
