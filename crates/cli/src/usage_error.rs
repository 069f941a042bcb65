//! Translation of clap's parse errors, which clap renders only in English.

use std::error::Error as _;
use std::ffi::OsString;
use std::num::{ParseFloatError, ParseIntError};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use lexsmith_task::{Argument, Diagnostic, Message, ToArgument};
use serde_json::json;

use crate::console::{format_error, write_stderr};
use crate::error::USAGE_EXIT_CODE;
use crate::parser::find_language;

#[derive(Message)]
#[message(prefix = "cli-usage")]
enum UsageError {
    UnknownArgument {
        argument: String,
        suggestions: Vec<String>,
    },
    UnknownCommand {
        command: String,
        suggestions: Vec<String>,
    },
    MissingArguments {
        arguments: Vec<String>,
    },
    MissingCommand {
        commands: Vec<String>,
    },
    MissingValue {
        argument: String,
        possible_values: Vec<String>,
    },
    UnexpectedValue {
        argument: String,
        value: String,
    },
    UnknownValue {
        argument: String,
        value: String,
        possible_values: Vec<String>,
    },
    InvalidValue {
        argument: String,
        value: String,
        reason: Argument,
    },
    RepeatedArgument {
        argument: String,
    },
    ConflictingArguments {
        argument: String,
        others: Vec<String>,
    },
    Other {
        description: String,
    },
}

#[derive(Message)]
#[message(prefix = "cli-usage")]
enum UsageNote {
    ExpectedInteger,
    ExpectedPositiveInteger,
    ExpectedNumber,
    Synopsis { synopsis: String },
    SeeHelp,
}

/// Prints the help, the version or the error that parsing `arguments` produced.
pub fn print_usage_error(error: &clap::Error, arguments: &[OsString]) -> ExitCode {
    use ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    let language = find_language(arguments);
    if let DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand | DisplayVersion = error.kind() {
        // A closed pipe is the only failure, and there is nowhere to report it.
        let _ = error.print();
    } else if arguments.iter().any(|argument| argument == "--json") {
        write_stderr(&json!({ "error": convert_error(error).to_diagnostic() }).to_string());
    } else {
        write_stderr(&(format_error(&convert_error(error), language) + "\n"));
        if let Some(usage) = error.get(ContextKind::Usage) {
            let synopsis = usage.to_string().trim_prefix("Usage: ").to_owned();
            write_stderr(&UsageNote::Synopsis { synopsis }.render(language));
        }
        write_stderr(&UsageNote::SeeHelp.render(language));
    }
    if error.use_stderr() {
        USAGE_EXIT_CODE.into()
    } else {
        ExitCode::SUCCESS
    }
}

fn convert_error(error: &clap::Error) -> UsageError {
    let get_strings = |kind| match error.get(kind) {
        Some(ContextValue::Strings(values)) => values.clone(),
        Some(ContextValue::String(value)) => vec![value.clone()],
        _ => Vec::new(),
    };
    let argument = get_strings(ContextKind::InvalidArg).join(" ");
    let value = get_strings(ContextKind::InvalidValue).concat();
    match error.kind() {
        ErrorKind::UnknownArgument => UsageError::UnknownArgument {
            argument,
            suggestions: get_strings(ContextKind::SuggestedArg),
        },
        ErrorKind::InvalidSubcommand => UsageError::UnknownCommand {
            command: get_strings(ContextKind::InvalidSubcommand).concat(),
            suggestions: get_strings(ContextKind::SuggestedSubcommand),
        },
        ErrorKind::MissingRequiredArgument => UsageError::MissingArguments {
            arguments: get_strings(ContextKind::InvalidArg),
        },
        ErrorKind::MissingSubcommand => UsageError::MissingCommand {
            commands: get_strings(ContextKind::ValidSubcommand),
        },
        ErrorKind::InvalidValue if value.is_empty() => UsageError::MissingValue {
            argument,
            possible_values: get_strings(ContextKind::ValidValue),
        },
        ErrorKind::InvalidValue => UsageError::UnknownValue {
            argument,
            value,
            possible_values: get_strings(ContextKind::ValidValue),
        },
        ErrorKind::TooManyValues => UsageError::UnexpectedValue { argument, value },
        ErrorKind::ValueValidation => UsageError::InvalidValue {
            argument,
            value,
            reason: convert_reason(error),
        },
        ErrorKind::ArgumentConflict => match get_strings(ContextKind::PriorArg) {
            others if others == [argument.as_str()] => UsageError::RepeatedArgument { argument },
            others => UsageError::ConflictingArguments { argument, others },
        },
        kind => UsageError::Other {
            description: kind.to_string(),
        },
    }
}

/// Converts the error of a value parser.
fn convert_reason(error: &clap::Error) -> Argument {
    match error.source() {
        Some(source) if let Some(diagnostic) = source.downcast_ref::<Diagnostic>() => {
            diagnostic.to_argument()
        }
        Some(source) if let Some(error) = source.downcast_ref::<ParseIntError>() => {
            match error.kind() {
                std::num::IntErrorKind::Zero => UsageNote::ExpectedPositiveInteger.to_argument(),
                _ => UsageNote::ExpectedInteger.to_argument(),
            }
        }
        Some(source) if source.is::<ParseFloatError>() => UsageNote::ExpectedNumber.to_argument(),
        source => Argument::Text(source.map_or_default(ToString::to_string)),
    }
}
