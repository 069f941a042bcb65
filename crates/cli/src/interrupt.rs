//! Handling of Ctrl-C and termination signals.

use std::process;

use lexsmith_task::Message;

use crate::console::Console;
use crate::error::{Error, INTERRUPTED_EXIT_CODE};

#[derive(Message)]
#[message(code = "cli-saving-checkpoint")]
struct SavingCheckpoint;

/// Makes the first signal during training cancel the stage, which then saves a checkpoint. A
/// second signal, or one before training starts, exits at once.
pub fn install_checkpoint_handler(console: &Console) -> Result<(), Error> {
    let (context, has_training_started) = (
        console.context().clone(),
        console.create_checkpoint_predicate(),
    );
    let installed = ctrlc::set_handler(move || {
        if !has_training_started() || context.is_cancelled() {
            process::exit(INTERRUPTED_EXIT_CODE.into());
        }
        context.info(SavingCheckpoint);
        context.cancel();
    });
    installed.map_err(|source| Error::SignalHandler { source })
}
