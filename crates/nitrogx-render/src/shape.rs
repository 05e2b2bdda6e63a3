//! A polygon's outline, as the rasteriser takes it.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use nitrogx_types::{HEIGHT, Polygon, PolygonFlags, Vertex, WIDTH};

use crate::planes::key;
use crate::style::TileFlags;

/// How a shape is walked.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ShapeFlags(u8);

bitflags::bitflags! {
    impl ShapeFlags: u8 {
/// It is not drawn ahead of its turn. This bit and the next are those of its depth keys.
        const IN_TURN = key::DRAWN as u8;
        /// It faces away.
        const BACK = key::BACK as u8;
        /// Both runs of a span are drawn whatever the fill rules say.
        const ALL_EDGES = 1 << 2;
        /// Its vertices are the plan's own, in whole pixels of an upscaled frame, and it is interpolated smoothly.
        /// Any other shape is drawn as the console draws it, with each pixel enlarged to the scale.
        const SMOOTH = 1 << 3;
        /// All its vertices are on one row.
        const FLAT = 1 << 4;
        /// The left side walks forward through the vertices.
        const COUNTER_CLOCKWISE = 1 << 5;
    }
}

/// What the loops over tiles need to know of a style, in one word.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Paint {
    /// A [`Landing`](crate::style::Landing).
    pub(crate) landing: u8,
    pub(crate) flags: TileFlags,
    pub(crate) style: u16,
}

/// An outline to fill. `Batch::add` copies its last three words, so the order of the fields matters.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shape {
    pub(crate) first_vertex: u32,
    /// The rows of the picture that it covers, which may reach beyond the screen.
    pub(crate) first_row: i16,
    pub(crate) end_row: i16,
    pub(crate) paint: Paint,
    pub(crate) flags: ShapeFlags,
    pub(crate) w_bits: u8,
    pub(crate) vertex_count: u8,
    pub(crate) top_vertex: u8,
}

impl Shape {
    /// The polygon as the console draws it, in a picture of `scale` times the size.
    #[inline]
    pub(crate) fn of(polygon: &Polygon, scale: usize) -> Self {
        let is_front = polygon.flags.contains(PolygonFlags::FRONT);
        let (top, bottom) = (i16::from(polygon.top), i16::from(polygon.bottom));
        let mut flags = if is_front { ShapeFlags::COUNTER_CLOCKWISE } else { ShapeFlags::BACK };
        flags.set(ShapeFlags::FLAT, top == bottom);
        Self {
            first_vertex: polygon.first_vertex.into(),
            first_row: top * scale as i16,
            end_row: bottom.max(top + 1) * scale as i16,
            paint: Paint::zeroed(),
            vertex_count: polygon.vertex_count,
            top_vertex: polygon.top_vertex as u8,
            w_bits: polygon.w_bits as u8,
            flags,
        }
    }

    #[inline(always)]
    pub(crate) fn vertices<'a>(&self, all: &'a [Vertex]) -> &'a [Vertex] {
        &all[self.first_vertex as usize..][..self.vertex_count.into()]
    }

    /// The part of `rows` that it covers; empty if none.
    #[inline(always)]
    pub(crate) fn rows_within(&self, rows: &Range<i32>) -> Range<i32> {
        rows.start.max(self.first_row.into())..rows.end.min(self.end_row.into())
    }
}

/// Whether the polygon has a span on any row.
#[inline]
pub(crate) fn is_on_screen(polygon: &Polygon) -> bool {
    !polygon.flags.contains(PolygonFlags::HIDDEN) & (usize::from(polygon.top) < HEIGHT)
}

/// The most pixels that a span between these vertices can have.
#[inline]
pub(crate) fn widest_span(vertices: &[Vertex]) -> usize {
    let (left, right) = vertices.iter().fold((u16::MAX, 0), |(left, right), v| (left.min(v.x()), right.max(v.x())));
    (usize::from(right.saturating_sub(left)) + 2).min(WIDTH)
}
