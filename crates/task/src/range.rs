//! Range validation for numeric settings.

use std::ops::RangeInclusive;

use lexsmith_task_derive::Message;

use crate::argument::ToArgument;
use crate::diagnostic::Argument;

/// A setting whose value is outside its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Message)]
#[message(code = "task-out-of-range")]
pub struct RangeError {
    setting: &'static str,
    value: Box<Argument>,
    min: Box<Argument>,
    max: Box<Argument>,
}

/// Checks that `value` of the setting named `setting` is in `range`.
///
/// # Errors
///
/// If it is outside the range, or is NaN.
pub fn check_range<T: PartialOrd + ToArgument>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), RangeError> {
    range.contains(&value).ok_or_else(|| RangeError {
        setting,
        value: Box::new(value.to_argument()),
        min: Box::new(range.start().to_argument()),
        max: Box::new(range.end().to_argument()),
    })
}
