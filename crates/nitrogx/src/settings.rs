//! What a host chooses.

use nitrogx_render::Scale;
use nitrogx_types::VectorLevel;

use crate::trace::Trace;

/// Whether geometry commands take time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// A command runs as its last parameter arrives. The engine is busy only behind a `SWAP_BUFFERS`.
    #[default]
    Untimed,
    /// Commands take the console's cycles, and time passes in [`Gpu::run_until`](crate::Gpu::run_until).
    Timed,
}

/// How a [`Gpu`](crate::Gpu) works. Only [`timing`](Self::timing) changes anything that the guest can see.
///
/// ```
/// use nitrogx::{Gpu, Settings, Timing};
///
/// let gpu = Gpu::new(Settings { timing: Timing::Timed, ..Settings::default() });
/// assert_eq!(gpu.now(), 0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Untimed by default.
    pub timing: Timing,
    /// The size of the picture; native by default.
    pub scale: Scale,
    /// How many threads draw a frame, the caller's included: 1 by default, and at most 16 are used. More than 1 needs the
    /// `threads` feature.
    pub threads: usize,
    /// The processor's best by default.
    pub vector_level: VectorLevel,
    /// The host promises to call [`Gpu::mark_dirty`](crate::Gpu::mark_dirty) for every change to texture memory. Off by
    /// default: each frame then compares the memory that it uses, which takes a few microseconds.
    pub dirty_hints: bool,
    /// Keep the last picture when the polygons, the registers and the memory are all unchanged. On by default.
    pub reuse_frames: bool,
    /// What to note for a debugger; nothing by default.
    pub trace: Trace,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timing: Timing::Untimed,
            scale: Scale::NATIVE,
            threads: 1,
            vector_level: VectorLevel::best(),
            dirty_hints: false,
            reuse_frames: true,
            trace: Trace::Off,
        }
    }
}
