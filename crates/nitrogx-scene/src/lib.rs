//! Builds scenes for the Nintendo DS's 3D hardware from typed vertices, materials and textures.
//!
//! A [`Scene`] writes the register traffic that a game would, as a `.gxd` dump. The bytes are the same on every
//! platform.
//!
//! ```
//! use nitrogx::{DisplayControl, Primitive, Rgb5};
//! use nitrogx_scene::{Mat4, Scene, Style, Vec3, Vertex};
//!
//! let mut scene = Scene::new();
//! scene.display(DisplayControl::ANTIALIASING);
//! scene.projection(Mat4::perspective_rh_gl(0.8, 4.0 / 3.0, 1.0, 10.0));
//! scene.camera(Mat4::look_at_rh(Vec3::new(0.0, 1.0, 3.0), Vec3::ZERO, Vec3::Y));
//! scene.draw(Style::SOLID, Primitive::Triangles, [
//!     Vertex::at([-1.0, -1.0, 0.0]).color(Rgb5::new(31, 0, 0)),
//!     Vertex::at([1.0, -1.0, 0.0]).color(Rgb5::new(0, 31, 0)),
//!     Vertex::at([0.0, 1.0, 0.0]).color(Rgb5::new(0, 0, 31)),
//! ]);
//! scene.end_frame();
//! let dump: Vec<u8> = scene.finish();
//! ```

#![forbid(unsafe_code)]

mod effects;
mod lighting;
pub mod random;
mod scene;
mod shapes;
mod showcase;
mod style;
mod texture;
mod transform;
mod vertex;

pub use effects::{Fog, RearPlane};
pub use glam::{Mat4, Vec2, Vec3};
pub use lighting::Material;
pub use scene::{Scene, Swap};
pub use showcase::{SHOWCASE_FRAMES, showcase};
pub use style::Style;
pub use texture::{Block, BlockMode, Image, Texture};
pub use vertex::Vertex;
