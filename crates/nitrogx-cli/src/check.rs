//! `nitrogx check`.

use std::path::PathBuf;

use anyhow::Result;
use nitrogx::{Scale, Settings};
use nitrogx_golden::{Check, Shard, Status, Tolerance};

use crate::options;
use crate::terminal::{self, Progress};

/// Replay every dump in a folder against the goldens beside it
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of dumps, searched to any depth, or one dump
    dir: PathBuf,
    /// Write the goldens that are missing or differ, and delete those past a dump's end
    #[arg(long)]
    bless: bool,
    /// Use one text file, NAME.hashes, in place of the pictures in NAME/
    #[arg(long, conflicts_with_all = ["tolerance", "max_pixels"])]
    hashes: bool,
    /// Let each channel be off by N (colour counts to 63, alpha to 31)
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=63))]
    tolerance: u8,
    /// Let N pixels of each frame be off by more than the tolerance
    #[arg(long, value_name = "N", default_value_t = 0)]
    max_pixels: usize,
    /// Take only the Ith of N equal parts of the dumps, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Draw at N times the console's resolution, 1 to 8
    #[arg(long, value_name = "N", value_parser = options::scale, default_value_t)]
    scale: Scale,
    /// How many dumps to replay at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or_else(options::cores)).build_global()?;
    let check = Check {
        settings: Settings { scale: arguments.scale, ..settings },
        tolerance: Tolerance { channel: arguments.tolerance, pixels: arguments.max_pixels },
        bless: arguments.bless,
        hashes: arguments.hashes,
        shard: arguments.shard.unwrap_or_default(),
    };
    let progress = Progress::new("dumps");
    let summary = check
        .run_with_progress(&arguments.dir, move |done, all| progress.set(done as u64, done as u64, Some(all as u64)))?;
    terminal::print(&summary)?;
    Ok(summary.status())
}
