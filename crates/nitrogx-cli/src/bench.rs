//! `nitrogx bench`.

use std::hint::black_box;
use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nitrogx::gxd::{self, Event, Mismatch, Player};
use nitrogx::{Scale, Settings};
use nitrogx_dump::Input;
use nitrogx_golden::Status;

use crate::{options, terminal};

/// The largest dump, uncompressed, that is loaded into memory.
const MAX_DUMP_SIZE: usize = 256 << 20;

/// Time a dump: microseconds per frame in the best pass
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A dump of any format, or - for standard input
    dump: PathBuf,
    /// How many threads draw each frame
    #[arg(long, value_name = "N", value_parser = options::threads, default_value_t = 1)]
    threads: usize,
    /// Start new passes for this long
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "1")]
    seconds: Duration,
    /// Draw at N times the console's resolution, 1 to 8
    #[arg(long, value_name = "N", value_parser = options::scale, default_value_t)]
    scale: Scale,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("expected seconds, such as 0.5")
}

/// One replay of the whole dump.
#[derive(Clone, Copy, Default)]
struct Pass {
    frames: u64,
    total: Duration,
    render: Duration,
    mismatch: Option<Mismatch>,
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    let &Arguments { ref dump, threads, seconds, scale, json } = arguments;
    let (mut input, mut bytes) = (Input::open(dump)?, Vec::new());
    input.by_ref().take(MAX_DUMP_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_DUMP_SIZE, "{}: bench takes dumps of up to {} MiB", dump.display(), MAX_DUMP_SIZE >> 20);
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(bytes.as_chunks::<4>().0);

    let mut player = Player::new(Settings { scale, threads, reuse_frames: false, ..settings });
    let (started, mut passes) = (Instant::now(), 1);
    let mut next_pass = || time_pass(&mut player, &words, &bytes).map_err(|error| input.error(error));
    let mut best = next_pass()?;
    ensure!(best.frames > 0, "{}: the dump has no frames to time", dump.display());
    while started.elapsed() < seconds {
        best = std::cmp::min_by_key(best, next_pass()?, |pass| pass.total);
        passes += 1;
    }

    let Pass { frames, total, render, mismatch } = best;
    let [geometry, render, total] = [total.saturating_sub(render), render, total]
        .map(|time| (time.as_nanos() as f64 / frames as f64).round() / 1000.0);
    let level = settings.vector_level.name();
    terminal::print(if json {
        let figures = serde_json::json!({
            "geometry_us": geometry, "render_us": render, "total_us": total,
            "frames": frames, "passes": passes, "threads": threads, "scale": scale.factor(), "simd": level,
        });
        format!("{figures}\n")
    } else {
        format!(
            "geometry_us {geometry:9.1}\nrender_us   {render:9.1}\ntotal_us    {total:9.1}\n\
             frames {frames}, passes {passes}, threads {threads}, scale {scale}, simd {level}\n"
        )
    })?;
    Ok(mismatch.map_or(Status::Passed, |mismatch| {
        terminal::note(format_args!("mismatch: {mismatch}"));
        Status::Failed
    }))
}

/// Replays from power-on, with an empty texture cache. All that is not drawing counts as geometry.
fn time_pass(player: &mut Player, mut words: &[u32], bytes: &[u8]) -> Result<Pass, gxd::Error> {
    player.rewind();
    let (mut pass, started) = (Pass::default(), Instant::now());
    loop {
        match player.play(&mut words)? {
            Event::Frame => {
                let drawing = Instant::now();
                black_box(player.gpu().picture());
                pass.render += drawing.elapsed();
                pass.frames += 1;
            }
            Event::Mismatch(mismatch) => _ = pass.mismatch.get_or_insert(mismatch),
            Event::Incomplete(_) => break,
        }
    }
    pass.total = started.elapsed();
    player.reader().finish(&bytes[player.reader().offset() as usize..])?;
    Ok(pass)
}
