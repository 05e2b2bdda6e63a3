//! `nitrogx info`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use nitrogx::debug::{Hazards, Trace};
use nitrogx::video::FRAME_CYCLES;
use nitrogx::{Gpu, Opcode, Settings};
use nitrogx_dump::{OPEN_END, Output, Replay, ensure_distinct};
use nitrogx_golden::Status;
use serde::Serialize;

use crate::frames::Frames;

const HEADING: &str = " frame  polygons  vertices    cycles   load  spare rows  on a console";

/// Print each frame's polygons, vertices and cycles, and what would go wrong on a console
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A dump of any format, or - for standard input
    dump: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One frame's figures. `docs/command-line.md` says what each means.
#[derive(Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of the JSON")]
struct Line {
    frame: u64,
    swapped: bool,
    polygons: usize,
    vertices: u16,
    polygons_submitted: u64,
    polygons_without_room: u64,
    geometry_cycles: u64,
    spare_rows: u8,
    ram_overflow: bool,
    geometry_late: bool,
    rendering_late: bool,
    stack_error: bool,
    swap_mid_polygon: bool,
}

impl Line {
    /// `unswapped` counts the cycles since the last swap, which in a slow program span several frames.
    fn new(frame: u64, gpu: &mut Gpu, unswapped: &mut u64) -> Self {
        let (report, budget) = (gpu.frame_report(), gpu.line_budget());
        let spent = unswapped.saturating_add(report.geometry_cycles);
        *unswapped = if report.swapped { 0 } else { spent };
        Self {
            frame,
            swapped: report.swapped,
            polygons: gpu.polygons().polygons.len(),
            vertices: gpu.polygons().vertex_ram,
            polygons_submitted: report.polygons_submitted,
            polygons_without_room: report.polygons_without_room,
            geometry_cycles: report.geometry_cycles,
            spare_rows: budget.spare_rows,
            ram_overflow: report.hazards.contains(Hazards::RAM_OVERFLOW),
            geometry_late: report.swapped && spent > FRAME_CYCLES - u64::from(Opcode::SWAP_BUFFERS.command().cycles[0]),
            rendering_late: budget.underflows,
            stack_error: report.hazards.contains(Hazards::STACK_ERROR),
            swap_mid_polygon: report.hazards.contains(Hazards::SWAP_MID_POLYGON),
        }
    }

    fn text(&self) -> String {
        let Self { frame, polygons, vertices, geometry_cycles, spare_rows, .. } = self;
        let overflow = format!("RAM overflows, polygons lost: {}", self.polygons_without_room);
        let notes = [
            (!self.swapped, "no swap"),
            (self.ram_overflow, &overflow),
            (self.geometry_late, "geometry misses the blank"),
            (self.rendering_late, "rendering falls behind (an estimate)"),
            (self.stack_error, "matrix stack error"),
            (self.swap_mid_polygon, "hangs: swap in mid-polygon"),
        ];
        let notes: Vec<&str> = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
        let notes = if notes.is_empty() { "fine".into() } else { notes.join("; ") };
        let load = 100.0 * *geometry_cycles as f64 / FRAME_CYCLES as f64;
        format!("{frame:6}  {polygons:8}  {vertices:8}  {geometry_cycles:8}  {load:4.0}%  {spare_rows:10}  {notes}")
    }
}

pub(crate) fn run(arguments: &Arguments, settings: Settings) -> Result<Status> {
    let Arguments { dump, json } = arguments;
    ensure_distinct(dump, "-")?;
    let replay = Replay::open(dump, Settings { trace: Trace::Totals, ..settings })?;
    let (mut frames, mut out) = (Frames::new(replay, 0..OPEN_END), Output::create("-")?);
    let (mut unswapped, mut separator) = (0, "");
    write!(out, "{}", if *json { r#"{"frames": ["# } else { HEADING })?;
    while let Some(number) = frames.advance() {
        let line = Line::new(number, frames.gpu(), &mut unswapped);
        if *json {
            write!(out, "{separator}\n  {}", serde_json::to_string(&line)?)?;
            separator = ",";
        } else {
            write!(out, "\n{}", line.text())?;
        }
    }
    // A damaged dump's whole frames are still well-formed JSON.
    writeln!(out, "{}", if *json { "\n]}" } else { "" })?;
    out.finish()?;
    Ok(frames.finish()?)
}
