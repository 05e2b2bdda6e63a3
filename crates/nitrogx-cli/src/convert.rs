//! `nitrogx convert`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use nitrogx_golden::Status;

use crate::options;
use crate::terminal::Progress;

/// Convert a dump to another format, or cut it down to some frames
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A dump of any format, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A name that ends in .gxd, .gxd.zst, .gxt, .gxt.zst, .ndsfd or .ndsfd.png, or - for .gxd on standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Only these frames: from 0, B excluded. An .ndsfd holds one, such as --frames 7
    #[arg(long, value_name = "A..B", value_parser = options::range)]
    frames: Option<Range<u64>>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let progress = Progress::new("MiB");
    let report = |file: nitrogx_dump::Progress| progress.set(file.read >> 20, file.read, file.total);
    nitrogx_dump::convert(&arguments.input, &arguments.output, arguments.frames.clone(), report)?;
    Ok(Status::Passed)
}
