//! The guest's reads and writes.

use nitrogx::register;

use crate::boundary::slice;
use crate::gpu::{NitrogxGpu, with_gpu};

/// Whether the 3D hardware listens at this offset: the ARM9 address less 0x04000000.
///
/// It shares `BG0HOFS` and `POWCNT1` with the 2D engine. Pass writes to those on to both, and answer reads yourself.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_is_3d(offset: u32) -> bool {
    register::is_3d(offset)
}

/// An 8-bit write.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_write8(gpu: Option<&mut NitrogxGpu>, offset: u32, value: u8) {
    with_gpu(gpu, |gpu| gpu.write8(offset, value));
}

/// A 16-bit write.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_write16(gpu: Option<&mut NitrogxGpu>, offset: u32, value: u16) {
    with_gpu(gpu, |gpu| gpu.write16(offset, value));
}

/// A 32-bit write. After one to `GXFIFO` or a command port, ask `nitrogx_stalled_until`.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_write32(gpu: Option<&mut NitrogxGpu>, offset: u32, value: u32) {
    with_gpu(gpu, |gpu| gpu.write32(offset, value));
}

/// Writes words to `GXFIFO`, as DMA does, and answers how many went in. It stops at a stall. This is the fast road.
///
/// # Safety
/// `words` must hold `count` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_write_fifo(gpu: Option<&mut NitrogxGpu>, words: *const u32, count: usize) -> usize {
    // SAFETY: the caller vouches for the array.
    with_gpu(gpu, |gpu| gpu.write_fifo(unsafe { slice(words, count) }))
}

/// An 8-bit read.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_read8(gpu: Option<&mut NitrogxGpu>, offset: u32) -> u8 {
    with_gpu(gpu, |gpu| gpu.read8(offset))
}

/// A 16-bit read.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_read16(gpu: Option<&mut NitrogxGpu>, offset: u32) -> u16 {
    with_gpu(gpu, |gpu| gpu.read16(offset))
}

/// A 32-bit read.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_read32(gpu: Option<&mut NitrogxGpu>, offset: u32) -> u32 {
    with_gpu(gpu, |gpu| gpu.read32(offset))
}

/// A debugger's 32-bit read, which leaves no trace: not even in a recording.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_peek32(gpu: Option<&mut NitrogxGpu>, offset: u32) -> u32 {
    with_gpu(gpu, |gpu| gpu.peek32(offset))
}
