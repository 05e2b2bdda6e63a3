//! The handle and its settings.

use std::ffi::{CStr, c_char};

use nitrogx::{Gpu, Scale, Settings, Timing, VectorLevel};

use crate::boundary::{Text, guard, with};

/// The DS's 3D hardware.
#[derive(Debug)]
pub struct NitrogxGpu {
    pub(crate) gpu: Gpu,
    /// The last state or piece of a recording that was lent to the host.
    pub(crate) bytes: Vec<u8>,
    pub(crate) state_error: Text,
    vector_level: Text,
}

/// How a `NitrogxGpu` works. Zero is the default of every field, and only `timed` changes what the guest can see.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct NitrogxSettings {
    /// The best instruction set to use: "avx512", "avx2", "sse4.2", "neon", "simd128" or "scalar". NULL is no limit.
    pub vector_level: *const c_char,
    /// How many times the console's resolution to draw at: 1 to 8. 0 is 1.
    pub scale: u32,
    /// How many threads draw a frame, the caller's included. 0 is 1, and WebAssembly always uses 1.
    pub threads: u32,
    /// Commands take the console's cycles, and time passes in `nitrogx_run_until`.
    pub timed: bool,
    /// The host promises to report every change to texture and palette memory.
    pub dirty_hints: bool,
    /// Draw a frame even if its polygons, registers and memory are those of the last one.
    pub always_draw: bool,
}

/// The core's settings for the host's. Logs why, if there are none.
///
/// # Safety
/// `vector_level` must be null or a C string.
pub(crate) unsafe fn convert(settings: Option<&NitrogxSettings>) -> Option<Settings> {
    let NitrogxSettings { vector_level, scale, threads, timed, dirty_hints, always_draw } =
        settings.copied().unwrap_or_default();
    // SAFETY: the caller vouches for the string.
    let name = (!vector_level.is_null()).then(|| unsafe { CStr::from_ptr(vector_level) }.to_string_lossy());
    Some(Settings {
        timing: if timed { Timing::Timed } else { Timing::Untimed },
        scale: checked_scale(scale.max(1))?,
        threads: threads.max(1) as usize,
        vector_level: name.map_or(Some(VectorLevel::best()), |name| checked_level(&name))?,
        dirty_hints,
        reuse_frames: !always_draw,
        ..Settings::default()
    })
}

pub(crate) fn checked_scale(factor: u32) -> Option<Scale> {
    Scale::new(factor as usize).or_else(|| {
        log::error!("the scale is {factor}, and must be 1 to {}", Scale::MAX);
        None
    })
}

fn checked_level(name: &str) -> Option<VectorLevel> {
    VectorLevel::at_most(name).or_else(|| {
        log::error!("the vector level is {name:?}, and must be one of {}", VectorLevel::NAMES.join(", "));
        None
    })
}

/// Runs `body` on the core, and answers zero if there is no handle.
#[inline(always)]
pub(crate) fn with_gpu<T: Default>(handle: Option<&mut NitrogxGpu>, body: impl FnOnce(&mut Gpu) -> T) -> T {
    with(handle, |handle| body(&mut handle.gpu))
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The hardware at power-on, with both engines powered. NULL `settings` are the defaults.
///
/// Answers NULL, and logs why, for a scale or a vector level that does not exist.
///
/// # Safety
/// `vector_level` must be NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_new(settings: Option<&NitrogxSettings>) -> Option<Box<NitrogxGpu>> {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let settings = unsafe { convert(settings) }?;
        let (gpu, vector_level) = (Gpu::new(settings), Text::new(settings.vector_level));
        Some(Box::new(NitrogxGpu { gpu, bytes: Vec::new(), state_error: Text::default(), vector_level }))
    })
}

/// Frees the handle.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_free(gpu: Option<Box<NitrogxGpu>>) {
    with(gpu, drop);
}

/// Returns to power-on, with time at 0. The settings stay.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_reset(gpu: Option<&mut NitrogxGpu>) {
    with_gpu(gpu, Gpu::reset);
}

/// The name of the instruction set in use. Every one gives the same pixels and cycles.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_vector_level(gpu: Option<&NitrogxGpu>) -> *const c_char {
    with(gpu, |handle| handle.vector_level.as_ptr())
}
