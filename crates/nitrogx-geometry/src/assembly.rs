//! From vertices to a polygon: strips, culling, clipping and the limits of RAM.

use fearless_simd::i32x4;
use fearless_simd::prelude::*;
use nitrogx_types::{Polygon, PolygonAttributes, PolygonFlags, PolygonList, Primitive, TextureParameters, kernel};
use serde::{Deserialize, Serialize};

use crate::clip::{self, Corner, Outcode};
use crate::cull::facing;
use crate::lighting::{NormalQueue, Shade};
use crate::viewport::{Viewport, W_MASK};
use crate::{Geometry, Hazards};

/// What became of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is in polygon RAM, with this many vertices.
    Stored(u8),
    /// The side that it shows is not enabled.
    Culled,
    /// It crosses the far plane, and its attributes do not ask for clipping there.
    BeyondFarPlane,
    /// None of it is in the view volume.
    Outside,
    /// Polygon or vertex RAM is full.
    NoRoom,
    /// It is one dot, beyond `DISP_1DOT_DEPTH`.
    FarDot,
}

/// A vertex's colour and texture coordinate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Look {
    shade: Shade,
    texcoord: u32,
}

/// The polygon being put together, and the settings that it will take.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assembly {
    /// The attributes in force since `BEGIN_VTXS`.
    pub attributes: PolygonAttributes,
    /// The attributes for the next `BEGIN_VTXS`.
    pub next_attributes: PolygonAttributes,
    /// `TEXIMAGE_PARAM`.
    pub texture: TextureParameters,
    /// `PLTT_BASE`.
    pub palette: u16,
    /// `VIEWPORT`.
    pub viewport: Viewport,
    /// `DISP_1DOT_DEPTH`.
    pub one_dot_depth: u16,
    /// The parameter of `BEGIN_VTXS`.
    pub primitive: Primitive,
    /// The last four vertices, in a ring of slots which `next` walks.
    positions: [[i32; 4]; 4],
    looks: [Look; 4],
    /// Their outcodes, a byte each, the newest lowest.
    outcodes: u32,
    /// If the viewport has changed under a strip, the one that each slot was stored with. Shared vertices keep it.
    old_viewports: Option<[Viewport; 4]>,
    next: u8,
    /// How many vertices the polygon still lacks.
    missing: u8,
    /// Whether the next polygon starts with two vertices of the one before.
    continues: bool,
    /// Whether those two are still in vertex RAM, to be shared.
    shares: bool,
    /// Whether a triangle strip's next polygon has its first two vertices exchanged.
    odd: bool,
}

/// A whole triangle or quad. A triangle's fourth slot repeats its third.
#[derive(Clone, Copy)]
struct Candidate {
    slots: [u8; 4],
    /// Whether the first two vertices are taken from the strip's last polygon.
    shares: bool,
    flags: PolygonFlags,
}

impl Assembly {
    pub(crate) fn new() -> Self {
        Self { one_dot_depth: 0x7FFF, missing: 3, ..Self::default() }
    }

    /// Whether some of the next polygon's own vertices have come, but not all.
    pub fn is_mid_polygon(&self) -> bool {
        self.missing != self.vertices_per_polygon()
    }

    /// Whether the next polygon would continue a strip.
    pub fn is_mid_strip(&self) -> bool {
        self.continues
    }

    #[inline(always)]
    fn vertices_per_polygon(&self) -> u8 {
        self.primitive.corners() as u8 - 2 * u8::from(self.continues)
    }

    pub(crate) fn is_valid(&self) -> bool {
        (1..=4).contains(&self.missing)
    }

    /// Drops any unfinished polygon.
    #[inline(always)]
    pub(crate) fn begin(&mut self, primitive: Primitive) {
        (self.primitive, self.attributes) = (primitive, self.next_attributes);
        (self.continues, self.shares, self.odd, self.old_viewports) = (false, false, false, None);
        self.missing = self.vertices_per_polygon();
    }

    /// Answers whether the vertex completes a polygon.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, position: i32x4<S>, shade: Shade, texcoord: u32) -> bool {
        let index = usize::from(self.next % 4);
        (self.positions[index], self.looks[index]) = (*position, Look { shade, texcoord });
        self.outcodes = (self.outcodes << 8) | u32::from(clip::outcode(position));
        self.next = self.next.wrapping_add(1);
        self.missing -= 1;
        self.missing == 0
    }

    /// Takes the completed polygon, and gets ready for the next.
    #[inline(always)]
    fn take(&mut self) -> Candidate {
        // For each primitive, and for even and odd polygons, how many slots after `next` each corner lies.
        const ORDERS: [[[u8; 4]; 2]; 4] =
            [[[1, 2, 3, 3]; 2], [[0, 1, 2, 3]; 2], [[1, 2, 3, 3], [2, 1, 3, 3]], [[0, 1, 3, 2]; 2]];
        let order = u32::from_le_bytes(ORDERS[self.primitive as usize][usize::from(self.odd)]);
        let slots = (u32::from(self.next % 4) * 0x0101_0101 + order).to_le_bytes();
        (self.continues, self.odd) = (self.primitive.is_strip(), !self.odd);
        self.missing = self.vertices_per_polygon();
        Candidate { slots, shares: core::mem::take(&mut self.shares), flags: PolygonFlags::empty() }
    }

    #[inline(always)]
    pub(crate) fn set_viewport(&mut self, viewport: Viewport) {
        if self.shares {
            self.old_viewports.get_or_insert([self.viewport; 4]);
        }
        self.viewport = viewport;
    }

    #[inline(always)]
    pub(crate) fn redeem(&mut self, normals: &NormalQueue) {
        for look in &mut self.looks {
            normals.redeem(&mut look.shade.0);
        }
    }
}

impl Candidate {
    #[inline(always)]
    fn slot(self, corner: usize) -> usize {
        usize::from(self.slots[corner % 4] % 4)
    }
}

impl Geometry {
    /// Decides the fate of the polygon that a vertex has just completed.
    #[inline(always)]
    pub(crate) fn submit<S: Simd>(&mut self, simd: S) -> Fate {
        let assembly = &mut self.assembly;
        let mut candidate = assembly.take();
        let position = |corner| &assembly.positions[candidate.slot(corner)];
        // A triangle's oldest outcode is another polygon's.
        let own = u32::MAX >> (8 * (4 - assembly.primitive.corners()));
        let mut any_outside = 0;
        if assembly.outcodes & own != 0 {
            let ([a, b, c, d], [.., d_if_quad]) =
                ((assembly.outcodes | !own).to_le_bytes(), (assembly.outcodes & own).to_le_bytes());
            let all_outside = a & b & c & d;
            any_outside = a | b | c | d_if_quad;
            if all_outside != 0
                && (all_outside == any_outside
                    || clip::is_well_outside(simd, [position(0), position(1), position(2), position(3)]))
            {
                return Fate::Outside;
            }
        }

        // A polygon that is edge on is never culled, and counts as facing the viewer.
        let facing = facing(position(0), position(1), position(2));
        let side = if facing < 0 { PolygonAttributes::FRONT } else { PolygonAttributes::BACK };
        if !assembly.attributes.contains(side) && facing != 0 {
            return Fate::Culled;
        }
        candidate.flags.set(PolygonFlags::FRONT, facing <= 0);
        candidate.flags.set(PolygonFlags::ORTHOGRAPHIC, self.matrices.is_orthographic());
        if any_outside == 0 && assembly.old_viewports.is_none() {
            self.store_whole(simd, candidate)
        } else {
            self.store_clipped(simd, candidate, any_outside)
        }
    }

    #[inline(always)]
    fn store_whole<S: Simd>(&mut self, simd: S, candidate: Candidate) -> Fate {
        let (assembly, (positions, details)) = (&self.assembly, self.work.stage.next_corners());
        let [across, down] = assembly.viewport.words();
        for corner in 0..4 {
            let Look { shade, texcoord } = assembly.looks[candidate.slot(corner)];
            positions[corner] = assembly.positions[candidate.slot(corner)];
            details[corner] = [shade.0, texcoord as i32, across, down];
        }
        self.store(simd, candidate, assembly.primitive.corners(), 2, true)
    }

    #[cold]
    #[inline(never)]
    fn store_clipped<S: Simd>(&mut self, simd: S, candidate: Candidate, any_outside: Outcode) -> Fate {
        if any_outside & clip::FAR != 0 && !self.assembly.attributes.contains(PolygonAttributes::CLIP_FAR) {
            return Fate::BeyondFarPlane;
        }
        kernel!(simd, {
            self.light_normals(simd);
            let assembly = &mut self.assembly;
            let (mut corners, mut viewports) = ([Corner::default(); 4], [assembly.viewport; 4]);
            for (index, corner) in corners.iter_mut().enumerate() {
                let slot = candidate.slot(index);
                let (mut position, Look { shade, texcoord }) = (assembly.positions[slot], assembly.looks[slot]);
                let outside = clip::outcode(i32x4::load_array(simd, position));
                if candidate.shares && index < 2 {
                    // It is as it was stored. It was inside then, and is not tested again.
                    position[3] &= W_MASK;
                    viewports[slot] = assembly.old_viewports.map_or(assembly.viewport, |old| old[slot]);
                }
                *corner = Corner::new(position, shade.color(), texcoord, outside, index as u8);
            }
            let next = usize::from(assembly.next);
            let is_newest_two = |slot: usize| matches!(next.wrapping_sub(slot) % 4, 1 | 2);
            let keeps_old = (0..4).any(|slot| is_newest_two(slot) && viewports[slot] != assembly.viewport);
            assembly.old_viewports = keeps_old.then_some(viewports);
            let nominal = assembly.primitive.corners();
            let count = self.work.clipper.clip(simd, &corners, nominal);
            if count == 0 {
                return Fate::Outside;
            }

            let (positions, details) = self.work.stage.next_corners();
            let (mut kept_first_two, mut kept_newest_two) = (0, 0);
            for (index, corner) in self.work.clipper.corners().enumerate() {
                let mut viewport = assembly.viewport.words();
                if let Some(original) = corner.original {
                    let slot = candidate.slot(original.into());
                    viewport = viewports[slot].words();
                    kept_first_two += usize::from(original < 2);
                    kept_newest_two += usize::from(is_newest_two(slot));
                }
                positions[index] = corner.position;
                details[index] = [corner.color().0.into(), corner.texcoord as i32, viewport[0], viewport[1]];
            }
            // A polygon that has gained or lost a corner shares nothing, either way.
            let whole = count == nominal;
            self.store(simd, candidate, count, if whole { kept_first_two } else { 0 }, whole && kept_newest_two == 2)
        })
    }

    /// Stores the polygon whose `count` corners are next on the stage. If it shares vertices, `shareable` of them cost
    /// no RAM; `passes_on` says whether a strip's next polygon can share in turn.
    #[inline(always)]
    fn store<S: Simd>(
        &mut self,
        simd: S,
        candidate: Candidate,
        count: usize,
        shareable: usize,
        passes_on: bool,
    ) -> Fate {
        let (assembly, list) = (&mut self.assembly, &mut self.bank);
        if list.polygons.len() >= PolygonList::MAX_POLYGONS
            || usize::from(list.vertex_ram) + count > PolygonList::MAX_VERTEX_RAM
        {
            self.overflow = true;
            self.work.hazards |= Hazards::RAM_OVERFLOW;
            return Fate::NoRoom;
        }
        let limit = i32::from(assembly.one_dot_depth & 0x7FFF) * 0x200 + 0x1FF;
        if limit < W_MASK
            && !assembly.attributes.contains(PolygonAttributes::FAR_DOTS)
            && self.work.stage.is_far_dot(simd, count, limit)
        {
            return Fate::FarDot;
        }

        list.vertex_ram += (count - if candidate.shares { shareable } else { 0 }) as u16;
        assembly.shares = assembly.continues && passes_on;
        let (attributes, texture, palette) = (assembly.attributes, assembly.texture, assembly.palette);
        let (flags, vertex_count) = (candidate.flags, count as u8);
        self.work
            .stage
            .store(list, Polygon { attributes, texture, palette, vertex_count, flags, ..Polygon::default() });
        if self.work.stage.is_full() {
            self.flush(simd);
        }
        Fate::Stored(vertex_count)
    }
}
