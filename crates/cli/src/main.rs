//! The `lexsmith` binary: parses arguments, calls one pipeline stage and renders its report.

mod arguments;
mod commands;
mod console;
mod error;
mod help;
mod interrupt;
mod parser;
mod runtime;
mod usage_error;
mod value_parsers;

use std::process::ExitCode;
use std::{env, panic};

use crate::console::Console;
use crate::error::Error;
use crate::parser::Cli;

// Training frees and allocates the same large buffers at every step. The system allocator would
// return each to the kernel and page-fault it in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    limit_candle_threads();
    install_panic_hook();
    let arguments: Vec<_> = env::args_os().collect();
    let cli = match parser::parse_arguments(&arguments) {
        Ok(cli) => cli,
        Err(error) => return usage_error::print_usage_error(&error, &arguments),
    };
    let console = Console::new(&cli.console);
    match run_command(cli, &console) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all the output that it needs.
        Err(error) if error.is_broken_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            console.print_error(&error);
            error.to_exit_code()
        }
    }
}

fn run_command(cli: Cli, console: &Console) -> Result<(), Error> {
    if let Some(thread_count) = cli.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(thread_count.get())
            .build_global()
            .map_err(|source| Error::ThreadPool { source })?;
    }
    cli.command.execute(console, || {
        parser::build_localized_command(console.language())
    })
}

/// Limits candle's own thread pool, which ignores `--threads` and spins while rayon works. Only
/// this environment variable controls it.
#[expect(unsafe_code, reason = "candle has no API for its thread count")]
fn limit_candle_threads() {
    // SAFETY: this runs first in `main`, when no other thread can read the environment.
    unsafe { env::set_var("CANDLE_NUM_THREADS", "1") };
}

/// Silences the panics of third-party parsers, which `corpus` catches and reports as errors.
fn install_panic_hook() {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !lexsmith_pipeline::corpus::is_in_guarded_parser() {
            default_hook(info);
        }
    }));
}
