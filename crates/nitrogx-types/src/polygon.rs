//! The polygon list: all that passes from the geometry engine to the rendering engine.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::{HEIGHT, PolygonAttributes, Rgb5, TextureParameters};

/// A corner of a polygon, on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// x and y, with [`SUBPIXEL_BITS`](Self::SUBPIXEL_BITS) of fraction that the console drops.
    pub position: [u16; 2],
    /// s and t in sixteenths of a texel.
    pub texcoord: [i16; 2],
    /// The vertex colour.
    pub color: Rgb5,
    /// The Z-buffer's depth in units of `0x200`; `0x8000` stands for the greatest depth, `0xFF_FFFF`.
    pub z: u16,
    /// The clip-space w, 24 bits.
    pub w: u32,
}

impl Vertex {
    /// How many low bits of [`position`](Self::position) are a fraction of a pixel.
    pub const SUBPIXEL_BITS: u32 = 7;

    /// The console's column, 0 to 511.
    #[inline]
    pub const fn x(&self) -> u16 {
        self.position[0] >> Self::SUBPIXEL_BITS
    }

    /// The console's row, 0 to 255.
    #[inline]
    pub const fn y(&self) -> u8 {
        (self.position[1] >> Self::SUBPIXEL_BITS) as u8
    }
}

/// What the geometry engine found out about a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct PolygonFlags(u8);

bitflags::bitflags! {
    impl PolygonFlags: u8 {
        /// It faces the viewer.
        const FRONT = 1 << 0;
        /// Its w does not depend on its position, as in a 2D layer.
        const ORTHOGRAPHIC = 1 << 1;
        /// It is sorted with the translucent polygons.
        const TRANSLUCENT = 1 << 2;
        /// It takes up RAM but is never drawn: a vertex has w = 0 or lies below row 192.
        const HIDDEN = 1 << 3;
    }
}

/// A stored polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Polygon {
    /// `POLYGON_ATTR` at its `BEGIN_VTXS`.
    pub attributes: PolygonAttributes,
    /// `TEXIMAGE_PARAM` at its last vertex.
    pub texture: TextureParameters,
    /// `PLTT_BASE` at its last vertex.
    pub palette: u16,
    /// Where its vertices start in the list's.
    pub first_vertex: u16,
    /// 1 to [`MAX_CORNERS`](Self::MAX_CORNERS).
    pub vertex_count: u8,
    /// Facing and sorting.
    pub flags: PolygonFlags,
    /// Its first row.
    pub top: u8,
    /// The row after its last; equal to `top` for a polygon with no height, which still covers that row.
    pub bottom: u8,
    /// Which of its vertices is the first on the top row.
    pub top_vertex: u16,
    /// The bit length of its largest w, rounded up to a multiple of 4. Each w is shifted to make this 16.
    pub w_bits: u16,
}

impl Polygon {
    /// The most vertices that clipping leaves.
    pub const MAX_CORNERS: usize = 10;

    /// Works out the rows, the w normalisation and the sorting flags from the polygon's vertices.
    #[inline(always)]
    pub fn measure(&mut self, vertices: &[Vertex]) {
        let (mut highest, mut bottom, mut any_w, mut least_w) = (u32::MAX, 0, 0, u32::MAX);
        for (index, vertex) in (0..).zip(vertices) {
            highest = highest.min((u32::from(vertex.y()) << 8) | index);
            bottom = bottom.max(vertex.y());
            any_w |= vertex.w;
            least_w = least_w.min(vertex.w);
        }
        (self.top, self.bottom, self.top_vertex) = ((highest >> 8) as u8, bottom, (highest as u8).into());
        self.w_bits = (32 - any_w.leading_zeros()).next_multiple_of(4) as u16;
        // The two formats with alpha count even while texturing is off.
        let translucent = matches!(self.attributes.alpha(), 1..=30) | self.texture.format().is_translucent();
        self.flags.set(PolygonFlags::TRANSLUCENT, translucent);
        self.flags.set(PolygonFlags::HIDDEN, (least_w == 0) | (usize::from(bottom) > HEIGHT));
    }
}

/// One frame's polygons.
///
/// A host with a renderer of its own draws [`sorted`](Self::sorted) in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PolygonList {
    /// In the order in which they were stored.
    #[serde(with = "crate::packed::items")]
    pub polygons: Vec<Polygon>,
    /// Each polygon's own vertices, side by side. One that a strip shares is here once for each polygon.
    #[serde(with = "crate::packed::items")]
    pub vertices: Vec<Vertex>,
    /// Indices into `polygons`, in drawing order.
    #[serde(with = "crate::packed::items")]
    pub order: Vec<u16>,
    /// How many of the console's 6144 vertex slots the list fills.
    pub vertex_ram: u16,
    /// Whether depth is w, and not z.
    pub w_buffering: bool,
}

impl PolygonList {
    /// The size of polygon RAM.
    pub const MAX_POLYGONS: usize = 2048;
    /// The size of vertex RAM.
    pub const MAX_VERTEX_RAM: usize = 6144;
    /// The longest that `vertices` gets: vertex RAM, and two shared vertices for each polygon.
    pub const MAX_VERTICES: usize = Self::MAX_VERTEX_RAM + 2 * Self::MAX_POLYGONS;

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.polygons.clear();
        self.vertices.clear();
        self.order.clear();
        self.vertex_ram = 0;
    }

    /// Reserves all the memory that the list can need, so that filling it never allocates.
    pub fn reserve_all(&mut self) {
        self.polygons.reserve_exact(Self::MAX_POLYGONS.saturating_sub(self.polygons.len()));
        self.vertices.reserve_exact(Self::MAX_VERTICES.saturating_sub(self.vertices.len()));
        self.order.reserve_exact(Self::MAX_POLYGONS.saturating_sub(self.order.len()));
    }

    /// The vertices of one of this list's polygons.
    #[inline]
    pub fn vertices_of(&self, polygon: &Polygon) -> &[Vertex] {
        &self.vertices[polygon.first_vertex.into()..][..polygon.vertex_count.into()]
    }

    /// The polygons in drawing order.
    pub fn sorted(&self) -> impl Iterator<Item = &Polygon> {
        self.order.iter().map(|&index| &self.polygons[usize::from(index)])
    }

    /// Whether the geometry engine could have made this list. Check one that comes from outside before drawing it.
    pub fn is_valid(&self) -> bool {
        let is_measured = |polygon: &Polygon| {
            let (first, count) = (usize::from(polygon.first_vertex), usize::from(polygon.vertex_count));
            let vertices = self.vertices.get(first..first + count);
            vertices.filter(|_| (1..=Polygon::MAX_CORNERS).contains(&count)).is_some_and(|vertices| {
                let mut measured = *polygon;
                measured.measure(vertices);
                measured == *polygon
            })
        };
        let excess = |vertex: &Vertex| (vertex.w >> 24) | u32::from((vertex.position[1] >> 15) | (vertex.z / 0x8001));
        self.polygons.len() <= Self::MAX_POLYGONS
            && usize::from(self.vertex_ram) <= Self::MAX_VERTEX_RAM
            && self.vertices.len() <= usize::from(self.vertex_ram) + 2 * self.polygons.len()
            && self.order.len() <= self.polygons.len()
            && self.order.iter().all(|&index| usize::from(index) < self.polygons.len())
            && self.vertices.iter().fold(0, |any, vertex| any | excess(vertex)) == 0
            && self.polygons.iter().all(is_measured)
    }
}
