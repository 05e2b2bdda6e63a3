//! `nitrogx demo`.

use std::io::Cursor;

use anyhow::Result;
use clap::ArgGroup;
use nitrogx::Settings;
use nitrogx_dump::Input;
use nitrogx_golden::Status;

use crate::replay::Rendering;

/// Render the built-in showcase animation
#[derive(clap::Args)]
#[command(group = ArgGroup::new("output").args(["out", "raw"]).multiple(true).required(true))]
pub(crate) struct Arguments {
    #[command(flatten)]
    rendering: Rendering,
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    arguments.rendering.run(Input::from_reader("the showcase", Cursor::new(nitrogx_scene::showcase()))?, None, settings)
}
