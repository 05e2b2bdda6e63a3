//! `nitrogx inspect`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use nitrogx::{HEIGHT, Settings, WIDTH};
use nitrogx_golden::{Inspector, Status};

use crate::{options, terminal};

/// Take one frame apart: a pixel's history, the engine's buffers, or else the polygon list
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A dump of any format, or - for standard input
    dump: PathBuf,
    /// The frame, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: u64,
    /// Tell of every polygon that covered this pixel, and of the final pass
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pixel: Option<[usize; 2]>,
    /// Write pictures of the engine's buffers, the textures and the polygon list
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Draw only these polygons: in drawing order, from 0, B excluded
    #[arg(long, value_name = "A..B", value_parser = options::range)]
    polygons: Option<Range<u64>>,
}

fn pixel(text: &str) -> Result<[usize; 2]> {
    let coordinate = |text: &str, limit| text.trim().parse().ok().filter(|&value| value < limit);
    let pixel = text.split_once(',').and_then(|(x, y)| Some([coordinate(x, WIDTH)?, coordinate(y, HEIGHT)?]));
    pixel.with_context(|| format!("expected X,Y from 0,0 to {},{}", WIDTH - 1, HEIGHT - 1))
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    let mut inspector = Inspector::open(&arguments.dump, arguments.frame, settings)?;
    if let Some(Range { start, end }) = arguments.polygons {
        let [start, end] = [start, end].map(|number| number.try_into().unwrap_or(usize::MAX));
        inspector.draw_only(start..end)?;
    }
    let mut sections = Vec::from_iter(arguments.pixel.map(|pixel| inspector.pixel_history(pixel)));
    sections.extend(arguments.out.as_ref().map(|folder| inspector.write_folder(folder)).transpose()?);
    terminal::print(if sections.is_empty() { inspector.polygon_list() } else { sections.join("\n") })?;
    Ok(Status::Passed)
}
