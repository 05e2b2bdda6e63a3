//! Save states and recordings.

use std::ffi::c_char;

use nitrogx::Gpu;

use crate::boundary::{Text, slice, with};
use crate::gpu::{NitrogxGpu, with_gpu};

/// Bytes that the handle lends to the host.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct NitrogxBytes {
    /// The first byte.
    pub data: *const u8,
    /// How many there are.
    pub size: usize,
}

fn lend(gpu: Option<&mut NitrogxGpu>, make: impl FnOnce(&mut Gpu) -> Vec<u8>) -> NitrogxBytes {
    with(gpu, |handle| {
        handle.bytes = make(&mut handle.gpu);
        NitrogxBytes { data: handle.bytes.as_ptr(), size: handle.bytes.len() }
    })
}

/// The state at this moment, as bytes that every later release will load. Any moment will do.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_save_state(gpu: Option<&mut NitrogxGpu>) -> NitrogxBytes {
    lend(gpu, Gpu::save_state)
}

/// Takes on a saved state, under any settings. The picture is right straight away, without the host's memory.
///
/// Answers false, and changes nothing, if the state is damaged or from a later release.
///
/// # Safety
/// `data` must hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_load_state(gpu: Option<&mut NitrogxGpu>, data: *const u8, size: usize) -> bool {
    with(gpu, |handle| {
        // SAFETY: the caller vouches for the array.
        let result = handle.gpu.load_state(unsafe { slice(data, size) });
        handle.state_error = result.err().map(Text::new).unwrap_or_default();
        result.is_ok()
    })
}

/// Why the last `nitrogx_load_state` answered false, in words for the user; "" if it did not.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_state_error(gpu: Option<&NitrogxGpu>) -> *const c_char {
    with(gpu, |handle| handle.state_error.as_ptr())
}

/// Starts recording a .gxd dump, in place of any that is under way. Any moment will do.
///
/// The dump is timed if `gpu` is. With `reads`, it also has each read and its value, for replay to check.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_start_recording(gpu: Option<&mut NitrogxGpu>, reads: bool) {
    with_gpu(gpu, |gpu| gpu.start_recording(reads));
}

/// Whether a recording is under way.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_is_recording(gpu: Option<&NitrogxGpu>) -> bool {
    with(gpu, |handle| handle.gpu.is_recording())
}

/// The next bytes of the recording. Append them to the file once a frame, to keep memory small.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_take_recording(gpu: Option<&mut NitrogxGpu>) -> NitrogxBytes {
    lend(gpu, Gpu::take_recording)
}

/// Ends the recording, and gives the bytes that have not been taken.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_stop_recording(gpu: Option<&mut NitrogxGpu>) -> NitrogxBytes {
    lend(gpu, Gpu::stop_recording)
}
