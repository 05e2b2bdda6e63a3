//! The estimate of the 48-row buffer. Each figure is derived from `docs/hardware.md`.

use nitrogx::{Gpu, Settings, register};

use crate::support::{Draw, Host, PLAIN, SOLID, WHITE, stage};

const UNDERFLOW: u16 = 1 << 12;

/// A pair of rows costs 264 for each layer, and 16 more.
fn after_full_screens(layers: usize) -> Gpu {
    let mut scene = stage(PLAIN);
    for _ in 0..layers {
        scene.rectangle(SOLID, WHITE, [0, 0, 256, 192], 0.0);
    }
    scene.end_frame();
    Host::after(&scene.finish(), Settings::default()).gpu
}

#[test]
fn rdlines_count_falls_with_the_load() {
    // Seven layers fall one row behind in each pair. Nine end at 96 x 2,392, when the display has read 167 rows.
    for (layers, spare_rows) in [(0, 46), (1, 46), (7, 45), (9, 23)] {
        let mut gpu = after_full_screens(layers);
        assert_eq!(gpu.read32(register::RDLINES_COUNT), spare_rows, "{layers} layers");
        assert_eq!(gpu.read16(register::DISP3DCNT) & UNDERFLOW, 0, "{layers} layers");
    }
}

#[test]
fn an_underflow_shows_until_it_is_acknowledged_and_drops_no_pixel() {
    let mut gpu = after_full_screens(11);
    assert_eq!(gpu.read32(register::RDLINES_COUNT), 0);
    assert_eq!(gpu.read16(register::DISP3DCNT) & UNDERFLOW, UNDERFLOW);
    gpu.write16(register::DISP3DCNT, UNDERFLOW);
    assert_eq!(gpu.read16(register::DISP3DCNT) & UNDERFLOW, 0);
    assert!(gpu.picture() == after_full_screens(1).picture());
}
