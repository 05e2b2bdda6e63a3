//! The log. It is a program of its own because a process has one logger.

use std::sync::Mutex;

use nitrogx::{Gpu, Opcode};

struct Lines(Mutex<Vec<String>>);

impl log::Log for Lines {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

static LINES: Lines = Lines(Mutex::new(Vec::new()));

/// What is logged by 150 frames that each have these commands, all with zeros for parameters, after a valid start.
fn logged(opcodes: &[Opcode]) -> Vec<String> {
    let mut gpu = Gpu::default();
    gpu.write32(Opcode::VIEWPORT.port(), 0xBFFF_0000);
    gpu.write32(Opcode::POLYGON_ATTR.port(), 0x001F_20C0);
    for _ in 0..150 {
        for opcode in [&[Opcode::BEGIN_VTXS], opcodes, &[Opcode::SWAP_BUFFERS]].concat() {
            gpu.write32(opcode.port(), 0);
        }
        gpu.vblank();
    }
    std::mem::take(&mut LINES.0.lock().unwrap())
}

#[test]
fn each_hazard_is_logged_ever_more_rarely() {
    log::set_logger(&LINES).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    assert_eq!(logged(&[Opcode::VTX_10; 3]), [""; 0]);
    for (opcodes, cause) in [
        (vec![Opcode::VTX_10; 2], "mid-polygon"),
        (vec![Opcode::MTX_PUSH; 3], "matrix stack"),
        (vec![Opcode::VTX_10; 3 * 2049], "RAM overflowed"),
    ] {
        let lines = logged(&opcodes);
        assert!(lines.len() == 3 && lines.iter().all(|line| line.contains(cause)), "{cause}: {lines:?}");
        assert!(lines[2].ends_with("(in 100 frames so far)"));
    }
}
