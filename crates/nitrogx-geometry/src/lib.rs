//! The geometry engine of the Nintendo DS: commands in, a sorted polygon list out.
//!
//! ```
//! use nitrogx_geometry::Geometry;
//! use nitrogx_types::{Opcode, PolygonList, VectorLevel};
//!
//! let mut geometry = Geometry::default();
//! let entries = [
//!     (Opcode::VIEWPORT, 0xBFFF_0000),
//!     (Opcode::POLYGON_ATTR, 0x001F_00C0),
//!     (Opcode::BEGIN_VTXS, 0),
//!     (Opcode::VTX_XY, 0x0000_0000),
//!     (Opcode::VTX_XY, 0x0000_0800),
//!     (Opcode::VTX_XY, 0x0800_0000),
//!     (Opcode::SWAP_BUFFERS, 0),
//! ]
//! .as_slice();
//! geometry.run(VectorLevel::best(), entries);
//!
//! let mut list = PolygonList::default();
//! assert!(geometry.swap(VectorLevel::best(), &mut list));
//! assert_eq!((list.polygons[0].top, list.polygons[0].bottom), (48, 96));
//! ```
//!
//! Whatever decides a polygon's fate (its transform, culling and clipping) runs as each vertex arrives, because the
//! engine's timing depends on it. What does not (lighting and the viewport) waits, and runs on whole vectors.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod assembly;
mod bank;
mod checkpoint;
mod clip;
mod cull;
mod engine;
mod execute;
mod lighting;
mod matrix;
mod queries;
mod sort;
mod source;
mod stacks;
mod vertex;
mod viewport;

pub use assembly::{Assembly, Fate};
pub use checkpoint::Checkpoint;
pub use engine::{Geometry, Hazards};
pub use lighting::{Light, Lighting};
pub use matrix::Matrix;
pub use queries::Results;
pub use source::{Collector, Outcome, Source};
pub use stacks::{Matrices, ShortStack};
pub use vertex::CurrentVertex;
pub use viewport::Viewport;
