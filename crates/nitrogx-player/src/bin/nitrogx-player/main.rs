//! `nitrogx-player`: runs a test ROM or plays a dump, in a window or headless. `docs/player.md` is its manual.

mod outputs;
mod source;
mod window;

use std::io::{self, ErrorKind};
use std::panic;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use nitrogx::Scale;
use nitrogx_dump::Format;
use nitrogx_player::Keys;

use outputs::Outputs;
use source::{Dump, Program, Source};

/// Runs a bare-metal Nintendo DS test ROM on nitrogx, or plays a dump.
///
/// There is no 2D engine, sound or second CPU, so games and SDK homebrew do not run.
#[derive(Parser)]
#[command(version, after_help = window::HELP)]
struct Options {
    /// A .nds ROM, or a dump (.gxd, .gxd.zst, .gxt, .ndsfd)
    file: PathBuf,
    /// Run this many frames with no window, as fast as possible
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Record a ROM's 3D traffic as a timed dump, with its reads
    #[arg(long, value_name = "OUT.gxd")]
    record: Option<PathBuf>,
    /// Write each frame as DIR/0000.png, DIR/0001.png, ...
    #[arg(long, value_name = "DIR", requires = "frames")]
    out: Option<PathBuf>,
    /// Write the raw frames to a file, or to standard output for -
    #[arg(long, value_name = "FILE", requires = "frames")]
    raw: Option<PathBuf>,
    /// Hold buttons throughout, such as left,a
    #[arg(long, value_name = "BUTTONS", value_delimiter = ',', value_parser = parse_button)]
    hold: Vec<Keys>,
    /// Draw at 1 to 8 times the console's resolution
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_scale)]
    scale: Scale,
}

fn parse_button(name: &str) -> Result<Keys, String> {
    Keys::from_name(&name.trim().to_uppercase()).ok_or_else(|| {
        let names: Vec<_> = Keys::all().iter_names().map(|(name, _)| name.to_lowercase()).collect();
        format!("the buttons are {}", names.join(", "))
    })
}

fn parse_scale(text: &str) -> Result<Scale, &'static str> {
    text.parse().ok().and_then(Scale::new).ok_or("the scale is 1 to 8")
}

fn main() -> ExitCode {
    quieten_cpu_library();
    let options = Options::parse();
    let writes_files = options.record.is_some() || options.out.is_some();
    run(&options).unwrap_or_else(|error| {
        if !writes_files && error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

/// The console reports the CPU library's panics as a fault of the ROM, so they need no message of their own.
fn quieten_cpu_library() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().contains("armv4t_emu")) {
            report(panic);
        }
    }));
}

fn run(options: &Options) -> Result<ExitCode> {
    if Format::from_path(&options.file).is_none() {
        play(&mut Program::open(&options.file)?, options)?;
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(options.record.is_none(), "--record takes a ROM; use `nitrogx convert` to copy a dump");
    let mut dump = Dump::open(&options.file)?;
    play(&mut dump, options)?;
    Ok(ExitCode::from(u8::from(dump.has_mismatch())))
}

fn play(source: &mut impl Source, options: &Options) -> Result<()> {
    source.gpu().set_scale(options.scale);
    let held = options.hold.iter().copied().collect();
    let mut outputs = Outputs::create(options, source.gpu())?;
    match options.frames {
        Some(frames) => {
            for _ in 0..frames {
                if !source.advance(held)? {
                    break;
                }
                outputs.add_frame(source.gpu())?;
            }
        }
        None => window::run(source, &mut outputs, &options.file, held)?,
    }
    outputs.finish(source.gpu())
}
