//! Time, stalls, and the DMA and interrupt lines.

use nitrogx::{Gpu, Stall};

use crate::gpu::{NitrogxGpu, with_gpu};

/// A time that never comes: it takes a write or a vertical blank to change anything.
pub const NITROGX_NEVER: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// Lets time pass, in cycles of the 33.51 MHz bus since power-on. Accesses then happen at that time.
///
/// It costs next to nothing, so call it before every access. It does nothing without timing, or for a past time.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_run_until(gpu: Option<&mut NitrogxGpu>, time: u64) {
    with_gpu(gpu, |gpu| gpu.run_until(time));
}

/// The time that has been reached.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_now(gpu: Option<&mut NitrogxGpu>) -> u64 {
    with_gpu(gpu, |gpu| gpu.now())
}

/// How long the guest's CPU must wait, after a write that found the FIFO full. That write is kept.
///
/// 0 is no stall, and `NITROGX_NEVER` lasts until `nitrogx_vblank`. Any other time can be early, so ask again then.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_stalled_until(gpu: Option<&mut NitrogxGpu>) -> u64 {
    with_gpu(gpu, |gpu| match gpu.stall() {
        None => 0,
        Some(Stall::Until(time)) => time,
        Some(Stall::UntilBlank) => NITROGX_NEVER,
    })
}

/// When to look again: the next time that a stall could end, a line could rise, or the engine could fall idle.
///
/// It is later than now, and never later than the change. It is `NITROGX_NEVER` if there is none, or no handle.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_next_event(gpu: Option<&mut NitrogxGpu>) -> u64 {
    with_gpu(gpu, Gpu::next_event).unwrap_or(NITROGX_NEVER)
}

/// The level of the geometry FIFO's DMA request: the FIFO is less than half full.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_dma_line(gpu: Option<&mut NitrogxGpu>) -> bool {
    with_gpu(gpu, Gpu::dma_line)
}

/// The level of the geometry FIFO's interrupt. The guest's `IF` bit cannot be cleared while it holds.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_interrupt_line(gpu: Option<&mut NitrogxGpu>) -> bool {
    with_gpu(gpu, Gpu::interrupt_line)
}

/// The vertical blank, at the start of line 192. It latches the rendering registers.
///
/// Answers whether a `SWAP_BUFFERS` was waiting, and so whether there are new polygons.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_vblank(gpu: Option<&mut NitrogxGpu>) -> bool {
    with_gpu(gpu, Gpu::vblank)
}
