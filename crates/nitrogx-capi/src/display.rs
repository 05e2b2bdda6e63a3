//! A frame's pixels, here or on another thread.

use nitrogx::{Frame, Pixel};

use crate::boundary::{slice, with};
use crate::gpu::{NitrogxGpu, checked_scale, with_gpu};

/// The pixels in one of the console's rows.
pub const NITROGX_WIDTH: usize = 256;
/// The rows in one of the console's frames.
pub const NITROGX_HEIGHT: usize = 192;

/// A pixel at the rendering engine's own precision, as the 2D blender and display capture take it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NitrogxPixel {
    /// 0 to 63.
    pub red: u8,
    /// 0 to 63.
    pub green: u8,
    /// 0 to 63.
    pub blue: u8,
    /// 0 (transparent) to 31.
    pub alpha: u8,
}

/// A frame that owns all that it needs, so that another thread can draw it while the guest goes on.
#[derive(Debug)]
pub struct NitrogxFrame(Frame);

pub(crate) fn lend(pixels: &[Pixel]) -> *const NitrogxPixel {
    pixels.as_ptr().cast()
}

/// How many times the console's resolution the picture has, in each direction.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_scale(gpu: Option<&NitrogxGpu>) -> u32 {
    with(gpu, |handle| handle.gpu.settings().scale.factor() as u32)
}

/// Changes the size of the picture, from the next row asked for. Answers false, and changes nothing, outside 1 to 8.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_set_scale(gpu: Option<&mut NitrogxGpu>, scale: u32) -> bool {
    with_gpu(gpu, |gpu| checked_scale(scale).map(|scale| gpu.set_scale(scale)).is_some())
}

/// A row of 256 x scale pixels, scrolled by `BG0HOFS`, or NULL unless `y` is under 192 x scale.
///
/// Rows can be taken in any order; the first call draws the frame.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_row(gpu: Option<&mut NitrogxGpu>, y: usize) -> *const NitrogxPixel {
    with_gpu(gpu.filter(|handle| y < handle.gpu.settings().scale.height()), |gpu| lend(gpu.row(y)))
}

/// Like `nitrogx_row`, but the console's own 256 pixels whatever the scale, as display capture needs.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_native_row(gpu: Option<&mut NitrogxGpu>, y: usize) -> *const NitrogxPixel {
    with_gpu(gpu.filter(|_| y < NITROGX_HEIGHT), |gpu| lend(gpu.native_row(y)))
}

/// Every row at once, top first, with nothing between them.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_picture(gpu: Option<&mut NitrogxGpu>) -> *const NitrogxPixel {
    with_gpu(gpu, |gpu| lend(gpu.picture().pixels()))
}

/// Widens a row or a picture to red, green, blue and alpha of eight bits each.
///
/// # Safety
/// `pixels` must hold `count` pixels, and `rgba8` must be another array, of `4 * count` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_to_rgba8(pixels: *const NitrogxPixel, count: usize, rgba8: *mut u8) {
    if rgba8.is_null() {
        return;
    }
    // SAFETY: the caller vouches for both arrays.
    unsafe {
        for (index, &bytes) in slice(pixels.cast::<[u8; 4]>(), count).iter().enumerate() {
            rgba8.cast::<[u8; 4]>().add(index).write(Pixel::from_bits(u32::from_le_bytes(bytes)).to_rgba8());
        }
    }
}

/// The current frame, with the renderer's buffers, to draw on another thread. Writes and reads go on meanwhile.
///
/// Attach it again before you ask `gpu` for pixels or start the next frame, or those have to draw it a second time.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_detach_frame(gpu: Option<&mut NitrogxGpu>) -> Option<Box<NitrogxFrame>> {
    with_gpu(gpu, |gpu| Some(Box::new(NitrogxFrame(gpu.detach_frame()))))
}

/// Draws a detached frame at the scale that it was detached at, and gives its rows. They are not scrolled.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_frame_picture(frame: Option<&mut NitrogxFrame>) -> *const NitrogxPixel {
    with(frame, |frame| lend(frame.0.picture().pixels()))
}

/// Like `nitrogx_frame_picture`, but the console's own 256 x 192 pixels whatever the scale.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_frame_native_picture(frame: Option<&mut NitrogxFrame>) -> *const NitrogxPixel {
    with(frame, |frame| lend(frame.0.native_picture().pixels()))
}

/// Takes back the buffers and the picture, and frees `frame`. With another `gpu`, or NULL, it only frees it.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_attach_frame(gpu: Option<&mut NitrogxGpu>, frame: Option<Box<NitrogxFrame>>) {
    with(frame, |frame| with_gpu(gpu, |gpu| gpu.attach_frame(frame.0)));
}
