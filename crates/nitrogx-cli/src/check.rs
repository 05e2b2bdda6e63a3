//! `nitrogx check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nitrogx::{Scale, Settings};
use nitrogx_dump::{Format, ensure_distinct, outputs_collide};
use nitrogx_golden::{Check, Shard, Status, Summary, Tolerance};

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
    /// Write one web page that shows each failure
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write JUnit XML, with a test case for each dump
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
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
    let (report, junit) = (arguments.report.as_deref(), arguments.junit.as_deref());
    ensure!(!outputs_collide(report, junit), "--report and --junit name the same file");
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
    terminal::print(if arguments.json { summary.to_json() } else { summary.to_string() })?;
    if let Some(path) = junit {
        save(path, &summary.to_junit(), &summary)?;
    }
    if let Some(path) = report {
        save(path, &summary.to_html(), &summary)?;
    }
    Ok(summary.status())
}

/// Writes a report, but never over a dump or a golden.
fn save(path: &Path, report: &str, summary: &Summary) -> Result<()> {
    ensure!(Format::from_path(path).is_none(), "{}: a report cannot have a dump's name", path.display());
    let is_golden = path.extension().is_some_and(|extension| extension == "png" || extension == "hashes");
    ensure!(!is_golden, "{}: a report cannot have a golden's name", path.display());
    summary.outcomes.iter().try_for_each(|outcome| ensure_distinct(&outcome.dump, path))?;
    Ok(terminal::save(path, report)?)
}
