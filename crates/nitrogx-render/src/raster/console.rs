//! The console's interpolation, to the bit.
//!
//! Values go down each edge, and then across the span. Both steps are at position `i` of `n`, and weigh their two ends
//! by a perspective `factor` of 9 bits down an edge and 8 across a span. When both ends have the same round w, as in a
//! 2D layer, the weights are `i` and `n - i` themselves.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes};

use super::columns::{Picker, columns};
use super::edges::{Corners, Run, Side, Slope, channel_pair};
use super::spans::{Batch, Extent};
use super::strips::Head;
use super::{Grid, Interpolation, Values};
use crate::planes::key;
use crate::style::TileFlags;

const EDGE_BITS: u32 = 9;
const SPAN_BITS: u32 = 8;
/// Texture coordinates end by losing four bits of fraction, and colours three.
const TEXEL_BITS: u32 = 4;
const COLOR_BITS: u32 = 3;
/// Z moves by a reciprocal of this many bits.
const RECIPROCAL_BITS: u32 = 22;
/// Where a span's depth slope is split, to stay within 32 bits.
const DEPTH_SPLIT: u32 = 13;

columns! {
    /// An edge's two ends. A pair holds the top end's value, with the bottom end's above it.
    struct Edge {
        /// Normalised to 16 bits.
        w0,
        w1,
        /// Z is `depth + (((i * depth_step + depth_start) >> 22) * depth_unit)`, and W is `depth + ((factor *
        /// depth_step + ((factor * depth_unit) >> 9))`.
        depth,
        depth_step,
        depth_start,
        depth_unit,
        s,
        t,
        red,
        green,
        blue,
    }
}

columns! {
    /// A span's two ends. A pair holds the left end's value, with the right end's above it.
    struct Span {
        /// The factor is `i * w0 / (n_w1 + i * w_fall)`.
        w0,
        n_w1,
        w_fall,
        /// The depth key is `key + u * key_high + 4 * ((depth_start + u * depth_low) >> 13)`, u being x or the factor.
        key,
        key_high,
        depth_low,
        depth_start,
        s,
        t,
        red,
        green,
        blue,
    }
}

/// The console's interpolation.
pub(super) struct Console;

/// `2^exponent`.
#[inline(always)]
fn power_of_two<S: Simd>(simd: S, exponent: Ints<S>) -> S::f32s {
    simd.as_float((exponent + 127) << 23)
}

/// `(n - i, i)` as a pair.
#[inline(always)]
fn weight_pair<S: Simd>(i: Ints<S>, n: Ints<S>) -> Ints<S> {
    (i << 16) + (n - i)
}

impl Interpolation for Console {
    const IS_SMOOTH: bool = false;

    #[inline(always)]
    fn prepare_edges<S: Simd>(
        simd: S,
        side: &mut Side,
        at: u8,
        [from, to]: [Corners<S>; 2],
        slope: &Slope<Ints<S>>,
        grid: Grid,
    ) {
        // Floats shift each lane by its own amount, exactly, and not every level has an instruction for that.
        let excess_bits = from.w_bits - 16;
        let normalise = power_of_two(simd, -excess_bits);
        let (w0, w1) =
            (simd.truncate(simd.to_float(from.w) * normalise), simd.truncate(simd.to_float(to.w) * normalise));

        let (depth, depth_step, depth_start, depth_unit);
        if grid.w_buffering {
            // W depth is the normalised w shifted back.
            let restore = power_of_two(simd, excess_bits);
            depth = simd.truncate(simd.to_float(w0) * restore);
            let change = simd.truncate(simd.to_float(w1) * restore) - depth;
            (depth_step, depth_start, depth_unit) = (change >> EDGE_BITS, depth, change & ((1 << EDGE_BITS) - 1));
        } else {
            // Z starts from the smaller end, and keeps only the top ten bits of the difference.
            let change = simd.to_float((to.z_depth - from.z_depth).abs());
            let dropped_bits = ((simd.as_bits(change) >> 23) - (127 + 9)).max(0);
            let reciprocal = simd.divide_short(simd.int(1 << RECIPROCAL_BITS), simd.to_float(slope.height));
            let step = simd.truncate(change * power_of_two(simd, -dropped_bits)) * reciprocal;
            let rises = from.z_depth.simd_lt(to.z_depth);
            depth = from.z_depth.min(to.z_depth);
            (depth_step, depth_start) = (rises.select(step, -step), simd.when(!rises, step * slope.height));
            depth_unit = simd.truncate(power_of_two(simd, dropped_bits));
        }

        let (s, t) = (simd.pair(from.texcoord, to.texcoord), simd.pair(from.texcoord >> 16, to.texcoord >> 16));
        let (red, green, blue) =
            (channel_pair(simd, from, to, 0), channel_pair(simd, from, to, 1), channel_pair(simd, from, to, 2));
        side.console.store(
            simd,
            at,
            Edge { w0, w1, depth, depth_step, depth_start, depth_unit, s, t, red, green, blue },
        );
    }

    #[inline(always)]
    fn down_edge<S: Simd>(
        simd: S,
        side: &Side,
        picker: Picker<S>,
        run: &Run<S>,
        is_left: bool,
        grid: Grid,
    ) -> Values<S> {
        let edge = side.console.pick(simd, picker);
        // A shallow edge is sampled at the outer end of its run, which can be the row's bottom.
        let widens = if is_left { run.is_negative } else { !run.is_negative };
        let (i, n) = (run.row - (run.is_shallow() & widens).to_vector(), run.slope.height);

        // The weights lose their low bit, but an odd w0 is rounded up in the divisor if w1 is even.
        let (w0, w1) = (edge.w0, edge.w1);
        let part = i * (w0 >> 1);
        let whole = part + simd.when(simd.has(w0 & !w1, 1), i) + (n - i) * (w1 >> 1);
        let factor = simd.divide(part, EDGE_BITS, whole.max(1));

        let depth = edge.depth
            + if grid.w_buffering {
                factor * edge.depth_step + ((factor * edge.depth_unit) >> EDGE_BITS)
            } else {
                simd.shift_down(i * edge.depth_step + edge.depth_start, RECIPROCAL_BITS) * edge.depth_unit
            };

        let is_linear = ((w0 ^ w1) | (w0 & 0x7E)).simd_eq(0);
        let total = is_linear.select(n, simd.int(1 << EDGE_BITS));
        let weights = weight_pair::<S>(is_linear.select(i, factor), total);
        let mut sums = [edge.s, edge.t, edge.red, edge.green, edge.blue];
        if is_linear.any_true() {
            for sum in &mut sums {
                *sum = simd.divide_floor(simd.dot(*sum, weights), simd.to_float(total));
            }
        } else {
            for sum in &mut sums {
                *sum = simd.dot(*sum, weights) >> EDGE_BITS;
            }
        }
        let [s, t, red, green, blue] = sums;
        Values { x: i, w: w0 + (((w1 - w0) * factor) >> EDGE_BITS), depth, s, t, red, green, blue }
    }

    #[inline(always)]
    fn prepare_spans<S: Simd>(
        simd: S,
        batch: &mut Batch,
        at: u8,
        [a, b]: [Values<S>; 2],
        extent: &Extent<Ints<S>>,
        tie_bits: Ints<S>,
        grid: Grid,
    ) {
        let (n, change) = (extent.length, b.depth - a.depth);
        let (depth, depth_high, depth_low, depth_start);
        if grid.w_buffering {
            let low = (change & ((1 << SPAN_BITS) - 1)) << (DEPTH_SPLIT - SPAN_BITS);
            (depth, depth_high, depth_low, depth_start) = (a.depth, change >> SPAN_BITS, low, simd.int(0));
        } else {
            // Z starts from the smaller end, and drops the low nine bits of the difference. The product can pass
            // 2^32, so its two parts are multiplied separately.
            let (change, rises) = (change.abs() >> 9, change.simd_gt(0));
            let reciprocal = simd.divide_short(simd.int(1 << RECIPROCAL_BITS), simd.to_float(n));
            let low_product = change * (reciprocal & ((1 << DEPTH_SPLIT) - 1));
            let high = change * (reciprocal >> DEPTH_SPLIT) + (low_product >> DEPTH_SPLIT);
            let low = low_product & ((1 << DEPTH_SPLIT) - 1);
            (depth_high, depth_low) = (rises.select(high, -high), rises.select(low, -low));
            // The sums may wrap at column 0, but not within the span.
            let smaller_end = extent.origin + simd.when(!rises, n);
            (depth, depth_start) = (a.depth.min(b.depth) - smaller_end * depth_high, -smaller_end * depth_low);
        }
        let span = Span {
            w0: a.w,
            n_w1: n * b.w,
            w_fall: a.w - b.w,
            key: (depth << key::DEPTH_SHIFT) | tie_bits,
            key_high: depth_high << key::DEPTH_SHIFT,
            depth_low,
            depth_start,
            s: simd.pair(a.s, b.s),
            t: simd.pair(a.t, b.t),
            red: a.red | (b.red << 16),
            green: a.green | (b.green << 16),
            blue: a.blue | (b.blue << 16),
        };
        batch.console.store(simd, at, span);
    }

    #[inline(always)]
    fn is_linear<S: Simd>(_: S, [a, b]: [Values<S>; 2]) -> S::mask32s {
        ((a.w ^ b.w) | (a.w & 0x7F)).simd_eq(0)
    }

    #[inline(always)]
    fn across_span<S: Simd>(simd: S, batch: &Batch, head: Head, x: Ints<S>, w_buffering: bool) -> (Ints<S>, Ints<S>) {
        let (span, extent) = (batch.console.rows(simd, head.span), batch.extents.rows(simd, head.span));
        let i = x - extent.origin;
        // W depth takes the factor even where the weights are linear.
        let (u, weights) = if w_buffering || head.is(TileFlags::SOME_PERSPECTIVE) {
            let factor = simd.divide(i * span.w0, SPAN_BITS, (span.n_w1 + i * span.w_fall).max(1));
            let mut weights = weight_pair::<S>(factor, simd.int(1 << SPAN_BITS));
            if head.is(TileFlags::SOME_LINEAR) {
                let is_linear = simd.has(extent.flags, TileFlags::SOME_LINEAR.bits().into());
                weights = is_linear.select(weight_pair::<S>(i, extent.length), weights);
            }
            (if w_buffering { factor } else { x }, weights)
        } else {
            (x, weight_pair::<S>(i, extent.length))
        };
        let low = (span.depth_start + u * span.depth_low) >> DEPTH_SPLIT;
        (span.key + u * span.key_high + (low << key::DEPTH_SHIFT), weights)
    }

    #[inline(always)]
    fn texel<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> Ints<S> {
        let span = batch.console.rows(simd, head.span);
        let (s, t) = (simd.dot(span.s, weights), simd.dot(span.t, weights));
        if !head.is(TileFlags::SOME_LINEAR) {
            return simd.pair(s >> (SPAN_BITS + TEXEL_BITS), t >> (SPAN_BITS + TEXEL_BITS));
        }
        // A span has at most 512 pixels, so a sum is within 2^24.
        let divisor = simd.to_float(simd.dot(weights, simd.int(0x1_0001 << TEXEL_BITS)));
        simd.pair(simd.divide_floor(s, divisor), simd.divide_floor(t, divisor))
    }

    #[inline(always)]
    fn color<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> [Ints<S>; 2] {
        let span = batch.console.rows(simd, head.span);
        let mut sums = [simd.dot(span.red, weights), simd.dot(span.green, weights), simd.dot(span.blue, weights)];
        if head.is(TileFlags::SOME_LINEAR) {
            let reciprocal = color_reciprocal(simd, simd.dot(weights, simd.int(0x1_0001 << COLOR_BITS)));
            for sum in &mut sums {
                *sum = simd.truncate(simd.to_float(*sum) * reciprocal);
            }
            return [sums[0] | (sums[2] << 16), sums[1]];
        }
        let [red, green, blue] = sums;
        let shift = SPAN_BITS + COLOR_BITS;
        [(red >> shift) | ((blue >> shift) << 16), green >> shift]
    }

    #[inline(always)]
    fn flat_color<S: Simd>(simd: S, batch: &Batch, head: Head) -> [Ints<S>; 2] {
        let span = batch.console.rows(simd, head.span);
        [
            simd.join(simd.halves((span.red & 0xFFFF) | (span.blue & !0xFFFF)) >> COLOR_BITS),
            span.green >> (16 + COLOR_BITS),
        ]
    }
}

/// Multiplying by this and truncating divides exactly, for a divisor up to 4096 and a quotient up to 64.
#[inline(always)]
fn color_reciprocal<S: Simd>(simd: S, divisor: Ints<S>) -> S::f32s {
    simd.float(1.0 + 1.0 / (1 << 21) as f32) / simd.to_float(divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colour_reciprocal_is_exact_in_its_range() {
        let simd = fearless_simd::Fallback::new();
        for divisor in 1..=4096 {
            let reciprocal = color_reciprocal(simd, simd.int(divisor));
            for sum in (0..=64).flat_map(|quotient| [quotient * divisor, (quotient + 1) * divisor - 1]) {
                assert_eq!(simd.truncate(simd.float(sum as f32) * reciprocal)[0], sum / divisor, "{sum} / {divisor}");
            }
        }
    }
}
