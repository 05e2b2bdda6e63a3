//! From a texel and a vertex colour to a pixel's colour.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes};

use super::queue::Queued;
use crate::color::{ALPHA_SHIFT, Channels, ColorTable, RGB, SOLID};
use crate::style::{Shading, Style};

const ONES: i32 = 0x0101_0101;

/// `((t + 1) * (v + 1) - 1) >> 6` for each channel. Both arguments come with their 1 added.
#[inline(always)]
fn product<S: Simd>(simd: S, texel: Ints<S>, factors: Channels<S>) -> Channels<S> {
    let texel = Channels::unpack(simd, texel);
    let red_blue = (texel.red_blue * factors.red_blue - 1) >> 6;
    Channels { red_blue, green_alpha: (texel.green_alpha * factors.green_alpha - 1) >> 6 }
}

#[inline(always)]
fn modulate_by<S: Simd>(simd: S, texel: Ints<S>, factors: Channels<S>) -> Ints<S> {
    product(simd, texel, factors).pack(simd)
}

#[inline(always)]
fn factors<S: Simd>(simd: S, tile: &Queued<S>) -> Channels<S> {
    Channels { red_blue: simd.halves(tile.red_blue), green_alpha: simd.halves(tile.green_alpha) }
}

#[inline(always)]
pub(super) fn modulate<S: Simd>(simd: S, tile: &Queued<S>) -> Channels<S> {
    product(simd, tile.texel, factors(simd, tile))
}

/// The interpolated vertex colour, with the polygon's alpha.
#[inline(always)]
pub(super) fn vertex_color<S: Simd>(simd: S, tile: &Queued<S>) -> Ints<S> {
    modulate_by(simd, simd.int(crate::texture::WHITE as i32), factors(simd, tile))
}

/// The texel.
#[inline(always)]
pub(super) fn texel<S: Simd>(tile: &Queued<S>) -> Ints<S> {
    tile.texel - ONES
}

/// A pixel's colour in any polygon mode.
#[inline(always)]
pub(super) fn shade<S: Simd>(simd: S, tile: &Queued<S>, style: &Style, toon_table: &ColorTable<32>) -> Ints<S> {
    let color = match style.shading {
        Shading::Modulate => modulate(simd, tile).pack(simd),
        Shading::Decal => decal(simd, texel(tile), vertex_color(simd, tile)),
        Shading::Toon | Shading::Highlight => {
            // The vertex colour's red chooses from the table.
            let red_factor = tile.red_blue & 0xFF;
            let toon = toon_table.look_up(simd, (red_factor - 1) >> 1);
            if style.shading == Shading::Toon {
                let mut factors = Channels::unpack(simd, toon + (ONES & RGB));
                factors.green_alpha |= simd.halves(simd.int(style.alpha_factor));
                modulate_by(simd, tile.texel, factors)
            } else {
                let grey = modulate_by(
                    simd,
                    tile.texel,
                    Channels::weights(simd, red_factor, simd.int(style.alpha_factor >> 16)),
                );
                (grey.to_bytes() + toon.to_bytes()).min(63).bitcast()
            }
        }
    };
    // A wireframe is solid, even where its texel is transparent.
    if style.is_wireframe() { color | SOLID } else { color }
}

/// The texel over the vertex colour. Its weights add up to 31 and not 32, so the two extremes are special.
#[inline(always)]
fn decal<S: Simd>(simd: S, texel: Ints<S>, vertex: Ints<S>) -> Ints<S> {
    let alpha = texel >> ALPHA_SHIFT;
    let (over, under) = (Channels::unpack(simd, texel), Channels::unpack(simd, vertex));
    let weight = simd.halves(alpha | (alpha << 16));
    let rest = simd.halves(simd.int(31 * 0x1_0001)) - weight;
    let red_blue = (over.red_blue * weight + under.red_blue * rest) >> 5;
    let mixed =
        Channels { red_blue, green_alpha: (over.green_alpha * weight + under.green_alpha * rest) >> 5 }.pack(simd);
    let color = alpha.simd_eq(0).select(vertex, alpha.simd_eq(31).select(texel, mixed));
    (color & RGB) | (vertex & !RGB)
}
