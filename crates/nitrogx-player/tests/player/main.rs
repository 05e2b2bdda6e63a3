//! The player and the test ROMs, through the library and through the program.

mod command;
mod machine;
mod roms;

use std::fs;
use std::path::{Path, PathBuf};

use nitrogx::Picture;
use nitrogx_player::{Console, Keys, Rom};

/// Every ROM has drawn its scene by this frame.
const SETTLED: usize = 10;

fn roms_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test-roms")
}

fn rom_path(name: &str) -> PathBuf {
    roms_folder().join(format!("{name}.nds"))
}

fn boot(name: &str) -> Console {
    Console::new(&Rom::parse(&fs::read(rom_path(name)).unwrap()).unwrap())
}

/// The last frame.
fn run(console: &mut Console, keys: Keys, frames: usize) -> Picture {
    for _ in 0..frames {
        console.run_frame(keys).unwrap();
    }
    console.gpu().picture().clone()
}

/// A ROM that is these words and then nothing.
fn rom_of(code: &[u32]) -> Vec<u8> {
    let mut file = vec![0; 0x200];
    let fields: [u32; 4] = [0x200, 0x0200_0000, 0x0200_0000, 4 * code.len() as u32];
    file[0x20..0x30].copy_from_slice(bytemuck::cast_slice(&fields));
    file.extend(bytemuck::cast_slice(code));
    file
}

/// A ROM that makes some 32-bit writes and then idles.
fn rom_writing(writes: &[(u32, u32)]) -> Vec<u8> {
    const LOAD_R0: u32 = 0xE59F_0008;
    const LOAD_R1: u32 = 0xE59F_1008;
    const STORE: u32 = 0xE580_1000;
    const SKIP_TWO_WORDS: u32 = 0xEA00_0001;
    const IDLE: u32 = 0xEAFF_FFFE;
    let code = writes.iter().flat_map(|&(address, value)| [LOAD_R0, LOAD_R1, STORE, SKIP_TWO_WORDS, address, value]);
    rom_of(&code.chain([IDLE]).collect::<Vec<_>>())
}
