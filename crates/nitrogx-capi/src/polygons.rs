//! The geometry engine's output, for a host with a renderer of its own.
//!
//! The host reads the core's own arrays, through structs that are checked to have the same layout.

use std::mem::offset_of;

use nitrogx::{Polygon, PolygonFlags, Vertex, register};

use crate::boundary::with;
use crate::gpu::NitrogxGpu;

/// How many low bits of a vertex's position are a fraction of a pixel, which the console drops.
pub const NITROGX_SUBPIXEL_BITS: u32 = 7;
/// The polygon faces the viewer.
pub const NITROGX_POLYGON_FRONT: u8 = 1;
/// The polygon's w does not depend on its position, as in a 2D layer.
pub const NITROGX_POLYGON_ORTHOGRAPHIC: u8 = 2;
/// The polygon is sorted with the translucent ones.
pub const NITROGX_POLYGON_TRANSLUCENT: u8 = 4;
/// The polygon takes up RAM but is never drawn.
pub const NITROGX_POLYGON_HIDDEN: u8 = 8;

/// A corner of a polygon, on the screen.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NitrogxVertex {
    /// x and y, with `NITROGX_SUBPIXEL_BITS` of fraction.
    pub position: [u16; 2],
    /// s and t in sixteenths of a texel.
    pub texcoord: [i16; 2],
    /// Five bits a channel, red lowest.
    pub color: u16,
    /// The Z-buffer's depth in units of 0x200; 0x8000 stands for the greatest depth, 0xFFFFFF.
    pub z: u16,
    /// The clip-space w, 24 bits.
    pub w: u32,
}

/// A stored polygon.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NitrogxPolygon {
    /// `POLYGON_ATTR` at its `BEGIN_VTXS`.
    pub attributes: u32,
    /// `TEXIMAGE_PARAM` at its last vertex.
    pub texture: u32,
    /// `PLTT_BASE` at its last vertex.
    pub palette: u16,
    /// Where its vertices start in the list's.
    pub first_vertex: u16,
    /// 1 to 10.
    pub vertex_count: u8,
    /// Any of the `NITROGX_POLYGON_` flags.
    pub flags: u8,
    /// Its first row.
    pub top: u8,
    /// The row after its last; equal to `top` for a polygon with no height, which still covers that row.
    pub bottom: u8,
    /// Which of its vertices is the first on the top row.
    pub top_vertex: u16,
    /// The bit length of its largest w, rounded up to a multiple of 4. Each w is shifted to make this 16.
    pub w_bits: u16,
}

/// One frame's polygons: draw `polygons[order[i]]` for each `i` under `count`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct NitrogxPolygonList {
    /// In the order in which they were stored.
    pub polygons: *const NitrogxPolygon,
    /// Each polygon's own vertices, side by side.
    pub vertices: *const NitrogxVertex,
    /// Indices into `polygons`, in drawing order.
    pub order: *const u16,
    /// The length of `order`.
    pub count: usize,
    /// The length of `vertices`.
    pub vertex_count: usize,
    /// Whether depth is w, and not z.
    pub w_buffering: bool,
}

macro_rules! assert_same_layout {
    ($ours:ty, $cores:ty: $($field:ident)*) => {
        assert!(size_of::<$ours>() == size_of::<$cores>() && align_of::<$ours>() <= align_of::<$cores>());
        $(assert!(offset_of!($ours, $field) == offset_of!($cores, $field));)*
    };
}

const _: () = {
    assert_same_layout!(NitrogxVertex, Vertex: position texcoord color z w);
    assert_same_layout!(NitrogxPolygon, Polygon:
        attributes texture palette first_vertex vertex_count flags top bottom top_vertex w_bits);
    assert!(NITROGX_SUBPIXEL_BITS == Vertex::SUBPIXEL_BITS);
    assert!(NITROGX_POLYGON_FRONT == PolygonFlags::FRONT.bits());
    assert!(NITROGX_POLYGON_ORTHOGRAPHIC == PolygonFlags::ORTHOGRAPHIC.bits());
    assert!(NITROGX_POLYGON_TRANSLUCENT == PolygonFlags::TRANSLUCENT.bits());
    assert!(NITROGX_POLYGON_HIDDEN == PolygonFlags::HIDDEN.bits());
};

/// The sorted polygons that the last vertical blank latched. A host that draws these need never start a frame.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_polygons(gpu: Option<&NitrogxGpu>) -> NitrogxPolygonList {
    with(gpu, |handle| {
        let list = handle.gpu.polygons();
        NitrogxPolygonList {
            polygons: list.polygons.as_ptr().cast(),
            vertices: list.vertices.as_ptr().cast(),
            order: list.order.as_ptr(),
            count: list.order.len(),
            vertex_count: list.vertices.len(),
            w_buffering: list.w_buffering,
        }
    })
}

/// The halfword that the last vertical blank latched at `DISP3DCNT`, or from `EDGE_COLOR` to the end of `TOON_TABLE`.
///
/// At `BG0HOFS`, which is not latched, it is the present value. Anywhere else it is 0.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_render_register(gpu: Option<&NitrogxGpu>, offset: u32) -> u16 {
    with(gpu, |NitrogxGpu { gpu, .. }| match offset {
        register::BG0HOFS => gpu.scroll(),
        register::DISP3DCNT => gpu.render_registers().control.bits(),
        _ => u16::from_le_bytes([offset, offset.wrapping_add(1)].map(|offset| gpu.render_registers().byte(offset))),
    })
}
