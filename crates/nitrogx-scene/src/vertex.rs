//! Vertices, and the fixed-point forms of their parts.

use glam::{Vec2, Vec3};
use nitrogx::bits::{field, from_halves};
use nitrogx::{ONE, Opcode, Rgb5, WIDTH};

use crate::Scene;

/// A vertex. A colour, normal or texture coordinate that it lacks stays as the vertex before left it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Vertex {
    pub(crate) position: Vec3,
    color: Option<Rgb5>,
    normal: Option<Vec3>,
    texcoord: Option<Vec2>,
}

impl Vertex {
    /// A vertex at a position. Each coordinate is clamped to the hardware's range, -8 to just under 8.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// The vertex that [`Scene::screen_space`] puts at a pixel's top left corner. `z` is -1 (near) to 1 (far).
    pub fn pixel(x: i32, y: i32, z: f32) -> Self {
        Self::at([x as f32 / WIDTH as f32, y as f32 / WIDTH as f32, z])
    }

    /// With a colour.
    pub fn color(self, color: Rgb5) -> Self {
        Self { color: Some(color), ..self }
    }

    /// With a unit normal, from which the lights and the material give a colour.
    pub fn normal(self, normal: impl Into<Vec3>) -> Self {
        Self { normal: Some(normal.into()), ..self }
    }

    /// With a texture coordinate, in texels.
    pub fn texcoord(self, texcoord: impl Into<Vec2>) -> Self {
        Self { texcoord: Some(texcoord.into()), ..self }
    }
}

impl Scene {
    /// Adds a vertex to the current list.
    pub fn vertex(&mut self, vertex: Vertex) {
        if let Some(texcoord) = vertex.texcoord {
            let sixteenths = (texcoord * 16.0).round().to_array().map(|value| value as i16);
            self.command(Opcode::TEXCOORD, &[from_halves(sixteenths)]);
        }
        if let Some(color) = vertex.color {
            self.color(color);
        }
        if let Some(normal) = vertex.normal {
            self.command(Opcode::NORMAL, &[direction(normal)]);
        }
        let [x, y, z] = (vertex.position * ONE as f32).round().to_array().map(|value| value as i16);
        self.command(Opcode::VTX_16, &[from_halves([x, y]), from_halves([z, 0])]);
    }

    /// Sets the colour of the vertices that follow.
    pub fn color(&mut self, color: Rgb5) {
        self.command(Opcode::COLOR, &[color.0.into()]);
    }
}

/// A unit vector as three 10-bit components.
pub(crate) fn direction(vector: Vec3) -> u32 {
    from_tens((vector * 511.0).round().to_array().map(|value| value as i32))
}

/// Packs three 10-bit components, low first.
pub(crate) fn from_tens(components: [i32; 3]) -> u32 {
    components.iter().rev().fold(0, |word, &component| (word << 10) | field(component as u32, 0, 10))
}
