//! The Nintendo DS's 3D hardware: a fixed-point geometry engine and a scanline rendering engine, driven by register
//! writes.
//!
//! ```
//! use nitrogx::{Gpu, Opcode, Pixel, TextureMemory};
//!
//! let mut gpu = Gpu::default();
//! for (opcode, parameter) in [
//!     (Opcode::VIEWPORT, 0xBFFF_0000),
//!     (Opcode::POLYGON_ATTR, 0x001F_00C0), // solid, both sides
//!     (Opcode::COLOR, 0x001F),             // red
//!     (Opcode::BEGIN_VTXS, 0),             // triangles
//!     (Opcode::VTX_XY, 0xF800_F800),
//!     (Opcode::VTX_XY, 0xF800_0800),
//!     (Opcode::VTX_XY, 0x0800_0000),
//!     (Opcode::SWAP_BUFFERS, 0),
//! ] {
//!     gpu.write32(opcode.port(), parameter);
//! }
//! gpu.vblank();
//! gpu.start_frame(&TextureMemory::default());
//! assert_eq!(gpu.row(96)[128], Pixel::new(63, 0, 0, 31));
//! ```
//!
//! [`Gpu`] is the whole interface for an emulator, and [`gxd`] replays what it records. `docs/embedding.md` walks
//! through each kind of host.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bus;
mod clock;
mod display;
mod fifo;
mod frame;
mod gpu;
pub mod gxd;
mod lookahead;
mod machine;
mod recorder;
mod settings;
mod state;
mod time;
mod trace;
mod unpack;
mod warnings;

pub use frame::Frame;
pub use gpu::Gpu;
pub use gxd::Width;
pub use nitrogx_render::{LineBudget, Picture, Scale, TextureMemory};
pub use nitrogx_types::{
    Command, DisplayControl, HEIGHT, MatrixMode, ONE, Opcode, Pixel, Polygon, PolygonAttributes, PolygonFlags,
    PolygonList, PolygonMode, Primitive, RenderRegisters, Rgb5, Space, TexcoordSource, TextureFormat,
    TextureParameters, VectorLevel, Vertex, WIDTH, Wrap, bits, register,
};
pub use settings::{Settings, Timing};
pub use state::{MAX_STATE_SIZE, State, StateError};
pub use time::Stall;

/// The display's timing, in cycles of the bus.
pub mod video {
    /// Cycles in a second.
    pub const CLOCK_RATE: u64 = 33_513_982;
    /// Cycles in a line.
    pub const LINE_CYCLES: u64 = 2130;
    /// Lines in a frame.
    pub const LINES: u64 = 263;
    /// Cycles in a frame.
    pub const FRAME_CYCLES: u64 = LINES * LINE_CYCLES;
    /// The line at whose start to call [`Gpu::vblank`](crate::Gpu::vblank).
    pub const VBLANK_LINE: u64 = 192;
    /// The line at whose start to call [`Gpu::start_frame`](crate::Gpu::start_frame).
    pub const RENDER_LINE: u64 = 214;
}

/// What debuggers and tools look at. An emulator needs none of it.
pub mod debug {
    pub use nitrogx_geometry::{
        Assembly, CurrentVertex, Fate, Geometry, Hazards, Light, Lighting, Matrices, Matrix, Results, ShortStack,
        Viewport,
    };
    pub use nitrogx_render::{
        EdgeFacing, FinalPixel, Fragment, Inspection, LayerPixel, Scene, Snapshot, Stencil, Texture, Verdict,
    };

    pub use crate::trace::{FrameReport, Step, Trace};
    pub use crate::unpack::Unpacker;
}
