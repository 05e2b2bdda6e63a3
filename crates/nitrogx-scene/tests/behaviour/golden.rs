//! The dumps in `golden/`, and the showcase among them.

use std::io::Read;

use nitrogx::Settings;
use nitrogx::debug::{Hazards, Trace};
use nitrogx_dump::Input;
use nitrogx_scene::SHOWCASE_FRAMES;

use crate::support::host::play_with;
use crate::support::{Frame, SHOWCASE, play};

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden");

/// 263 lines of 2,130 cycles, less the swap's own 325.
const CYCLES_IN_A_FRAME: u64 = 263 * 2130 - 325;

#[test]
fn every_dump_matches_its_goldens() {
    nitrogx_golden::assert_goldens(GOLDEN);
}

#[test]
fn the_stored_showcase_is_what_the_builder_writes() {
    let mut stored = Vec::new();
    Input::open(format!("{GOLDEN}/showcase.gxd.zst")).unwrap().read_to_end(&mut stored).unwrap();
    assert!(stored == *SHOWCASE, "run `cargo run -p nitrogx-scene --example golden -- golden`");
}

#[test]
fn the_showcase_fits_a_consoles_ram_and_time() {
    play_with(&SHOWCASE, Settings { trace: Trace::Totals, ..Settings::default() }, |gpu| {
        let report = gpu.frame_report();
        assert_eq!((report.swapped, report.hazards), (true, Hazards::default()));
        assert!((1..CYCLES_IN_A_FRAME).contains(&report.geometry_cycles));
        assert!(!gpu.line_budget().underflows);
    });
}

#[test]
fn the_showcase_moves_no_more_across_its_seam_than_elsewhere() {
    let frames = play(&SHOWCASE, Settings::default()).frames;
    assert_eq!(frames.len(), SHOWCASE_FRAMES);
    let change = |from: &Frame, to: &Frame| from.pixels.iter().zip(&to.pixels).filter(|(from, to)| from != to).count();
    let steps: Vec<usize> = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).collect();
    let seam = change(&frames[SHOWCASE_FRAMES - 1], &frames[0]);
    assert!(steps.iter().any(|&step| step >= seam) && steps.iter().all(|&step| step < 2 * seam), "{seam} in {steps:?}");
}
