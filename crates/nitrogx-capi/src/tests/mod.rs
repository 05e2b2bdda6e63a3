//! Calls the C functions as a host would, and compares with the core.

mod host;
mod misuse;
mod traffic;

use std::ffi::{CStr, c_char};

use nitrogx::Opcode;

use crate::*;

const NATIVE_PIXELS: usize = NITROGX_WIDTH * NITROGX_HEIGHT;

fn new(settings: NitrogxSettings) -> Box<NitrogxGpu> {
    unsafe { nitrogx_new(Some(&settings)) }.unwrap()
}

fn pixels(first: *const NitrogxPixel, count: usize) -> Vec<[u8; 4]> {
    unsafe { boundary::slice(first.cast(), count) }.to_vec()
}

fn bytes(lent: NitrogxBytes) -> Vec<u8> {
    unsafe { boundary::slice(lent.data, lent.size) }.to_vec()
}

fn text(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().into()
}

fn player(dump: &[u8]) -> Box<NitrogxPlayer> {
    unsafe { nitrogx_player_new(None, dump.as_ptr(), dump.len()) }.unwrap()
}

/// Starts a frame that has a red triangle over the centre.
fn start_triangle(gpu: &mut NitrogxGpu) {
    for (opcode, parameter) in [
        (Opcode::VIEWPORT, 0xBFFF_0000),
        (Opcode::POLYGON_ATTR, 0x001F_00C0),
        (Opcode::COLOR, 0x001F),
        (Opcode::BEGIN_VTXS, 0),
        (Opcode::VTX_XY, 0xF800_F800),
        (Opcode::VTX_XY, 0xF800_0800),
        (Opcode::VTX_XY, 0x0800_0000),
        (Opcode::SWAP_BUFFERS, 0),
    ] {
        nitrogx_write32(Some(gpu), opcode.port(), parameter);
    }
    assert!(nitrogx_vblank(Some(gpu)));
    unsafe { nitrogx_start_frame_from_banks(Some(gpu), None) };
}

fn triangle(settings: NitrogxSettings) -> Box<NitrogxGpu> {
    let mut gpu = new(settings);
    start_triangle(&mut gpu);
    gpu
}

fn load(gpu: &mut NitrogxGpu, state: &[u8]) -> bool {
    unsafe { nitrogx_load_state(Some(gpu), state.as_ptr(), state.len()) }
}

fn native_picture(gpu: &mut NitrogxGpu) -> Vec<[u8; 4]> {
    (0..NITROGX_HEIGHT).flat_map(|y| pixels(nitrogx_native_row(Some(gpu), y), NITROGX_WIDTH)).collect()
}
