//! The rendering engine of the Nintendo DS: a polygon list, registers and texture memory in, rows of pixels out.
//!
//! ```
//! use nitrogx_render::{Picture, Renderer, Scale, Scene};
//! use nitrogx_types::{Pixel, VectorLevel, register};
//!
//! let mut scene = Scene::default();
//! scene.registers.write_byte(register::CLEAR_COLOR, 31);
//!
//! let mut picture = Picture::default();
//! Renderer::new(VectorLevel::best(), 1).draw(&scene, Scale::NATIVE, &mut picture);
//! assert_eq!(picture.row(0)[0], Pixel::new(63, 0, 0, 0));
//! ```
//!
//! A frame is planned once (`plan`), then drawn in bands of rows (`band`). In a band, polygons become edges, edges
//! become spans, spans become tiles of four rows, and tiles get their texels and land in the planes (`raster`). The
//! final pass turns the planes into rows.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "threads")]
extern crate std;

mod band;
mod budget;
mod color;
mod final_pass;
mod inspect;
mod picture;
mod plan;
mod planes;
mod raster;
mod rear_plane;
mod renderer;
mod scene;
mod shape;
mod stencil;
mod style;
mod texture;
#[cfg(feature = "threads")]
mod threads;
mod upscale;

pub use budget::{BudgetScratch, LineBudget};
pub use inspect::{EdgeFacing, FinalPixel, Fragment, Inspection, LayerPixel, Verdict};
pub use picture::{Picture, Scale};
pub use renderer::Renderer;
pub use scene::Scene;
pub use stencil::Stencil;
pub use texture::{Snapshot, Texture, TextureMemory, Unchanged};
