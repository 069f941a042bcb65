//! `lexsmith completions`

use std::io::Write;

use clap_complete::{Shell, generate};

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub fn execute(self, mut root_command: clap::Command, console: &Console) -> Result {
        // `generate` would panic if it wrote directly to a closed pipe.
        let mut script = Vec::new();
        generate(self.shell, &mut root_command, "lexsmith", &mut script);
        Ok(console.open_data_stream().write_all(&script)?)
    }
}
