//! The errors of a command, and their exit codes.

use std::io;
use std::process::ExitCode;

use lexsmith_task::Message;

/// The exit code for invalid arguments. Invalid input exits with 1.
pub const USAGE_EXIT_CODE: u8 = 2;
/// The exit code that a shell reports for a command ended by Ctrl-C.
pub const INTERRUPTED_EXIT_CODE: u8 = 130;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "cli")]
pub enum Error {
    #[error(transparent)]
    Pipeline(#[from] lexsmith_pipeline::Error),
    #[error(transparent)]
    Web(#[from] lexsmith_web::Error),
    LockfRequiresFrom,
    ExportFormatRequired,
    ExportFormatMismatch,
    BinaryOutputToTerminal,
    ThreadPool {
        #[message(display)]
        source: rayon::ThreadPoolBuildError,
    },
    SignalHandler {
        #[message(display)]
        source: ctrlc::Error,
    },
    AsyncRuntime {
        source: io::Error,
    },
}

/// The only I/O that the binary does itself is writing to standard output.
impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        Self::Pipeline(source.into())
    }
}

impl Error {
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Pipeline(error) if error.is_broken_pipe())
    }

    pub fn to_exit_code(&self) -> ExitCode {
        match self {
            Self::Pipeline(error) if error.is_cancelled() => INTERRUPTED_EXIT_CODE.into(),
            Self::Pipeline(lexsmith_pipeline::Error::InvalidOption(_))
            | Self::LockfRequiresFrom => USAGE_EXIT_CODE.into(),
            _ => ExitCode::FAILURE,
        }
    }
}
