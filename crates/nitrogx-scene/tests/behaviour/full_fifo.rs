//! A host that keeps the FIFO full makes the core run ahead of the time. Nothing may show that it does.

use nitrogx::debug::Trace;
use nitrogx::gxd::{Record, Width};
use nitrogx::{Gpu, Settings, Stall, register};
use nitrogx_scene::random;

use crate::support::Frame;
use crate::support::host::{records, timed, words};

/// Writes as fast as the stalls allow. Gives the time and `GXSTAT` at every 500th word, and the frames.
fn flood(records: &[Record<'_>], settings: Settings) -> (Vec<(u64, u32)>, Vec<Frame>) {
    let (mut gpu, mut samples, mut frames) = (Gpu::new(settings), Vec::new(), Vec::new());
    for (index, record) in records.iter().enumerate() {
        if let Record::Write { width, offset, value } = *record {
            gpu.write(width, offset, value);
        }
        while let Some(stall) = gpu.stall() {
            let blank = (gpu.now() / 100_000 + 1) * 100_000;
            match stall {
                Stall::Until(time) if time < blank => gpu.run_until(time),
                _ => {
                    gpu.run_until(blank);
                    gpu.vblank();
                    gpu.start_frame(&nitrogx::TextureMemory::default());
                    frames.push(Frame::of(&mut gpu));
                }
            }
        }
        if index % 500 == 0 {
            samples.push((gpu.now(), gpu.read(Width::Word, register::GXSTAT)));
        }
    }
    (samples, frames)
}

#[test]
fn running_ahead_changes_no_time_status_or_pixel() {
    let dumps = (0..6).map(random::stream).chain([crate::support::SHOWCASE.clone()]);
    let mut frames = 0;
    for (number, dump) in dumps.enumerate() {
        let words = words(&dump);
        let mut records = records(&words);
        records.truncate(50_000);
        // A trace has to hear of each entry in its turn, so it never runs ahead.
        let plain = flood(&records, Settings { trace: Trace::Totals, ..timed() });
        assert_eq!(flood(&records, timed()), plain, "dump {number}");
        frames += plain.1.len();
    }
    assert!(frames > 6);
}
