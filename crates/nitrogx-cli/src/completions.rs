//! `nitrogx completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use nitrogx_golden::Status;

use crate::{Command, terminal};

/// Print a shell's completion script
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "nitrogx", &mut script);
    terminal::print(String::from_utf8_lossy(&script))?;
    Ok(Status::Passed)
}
