//! What the two engines of the Nintendo DS's 3D hardware have in common: the command table, the registers, colours,
//! and the polygon list that passes from one engine to the other.
//!
//! Hosts get all of this through the `nitrogx` crate.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(target_endian = "big")]
compile_error!("nitrogx packs pixels and vertices for little-endian processors");

mod attributes;
pub mod bits;
mod color;
mod command;
#[doc(hidden)]
pub mod lanes;
mod level;
#[doc(hidden)]
pub mod packed;
mod polygon;
pub mod register;
mod render_registers;
mod texture;

pub use attributes::{PolygonAttributes, PolygonMode, Primitive};
pub use color::{Pixel, Rgb5};
pub use command::{Command, MatrixMode, Opcode};
pub use level::VectorLevel;
pub use polygon::{Polygon, PolygonFlags, PolygonList, Vertex};
pub use render_registers::{DisplayControl, RenderRegisters};
pub use texture::{Space, TexcoordSource, TextureFormat, TextureParameters, Wrap};

/// The screen's width in pixels.
pub const WIDTH: usize = 256;
/// The screen's height in pixels.
pub const HEIGHT: usize = 192;
/// 1.0 in the 12-bit fixed point of matrices and vertex coordinates.
pub const ONE: i32 = 1 << 12;
