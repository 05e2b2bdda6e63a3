//! From clip space to the screen, a vector of vertices at a time.

use fearless_simd::prelude::*;
use nitrogx_types::Vertex;
use nitrogx_types::lanes::{Ints, Lanes};
use serde::{Deserialize, Serialize};

/// Only the low 24 bits of w are stored.
pub(crate) const W_MASK: i32 = 0xFF_FFFF;

/// The part of the screen that the view volume maps to. Its rows count from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable, Serialize, Deserialize)]
#[repr(C)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Viewport {
    pub left: u16,
    pub width: u16,
    pub top: u16,
    pub height: u16,
}

impl Viewport {
    /// Decodes the parameter of `VIEWPORT`, whose rows count from the bottom. Corners in the wrong order wrap.
    pub fn from_parameter(parameter: u32) -> Self {
        let [x1, y1, x2, y2] = parameter.to_le_bytes();
        Self {
            left: x1.into(),
            width: (513 + u16::from(x2) - u16::from(x1)) % 512,
            top: 191_u8.wrapping_sub(y2).into(),
            height: y2.wrapping_sub(y1).wrapping_add(1).into(),
        }
    }

    /// `left` and `width` in one word, and `top` and `height` in the other.
    #[inline(always)]
    pub(crate) fn words(self) -> [i32; 2] {
        bytemuck::cast(self)
    }
}

/// Turns one vector's worth of vertices into the four words of a [`Vertex`] each.
///
/// `positions` holds x, y, z and w for each vertex, and `details` its colour, its texture coordinate and the
/// [`words`](Viewport::words) of its viewport.
#[inline(always)]
pub(crate) fn project<S: Simd>(simd: S, positions: &[[i32; 4]], details: &[[i32; 4]]) -> [Ints<S>; 4] {
    let [x, y, z, w] = simd.load_groups(positions.as_flattened());
    let [color, texcoord, across, down] = simd.load_groups(details.as_flattened());
    let w = w & W_MASK;
    let column = screen_coordinate(simd, x + w, w, across) & 0xFFFF;
    let row = screen_coordinate(simd, w - y, w, down) & 0x7FFF;
    [simd.when(w.simd_ne(0), column | (row << 16)), texcoord, color | (z_depth(simd, z, w) << 16), w]
}

/// `offset / 2w` of the way across the viewport, in unsigned 32-bit arithmetic.
#[inline(always)]
fn screen_coordinate<S: Simd>(simd: S, offset: Ints<S>, w: Ints<S>, start_and_size: Ints<S>) -> Ints<S> {
    // The divider takes 16 bits of w whole, and drops one bit of anything longer.
    let is_long = w.simd_gt(0xFFFF);
    let offset = is_long.select(simd.shift_down(offset, 1), offset);
    let divisor = is_long.select(w & !1, w + w).max(2);
    let scaled = simd.divide_wide(offset * (start_and_size >> 16), Vertex::SUBPIXEL_BITS, divisor);
    scaled + (start_and_size << Vertex::SUBPIXEL_BITS)
}

/// `z * 0x4000 / w + 0x3FFF`, wrapped at 23 bits and then clamped.
#[inline(always)]
fn z_depth<S: Simd>(simd: S, z: Ints<S>, w: Ints<S>) -> Ints<S> {
    // Long division, seven bits at a time.
    let (size, divisor) = (z.abs(), w.max(1));
    let high = simd.divide_wide(size, 7, divisor);
    let quotient = (high << 7) + simd.divide((size << 7) - high * divisor, 7, divisor);
    simd.signed(z.simd_lt(0).select(-quotient, quotient) + 0x3FFF, 23).max(0).min(0x8000)
}
