//! `nitrogx replay`.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use nitrogx::{Scale, Settings};
use nitrogx_dump::{Input, Output, Replay, ensure_distinct, outputs_collide};
use nitrogx_golden::{Animation, Bitmap, Status, frame_file_name};

use crate::frames::Frames;
use crate::pipeline::Pipeline;
use crate::{options, terminal};

/// Beyond this, more threads only wait for the one that replays.
const MAX_DEFAULT_THREADS: usize = 8;

/// Render a dump's frames, and check its reads
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A dump of any format, or - for standard input
    dump: PathBuf,
    #[command(flatten)]
    rendering: Rendering,
}

/// What to draw, and where it goes.
#[derive(clap::Args)]
pub(crate) struct Rendering {
    /// Write DIR/0000.png and so on, or one animated PNG if the name ends in .png
    #[arg(long, value_name = "DIR|FILE.png")]
    out: Option<PathBuf>,
    /// Write raw frames to a file, or to standard output for -
    #[arg(long, value_name = "FILE")]
    raw: Option<PathBuf>,
    /// Only these frames: from 0, B excluded
    #[arg(long, value_name = "A..B", value_parser = options::range, default_value = "0..", hide_default_value = true)]
    frames: Range<u64>,
    /// Draw at N times the console's resolution, 1 to 8
    #[arg(long, value_name = "N", value_parser = options::scale, default_value_t)]
    scale: Scale,
    /// How many threads to use [default: one a core, up to 8; one for native --raw]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    let Arguments { dump, rendering } = arguments;
    for output in rendering.out.iter().chain(&rendering.raw) {
        ensure_distinct(dump, output)?;
    }
    rendering.run(Input::open(dump)?, Some(dump), settings)
}

impl Rendering {
    /// `dump` is the input's file, which no frame may replace.
    pub(crate) fn run(&self, input: Input, dump: Option<&Path>, settings: Settings) -> Result<Status> {
        ensure!(!outputs_collide(self.out.as_deref(), self.raw.as_deref()), "--out and --raw name the same file");
        ensure!(self.out.as_deref() != Some(Path::new("-")), "--out takes a folder or a .png file; only --raw takes -");
        terminal::show_warnings();
        let (pipeline, drawing_threads) = self.share_threads();
        let settings = Settings { scale: self.scale, threads: drawing_threads, ..settings };
        let mut frames = Frames::new(Replay::new(input, settings), self.frames.clone());
        let mut raw = self.raw.as_ref().map(Output::create).transpose()?;

        let mut animation = None;
        match &self.out {
            Some(path) if is_animation(path) => {
                let animation = animation.insert(Animation::create(path)?);
                encode(
                    pipeline,
                    &mut frames,
                    raw.as_mut(),
                    |_, bitmap| Ok(bitmap.to_png()),
                    |png| Ok(animation.push(&png)?),
                )?;
            }
            Some(folder) => {
                fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
                let save = |number, bitmap: Bitmap| {
                    let file = folder.join(frame_file_name(number));
                    dump.map_or(Ok(()), |dump| ensure_distinct(dump, &file))?;
                    Ok(bitmap.to_png().save(file)?)
                };
                encode(pipeline, &mut frames, raw.as_mut(), save, Ok)?;
            }
            None => while advance(&mut frames, raw.as_mut())?.is_some() {},
        }

        // A damaged dump's whole frames are kept, but one that gave none replaces no file.
        let (count, verdict) = (frames.count(), frames.finish());
        if count > 0 || verdict.is_ok() {
            animation.map(Animation::finish).transpose()?;
            raw.map(Output::finish).transpose()?;
        }
        let status = verdict?;
        if self.out.is_none() && self.raw.is_none() {
            terminal::print(format_args!("frames replayed: {count} (--out or --raw would draw them)\n"))?;
        }
        Ok(status)
    }

    /// The threads that encode PNGs, and how many share each frame's rows.
    fn share_threads(&self) -> (Pipeline, usize) {
        let threads = self.threads.unwrap_or_else(|| options::cores().min(MAX_DEFAULT_THREADS));
        // A second waiting frame keeps an encoder busier, but the largest take 12 MiB each.
        let depth = if self.scale.factor() <= Scale::MAX.factor() / 2 { 2 } else { 1 };
        // Encoding is the better use of a thread. And a native frame is so quick that, on a busy machine, sharing it loses.
        let shares_rows = self.out.is_none() && (self.threads.is_some() || self.scale != Scale::NATIVE);
        (Pipeline { threads, depth }, if shares_rows { threads } else { 1 })
    }
}

fn is_animation(path: &Path) -> bool {
    let is_png = |extension: &std::ffi::OsStr| ["png", "apng"].iter().any(|png| extension.eq_ignore_ascii_case(png));
    path.extension().is_some_and(is_png) && !path.is_dir()
}

/// Plays to the next frame, and writes it to `raw`.
fn advance(frames: &mut Frames, raw: Option<&mut Output>) -> Result<Option<u64>> {
    let number = frames.advance();
    if let (Some(_), Some(raw)) = (number, raw) {
        raw.write_all(frames.picture().as_bytes())?;
        raw.flush()?;
    }
    Ok(number)
}

/// Draws the frames on this thread, while all threads do the `work` for those before.
fn encode<Done: Send>(
    pipeline: Pipeline,
    frames: &mut Frames,
    mut raw: Option<&mut Output>,
    work: impl Fn(u64, Bitmap) -> Result<Done> + Sync,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let jobs = std::iter::from_fn(|| {
        // With the pictures unfinished, even a closed pipe is an error to report.
        let number = advance(frames, raw.as_deref_mut()).map_err(|error| anyhow!("{error:#}")).transpose()?;
        Some(number.map(|number| (number, Bitmap::from(frames.picture()))))
    });
    pipeline.run(jobs, |job| job.and_then(|(number, bitmap)| work(number, bitmap)), |done| deliver(done?))
}
