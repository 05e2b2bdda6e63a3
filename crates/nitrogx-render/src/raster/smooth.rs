//! Interpolation for upscaled pictures.
//!
//! The console's 8-bit factor and sixteenths of a texel would show as steps on a finer grid, so this works in floats.
//! It samples at the centres of pixels, from where the edges truly cross the row. Every operation is a plain IEEE one,
//! which gives the same bits at every vector level.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Floats, Ints, Lanes};

use super::columns::{Picker, columns};
use super::edges::{Corners, Run, Side, Slope, channel_pair};
use super::spans::{Batch, Extent};
use super::strips::Head;
use super::{Grid, Interpolation, Values};
use crate::planes::key;

/// Colour weights add up to `1 << COLOR_BITS`. Texture coordinates have 16 bits of fraction.
const COLOR_BITS: u32 = 12;
/// Colours keep this many bits below the console's nine on their way down an edge.
const EXTRA_BITS: u32 = 4;
/// What they then have beyond a pixel's six.
const EXCESS_BITS: u32 = EXTRA_BITS + 3;

columns! {
    /// An edge's two ends: floats for w and depth, and pairs of integers for the rest.
    struct Edge {
        w0,
        w1,
        depth,
        depth_change,
        s,
        t,
        red,
        green,
        blue,
    }
}

columns! {
    /// A span's values: floats, but for the colours' pairs.
    struct Span {
        /// Column x is `(x - left) * inverse_length` of the way along.
        left,
        inverse_length,
        /// That is kept this far from either end, so that no pixel samples beyond its polygon's texels.
        margin,
        /// The right end's w over the left end's.
        w_ratio,
        /// The low bits of its depth keys, as an integer.
        tie_bits,
        depth,
        depth_change,
        s,
        s_change,
        t,
        t_change,
        red,
        green,
        blue,
    }
}

/// Interpolation for upscaled pictures.
pub(super) struct Smooth;

/// How far along in space the point is that lies `along` of the way on the screen.
#[inline(always)]
fn in_perspective<S: Simd>(simd: S, along: Floats<S>, w_ratio: Floats<S>) -> Floats<S> {
    along / (w_ratio + along * (simd.float(1.0) - w_ratio))
}

#[inline(always)]
fn color_weights<S: Simd>(simd: S, factor: Floats<S>) -> Ints<S> {
    let weight = simd.truncate(factor * (1 << COLOR_BITS) as f32);
    (weight << 16) - weight + (1 << COLOR_BITS)
}

/// A point between a pair of texture coordinates, with 16 bits of fraction to a texel.
#[inline(always)]
fn texcoord_between<S: Simd>(simd: S, pair: Ints<S>, factor: Floats<S>) -> Ints<S> {
    let (from, to) = (simd.signed(pair, 16) << 12, (pair >> 16) << 12);
    simd.as_bits(simd.to_float(from) + simd.to_float(to - from) * factor)
}

#[inline(always)]
fn value_at<S: Simd>(simd: S, start: Ints<S>, change: Ints<S>, factor: Floats<S>) -> Ints<S> {
    simd.truncate(simd.as_float(start) + simd.as_float(change) * factor)
}

impl Interpolation for Smooth {
    const IS_SMOOTH: bool = true;

    #[inline(always)]
    fn prepare_edges<S: Simd>(
        simd: S,
        side: &mut Side,
        at: u8,
        [from, to]: [Corners<S>; 2],
        _: &Slope<Ints<S>>,
        grid: Grid,
    ) {
        let (depth0, depth1) = if grid.w_buffering { (from.w, to.w) } else { (from.z_depth, to.z_depth) };
        let edge = Edge {
            w0: simd.as_bits(simd.to_float(from.w.max(1))),
            w1: simd.as_bits(simd.to_float(to.w.max(1))),
            depth: simd.as_bits(simd.to_float(depth0)),
            depth_change: simd.as_bits(simd.to_float(depth1 - depth0)),
            s: simd.pair(from.texcoord, to.texcoord),
            t: simd.pair(from.texcoord >> 16, to.texcoord >> 16),
            red: channel_pair(simd, from, to, 0),
            green: channel_pair(simd, from, to, 1),
            blue: channel_pair(simd, from, to, 2),
        };
        side.smooth.store(simd, at, edge);
    }

    #[inline(always)]
    fn down_edge<S: Simd>(simd: S, side: &Side, picker: Picker<S>, run: &Run<S>, _: bool, grid: Grid) -> Values<S> {
        let (edge, slope) = (side.smooth.pick(simd, picker), &run.slope);
        let (w0, w1) = (simd.as_float(edge.w0), simd.as_float(edge.w1));
        let along = (simd.to_float(run.row) + 0.5) / simd.to_float(slope.height);
        let factor = in_perspective(simd, along, w1 / w0).min(1.0);
        let depth = simd.as_float(edge.depth)
            + simd.as_float(edge.depth_change) * if grid.w_buffering { factor } else { along };
        let weights = color_weights(simd, factor);
        Values {
            x: simd.as_bits(simd.to_float(slope.x0) + simd.to_float(slope.x1 - slope.x0) * along),
            w: simd.as_bits((w0 + (w1 - w0) * factor).max(1.0)),
            depth: simd.as_bits(depth),
            s: texcoord_between(simd, edge.s, factor),
            t: texcoord_between(simd, edge.t, factor),
            red: simd.dot(edge.red, weights) >> (COLOR_BITS - EXTRA_BITS),
            green: simd.dot(edge.green, weights) >> (COLOR_BITS - EXTRA_BITS),
            blue: simd.dot(edge.blue, weights) >> (COLOR_BITS - EXTRA_BITS),
        }
    }

    #[inline(always)]
    fn prepare_spans<S: Simd>(
        simd: S,
        batch: &mut Batch,
        at: u8,
        [a, b]: [Values<S>; 2],
        _: &Extent<Ints<S>>,
        tie_bits: Ints<S>,
        _: Grid,
    ) {
        // A quarter of a pixel in from each end; a span under half a pixel long is sampled at its middle.
        let inverse_length = simd.float(1.0) / (simd.as_float(b.x) - simd.as_float(a.x)).max(0.5);
        let span = Span {
            left: simd.as_bits(simd.as_float(a.x) - 0.5),
            inverse_length: simd.as_bits(inverse_length),
            margin: simd.as_bits(inverse_length * 0.25),
            w_ratio: simd.as_bits(simd.as_float(b.w) / simd.as_float(a.w)),
            tie_bits,
            depth: a.depth,
            depth_change: simd.as_bits(simd.as_float(b.depth) - simd.as_float(a.depth)),
            s: a.s,
            s_change: simd.as_bits(simd.as_float(b.s) - simd.as_float(a.s)),
            t: a.t,
            t_change: simd.as_bits(simd.as_float(b.t) - simd.as_float(a.t)),
            red: simd.pair(a.red, b.red),
            green: simd.pair(a.green, b.green),
            blue: simd.pair(a.blue, b.blue),
        };
        batch.smooth.store(simd, at, span);
    }

    #[inline(always)]
    fn is_linear<S: Simd>(simd: S, _: [Values<S>; 2]) -> S::mask32s {
        simd.mask(false)
    }

    #[inline(always)]
    fn across_span<S: Simd>(simd: S, batch: &Batch, head: Head, x: Ints<S>, w_buffering: bool) -> (Ints<S>, Ints<S>) {
        let span = batch.smooth.rows(simd, head.span);
        let margin = simd.as_float(span.margin);
        let along = (simd.to_float(x) - simd.as_float(span.left)) * simd.as_float(span.inverse_length);
        let along = along.max(margin).min(simd.float(1.0) - margin);
        let factor = in_perspective(simd, along, simd.as_float(span.w_ratio));
        let depth = value_at(simd, span.depth, span.depth_change, if w_buffering { factor } else { along });
        ((depth << key::DEPTH_SHIFT) | span.tie_bits, simd.as_bits(factor))
    }

    #[inline(always)]
    fn texel<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> Ints<S> {
        let (span, factor) = (batch.smooth.rows(simd, head.span), simd.as_float(weights));
        simd.pair(
            value_at(simd, span.s, span.s_change, factor) >> 16,
            value_at(simd, span.t, span.t_change, factor) >> 16,
        )
    }

    #[inline(always)]
    fn color<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> [Ints<S>; 2] {
        const SHIFT: u32 = COLOR_BITS + EXCESS_BITS;
        let (span, weights) = (batch.smooth.rows(simd, head.span), color_weights(simd, simd.as_float(weights)));
        [
            (simd.dot(span.red, weights) >> SHIFT) | ((simd.dot(span.blue, weights) >> SHIFT) << 16),
            simd.dot(span.green, weights) >> SHIFT,
        ]
    }

    #[inline(always)]
    fn flat_color<S: Simd>(simd: S, batch: &Batch, head: Head) -> [Ints<S>; 2] {
        let span = batch.smooth.rows(simd, head.span);
        [
            simd.join(simd.halves((span.red & 0xFFFF) | (span.blue & !0xFFFF)) >> EXCESS_BITS),
            span.green >> (16 + EXCESS_BITS),
        ]
    }
}
