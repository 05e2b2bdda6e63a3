//! A state with any edits, and a checksum to match, is either refused and changes nothing, or runs without a panic.

#![no_main]

use std::sync::LazyLock;

use nitrogx::gxd::Memory;
use nitrogx::{Gpu, Opcode, Scale, Settings, Space, Timing, register};

/// Draws a little of everything, and leaves the engine inside a strip with commands waiting.
fn exercise(gpu: &mut Gpu, memory: &Memory) {
    gpu.write16(register::DISP3DCNT, 0x00B9);
    for attributes in [0x001F_00C1, 0x000F_10F0, 0x050F_00F0, 0x0000_40E0] {
        for (opcode, parameter) in [
            (Opcode::VTX_10, 0x0000_8020),
            (Opcode::VTX_10, 0x0000_0000),
            (Opcode::VIEWPORT, 0xBFFF_0000),
            (Opcode::MTX_PUSH, 0),
            (Opcode::POLYGON_ATTR, attributes),
            (Opcode::TEXIMAGE_PARAM, 0x0C03_0000),
            (Opcode::BEGIN_VTXS, 2),
            (Opcode::NORMAL, 0x1234_5678),
            (Opcode::VTX_10, 0x000F_83E0),
            (Opcode::VTX_10, 0x000F_8060),
            (Opcode::VTX_10, 0x0010_0010),
        ] {
            gpu.write32(opcode.port(), parameter);
        }
        if attributes & 0x4000 == 0 {
            gpu.run_until(gpu.now() + 2000);
        }
    }
    gpu.read32(register::GXSTAT);
    gpu.next_event();
    gpu.vblank();
    gpu.start_frame(&memory.as_texture_memory());
}

fn timed() -> Gpu {
    Gpu::new(Settings { timing: Timing::Timed, ..Settings::default() })
}

static START: LazyLock<(Vec<u8>, Memory)> = LazyLock::new(|| {
    let (mut gpu, mut memory) = (timed(), Memory::default());
    memory.get_mut(Space::Texture).fill(0x5A);
    memory.get_mut(Space::Palette).fill(0xC3);
    for _ in 0..2 {
        exercise(&mut gpu, &memory);
        gpu.write32(Opcode::SWAP_BUFFERS.port(), 0);
    }
    exercise(&mut gpu, &memory);
    (gpu.save_state(), memory)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else { return };
    let (start, memory) = &*START;
    let mut state = start[..start.len() - 4].to_vec();
    for &[low, high, action, value] in edits.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % state.len();
        match action {
            0..240 => state[place] = value,
            240..250 => state.insert(place, value),
            _ => _ = state.remove(place),
        }
    }
    state.extend(crc32fast::hash(&state).to_le_bytes());

    let mut gpu = if choice % 2 == 0 { timed() } else { Gpu::default() };
    let before = gpu.save_state();
    assert!(gpu.load_state(edits).is_err());
    if gpu.load_state(&state).is_err() {
        assert!(gpu.save_state() == before);
        return;
    }
    gpu.set_scale(Scale::new(1 + usize::from(choice / 2 % 4 == 3)).unwrap());
    for _ in 0..2 {
        gpu.picture();
        gpu.line_budget();
        gpu.write32(Opcode::SWAP_BUFFERS.port(), 0);
        exercise(&mut gpu, memory);
    }
    gpu.picture();
    let state = gpu.save_state();
    gpu.load_state(&state).unwrap();
});
