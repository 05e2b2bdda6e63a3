//! Lights and materials.

use glam::Vec3;
use nitrogx::{Opcode, Rgb5};

use crate::Scene;
use crate::style::replace_field;
use crate::vertex::direction;

/// How a surface answers the lights. The default is black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material {
    /// The share of a light that it scatters, facing the light.
    pub diffuse: Rgb5,
    /// The share of a light that it shows whichever way it faces.
    pub ambient: Rgb5,
    /// The share of a light in its highlight.
    pub specular: Rgb5,
    /// Its own glow.
    pub emission: Rgb5,
    /// Whether the highlight goes through the table of [`Scene::shininess`].
    pub shininess_table: bool,
}

impl Scene {
    /// Sets light 0 to 3. It travels along `towards`, which the current camera turns.
    ///
    /// # Panics
    /// If there is no such light.
    pub fn light(&mut self, index: u32, towards: Vec3, color: Rgb5) {
        self.command(Opcode::LIGHT_VECTOR, &[replace_field(direction(towards.normalize()), 30, 2, index)]);
        self.command(Opcode::LIGHT_COLOR, &[replace_field(color.0.into(), 30, 2, index)]);
    }

    /// Sets the material for the normals that follow.
    pub fn material(&mut self, material: Material) {
        let pack = |low: Rgb5, flag: bool, high: Rgb5| {
            replace_field(u32::from(low.0) | (u32::from(high.0) << 16), 15, 1, flag.into())
        };
        self.command(Opcode::DIF_AMB, &[pack(material.diffuse, false, material.ambient)]);
        self.command(Opcode::SPE_EMI, &[pack(material.specular, material.shininess_table, material.emission)]);
    }

    /// Fills the shininess table from a curve that maps 0..1 to 0..1.
    pub fn shininess(&mut self, curve: impl Fn(f32) -> f32) {
        let entry = |index: usize| (curve(index as f32 / 127.0) * 255.0) as u8;
        let word = |index: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| entry(4 * index + byte)));
        self.command(Opcode::SHININESS, &std::array::from_fn::<_, 32, _>(word));
    }
}
