//! The `nitrogx` program. `docs/command-line.md` is its manual.

#![forbid(unsafe_code)]

mod bench;
mod check;
mod completions;
mod convert;
mod demo;
mod frames;
mod info;
mod inspect;
mod options;
mod pipeline;
mod replay;
mod terminal;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use nitrogx::Settings;
use nitrogx_golden::Status;

const AFTER_HELP: &str = "\
Exit status: 0 fine, 1 something differs, 2 could not run.
NITROGX_SIMD caps the vector level: avx512, avx2, sse4.2, neon or scalar.";

/// Replays, checks and takes apart dumps of the Nintendo DS's 3D hardware
#[derive(Parser)]
#[command(name = "nitrogx", version, after_help = AFTER_HELP)]
enum Command {
    Replay(replay::Arguments),
    Check(check::Arguments),
    Inspect(inspect::Arguments),
    Info(info::Arguments),
    Convert(convert::Arguments),
    Bench(bench::Arguments),
    Demo(demo::Arguments),
    Completions(completions::Arguments),
}

fn run(command: Command) -> Result<Status> {
    let settings = Settings { vector_level: options::vector_level()?, ..Settings::default() };
    match command {
        Command::Replay(arguments) => replay::run(&arguments, settings),
        Command::Check(arguments) => check::run(&arguments, settings),
        Command::Inspect(arguments) => inspect::run(&arguments, settings),
        Command::Info(arguments) => info::run(&arguments, settings),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments, settings),
        Command::Demo(arguments) => demo::run(&arguments, settings),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(nitrogx_dump::Error::is_closed_pipe)
        || error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    ExitCode::from(match run(Command::parse()) {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::Error) => 2,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            2
        }
    })
}
