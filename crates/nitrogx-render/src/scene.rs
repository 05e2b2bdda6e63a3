//! What the engine draws from.

use nitrogx_types::{DisplayControl, PolygonList, PolygonMode, RenderRegisters};

use crate::texture::Pages;
use crate::{Snapshot, Stencil, Texture, TextureMemory, Unchanged, rear_plane};

/// All that decides a frame's pixels. It borrows nothing, so it can be drawn later, again, or on another thread.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The latched registers.
    pub registers: RenderRegisters,
    /// The sorted polygons.
    pub polygons: PolygonList,
    /// What the frame before left behind.
    pub stencil: Stencil,
    /// The frame's part of texture memory. See [`capture`](Self::capture).
    pub memory: Snapshot,
}

impl Scene {
    /// Copies the parts of memory that the polygons and registers name, and answers whether any had changed.
    pub fn capture(&mut self, memory: &TextureMemory<'_>, unchanged: &mut Unchanged) -> bool {
        let mut pages = Pages::default();
        if self.registers.control.contains(DisplayControl::REAR_BITMAP) {
            rear_plane::footprint(&self.registers, |range| pages.insert(range));
        }
        if self.registers.control.contains(DisplayControl::TEXTURING) {
            let runs = self.polygons.polygons.chunk_by(|a, b| (a.texture, a.palette) == (b.texture, b.palette));
            for texture in runs.filter_map(|run| Texture::of(&run[0])) {
                texture.footprint(usize::MAX, |range| pages.insert(range));
            }
        }
        self.memory.update(memory, &pages, unchanged)
    }

    /// What this frame leaves behind, if that can be told without drawing it.
    pub fn stencil_without_drawing(&self) -> Option<Stencil> {
        let polygons = &self.polygons.polygons;
        if polygons.iter().any(|polygon| polygon.attributes.mode() == PolygonMode::Shadow) {
            return None;
        }
        let mut stencil = self.stencil.clone();
        stencil.after_mask = stencil.after_mask && !polygons.iter().any(crate::shape::is_on_screen);
        Some(stencil)
    }
}
